import json
from collections import Counter, defaultdict

import pytest

from padelscout.demo.market.cases import CASES
from padelscout.demo.stage import racket_id
from tests.small_shop import select
from warehouse import dbt
from warehouse.analyses import all_analyses

FALSE_BARGAINS = {
    CASES[case].full_name
    for case in (
        *("new_cheap_shop", "struck_out_price", "sold_out_bargain"),
        *("glitch_today", "glitch_past", "raised_then_cut"),
    )
}


def test_they_are_listed_with_their_questions(cli):
    listed = json.loads(cli("analysis", "--format", "json").out)
    assert all(row["question"] for row in listed)
    assert listed[0]["name"] == "biggest_drops"
    assert listed[0]["parameters"] == "days=7 brand= shop= since= until="


def test_mistakes_are_explained(cli, workspace):
    assert "Did you mean lowest_prices?" in cli("analysis", "lowest_price").err
    assert 'racket="nox at10"' in cli("analysis", "racket_history", "nox", "at10").err
    assert "padelscout build" in cli("analysis", "lowest_prices", workspace=workspace).err


@pytest.mark.slow
class TestOnTheDemo:
    @pytest.fixture
    def ask(self, cli, demo):
        def run(*arguments):
            result = cli("analysis", *arguments, "--format", "json", workspace=demo)
            assert result.status == 0, result.text
            return json.loads(result.out)

        return run

    # The demo has sold nothing. tests/earnings checks those two. Nor need its days hold a Black
    # Friday, which has tests of its own.
    @pytest.mark.parametrize(
        "name",
        [
            each.name
            for each in all_analyses()
            if not each.name.endswith(("_earnings", "friday_offers"))
        ],
    )
    def test_each_has_an_answer(self, ask, name):
        assert ask(name)

    @pytest.mark.parametrize("analysis", all_analyses(), ids=lambda each: each.name)
    def test_each_takes_its_scope(self, ask, analysis):
        scope = {"brand": "altavo", "shop": "globo_alto", "since": "2000-01-01"}
        scope["until"] = "2000-01-02"
        given = [f"{name}={value}" for name, value in scope.items() if name in analysis.defaults]
        assert given
        assert ask(analysis.name, *given) != ask(analysis.name) or not ask(analysis.name)

    def test_a_racket_by_its_id_or_its_words(self, ask, demo):
        racket = CASES["usual_price"]
        history = ask("racket_history", f"racket={racket_id(demo, racket)}")
        assert history == ask("racket_history", "racket=HÁLCYON corvane")
        assert {row["racket"] for row in history} == {racket.full_name}
        assert set(Counter(row["retailer"] for row in history).values()) == {5}

    def test_a_parameter_is_only_text(self, ask, cli, demo):
        assert ask("racket_history", "racket=x' or 1=1 -- {{ 1 }}") == []
        assert "explain WORDS" in cli("analysis", "racket_history", "racket=x", workspace=demo).err
        assert "It takes days" in cli("analysis", "biggest_drops", "day=3", workspace=demo).err
        assert cli("analysis", "biggest_drops", "days=soon", workspace=demo).status == 1

    def test_only_true_bargains_are_named(self, ask):
        drops = {row["racket"] for row in ask("biggest_drops")}
        lowest = {row["racket"] for row in ask("lowest_prices")}
        assert CASES["true_drop"].full_name in drops
        assert CASES["lowest_price"].full_name in lowest
        assert not (drops | lowest) & FALSE_BARGAINS
        assert {row["racket"] for row in ask("biggest_drops", "days=1")} < drops

    def test_false_discounts_spare_a_price_that_was_charged(self, ask):
        found = [row["racket"] for row in ask("false_discounts")]
        assert found == [CASES["struck_out_price"].full_name] * 2
        assert ask("false_discounts", "min_days=200") == []

    def test_cheapest_shops_against_a_plain_count(self, ask, demo):
        contests = defaultdict(dict)
        for offer in select(demo, "from catalogue.daily_prices qualify day = max(day) over ()"):
            if offer["in_stock"] is not False and not offer["is_price_suspect"]:
                contests[offer["racket_id"]][offer["retailer"]] = offer["price"]
        wins = Counter(
            shop
            for prices in contests.values()
            for shop, price in prices.items()
            if len(prices) > 1 and price == min(prices.values())
        )
        assert Counter({r["retailer"]: r["wins"] for r in ask("cheapest_shops", "days=1")}) == wins

    def test_only_launches_that_were_seen_count(self, ask):
        weeks = ask("price_after_launch")
        assert weeks[0]["rackets"] == 5
        assert weeks[0]["median_percent_of_first_price"] == 100
        assert weeks[8]["median_percent_of_first_price"] == pytest.approx(87, abs=0.5)

    def test_dbt_show_gives_the_same_rows(self, ask, demo_copy):
        names = [analysis.name for analysis in all_analyses()]
        # dbt prints only the nodes whose names occur in its first selector. Commas make that one
        # an empty intersection, so one run shows them all.
        options = ["--select", ",".join(names), *names, "--limit", "-1", "--output", "json"]
        printed = dbt.run(demo_copy, ["show", *options])
        shown, decoder = {}, json.JSONDecoder()
        while printed := printed.strip():
            answer, end = decoder.raw_decode(printed)
            shown[answer["node"]], printed = answer["show"], printed[end:]
        assert shown == {name: ask(name) for name in names}
