"""A table as people really save it gives the same items as a clean one, or says why not."""

import gzip
import unicodedata
from decimal import Decimal

import pytest

from ingest.errors import FeedError
from ingest.tables import read_rows
from tests.ingest.sample_feeds import CATALOGUE, table, workbook, zipped

CLEAN = table(CATALOGUE).decode()
HEADER, _, BODY = CLEAN.partition("\n")
SPANISH = "Referencia;Nombre;Marca;Precio (€);Precio anterior;Disponibilidad;EAN"
WITH_COMMAS = [
    row | {"price": row["price"].replace(".", ",").replace("1249", "1.249") + " €"}
    for row in CATALOGUE
]
SAVED_AS = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": table(CATALOGUE, "\t", "utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252, semicolons and decimal commas": table(WITH_COMMAS, ";", "cp1252"),
    "two encodings in one file": CLEAN.encode().replace("Pádel".encode(), b"P\xe1del"),
    "encoded twice": CLEAN.replace("Pádel", "PÃ¡del"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "capitals and spaces": f"{HEADER.upper().replace('_', ' ').replace(',', ' , ')}\n{BODY}",
    "translated": SPANISH + "\n" + table(CATALOGUE, ";").decode().partition("\n")[2],
    "a title above": f'sep=,\n"Stock list; March\n\n{CLEAN}',
    "empty rows": CLEAN.replace("\nB-2", "\n\n  \n,,,,,,\nB-2") + ",,,,,,\n",
    "a separator after each row": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "blank cells left off": CLEAN.replace(",\n", "\n"),
    "markup and odd spaces": CLEAN.replace("Okari Sumi ", "<b>Okari</b>&nbsp;Sumi\u200b\t\x00"),
    "a barcode kept as text": CLEAN.replace("0097999900015", "'0097999900015"),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip from a mac": zipped({"a/feed.csv": CLEAN, "__MACOSX/a/._feed.csv": "junk"}),
    "a workbook with notes first": workbook(CATALOGUE, Notes=[["Exported in March"]]),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_it_reads_the_same_as_a_clean_file(read, how):
    items, findings = read(SAVED_AS[how])
    assert items == read(CLEAN)[0]
    assert [item["title"] for item in items] == [row["title"] for row in CATALOGUE]
    assert findings.set_aside == findings.left_blank == {}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "empty"),
        (
            "sku,title,Price tax excluded\n1,Racket,100\n",
            r"no column for price.*columns = \{ price",
        ),
        ("sku,title,price,price\n1,Racket,1,2\n", "Two columns could be the price"),
        (f"{HEADER}\n{'1,Ракетка для падел,,100' * 9}".encode("cp1251"), "encoding = "),
        ("sku,title,price\n1,Raketa žluťoučká,100\n".encode("cp1250"), "encoding = "),
        ("sku,title,price\n1,Française,100\n".encode("mac-roman"), "encoding = "),
        ("<!DOCTYPE html><html>Log in</html>", "web page"),
        ("<rss><channel/></rss>", 'format = "google"'),
        (b"\xd0\xcf\x11\xe0 and so on", "Save it as xlsx"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (zipped({"a.csv": CLEAN, "b.csv": CLEAN}), "holds 2 files"),
        (workbook(CATALOGUE, Old=[["sku", "title", "price"]]), "sheet = "),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(read, body, message):
    with pytest.raises(FeedError, match=message):
        read(body)


def test_settings_decide_what_the_file_cannot(read):
    body = "Kod;Nazwa;price;Brutto\n1;Biała;81,30;100\n".encode("cp1250")
    columns = {"sku": "kod", "title": "Nazwa", "price": "Brutto"}
    [item], _ = read(body, encoding="cp1250", columns=columns)
    assert (item["title"], item["price"]) == ("Biała", 100)
    assert len(read(workbook(CATALOGUE, Old=[["sku", "title", "price"]]), sheet="Feed")[0]) == 4
    with pytest.raises(FeedError, match=r"columns\.brand names 'Maker'"):
        read(CLEAN, columns={"brand": "Maker"})


def test_the_price_with_tax_is_preferred_and_an_empty_mapping_drops_a_field(read):
    body = "id,name,price,price tax included,condition\n1,Racket,82.64,100,A+\n"
    [item], _ = read(body, columns={"condition": ""})
    assert (item["price"], item["condition"]) == (100, None)


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        (",Racket,10,", "no_sku"),
        ("8.43E+12,Racket,10,", "rounded_sku"),
        ("X,,10,", "no_title"),
        (f"X,{'long ' * 200},10,", "overlong"),
        ("X,Racket,,", "no_price"),
        ("X,Racket,0.00,", "no_price"),
        ("X,Racket,ask us,", "unreadable_price"),
        ("X,Racket,10,scratched", "unknown_condition"),
        ("X,Racket,189,95,", "malformed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_set_aside_and_counted_and_the_rest_stay(read, row, rule):
    items, findings = read(f"sku,title,price,condition\nA,Racket,10,\n{row}\nB,Racket,10,\n")
    assert [item["sku"] for item in items] == ["A", "B"]
    assert {name: tally.count for name, tally in findings.set_aside.items()} == {rule: 1}
    assert findings.set_aside[rule].examples[0].startswith("row 3")


@pytest.mark.parametrize("whole_rows", [1, 100])
def test_a_file_cut_inside_a_price_does_not_sell_at_18(read, whole_rows):
    rows = "".join(f"{number},Racket,189.95,Altavo\n" for number in range(whole_rows))
    items, findings = read(f"sku,title,price,brand\n{rows}X,Racket,18")
    assert {item["price"] for item in items} == {Decimal("189.95")}
    assert findings.set_aside["malformed"].count == 1


def test_a_stray_quote_swallows_no_other_row(read):
    items, _ = read(
        'sku,title,price\nA,"Racket,10\nB,Bag 27",20\nC,"Two\nlines",30\nD,"Open,40\nE,Last,50\n'
    )
    assert {item["sku"]: item["price"] for item in items} == {
        "A": 10,
        "B": 20,
        "C": 30,
        "D": 40,
        "E": 50,
    }


@pytest.mark.parametrize("step", [1, -1])
def test_a_repeated_sku_gives_the_same_result_in_any_order(read, step):
    rows = ["A,Racket,149,no", "A,Racket,189,yes", "A,Racket,199,yes", "B,Racket,1,", "B,Bag,2,"]
    [item], findings = read("\n".join(["sku,title,price,availability", *rows[::step]]))
    assert (item["sku"], item["price"], item["in_stock"]) == ("A", 189, True)
    assert findings.set_aside["repeated_sku"].count == 2
    assert findings.set_aside["conflicting_sku"].count == 2


@pytest.mark.parametrize(
    ("stated", "kept"),
    [
        ("https://shop.example/a?b=1&copy=2", "https://shop.example/a?b=1&copy=2"),
        ("shop.example/a b.png", "https://shop.example/a%20b.png"),
        ("//cdn.example/a.png", "https://cdn.example/a.png"),
        ("/a.png", "https://front.example/a.png"),
        ("https://a.example/1.png,https://a.example/2.png", "https://a.example/1.png"),
        ("javascript:alert(1)", None),
        ("a.png", None),
    ],
)
def test_only_links_to_the_web_are_kept(read, stated, kept):
    body = f"sku;title;price;image_url\n1;Racket;10;{stated}\n"
    [item], _ = read(body, shop_url="https://front.example/en")
    assert item["image_url"] == kept


def test_other_columns_are_attributes_and_an_odd_value_costs_only_its_field(read):
    body = "sku,title,price,availability,gtin,Forma,^a.*$,\n"
    body += "1,Racket,10,soon,12345670;97999900015,Lágrima,x,y\n"
    [item], findings = read(body)
    assert item["attributes"] == [("Forma", "Lágrima"), ("^a.*$", "x")]
    assert (item["in_stock"], item["barcodes"]) == (None, ["12345670", "97999900015"])
    assert "availability" in findings.remarks()[0]


def test_any_small_table_can_be_read_by_its_column_names(tmp_path):
    (file := tmp_path / "answers.csv").write_text("My answers\nListing;Verdict\n\nabc; same\n")
    rows = read_rows(file, columns=["listing", "verdict", "note"], required=["listing"])
    assert rows == [(4, {"listing": "abc", "verdict": "same", "note": None})]
