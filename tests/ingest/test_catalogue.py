"""What feeds come to in the catalogue. One warehouse holds every story, each in its own feed."""

import json
import random
import shutil
import subprocess
import sys
import tomllib
from datetime import datetime, timedelta

import pytest

from ingest.run_log import set_void
from ingest.runs import ingest_feeds, ingest_files
from tests.ingest.sample_feeds import (
    CATALOGUE,
    EVERY_FORMAT,
    model_name,
    rackets,
    rss_of,
    shopify_product,
    table,
)
from tests.ingest.shops import configure, put, query, sizes
from warehouse._refresh import refresh
from warehouse.trial import trial
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

TODAY = datetime(2026, 6, 16)
STORIES = ("sale", "crowns", "weights", "outage", "renumbered", "frozen", "old_date", "voided")
FORMATS = {name.replace(".", "_"): feed for name, feed in EVERY_FORMAT.items()}
ON_SALE = rss_of(
    "<g:id>1</g:id><title>Tavira Saldo 2026</title><g:brand>Tavira</g:brand>"
    "<g:price>249.95 EUR</g:price><g:sale_price>179.95 EUR</g:sale_price>"
    "<g:sale_price_effective_date>2026-06-01/2026-06-15</g:sale_price_effective_date>"
)


def racket(name, **fields):
    return {"sku": name, "title": f"Tavira {name} 2026", "brand": "Tavira", "price": "200"} | fields


def land(workspace, key, body, days_ago=0):
    put(workspace, key, body)
    [run] = ingest_feeds(workspace, [key], at=TODAY - timedelta(days=days_ago))
    return run


def land_days(workspace, key, bodies):
    """One body a day, ending today."""
    (folder := workspace.root / "history" / key).mkdir(parents=True)
    for days_ago, body in enumerate(reversed(bodies)):
        (folder / f"{TODAY - timedelta(days=days_ago):%Y-%m-%d}.feed").write_bytes(body)
    return ingest_files(workspace, key, folder)


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_workspace):
    workspace = new_workspace(tmp_path_factory.mktemp("stories"))
    formats = {key: feed_format for key, (feed_format, _) in FORMATS.items()}
    formats |= {"sale": "google", "old_date": "google", "weights": "shopify"}
    feeds = {
        key: {"may_create": True, "format": formats.get(key, "table")}
        for key in [*FORMATS, *STORIES]
    }
    configure(workspace, **feeds)
    for key, (_, body) in FORMATS.items():
        put(workspace, key, body)
    ingest_feeds(workspace, list(FORMATS), at=TODAY)

    for days_ago in (16, 0.5, 0):
        land(workspace, "sale", ON_SALE, days_ago)
    in_crowns = [racket("Corona", price="2499.00 SEK"), racket("Ancla")]
    land_days(
        workspace,
        "crowns",
        [table(in_crowns), table([racket("Corona", price="219.00 EUR"), in_crowns[1]])],
    )
    weights = shopify_product(racket("Pesos")) | {
        "variants": [
            {"id": 1, "title": "355 g", "price": "149.00", "available": False},
            {"id": 2, "title": "365 g", "price": "189.00", "available": True},
        ]
    }
    land(workspace, "weights", json.dumps({"products": [weights]}).encode())
    whole = table(rackets(200))
    land_days(workspace, "outage", [whole, *[b"sku,title,brand,price\n"] * 8, whole])
    names = ("Primera", "Segunda", "Tercia")
    land_days(
        workspace,
        "renumbered",
        [table([racket(n, sku=f"{era}-{n}") for n in names]) for era in ("old", "new")],
    )
    land_days(workspace, "frozen", [table([racket("Hielo")])] * 20)
    old_date = "<lastBuildDate>Fri, 01 May 2026 06:00:00 GMT</lastBuildDate>"
    item = "<id>1</id><title>Tavira Antigua 2026</title><brand>Tavira</brand><price>{}</price>"
    land_days(
        workspace, "old_date", [rss_of(item.format(price), channel=old_date) for price in (99, 98)]
    )
    *_, mistake = land_days(
        workspace, "voided", [table([racket("Nula", price=price)]) for price in ("200", "120")]
    )
    set_void(workspace, mistake.run_id, is_void=True)
    refresh(workspace, at=TODAY)
    return workspace


@pytest.fixture
def copy(built, tmp_path):
    return Workspace(shutil.copytree(built.root, tmp_path / "copy"))


