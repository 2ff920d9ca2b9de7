"""What a racket is called, its year, and its family."""

import pytest

from desk.answers import Decision, record_answer
from tests.small_shop import select
from warehouse.connections import rows
from warehouse.trial import trial

BY_SKU = """
    select sku, listing_id, rackets.*
    from {catalogue}rackets
    join {identity}resolutions using (racket_id)
    join {identity}listing_parts using (listing_id)
"""


def tried(workspace, **options):
    with trial(workspace, ["rackets"], **options) as connection:
        found = rows(connection, BY_SKU.format(catalogue="", identity=""))
    return {row["sku"]: row for row in found}


@pytest.fixture(scope="module")
def rackets(named):
    found = select(named, BY_SKU.format(catalogue="catalogue.", identity="identity."))
    return {row["sku"]: row for row in found}


@pytest.fixture(scope="module")
def mornings(named, rackets):
    # Another test process may have made the market, by a clock that it read a moment later.
    runs = select(named, "select distinct looked_at from raw.runs order by 1 limit 3")
    return [*(tried(named, at=run["looked_at"]) for run in runs), rackets]


@pytest.mark.parametrize(
    ("sku", "title"),
    [
        ("flow", "Bullpadel Flow Woman 2025"),
        # Feeds that may not create outvote nobody.
        ("rx", "Adidas RX Series Lime 2025"),
        # Neither the first shop's extra word nor its order.
        ("at10", "Nox AT10 Genius 18K Alum 2025"),
        ("neuron", "Bullpadel Neuron 2024"),
        # Other brands write Xtreme.
        ("ventus", "Nox EA10 Ventus Attack 12K Xtrem 2025"),
        # The colour tells it from the grey one.
        ("black", "Adidas Drive Black 2025"),
        ("diablo", "Siux Diablo Elite 6 2025"),
        # Another listing gives this name another year.
        ("fenix", "Siux Fenix Pro 4"),
    ],
)
def test_a_racket_is_called_what_most_shops_call_it(rackets, sku, title):
    assert rackets[sku]["racket_title"] == title


def test_only_a_new_majority_changes_a_name(mornings):
    # One shop, a tie, a majority that includes a shop that has left, and a tie again.
    names = [each["pearl"]["name"] for each in mornings]
    assert names == ["Pearl", "Pearl", "Pearl Woman", "Pearl Woman"]


def test_a_shop_that_keeps_rewording_changes_nothing(mornings):
    assert {each["wonder"]["name"] for each in mornings} == {"Wonder Woman"}


def test_neither_a_new_name_nor_a_lent_year_lapses_research(mornings):
    for sku in ("pearl", "diablo"):
        assert len({each[sku]["racket_title"] for each in mornings}) == 2
        assert len({each[sku]["identity_fingerprint"] for each in mornings}) == 1


def test_players_and_other_spellings_are_kept(rackets):
    assert rackets["flow"]["players"] == ["Alejandra Salazar"]
    assert rackets["flow"]["aliases"] == ["Flow", "Flow W"]
    # Not what a feed that may not create made up.
    assert rackets["neuron"]["aliases"] == ["Neuron Black", "Neuron Negro"]


def test_the_operators_name_wins_and_joined_listings_give_no_name_or_year(own_copy, rackets):
    ids = {sku: row["listing_id"] for sku, row in rackets.items()}
    joined = [Decision("same", ids[sku], ids["vertex-5"]) for sku in ids if "steady" in sku]
    with own_copy.write() as connection:
        record_answer(connection, "Joined", decisions=joined)
        renamed = Decision("rename", ids["flow"], racket_name="Flow Salazar")
        record_answer(connection, "Renamed", decisions=[renamed])
    after = tried(own_copy)
    assert after["steady"]["racket_title"] == "Bullpadel Vertex 05"
    assert after["flow"]["name"] == "Flow Salazar"
    assert "Flow Woman" in after["flow"]["aliases"]
    for sku in ("flow", "vertex-5"):
        assert after[sku]["identity_fingerprint"] == rackets[sku]["identity_fingerprint"]


def test_a_family_links_generations_and_years_only_where_that_is_certain(named, rackets):
    sku_of = {row["racket_id"]: sku for sku, row in rackets.items()}
    found = {
        sku_of[row["racket_id"]]: row for row in select(named, "from catalogue.racket_families")
    }
    following = {
        sku: sku_of[row["next_racket_id"]] for sku, row in found.items() if row["next_racket_id"]
    }

    # The Vertex 02 came again, late.
    # Two rackets are called Hack 03, so neither follows the 02, and nor does the 04.
    assert following == {
        "vertex-3": "vertex-4",
        "vertex-4": "vertex-425",
        "vertex-425": "vertex-5",
        "hybrid-3": "hybrid-4",
    }
    assert {
        sku_of[found[sku]["previous_racket_id"]]: sku for sku in following.values()
    } == following
    assert found["hybrid-3"]["family_id"] == found["vertex-5"]["family_id"]
    assert found["hack-4"]["family_id"] != found["vertex-5"]["family_id"]
    assert found["hybrid-3"]["series_id"] != found["vertex-3"]["series_id"]
    assert found["vertex-425"]["generation"] == 4
