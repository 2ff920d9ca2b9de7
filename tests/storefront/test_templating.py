"""The shortcuts that the site takes with Jinja change nothing that a template prints."""

from decimal import Decimal
from types import SimpleNamespace

import jinja2
import pytest
from markupsafe import Markup

from storefront import _templating


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """new_run(source) is a new process's way to render it, with the earlier ones' cache."""
    monkeypatch.setattr(_templating, "_FOLDER", tmp_path)

    def start(source):
        (tmp_path / "page.html").write_text(source, encoding="utf-8")
        monkeypatch.setattr(_templating, "_compiled", {})

        def render(prefix="", **values):
            filters = {"address": lambda path: prefix + path}
            templates = _templating.environment(filters, tmp_path / "cache")
            return templates.get_template("page.html").render(values)

        return render

    return start


def test_values_are_printed_as_jinja_prints_them(new_run):
    source = (
        "{% macro bold(text) %}<b>{{ text }}{{ caller() if caller is defined }}</b>{% endmacro %}"
        "{% for value in values %}{{ value }} {{ bold(value) }} {% endfor %}"
        "{% call bold(row.name) %}{{ thing.name }}{% endcall %} {{ row.items()|length }}"
    )
    values = {
        "values": [
            *("<i>\"'&", Markup("<i>\"'&"), "<i>\"'&", ["<"], None),
            *(1, 1.0, True, Decimal("1.0"), Decimal("1.00")),
        ],
        "row": {"name": "<row>", "items": 0},
        "thing": SimpleNamespace(name="<thing>"),
    }
    expected = jinja2.Environment(autoescape=True).from_string(source).render(values)
    assert new_run(source)(**values) == expected
    assert "<b>&lt;row&gt;&lt;thing&gt;</b> 2" in expected


def test_a_name_that_a_row_lacks_is_an_error(new_run):
    with pytest.raises(jinja2.UndefinedError, match="price"):
        new_run("{{ row.price }}")(row={})


def test_one_compiled_template_serves_each_language(new_run):
    render = new_run("{{ 'drops/'|address }}")
    assert [render(), render(prefix="es/")] == ["drops/", "es/drops/"]
    assert new_run("{{ 'drops/'|address }}")(prefix="fr/") == "fr/drops/"


def test_the_cache_is_used_until_it_is_stale_or_empty(new_run, tmp_path):
    assert new_run("old")() == "old"
    [kept] = (tmp_path / "cache").iterdir()
    written = kept.stat().st_ino
    assert new_run("old")() == "old"
    assert kept.stat().st_ino == written
    assert new_run("new")() == "new"
    kept.write_bytes(b"")
    assert new_run("new")() == "new"