def offers(workspace, key, columns):
    return query(
        workspace, f"select {columns} from catalogue.offers where retailer = '{key}' order by sku"
    )


def daily_prices(workspace, key):
    sql = f"""select strftime(day, '%m-%d'), price::varchar
        from catalogue.daily_prices where retailer = '{key}'"""
    return sorted(query(workspace, sql))


@pytest.mark.parametrize("key", FORMATS)
def test_one_catalogue_lands_the_same_from_every_format(built, key):
    found = query(
        built,
        f"""select sku, items.title, items.brand, price::varchar,
            coalesce(list_price::varchar, ''), in_stock
        from staging.stg_sightings join raw.items using (item_id)
        where retailer = '{key}' order by sku""",
    )
    assert found == [
        (
            *(row[name] for name in ("sku", "title", "brand", "price", "list_price")),
            row["availability"] == "in_stock",
        )
        for row in CATALOGUE
    ]
    columns = "sku, racket_id, price, in_stock, status"
    assert offers(built, key, columns) == offers(built, "table_csv", columns) != []


def test_a_sale_holds_within_its_dates_also_when_rebuilt_later(built):
    expected = [("05-31", "249.95"), ("06-15", "179.95"), ("06-16", "249.95")]
    assert daily_prices(built, "sale") == expected
    with trial(built, ["daily_prices"], at=datetime(2030, 1, 1)) as connection:
        later = connection.execute(
            "select price from daily_prices where retailer = 'sale' order by day"
        )
        assert [str(price) for (price,) in later.fetchall()] == [price for _, price in expected]


def test_a_price_in_crowns_makes_no_drop(built):
    history = "select price from catalogue.price_history where sku = 'Corona'"
    assert query(built, history) == [(219,)]


def test_the_variant_in_stock_gives_the_price(built):
    [sold_out, in_stock] = offers(built, "weights", "racket_id, price, in_stock")
    assert (sold_out, in_stock) == ((in_stock[0], 149, False), (sold_out[0], 189, True))


def test_offers_outlast_eight_days_of_a_bare_header(built):
    runs = query(built, "select status from raw.runs where retailer = 'outage' order by run_id")
    assert runs == [("landed",), *[("failed",)] * 8, ("unchanged",)]
    with trial(built, ["offers"], at=TODAY - timedelta(days=1)) as connection:
        during = connection.execute(
            """select listing_id, racket_id, status
            from offers where retailer = 'outage' order by sku"""
        ).fetchall()
    after = offers(built, "outage", "listing_id, racket_id, status")
    assert len(after) == 200
    assert during == [(*ids, "unconfirmed") for *ids, _ in after]
    assert {status for *_, status in after} == {"live"}
    assert set(daily_prices(built, "outage")) == {("06-07", "100.00"), ("06-16", "100.00")}


def test_a_shop_that_renumbers_its_skus_keeps_its_rackets(built):
    found = offers(built, "renumbered", "racket_id, status")
    assert [status for _, status in found] == ["live"] * 3 + ["stale"] * 3
    assert [racket_id for racket_id, _ in found[:3]] == [racket_id for racket_id, _ in found[3:]]


@pytest.mark.parametrize("key", ["frozen", "old_date"])
def test_the_same_bytes_or_an_old_date_turn_unconfirmed(built, key):
    assert offers(built, key, "status") == [("unconfirmed",)]


def test_a_void_run_leaves_no_price(built):
    assert offers(built, "voided", "price, status") == [(200, "live")]
    assert daily_prices(built, "voided") == [("06-15", "200.00")]


@pytest.mark.parametrize("status", [400, 429])
def test_two_good_pages_then_a_refusal_make_no_offer_stale(copy, serve, status):
    def answer(request):
        page = int(request.query["page"])
        return (
            (200, {"products": [shopify_product(CATALOGUE[page])]}) if page < 3 else (status, b"")
        )

    configure(copy, shopify_json={"format": "shopify", "location": serve(answer).url})
    before = sizes(copy)
    [run] = ingest_feeds(copy, at=TODAY + timedelta(hours=1))
    assert run.message.startswith(f"Page 3: 127.0.0.1 answered {status}")
    assert sizes(copy) == (before[0] + 1, *before[1:])
    with trial(copy, ["offers"], at=run.looked_at) as connection:
        found = connection.execute(
            "select distinct status from offers where retailer = 'shopify_json'"
        )
        assert found.fetchall() == [("live",)]


