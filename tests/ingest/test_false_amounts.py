"""An amount that is cut, split or in another currency does not land as a price."""

import io
from decimal import Decimal

import pytest
import xlsxwriter

from ingest import delimited, limits
from ingest.errors import FeedError
from ingest.prices import read_price


def prices(items):
    return [str(item["price"]) for item in items]


def test_a_download_cut_inside_its_last_price_loses_that_row(ingested):
    landed = ingested("sku,title,price\na,One,120.50\nb,Two,99.00\nc,Three,21")
    assert prices(landed.items) == ["120.50", "99.00"]
    assert "row 4 ends the file at '21'" in landed.message


@pytest.mark.parametrize(
    ("other", "last", "is_whole"),
    [
        ("120.50", "214.", False),
        ("120.50", "214.9", False),
        ("120,50 €", "214", False),
        ("120,50", "1.24", False),
        ("120.50", "214.95", True),
        ("120.500000", "214.95", True),
        ("120.50", "214\n", True),
        ("120.5", "214.9", True),
        ("120", "214", True),
    ],
)
@pytest.mark.parametrize("rows", [1, 60])
def test_only_a_last_amount_unlike_all_the_others_looks_cut(read, other, last, is_whole, rows):
    lines = "".join(f"{n};Racket;{other}\n" for n in range(rows))
    assert len(read(f"sku;title;price\n{lines}z;Racket;{last}")[0]) == rows + is_whole


def test_a_cut_sale_price_is_judged_by_the_prices_where_it_is_the_only_one(read):
    items, _ = read("sku,title,price,sale_price\na,One,120.50,\nb,Two,199.00,1")
    assert prices(items) == ["120.50"]
    assert len(read("sku,title,price,stock\na,One,120.50,10\nb,Two,199,1")[0]) == 2


@pytest.mark.parametrize(
    ("field", "other", "last", "read_as"),
    [
        ("shipping", "4.95", "0", 0),
        ("shipping", "4.95", "4.", None),
        ("list_price", "250.00", "25", None),
    ],
)
def test_a_cut_shipping_cost_or_list_price_costs_only_that_field(
    ingested, field, other, last, read_as
):
    landed = ingested(f"sku,title,price,{field}\na,One,120.50,{other}\nb,Two,199.00,{last}")
    assert [item[field] for item in landed.items] == [Decimal(other), read_as]
    assert ("looks cut short" in (landed.message or "")) is (read_as is None)


def test_a_decimal_comma_cannot_hide_among_rows_that_leave_off_blank_cells(ingested):
    rows = ["a,A,140,12", "b,B,150,4", "c,C,160,1", "d,D,170,25,12345670", "e,E,180,50,7"]
    landed = ingested("\n".join(["sku,title,price,stock,gtin,mpn", *rows, "f,F,190,5,7,", ""]))
    assert prices(landed.items) == ["140.00", "150.00", "160.00", "170.00"]
    assert landed.set_aside == {"malformed": 2}


def test_nor_when_every_row_has_one(read):
    assert read("sku,title,price,brand\na,A,140,95,\nb,B,150,50,\n")[0] == []


@pytest.mark.parametrize(
    ("text", "cents"),
    [("€.75", 75), (",5 €", 50), ("kr.75", 7500), ("Fr. 75", 7500), ("EUR.75", None)],
)
def test_a_point_before_the_digits_starts_the_cents(text, cents):
    assert ((price := read_price(text)) and price.cents(None)) == cents


def test_only_a_real_code_in_a_header_is_a_currency(ingested, read):
    landed = ingested("sku;title;Price (PVP);Stock (UDS);shipping\na;One;120,50;0;€.75\n")
    [item] = landed.items
    assert (item["price"], item["shipping"]) == (Decimal("120.50"), Decimal("0.75"))
    assert item["in_stock"] is False
    with pytest.raises(FeedError, match="no column for price"):
        read("sku,title,Price (NET)\na,One,100\n")


def test_a_headers_currency_holds_whatever_the_column_says(ingested, read):
    landed = ingested("sku,title,Price (GBP),currency\na,One,120,\nb,Two,120,EUR\nc,Three,120.-,\n")
    assert "3 set aside: priced in another currency" in landed.message
    [item], _ = read("sku,title,price,Shipping (GBP)\na,One,120,5\n")
    assert item["shipping"] is None


def test_a_feeds_own_currency_is_that_of_the_prices_that_state_none(ingested, read):
    body = "sku,title,price,currency\na,One,120,\nb,Two,130,EUR\nc,Three,€140,\n"
    landed = ingested(body, currency="GBP")
    assert (prices(landed.items), landed.set_aside) == (["130.00", "140.00"], {"other_currency": 1})
    assert len(read(body, currency="EUR")[0]) == 3


@pytest.mark.parametrize("corner", [(0, 0), (2, 26)])
def test_a_workbooks_number_is_what_it_shows(ingested, corner):
    shown = ["0.00", "#,##0.00 [$€-C0A]", "[$£-809]0.00", '0.00 "kr"', "[Red]\\$0", "[$-409]0_£"]
    top, left = corner
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.add_worksheet("Notes").write("A1", "Prices for March")
        sheet = book.add_worksheet("Feed")
        sheet.write_row(top, left, ["sku", "title", "price", "shipping"])
        for n, code in enumerate(shown, start=1):
            sheet.write_row(top + n, left, [str(n), "Racket", None, "3,50"])
            sheet.write(top + n, left + 2, 120.125, book.add_format({"num_format": code}))
    landed = ingested(file.getvalue())
    assert prices(landed.items) == ["120.13"] * 3
    assert landed.set_aside == {"other_currency": 3}


def test_stray_quotes_on_every_row_cost_each_row_a_bounded_number_of_reads(ingested, monkeypatch):
    reads = []
    monkeypatch.setattr(delimited, "_trimmed", lambda line: reads.append(line) or line)
    monkeypatch.setattr(limits, "ITEM_CHARACTERS", 5_000)
    rows = "".join(f'{n},Okari,150,27","soft\n' for n in range(500))
    assert len(ingested(f"sku,title,price,size,core\n{rows}").items) == 500
    assert len(reads) < 5 * 500
