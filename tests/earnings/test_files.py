"""Reading exports. Every one here is a sample, written from the networks' names for columns."""

from datetime import datetime
from decimal import Decimal

import pytest

from tests.small_shop import select

PLAIN = "id,date,status,commission\n"
EXPORTS = {
    "awin": (
        "id,advertiser_id,sale_amount,commission,date,commission_status,validation_date,site_name,"
        "old_commission,click_ref,click_ref2,campaign\n"
        "71,900,1204.50,12.40,2026-01-19 16:22:00,approved,,Norte,15.00,alba,x,winter\n"
    ),
    "cj": (
        "Posting Date,Event Date,Commission ID,Status,Advertiser CID,Advertiser Name,"
        "Sale Amount (EUR),Publisher Commission (EUR),SID,Order ID\n"
        '20-Jan-2026 01:00,19-Jan-2026 08:22:00 PST,71,Locked,900,Norte,"1,204.50",12.40,alba,5\n'
    ),
    "tradetracker": (
        "ID;Campagne;Referentie;Registratiedatum;Status;Orderbedrag;Commissie\n"
        "71;Norte;alba;19-01-2026 16:22;Geaccepteerd;€ 1.204,50;€ 12,40\n"
    ),
    "daisycon": (
        "affiliatemarketing_id;date;program_id;program_name;status;subid;revenue;commission;"
        "currency_code\n71;2026-01-19 16:22:00;900;Norte;approved;alba;1204.5;12.397;EUR\n"
    ),
    None: (
        "Sample sales\n\nId\tDate\tShop\tRacket\tStatus\tSale amount\tCommission\n"
        "0071\t1/19/2026 4:22 PM\tNorte\talba\tpaid\t1 204,50\t12,4\nTotal\t\t\t\t\t\t12,4\n"
    ),
}


def recorded(workspace, columns):
    rows = select(workspace, f"select {columns} from raw.earnings_rows order by rowid")
    return [tuple(row.values()) for row in rows]


@pytest.mark.parametrize("network", EXPORTS)
def test_each_form_gives_the_same_sale(bring, workspace, network):
    encoding = {"tradetracker": "cp1252", None: "utf-16"}.get(network, "utf-8-sig")
    result = bring(workspace, EXPORTS[network].replace("\n", "\r\n"), encoding=encoding)
    assert (result.status, "padelscout build" in result.err) == (0, True)
    assert recorded(workspace, "network, transaction_id, sold_at, reference, advertiser") == [
        (network, "71", datetime(2026, 1, 19, 16, 22), "alba", "Norte")
    ]
    assert recorded(workspace, "commission, sale_amount, currency") == [
        (Decimal("12.40"), Decimal("1204.50"), "EUR")
    ]


def test_the_ways_to_write_a_negative_amount(bring, workspace):
    amounts = ["-3,50", "−3,50 €", "€ -3,50", "-€3,50", "(3,50)", "3,50-", "3,-"]
    lines = [f"{n};2026-01-05;approved;{amount}\n" for n, amount in enumerate(amounts)]
    bring(workspace, PLAIN.replace(",", ";") + "".join(lines))
    assert recorded(workspace, "commission") == [(Decimal("-3.5"),)] * 6 + [(3,)]


@pytest.mark.parametrize(
    ("header", "cells", "options", "currency"),
    [
        ("Commission (USD)", "-4.00", [], "USD"),
        ("pubCommissionAmountUsd", "4.00", [], "USD"),
        ("commission", "£4.00", ["--currency", "SEK"], "GBP"),
        ("commission,currency", "$4.00,cad", [], "CAD"),
        ("commission,Sale amount (GBP)", "4.00,80.00", [], "GBP"),
        ("commission", "4.00 kr", ["--currency", "sek"], "SEK"),
    ],
)
def test_a_currency_is_kept(bring, workspace, header, cells, options, currency):
    bring(workspace, f"id,date,status,{header}\n1,2026-01-05,open,{cells}\n", *options)
    assert recorded(workspace, "currency") == [(currency,)]


def test_a_doubt_is_settled_by_the_other_rows_or_by_an_option(bring, workspace):
    bring(workspace, PLAIN + "1,03/04/2026,open,1.250\n2,25/04/2026,open,2.50\n")
    options = ["--dates", "month-first", "--decimal", "comma"]
    bring(workspace, PLAIN + "3,03/04/2026,open,1.250\n", *options)
    assert recorded(workspace, "month(sold_at), commission") == [(4, 1.25), (4, 2.5), (3, 1250)]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("2,03/04/2026,open,5", [], "Row 3 of sales.csv has the date '03/04/2026', which may"),
        ("2,2026-01-05,open,1.250", [], "--decimal point"),
        ("2,2026-01-05,open,5,50", [], "row 3 has 5 cells"),
        ("2,2026-01-05,open,", [], "'' for its commission"),
        ("2,2026-01-05,open,$5", [], "Name it with --currency"),
        ("2,2999-01-05,open,5", [], "is in the future"),
        ("2,soon,open,5", [], "cannot be read"),
        (",2026-01-05,open,5", [], "no usable id"),
        ("1.2E+11,2026-01-05,open,5", [], "a spreadsheet rounded"),
        ("1,2026-01-05,declined,5", [], "Rows 2 and 3 of sales.csv give different accounts"),
        ("", ["--shop", "nobody"], "--shop names no feed"),
        ("", ["--currency", "euro"], "three-letter code"),
        ("", ["--at", "2999-01-01"], "is in the future"),
    ],
)
def test_a_bad_file_says_why_and_imports_nothing(bring, workspace, rows, options, message):
    result = bring(workspace, f"{PLAIN}1,2026-01-05,open,5\n{rows}\n", *options)
    assert (result.status, select(workspace, "from raw.earnings_imports")) == (1, [])
    assert message in result.err


def test_a_file_with_no_transactions_is_refused(bring, workspace):
    assert "holds no transactions" in bring(workspace, PLAIN).err
    assert "no column for id or status" in bring(workspace, "date,commission\n2026-01-05,4\n").err


def test_the_same_transactions_are_recorded_once(bring, workspace):
    first, second = "1,2026-01-05,open,5\n", "2,2026-01-06,open,6\n"
    assert "1 row that only repeated" in bring(workspace, PLAIN + first + second + first).out
    assert "Nothing changed" in bring(workspace, (PLAIN + second + first).replace(",", ";")).out
    assert len(recorded(workspace, "part")) == 2


def test_a_networks_sale_under_plain_headers_is_not_counted_again(bring, workspace):
    bring(workspace, EXPORTS["awin"])
    assert "add --network awin" in bring(workspace, EXPORTS[None]).err
    assert recorded(workspace, "import_id") == [(1,)]


def test_a_sale_whole_and_in_parts_is_not_counted_twice(bring, workspace):
    bring(workspace, PLAIN + "1,2026-01-05,open,5\n")
    parts = f"part_id,{PLAIN}a,1,2026-01-05,open,2\nb,1,2026-01-05,open,3\n"
    assert "would count twice" in bring(workspace, parts).err