def test_one_process_lands_builds_lands_again_and_queries(built, cli):
    assert land(built, "crowns", table([racket("Corona")]), days_ago=-1).status == "landed"
    assert "219" in cli("sql", "from catalogue.offers where sku = 'Corona'", workspace=built).out
    # Another process can write, so nothing here has kept the lock.
    script = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, built.database]).returncode == 0


def test_rackets_that_turn_into_bags_fail_the_run_but_rewording_does_not(copy):
    run = land(copy, "outage", table(rackets(200, category="Paleteros")), days_ago=-1)
    assert (run.status, run.cause) == ("failed", "kinds_changed")
    assert "200 of 200 items changed kind: 'Altavo" in run.message
    assert (
        land(copy, "outage", table(rackets(200, category="Palas")), days_ago=-1).status == "landed"
    )


def test_a_trial_with_nothing_laid_over_agrees_with_the_build(built):
    with trial(built, ["resolutions"], at=TODAY) as connection:
        tried, made = (
            connection.execute(f"from {name} order by listing_id").fetchall()
            for name in ("resolutions", "identity.resolutions")
        )
    assert tried == made != []


def test_a_preview_lands_nothing_and_its_section_works(copy, cli):
    rows = [racket("Hielo"), racket("Cometa"), racket("Bag"), racket("Gratis", price="0")]
    rows = [{"Code": row.pop("sku")} | row for row in rows]
    (file := copy.root / "feeds" / "New Shop.csv").write_bytes(table(rows, ";"))
    assert 'columns = { sku = "…" }' in cli("preview", file, workspace=copy).err
    before = sizes(copy)
    result = cli("preview", file, "--column", "sku=Code", "--may-create", workspace=copy)
    assert (result.status, sizes(copy)) == (0, before)
    for line in (
        "semicolons",
        "3 valid items",
        "1 set aside: no price",
        "1 would match",
        "1 would create",
        "0 would wait",
        "1 would be left out",
    ):
        assert line in result.out
    section = result.out[result.out.index("[feeds.") :]
    assert tomllib.loads(section)["feeds"]["new_shop"]["location"] == "feeds/New Shop.csv"
    copy.settings_file.write_text(section)
    assert "new_shop: landed, 3 items" in cli("ingest", workspace=copy).out


def test_a_preview_tells_the_format_hides_the_key_and_says_if_a_guard_would_object(
    copy, cli, serve
):
    shop = serve(lambda request: (200, EVERY_FORMAT["awin.zip"][1]))
    result = cli("preview", f"{shop.url}/download?k=hunter22", workspace=copy)
    assert 'format = "awin"' in result.out
    assert "hunter22" not in result.text
    put(copy, "outage", b"sku,title,price\n")
    result = cli("preview", "outage", workspace=copy)
    assert result.status == 1
    assert "The run would fail" in result.out


def test_the_order_in_which_feeds_land_changes_no_grouping(built, tmp_path):
    chance = random.Random(3)
    barcodes = [f"84000000{n:04}" for n in range(30)]
    barcodes = [
        code + str(-sum(int(d) * (3 if i % 2 else 1) for i, d in enumerate(code)) % 10)
        for code in barcodes
    ]

    def listing(number):
        model = chance.randrange(30)
        season = chance.choice(["2025", "2026", "2026", "", "Light 2026"])
        return racket(
            model_name(model * 31),
            sku=str(number),
            title=f"Tavira {model_name(model * 31)} {season}",
            gtin=chance.choice(["", "", barcodes[model], barcodes[model], chance.choice(barcodes)]),
            mpn=chance.choice(["", f"PART-{model}1"]),
        )

    feeds = {key: table([listing(number) for number in range(60)]) for key in "abcd"}
    groupings = []
    for order in ("abcd", "dcba", "cadb"):
        workspace = Workspace.create(tmp_path / order)
        shutil.copytree(built.cache, workspace.cache)
        configure(workspace, **{key: {"may_create": key != "d"} for key in order})
        for minute, key in enumerate(order):
            land(workspace, key, feeds[key], days_ago=-minute / 1440)
        with trial(workspace, ["resolutions"]) as connection:
            groups = connection.execute(
                """select list(retailer || sku order by retailer, sku)
                from resolutions join listing_parts using (listing_id) group by racket_id"""
            ).fetchall()
        groupings.append(sorted(groups))
    assert len(groupings[0]) > 20
    assert groupings[0] == groupings[1] == groupings[2]
