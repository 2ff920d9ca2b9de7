"""Each query gets the filter that it asks for, or the reason that it has none."""

import shutil

import pytest

from padelscout.cli import main
from tests.small_shop import select
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

GROUPED = {
    "best padel racket for beginners": "level=beginner",
    "cuáles son las mejores palas de control": "style=control",
    "padel racket for my son": "for=children",
    "women's round padel bat under €100": "for=women&max=100&shape=round",
    "pala nivel intermedio balance bajo": "balance=low&level=intermediate",
    "low balance intermediate level padel racket": "balance=low&level=intermediate",
    "pala de balance intermedio": "balance=medium",
    "palas tacto medio": "hardness=medium",
    "head light padel racket": "balance=low",
    "palas head redondas": "brand=head&shape=round",
    "drop shot padel rackets": "brand=drop-shot",
    "palas okari 2026": "brand=okari&year=2026",
    "qué pala usa tapia": "player=agustin-tapia",
    "top 10 padel rackets 2025": "year=2025",
    "palas de 100 hasta 150 euros": "max=150&min=100",
    "palas 100-150€": "max=150&min=100",
    "pala 100€ 2026": "max=100&year=2026",
    "palas de no más de 1.000 euros": "max=1000",
    "cheap padel racket under 60": "max=60",
    "padel racket 80 euros or less": "max=80",
    "padel racket under 350g": "weight=0-350",
    "pala peso 365": "weight=360-370",
    "padel tennis racket, lightweight": "weight=0-355",
}
DECLINED = {
    "soft padel racket for tennis elbow": "health",
    "pala redonda para epicondilitis": "health",
    "tennis racket for beginners": "other_thing",
    "zapatillas pádel mujer": "other_thing",
    "palas de test nox": "other_thing",
    "altavo meridian 03 control": "one_racket",
    "pala nox at10 genius 18k": "one_racket",
    "padel racket not diamond": "negation",
    "pala redonda sin carbono": "negation",
    "padel rackets -diamond": "negation",
    "pala redonda hombre": "no_filter",
    "palas de control calidad precio": "no_filter",
    "pala con poca potencia": "unknown_words",
    "round racket'); drop table raw.search_queries; --": "unknown_words",
    "round racket 初心者": "unknown_words",
    "what is a hybrid padel racket": "question",
    "pala redonda o blanda": "comparison",
    "round diamond padel racket": "comparison",
    "round head padel racket": "unclear",
    "palas redondas gama alta": "unclear",
    "padel racket for over 50": "unclear",
    "padel racket for kids under 10": "unclear",
    "padel racket under 360": "unclear",
    "padel racket under 100 360g": "unclear",
    "round padel racket weight": "unclear",
    "palas redondas baratas": "no_sum",
    "padel racket under £100": "other_currency",
    "padel for beginners": "no_racket_word",
    "🎾": "no_racket_word",
    "best padel racket": "too_wide",
}


@pytest.fixture(scope="module")
def grouped(demo, tmp_path_factory, write_queries):
    folder = tmp_path_factory.mktemp("grouping")
    workspace = Workspace(shutil.copytree(demo.root, folder / "demo", symlinks=True))
    file = write_queries(folder / "Queries.csv", dict.fromkeys(GROUPED | DECLINED, (50, 12)))
    assert main(["research", "topics", str(file), "--workspace", str(workspace.root)]) == 0
    return workspace


def test_each_query_gets_its_filter_or_its_doubt(grouped):
    found = select(grouped, "select query, coalesce(filter, doubt) as given from topics.queries")
    assert {row["query"]: row["given"] for row in found} == GROUPED | DECLINED


def test_every_query_is_in_one_intent_or_one_doubt(grouped):
    kept = select(grouped, "select unnest(queries) as query from topics.opportunities")
    doubts = select(grouped, "select subject, reason from topics.doubts where is_query")
    reasons = {row["subject"]: row["reason"] for row in doubts}

    assert sorted(row["query"] for row in kept) == sorted(GROUPED)
    assert sorted(row["subject"] for row in doubts) == sorted(DECLINED)
    assert all(reasons.values())
    assert reasons["pala con poca potencia"] == 'No rule knows "poca".'
