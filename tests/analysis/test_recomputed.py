"""Every measured sentence of a published site, against the tables.

MEASURED_WORKSPACE=FOLDER checks that workspace too. It must be built and published, with English
first, and the shipped words and thresholds.
"""

import os
import re
from collections import Counter
from pathlib import Path

import pytest

from storefront._word_files import read_languages
from tests.analysis.recompute import measured_lines, read_rackets
from tests.storefront.reading import read, text
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow


def analysis_page(workspace, address):
    """The one that has the proofs."""
    details = address + "details/"
    return read(workspace, details if (workspace.public / "site" / details).exists() else address)


def figures(line):
    return sorted(re.findall(r"\d+", re.sub("[.,]", "", line.text())))


def check(workspace):
    """Returns how many lines it checked, by kind."""
    settings, rackets, counts = workspace.settings(), read_rackets(workspace), Counter()
    _, *others = read_languages(workspace.root, settings)
    for racket in rackets.values():
        page = analysis_page(workspace, racket.path)
        lines = page.css("[data-voice=measured] details")
        expected = measured_lines(racket, rackets, settings.currency)
        assert [text(line, ".said") for line in lines] == [e.text for e in expected], racket.path
        for line, wanted in zip(lines, expected, strict=True):
            proof = text(line, ".evidence")
            assert [part for part in wanted.proof if part not in proof] == [], racket.path
            links = [link.attributes["href"].lstrip("./") for link in line.css("a")]
            assert links == ([wanted.link] if wanted.link else [])
            counts[wanted.kind] += 1

        general = len(page.css("[data-voice=general] details"))
        shown = [name for name, value in racket.shown.items() if value]
        assert general == min(len(shown), 3), racket.path
        counts["general"] += general
        counts["rackets with two attributes"] += len(racket.known) > 1
        counts["of them, analysed"] += len(racket.known) > 1 and bool(lines or general)

        for language in others:
            twin = analysis_page(workspace, language.address(racket.path))
            translated = twin.css("[data-voice=measured] details")
            assert list(map(figures, translated)) == list(map(figures, lines)), racket.path
            assert len(twin.css("[data-voice=general] details")) == general
    assert counts["of them, analysed"] == counts["rackets with two attributes"] > 0
    return counts


def test_the_demo(demo):
    assert check(demo).keys() >= {"price", "weight", "design", "previous", "next", "same_build"}


def test_a_market_of_edge_cases(measured_market):
    assert check(measured_market)["same_build"] > 1


@pytest.mark.skipif("MEASURED_WORKSPACE" not in os.environ, reason="names no workspace")
def test_a_named_workspace():
    print(dict(check(Workspace(Path(os.environ["MEASURED_WORKSPACE"])))))
