"""The manual names only commands, settings, tables and files that exist."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from padelscout.cli import _topics_joined, app
from padelscout.demo.evidence import invented_web
from padelscout.demo.market.rackets import SEASON
from storefront._word_files import read_languages
from tests.small_shop import select
from warehouse.settings import Settings, read_settings

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text() for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)


def shown_commands():
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    return [
        shlex.split(line.split(" && ")[0], comments=True)[1:]
        for line in lines
        if line.startswith("padelscout ")
    ]


def test_every_command_and_flag_in_the_manual_exists():
    inline = [re.split(r"[\s\[\]]+", text) for text in re.findall(r"`padelscout ([^`]+)`", MANUAL)]
    missing = []
    for words in map(_topics_joined, shown_commands() + inline):
        command = typer.main.get_command(app)
        for word in words:
            if hasattr(command, "commands") and re.fullmatch(r"[a-z][a-z -]+", word):
                command = command.commands.get(word) or missing.append(words) or command
            flags = {flag for each in command.params for flag in each.opts + each.secondary_opts}
            if word.startswith("--") and word not in flags | {"--help"}:
                missing.append(words)
    assert inline
    assert missing == []


def test_every_command_is_in_the_manual():
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"padelscout {name}" not in MANUAL] == []


@pytest.mark.parametrize("block", [b for b in blocks("toml") if not re.match(r"# \S+\.toml", b)])
def test_settings_in_the_manual_are_accepted(block, tmp_path):
    (tmp_path / "shown.toml").write_text(block)
    assert read_settings(tmp_path / "shown.toml").model_fields_set


@pytest.mark.parametrize("block", [b for b in blocks("toml") if b.startswith("# words/es.toml")])
def test_words_in_the_manual_are_accepted(block, tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/es.toml").write_text(block)
    settings = Settings(site={"languages": ["es"]})
    assert read_languages(tmp_path, settings)[0].words != read_languages(None, settings)[0].words


def test_links_in_the_manual_lead_somewhere():
    broken = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / path).resolve() if path else page
            headings = re.findall(r"^#+ (.+)", PAGES.get(target, ""), re.M)
            anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_files_named_in_the_manual_exist():
    folders = "models|seeds|macros|analyses|tests|warehouse|ingest|research|storefront|padelscout"
    named = set(re.findall(rf"`((?:{folders})/[\w./]*)`", MANUAL))
    assert named
    assert sorted(path for path in named if not (ROOT / path).exists()) == []


@pytest.mark.slow
def test_tables_and_columns_in_the_manual_exist(demo):
    columns = select(
        demo,
        "select table_schema || '.' || table_name as name, list(column_name) as columns "
        "from information_schema.columns group by name",
    )
    tables = {each["name"]: set(each["columns"]) for each in columns}
    schemas = "|".join({name.split(".")[0] for name in tables})
    named = set(re.findall(rf"`((?:{schemas})\.\w+)`", MANUAL))
    promised = re.findall(r"^\| `(\S+)` \|.*\| `(.+)` \|$", PAGES[ROOT / "docs/tables.md"], re.M)

    assert sorted(named - tables.keys()) == []
    assert len(promised) >= 9
    assert [name for name, listed in promised if set(listed.split(", ")) - tables[name]] == []


# These serve until they are stopped or take minutes, and have tests of their own.
RUN_ELSEWHERE = {"serve", "desk", "notebook", "daily", "benchmark"}


@pytest.fixture
def reader(demo_copy, monkeypatch):
    """The demo, with the files that the manual speaks of. Gives what its made-up names mean."""
    folder, year = demo_copy.root, str(SEASON)
    monkeypatch.chdir(folder)
    monkeypatch.setattr("research.fetcher.Fetcher", invented_web().fetcher)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    (folder / "history/shop").mkdir(parents=True)
    for copy in ("march.csv", "history/shop/2026-02-01.csv"):
        shutil.copy(folder / "feeds/globo_alto.csv", folder / copy)
    shutil.copy(folder / "feeds/page-views.csv", folder / "Pages.csv")
    for name, header in [("claims", "racket,claim_type"), ("facts", "racket,attribute")]:
        [shown] = [block for block in blocks("csv") if block.startswith(header)]
        (folder / f"{name}.csv").write_text(shown.replace("2026", year))
    [shop] = select(demo_copy, "from catalogue.feed_health where retailer = 'globo_alto'")
    return {
        "https://shop.example/products.json": "feeds/lob_and_smash.json",
        "https://shop.example": "feeds/lob_and_smash.json",
        "shop": "globo_alto",
        "some_shop": "globo_alto",
        "412": shop["last_good_run_id"],
        "12209": "GA-1002",
        "vertex 04 hybrid 2025": "meridian 03",
        "Altavo Solano 2026": f"Altavo Solano {year}",
    }


@pytest.mark.slow
def test_the_commands_in_the_manual_run_on_the_demo(cli, reader):
    failed = []
    for words in shown_commands():
        if words[0] not in RUN_ELSEWHERE:
            # As a publisher's role, `shop` is no made-up name.
            meant = words if "register" in words else [reader.get(word, word) for word in words]
            result = cli(*meant)
            if result.status or not result.out:
                failed.append((words, result.text))
    assert failed == []
