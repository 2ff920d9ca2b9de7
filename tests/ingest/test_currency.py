"""No price lands, or is published, under another currency's sign."""

import pytest

from tests.ingest.sample_feeds import rackets, shopify_product, table
from tests.ingest.shops import configure, land_days, put, query, sizes
from warehouse._refresh import refresh

POUNDS = 0.86


def priced(factor=1.0, lists=None, count=12):
    """`lists` is the factor of the list prices, if there are any."""
    return table(
        [
            row
            | {"price": f"{(119.95 + 13 * number) * factor:.2f}"}
            | ({"list_price": f"{(179.95 + 13 * number) * lists:.2f}"} if lists else {})
            for number, row in enumerate(rackets(count))
        ]
    )


def listed(factor, lists):
    """Both are factors of the full price."""
    return table(
        [
            row | {"price": f"{full * factor:.2f}", "list_price": f"{full * lists:.2f}"}
            for row, full in zip(rackets(12), range(150, 330, 15), strict=True)
        ]
    )


def verdict(workspace):
    [(cause, message)] = query(workspace, "select cause, message from raw.runs")[-1:]
    return cause or ("remark" if "one factor" in (message or "") else "silent")


@pytest.mark.parametrize(
    ("past", "today", "expected"),
    [
        ([priced()], priced(POUNDS), "prices_scaled"),
        ([priced()], priced(1.17), "prices_scaled"),
        ([priced()], priced(1 / 1.21), "prices_scaled"),
        ([priced(lists=1)], priced(0.85, lists=0.85), "prices_scaled"),
        ([priced(lists=1)], priced(0.85, lists=1), "silent"),
        ([priced(lists=1)], priced(1 / 1.21, lists=1), "remark"),
        *(([priced()], priced(factor), "remark") for factor in (0.9, 0.85, 0.8, 0.75)),
        ([priced(0.8)], priced(), "remark"),
        ([priced(), priced(0.8)], priced(), "silent"),
        ([priced(count=6)], priced(POUNDS, count=6), "remark"),
        ([priced()], priced(1.03), "silent"),
        # A sale deepens.
        ([priced(), priced(0.8)], priced(0.7), "remark"),
        ([priced(), priced(0.7)], priced(0.6), "remark"),
        ([listed(0.7, 1)], listed(0.6, 1), "silent"),
        ([listed(0.8, 0.8)], listed(0.7, 1), "remark"),
        ([priced()], priced(0.7 / 0.8), "prices_scaled"),
        ([priced(), priced(0.7)], priced(0.7 * POUNDS), "prices_scaled"),
        ([priced(), priced(0.8)], priced(0.8 / 1.21), "prices_scaled"),
        ([priced(), priced(0.6)], priced(0.6 * 1.17), "prices_scaled"),
        ([listed(0.7, 1)], listed(0.6, 0.6 / 0.7), "prices_scaled"),
        # The last price is struck out.
        ([listed(0.8, 1)], listed(0.64, 0.8), "silent"),
        ([listed(POUNDS, 1)], listed(POUNDS * POUNDS, POUNDS), "prices_scaled"),
        # The list price only repeats the price.
        ([listed(1, 1)], listed(0.8, 0.8), "remark"),
        ([listed(1, 1), listed(0.8, 0.8)], listed(0.7, 0.7), "remark"),
        *(([listed(1, 1)], listed(f, f), "prices_scaled") for f in (POUNDS, 1.17, 1 / 1.21)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_whole_list_that_moves_by_one_factor(workspace, cli, past, today, expected):
    configure(workspace, shop={})
    land_days(cli, workspace, [*past, today])
    assert verdict(workspace) == expected


@pytest.mark.parametrize(
    ("others", "own", "expected"),
    [
        ("ab", priced(POUNDS), "prices_scaled"),
        ("ab", priced(11.3), "prices_scaled"),
        ("ab", priced(0.85, lists=0.85), "prices_scaled"),
        ("a", priced(POUNDS), "remark"),
        ("ab", priced(0.8), "remark"),
        ("ab", priced(0.92), "remark"),
        ("ab", priced(POUNDS, lists=1), "silent"),
        ("ab", priced(), "silent"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_new_shop_that_is_off_from_the_others(workspace, cli, others, own, expected):
    configure(workspace, **{key: {} for key in (*others, "new")})
    for key in others:
        put(workspace, key, priced(lists=1))
    put(workspace, "new", own)
    cli("ingest", workspace=workspace)
    assert verdict(workspace) == expected
    assert cli("ingest", "new", "--accept", workspace=workspace).status == 0


def test_the_first_shop_to_land_is_held_against_the_others_in_its_second_run(workspace, cli):
    configure(workspace, first={}, a={})
    put(workspace, "a", priced())
    for count in (12, 13):
        put(workspace, "first", priced(POUNDS, count=count))
        printed = cli("ingest", workspace=workspace).out
    assert "first: landed, 13 items. 12 of the 12 items that other shops list" in printed


@pytest.mark.slow
def test_a_preview_asks_for_the_currency_and_notices_the_factor(new_workspace, tmp_path, cli):
    configure(workspace := new_workspace(tmp_path), a={})
    put(workspace, "a", priced())
    put(workspace, "new", priced(POUNDS))
    cli("ingest", workspace=workspace)
    printed = cli("preview", tmp_path / "feeds/new", workspace=workspace).out
    for words in ("one factor, 0.86", "name no currency", 'currency = "EUR"  # assumed'):
        assert words in printed
    printed = cli("preview", tmp_path / "feeds/new", "--currency", "eur", workspace=workspace).out
    assert "name no currency" not in printed
    assert printed.count('currency = "EUR"') == 1


@pytest.mark.parametrize("tells_by", ["cookie", "cart"])
@pytest.mark.parametrize("heeds", ["parameter", "cookie", "country", "nothing"])
def test_a_shopify_shop_is_asked_for_the_currency(workspace, cli, serve, heeds, tells_by):
    def answer(request):
        asked = {
            "parameter": request.query.get("currency") == "EUR",
            "cookie": request.headers["Cookie"] == "cart_currency=EUR",
            "country": request.query.get("country") == "ES",
        }
        currency, price = ("EUR", "200") if asked.get(heeds) else ("GBP", "172")
        if request.route == "/cart.js":
            return 200, {"currency": currency}
        products = [shopify_product(*rackets(1, price=price))] * (request.query["page"] == "1")
        cookie = {"Set-Cookie": f"cart_currency={currency}; path=/"}
        return 200, {"products": products}, cookie if tells_by == "cookie" else {}

    configure(workspace, shop={"format": "shopify", "location": serve(answer).url, "country": "ES"})
    result = cli("ingest", "--accept", workspace=workspace)
    is_refused = heeds == "nothing"
    assert ("asked for prices in EUR, and answered in GBP" in result.err) == is_refused
    assert query(workspace, "select price from raw.sightings") == ([] if is_refused else [(200,)])


def set_currency(workspace, currency):
    configure(workspace, shop={})
    settings = workspace.settings_file
    settings.write_text(f'currency = "{currency}"\n{settings.read_text()}')


@pytest.fixture(params=["this format", "format 1"])
def in_euros(request, workspace, cli):
    set_currency(workspace, "EUR")
    put(workspace, "shop", priced())
    cli("ingest", workspace=workspace)
    assert query(workspace, "select currency from raw.runs") == [("EUR",)]
    if request.param == "format 1":
        with workspace.write() as connection:
            connection.execute("update raw.runs set currency = null")
    set_currency(workspace, "GBP")
    return workspace


def test_a_workspace_with_history_keeps_its_currency(in_euros, cli):
    before = sizes(in_euros), query(in_euros, "from operator.feed_settings")
    for command in (
        "ingest",
        "ingest --accept",
        "preview shop",
        "build",
        "daily",
        "publish",
        "promote",
    ):
        result = cli(*command.split(), workspace=in_euros)
        assert result.status == 1
        assert 'Set currency = "EUR" again' in result.err, command
    assert (sizes(in_euros), query(in_euros, "from operator.feed_settings")) == before


def test_the_currency_may_change_once_no_run_is_in_force(in_euros, cli):
    cli("void", 1, workspace=in_euros)
    assert cli("ingest", workspace=in_euros).status == 0
    cli("void", 1, "--undo", workspace=in_euros)
    assert "the 1 run that landed them (1)" in cli("build", workspace=in_euros).err


@pytest.mark.slow
def test_a_build_in_the_old_currency_is_not_published(new_workspace, tmp_path, cli):
    set_currency(workspace := new_workspace(tmp_path), "EUR")
    put(workspace, "shop", priced())
    assert cli("ingest", workspace=workspace).status == 0
    refresh(workspace)
    assert cli("void", 1, workspace=workspace).status == 0
    set_currency(workspace, "GBP")
    assert "The last build holds prices in EUR" in cli("publish", workspace=workspace).err
    assert "The last build holds prices in EUR" in cli("status", workspace=workspace).out
