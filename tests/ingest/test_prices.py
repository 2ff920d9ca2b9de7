from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.errors import FeedError
from ingest.prices import read_price

# Each is a decimal mark and a thousands separator that go together somewhere.
STYLES = [(".", ""), (".", ","), (".", "'"), (".", " "), (",", ""), (",", "."), (",", "\u202f")]
UNITS = ["{}", "{} €", "{}€", "€{}", "EUR {}", "{} EUR", "{}\u00a0eur", " {} "]


@settings(max_examples=400)
@given(st.integers(1, 10**9), st.sampled_from(STYLES), st.integers(0, 6), st.sampled_from(UNITS))
def test_a_rendered_amount_is_never_read_as_another(cents, style, places, unit):
    mark, gap = style
    cents *= 10 ** max(0, 2 - places)
    cents %= 10**11
    number = f"{Decimal(cents) / 100:,.{places}f}".translate({ord(","): gap, ord("."): mark})
    price = read_price(unit.format(number))
    assert price.cents(mark) == cents
    assert price.cents(None) == (None if price.is_ambiguous else cents)


@given(st.text("0123456789.,-+Ee €$'١²", max_size=14))
def test_any_text_is_an_amount_that_fits_the_record_or_nothing(text):
    price = read_price(text)
    assert price is None or 0 <= price.cents(",") <= 10**11


@pytest.mark.parametrize(
    "text",
    [
        "-5",
        "(5)",
        "5-",
        "1,2,3",
        "12.34.56",
        "1.23,45",
        "100-200",
        "2 x 99",
        "from 99",
        "8.43E+12",
        "199 95",
        "€199 USD",
        "15%",
        "199k",
    ],
)
def test_what_is_not_one_amount_is_not_read(text):
    assert read_price(text) is None


def column(*prices):
    return "sku;title;price\n" + "".join(f"{n};Racket {n};{p}\n" for n, p in enumerate(prices))


@pytest.mark.parametrize(
    ("prices", "options", "expected"),
    [
        (["189.950", "99.95"], {}, "189.95"),
        (["2.499", "99,95"], {}, "2499"),
        (["2,499", "99.95"], {}, "2499"),
        (["189,950", "1.099,95"], {}, "189.95"),
        (["2.499", "99"], {"decimal_mark": ","}, "2499"),
        (["2.499", "99"], {"decimal_mark": "."}, "2.50"),
        (["2.499", "99,95", "12.50 USD"], {}, "2499"),
        (["199,- €"], {}, "199"),
        (["165.289256"], {}, "165.29"),
    ],
)
def test_the_column_or_the_setting_decides_the_decimal_mark(read, prices, options, expected):
    items, _ = read(column(*prices), **options)
    assert items[0]["price"] == Decimal(expected)


@pytest.mark.parametrize("others", [["99"], ["99.95", "99,95"]])
def test_if_neither_can_decide_the_message_names_the_row_and_the_setting(read, others):
    with pytest.raises(FeedError, match=r"row 2, the price '2\.499'.*decimal_mark"):
        read(column("2.499", *others))


def test_another_money_column_can_decide(read):
    [item], _ = read("sku;title;price;shipping\n1;Racket;1.099;4,95\n")
    assert item["price"] == 1099


@pytest.mark.parametrize(
    "feed",
    [
        "sku,title,price,currency\n1,Racket,2499,SEK\n",
        "sku,title,price,currency\n1,Racket,2499 SEK,EUR\n",
        "sku,title,price\n1,Racket,$249\n",
        "sku,title,price\n1,Racket,2499 kr.\n",
        "sku,title,Price (SEK)\n1,Racket,2499\n",
    ],
)
def test_another_currency_is_set_aside_wherever_it_is_stated(read, feed):
    items, findings = read(feed)
    assert items == []
    assert findings.set_aside["other_currency"].count == 1
