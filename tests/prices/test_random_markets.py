"""Weeks of typos, sales, outages, re-runs, renumbering and real cuts, against the true prices."""

import os
import statistics
from collections import Counter
from datetime import timedelta
from decimal import Decimal

import duckdb
import pytest

from tests.prices.random_market import SHOPS, Market
from tests.small_shop import add_settings
from warehouse import clock
from warehouse._refresh import refresh
from warehouse.connections import rows

pytestmark = pytest.mark.slow

DAYS = 42
# Each is built and published as of its own evening, and so knows nothing of the days after it.
CHECKED_DAYS = (9, 26, 41)
SEEDS = range(int(os.environ.get("PADELSCOUT_TEST_MARKETS", "1")))


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_false_is_published_and_no_real_cut_is_held_back(
    seed, cli, new_workspace, tmp_path
):
    market = Market(seed, clock.now().date() - timedelta(DAYS + 1), DAYS, rackets=300)
    workspace = new_workspace(tmp_path / "market")
    for shop, feeds in market.feeds.items():
        add_settings(workspace, f'[feeds.{shop}]\nlocation = "{shop}.csv"\nmay_create = true')
        (tmp_path / shop).mkdir()
        for day, feed in feeds.items():
            (tmp_path / shop / f"{market.date(day)}.csv").write_text(feed)
        landed = cli("ingest", shop, "--file", tmp_path / shop, workspace=workspace)
        assert landed.status == 0, landed.text

    checked = Counter()
    for day in CHECKED_DAYS:
        refresh(workspace, at=clock.parse_time(f"{market.date(day)}T20:00"))
        result = cli("publish", workspace=workspace)
        assert result.status == 0, result.text
        for racket in published(workspace):
            offers = market.offers[market.names.index(racket["name"])]
            story = Story(market, [offer for offer in offers if day in offer.days], day)
            checked += story.check(racket)
    for kind in ("typo", "cut", "drop", "lowest", "below_usual", "usual", "above_usual"):
        assert checked[kind] >= 5, checked
    print(dict(checked))


def published(workspace):
    with duckdb.connect(workspace.public / "storefront.duckdb", read_only=True) as connection:
        return rows(
            connection,
            """select *,
                (select list(o) from public.offers o where o.racket_id = r.racket_id) as offers,
                (select list(d) from public.price_drops d where d.racket_id = r.racket_id) as drops
            from public.rackets r""",
        )


class Story:
    """One racket's true offers, up to the day that is checked."""

    def __init__(self, market, offers, today):
        self.market, self.today = market, today
        self.offers = {offer.shop: offer for offer in offers}

    def check(self, racket):
        checked = Counter()
        counted = {o["shop"]: o for o in racket["offers"] if o["state"] == "buyable"}
        for shop, offer in self.offers.items():
            truth = offer.days[self.today]
            checked["typo"] += truth.is_mistyped
            if shop in counted:
                assert (counted[shop]["price"], truth.in_stock) == (truth.price, True), racket[
                    "name"
                ]
            if self.told(offer, self.today) and not self.may_be_doubted(offer, self.today):
                assert shop in counted or not truth.is_cut, racket["name"]
                checked["cut"] += truth.is_cut
                checked["held back"] += shop not in counted
                checked["true"] += 1
        if best := next((offer for offer in counted.values() if offer["is_best"]), None):
            for other in counted.values():
                assert other["shipping"] is not None or best["price"] <= other["price"]
                if None not in (best["shipping"], other["shipping"]):
                    assert best["price"] <= self.like(best, other["shop"], other["price"])
        assert bool(best) == bool(counted)
        if racket["covered_days"]:
            self.check_verdict(racket, best)
            checked[racket["verdict"]] += 1
        for drop in racket["drops"] or []:
            self.check_drop(drop, best)
            checked["drop"] += 1
        return checked

    def check_verdict(self, racket, best):
        since = self.day_of(racket["since_day"])
        assert racket["compared_price"] == best["price"]
        ever = {truth.price for offer in self.offers.values() for truth in offer.days.values()}
        assert {racket[f"{name}_price"] for name in ("usual", "lowest", "highest")} <= ever
        if racket["verdict"] == "lowest":
            assert best["price"] <= min(
                self.sure_prices(since, self.today, racket["usual_price"])
            ), racket["name"]

        compared = [self.offers[shop] for shop in racket["compared_shops"]]
        days = [
            day
            for day in range(self.today + 1)
            if all(
                self.told(o, day) and o.days[day].sku == o.days[self.today].sku for o in compared
            )
        ]
        # A true price that is rightly in doubt takes its day out of the count.
        assert racket["covered_days"] <= len(days)
        if racket["covered_days"] == len(days):
            usual = statistics.median_low(min(o.days[day].price for o in compared) for day in days)
            shipped = statistics.median_low(
                min(self.like(best, o.shop, o.days[day].price) for o in compared) for day in days
            )
            assert racket["usual_price"] == usual
            is_low = best["price"] <= min(usual, shipped) * Decimal("0.95")
            assert is_low == (racket["verdict"] in ("lowest", "below_usual")), racket["name"]
            is_high = best["price"] >= shipped * Decimal("1.05")
            assert is_high == (racket["verdict"] == "above_usual"), racket["name"]

    def check_drop(self, drop, best):
        day, offer = self.day_of(drop["day"]), self.offers[drop["shop"]]
        assert (drop["shop"], drop["price"]) == (best["shop"], best["price"])
        before = range(max(day - 30, 0), day)
        charged = {o.days[d].price for o in self.offers.values() for d in before if d in o.days}
        assert drop["previous_price"] in charged, drop
        # A fall that was in doubt at first is dated from the day that it was believed.
        fell_on = min((d for d in range(day) if self.stood(offer, d, day)), default=day)
        sure = self.sure_prices(before[0], fell_on - 1, drop["previous_price"])
        assert all(drop["previous_price"] <= price for price in sure), drop
        assert 5 <= drop["percent"] == int(100 - 100 * drop["price"] / drop["previous_price"])
        sku = offer.days[self.today].sku
        own = [t.price for d, t in offer.days.items() if t.sku == sku and d < self.today]
        assert drop["price"] <= max(own) * Decimal("0.95"), drop

    def stood(self, offer, first, last):
        """It had the last day's price from the first day on."""
        truths = [offer.days.get(day) for day in range(first, last + 1)]
        return truths[-1] and all(t and t.price == truths[-1].price for t in truths)

    def day_of(self, date):
        return (date - self.market.first_day).days

    def like(self, best, shop, price):
        """The price, as it compares with the best one once shipping is counted."""
        is_known = SHOPS[shop] and best["shipping"] is not None
        return price + Decimal(SHOPS[shop]) - best["shipping"] if is_known else price

    def told(self, offer, day):
        truth = offer.days.get(day)
        return truth and truth.is_seen and truth.in_stock and not truth.is_mistyped

    def may_be_doubted(self, offer, day):
        """It is under half of every other shop's, as far as their feeds have told."""
        told = [
            [t.price for d, t in o.days.items() if d <= day and t.is_seen and not t.is_mistyped]
            for o in self.offers.values()
            if o is not offer
        ]
        others = [prices[-1] for prices in told if prices]
        return bool(others) and offer.days[day].price * 2 < min(others)

    def sure_prices(self, first, last, usual):
        """True prices that were told, but for doubted ones too low to be told from a typo."""
        return [
            offer.days[day].price
            for offer in self.offers.values()
            for day in range(first, last + 1)
            if self.told(offer, day)
            and not (self.may_be_doubted(offer, day) and offer.days[day].price * 3 < usual)
        ]
