"""Proposed words, their previews, and finding a racket."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from desk._family import load_family
from tests.desk.market import texts
from tests.small_shop import select


def test_the_words_that_block_most_listings_come_first_with_a_likely_role(named, open_desk):
    desk = open_desk(named)
    page = desk.get("/words")
    columns = [
        texts(page, f"tbody td:nth-child({n}){inner}") for n, inner in ((1, " a"), (3, ""), (4, ""))
    ]

    # Not the Viper, which the catalogue lacks anyway, and not the bags' word.
    assert list(zip(*columns, strict=True)) == [
        ("zumzum", "32 shops", "is noise"),
        ("nilo quarto", "11 shop", "is a player"),
        ("quuxo", "11 shop", "is noise"),
        ("vertez", "11 shop", "is an alias: vertex"),
        ("zefira", "11 shop", "is a brand: Zefira"),
    ]
    preview = desk.get(LexborHTMLParser(page.text).css_first("tbody .button").attributes["href"])
    assert texts(preview, ".stat strong")[0] == "3"


@pytest.mark.parametrize(
    ("word", "now", "then"),
    [
        (
            {"phrase": "blipo", "role": "noise"},
            "Head Gravity Pro Blipo 2024/rackets/head-gravity-pro-blipo-2024/",
            "Head Gravity Pro 2024 /rackets/head-gravity-pro-2024/",
        ),
        (
            {"phrase": "quuxo", "role": "not_racket"},
            "Head Radical Pro Quuxo 2024/rackets/head-radical-pro-quuxo-2024/",
            "withdrawnIt is not a new, single padel racket.",
        ),
    ],
)
def test_a_preview_names_the_pages_that_change_or_go(named, open_desk, word, now, then):
    preview = open_desk(named).get("/words/preview", params=word)
    assert texts(preview, "[aria-label='Pages that change'] td") == [now, then]


def test_a_word_from_two_tabs_is_recorded_once_and_never_replaced_unseen(own_copy, open_desk):
    desk = open_desk(own_copy)
    saved = desk.submit("/words", phrase="Zumzum", role="noise", replaces="")
    assert "zumzum" not in texts(saved, "tbody td a")

    again = desk.submit("/words", phrase="zúmzum", role="noise", replaces="")
    assert texts(again, "[role=status]") == ["Answer 1 already says that “Zumzum” is noise."]
    stale = desk.submit("/words", phrase="zumzum", role="model", replaces="")
    assert stale.status_code == 400
    assert "Answer 1 says that “Zumzum” is noise" in stale.text
    assert len(select(own_copy, "from operator.answers")) == 1

    preview = desk.get("/words/preview", params={"phrase": "zumzum", "role": "model"})
    assert "Saving replaces it" in preview.text
    fields = LexborHTMLParser(preview.text).css(".heading form input")
    desk.submit("/words", **{f.attributes["name"]: f.attributes["value"] or "" for f in fields})
    assert select(own_copy, "select role from operator.words order by word_id")[1:] == [
        {"role": "model"}
    ]


@pytest.mark.parametrize(
    ("tab", "searches", "title"),
    [
        (
            "",
            [
                "36000291452",
                "036000291452",
                "00036000291452",
                "BP-77/24",
                "bp 7724",
                "neuron black",
            ],
            "Bullpadel Neuron 2024",
        ),
        ("", ["salazar", "flow w 2025"], "Bullpadel Flow Woman 2025"),
        (
            "loose",
            ["8436567650112", "08436567650112", "zz-9000"],
            "Pala Bullpadel Hack 04 2025 Zumzum",
        ),
    ],
)
def test_search_finds_codes_players_and_spellings(named, open_desk, tab, searches, title):
    desk = open_desk(named)
    for search in searches:
        page = desk.get("/rackets", params={"q": search, "tab": tab})
        assert texts(page, "tbody a") == [title], search


def test_a_short_number_is_not_looked_for_inside_a_barcode(named, open_desk):
    assert texts(open_desk(named).get("/rackets", params={"q": "neuron 29"}), "tbody a") == []


def test_a_family_is_listed_oldest_first(named):
    [racket] = select(named, "from catalogue.listings where sku = 'vertex-4'")
    with named.read() as connection:
        family = load_family(connection, racket["racket_id"])
    assert [(row["name"], row["model_year"], row["place"]) for row in family.series] == [
        ("Vertex 02", 2025, None),
        ("Vertex 03", 2023, "previous"),
        ("Vertex 04", 2024, "this"),
        ("Vertex 04", 2025, "next"),
        ("Vertex 05", None, None),
    ]
    assert [row["name"] for row in family.others] == ["Vertex 03 Hybrid", "Vertex Hybrid 04"]
