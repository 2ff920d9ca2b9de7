"""What feeds say of sales, stock, condition and withdrawal reaches the record."""

from datetime import datetime
from decimal import Decimal

import pytest

from ingest.bodies import Body
from ingest.items import read_feed
from ingest.locations import Location
from ingest.values import read_stock
from tests.ingest.sample_feeds import rss_of, table
from warehouse.settings.feeds import FeedSettings


def feed(header, *rows, price="price"):
    """A table whose rows have the SKUs a, b, c and so on, and the price 200."""
    lines = [f"{chr(97 + n)};Racket {n};200;{row}" for n, row in enumerate(rows)]
    return "\n".join([f"sku;title;{price};{header}", *lines, ""])


def by_sku(items, *fields):
    found = {item["sku"]: tuple(item[field] for field in fields) for item in items}
    return found if len(fields) > 1 else {sku: value for sku, (value,) in found.items()}


def day(text):
    return text and datetime.fromisoformat(text)


SALE = ("sale_starts_at", "sale_ends_before")
OFFER = ("offer_starts_at", "offer_ends_before")


def test_a_magento_export_lands_with_its_sales_stock_and_withdrawals(ingested):
    landed = ingested(
        feed(
            "special_price;special_price_from_date;special_price_to_date;product_online;"
            "qty;is_in_stock;manage_stock;use_config_manage_stock;product_type",
            "120;2/3/26;2/17/26;1;4.0000;1;0;1;simple",
            "120;;3/4/26;1;0.0000;1;0;1;simple",
            "120;0000-00-00 00:00:00;;1;0.0000;1;0;0;simple",
            ";;;1;0.0000;1;1;1;configurable",
            ";;;1;7.0000;0;1;1;simple",
            ";;;2;7.0000;1;1;1;simple",
        )
    )
    assert by_sku(landed.items, *SALE, "in_stock") == {
        "a": (day("2026-02-03"), day("2026-02-18"), True),
        "b": (None, day("2026-03-05"), False),
        "c": (None, None, True),
        "d": (None, None, True),
        "e": (None, None, False),
    }
    assert landed.set_aside == {"withdrawn": 1}


@pytest.mark.parametrize(
    "headers",
    [
        "Regular price;Sale price;Date sale price starts;Date sale price ends;Published;In stock?",
        "Precio normal;Precio rebajado;Día en que empieza el precio rebajado;"
        "Día en que termina el precio rebajado;Publicado;¿En inventario?",
        "Tarif régulier;Tarif promo;Date de début de promo;Date de fin de promo;Publié;En stock ?",
        "Prezzo di listino;Prezzo in offerta;Data di partenza del prezzo in saldo;"
        "Termine data del prezzo di vendita;Pubblicato;In stock?",
        "Preço;Preço promocional;Início da promoção;Fim da promoção;Publicado;Em stock?",
        "Regulärer Preis;Angebotspreis;Datum, an dem Angebotspreis beginnt;"
        "Datum, an dem Angebotspreis endet;Veröffentlicht;Vorrätig?",
        "Reguliere prijs;Actieprijs;Startdatum actieprijs;Einddatum actieprijs;Gepubliceerd;"
        "Op voorraad?",
        "Ordinarie pris;Reapris;Datum när reapriset börjar;Datum när reapriset upphör;Publicerad;"
        "I lager?",
        "price;salePrice;saleStartDate;saleEndDate;isActive;inStock",
        "price;sale_price;start_date;end_date;enabled;qty",
    ],
    ids=lambda headers: headers[:25],
)
def test_sales_and_drafts_are_known_by_their_headers_in_each_language(read, headers):
    price, _, others = headers.partition(";")
    rows = ["150;2026-05-01 0:00:00;2026-05-09 23:59:59;1;1", "150;;;1;0", ";;;'-1;1"]
    items, findings = read(feed(others, *rows, price=price))
    assert by_sku(items, "price", "sale_price", *SALE, "in_stock", "list_price") == {
        "a": (200, 150, day("2026-05-01"), day("2026-05-09 23:59:59"), True, None),
        "b": (200, 150, None, None, False, None),
    }
    assert list(findings.set_aside) == ["withdrawn"]


def test_a_woocommerce_product_with_no_sku_goes_by_its_id(ingested):
    landed = ingested(
        "ID,SKU,Name,Sale price,Regular price,Date sale price ends,In stock?,Stock\n"
        "41,,One,90,140,2026-02-01,1,parent\n42,two,Two,,150,,backorder,\n"
    )
    assert by_sku(landed.items, "sale_ends_before", "in_stock") == {
        "41": (day("2026-02-02"), True),
        "two": (None, False),
    }


def test_a_prestashop_discount_comes_off_the_price_within_its_dates(read):
    header = "Discount amount;Discount percent;Discount from (yyyy-mm-dd);Discount to (yyyy-mm-dd)"
    rows = [";12.5;2026-05-01;2026-05-02;1", "30;0;;0000-00-00;1", "0.00;;;;1", ";;;;0", ";x;;;1"]
    items, findings = read(feed(f"{header};Active (0/1)", *rows, price="Price tax included"))
    assert by_sku(items, "sale_price", "sale_ends_before") == {
        "a": (175, day("2026-05-03")),
        "b": (170, None),
        "c": (None, None),
    }
    assert list(findings.set_aside) == ["withdrawn", "unreadable_sale"]
    assert read(feed("discount percent", "10"))[0][0]["sale_price"] is None


@pytest.mark.parametrize(
    ("ends", "other", "ends_before"),
    [
        ("03/04/26", "25/04/26", "2026-04-04"),
        ("03/04/26", "4/25/26, 3:10 PM", "2026-03-05"),
        ("03.04.2026", "", "2026-04-04"),
        ("04/04/26", "", "2026-04-05"),
        ("30-04-2026 18:00", "", "2026-04-30 18:00"),
        ("2026/04/03", "", "2026-04-04"),
        ("2026-04-03 00:00:00", "", "2026-04-04"),
        ("2026-04-03T10:00:00+02:00", "", "2026-04-03 08:00"),
        ("3 Apr 2026", "", "2026-04-04"),
        ("46115", "", "2026-04-04"),
        ("9999-12-31", "", None),
    ],
)
def test_a_date_is_read_in_the_order_that_the_feed_shows(read, ends, other, ends_before):
    [item], _ = read(feed("special_price;special_to_date;updated_at", f"150;{ends};{other}"))
    assert item["sale_ends_before"] == day(ends_before)


def test_an_item_is_held_back_only_while_its_sale_could_be_read_two_ways(ingested):
    rows = ["150;;03/04/26", ";;03/04/26", "250;;03/04/26", "150;;next week"]
    rows += ["150;03/04/26;", "150;05/03/26;02/04/26"]
    landed = ingested(feed("special_price;special_from_date;special_to_date", *rows))
    assert by_sku(landed.items, "offer_starts_at", *SALE) == {
        "a": (day("2026-04-04"), None, day("2026-03-05")),
        "b": (None, None, None),
        "c": (None, None, day("2026-03-05")),
        "e": (day("2026-04-03"), day("2026-04-03"), None),
        "f": (None, day("2026-03-05"), day("2026-04-03")),
    }
    assert landed.set_aside == {"unreadable_sale": 1}
    assert "2 offered only once both readings" in landed.message


def test_a_header_that_is_not_english_puts_the_day_first(ingested):
    landed = ingested(feed("sale_price;inicio oferta;fin oferta", "150;02/10/2025;09/10/2025"))
    assert by_sku(landed.items, *SALE, *OFFER) == {
        "a": (day("2025-10-02"), day("2025-10-10"), None, None)
    }


ENDS = """offer_end; offer expires; caducidad oferta; actie t/m; hasta; fecha_hasta; Fin; end;
    ends_at; deal_ends; campaign_end; Kampanj t.o.m.; Bis; Enddatum; Date de fin; jusqu'au; Até;
    Scadenza; t/m; endDate; to; Slutdatum; Aktionsende; gültig bis; offer_end_date; valid_to;
    Válido hasta; price valid until; geldig t/m; End date (dd/mm/yyyy); fecha final"""
STARTS = """desde; start; starts_at; from; Fecha de inicio; Von; Kampanj fr.o.m.; offer_start;
    offer_start_date; Date de début; Dal; vanaf; Startdatum; gültig ab; a partir de;
    Oferta disponible desde"""
NEITHER = """created; updated_at; modified; date added; release date; new_to_date; end of life;
    custom_design_from; offer updated; date; warranty end"""


@pytest.mark.parametrize(
    ("headers", "window"),
    [(ENDS, (None, "2026-11-21")), (STARTS, ("2026-11-20", None)), (NEITHER, (None, None))],
    ids=["ends", "starts", "neither"],
)
def test_the_many_headers_of_a_sales_dates(read, headers, window):
    for header in map(str.strip, headers.split(";")):
        items, _ = read(feed(f"sale_price;{header}", "150;2026-11-20"))
        assert by_sku(items, *SALE, *OFFER) == {"a": (*map(day, window), None, None)}, header


def test_a_column_counts_as_a_sales_dates_only_if_it_holds_dates(ingested):
    header = "Promo text to display;Eligible to promo;Discount from quantity;Descuento hasta"
    rows = [f"150;2x1 in May;yes;3;25%;{end}" for end in ("2026-11-20", "", "20 dic 2026")]
    landed = ingested(feed(f"sale_price;{header};Fin", *rows))
    assert by_sku(landed.items, *SALE) == {"a": (None, day("2026-11-21")), "b": (None, None)}
    assert landed.set_aside == {"unreadable_sale": 1}


def test_a_discount_for_a_quantity_is_no_sale(ingested):
    landed = ingested(feed("Discount percent;Discount from quantity", "10;3"))
    assert by_sku(landed.items, "sale_price") == {"a": None}


def test_valid_until_ends_the_sale_on_a_row_that_has_one(ingested):
    rows = ["150;20.11.2026;", "0;20.11.2026;", "150;;20.11.2026", "150;auf Anfrage;"]
    landed = ingested(feed("Aktionspreis;gültig bis;available until", *rows))
    assert by_sku(landed.items, "sale_ends_before", "offer_ends_before") == {
        "a": (day("2026-11-21"), None),
        "b": (None, day("2026-11-21")),
        "c": (None, day("2026-11-21")),
        "d": (None, None),
    }


def test_a_setting_says_whose_date_it_is(read):
    body = feed("sale_price;valid_to", "150;2026-11-20")
    [item], _ = read(body, columns={"offer_ends": "valid_to"})
    assert (item["sale_ends_before"], item["offer_ends_before"]) == (None, day("2026-11-21"))


NO_DATES = """31.12.9999; 31/12/9999; never; unbegrenzt; inmediato; 1970-01-01 00:00:00; 1900-01-01;
    30/12/1899; 1/1/1970 1:00; 0001-01-01T00:00:00; 99991231"""


@pytest.mark.parametrize("format", ["table", "awin"])
def test_what_stands_for_no_date_ends_nothing(ingested, format):
    body = feed(
        "sale_price;sale_ends;offer_ends;valid_to",
        *(f"150;{text};{text};{text}" for text in map(str.strip, NO_DATES.split(";"))),
        ";;ask us;ask us",
    )
    if format == "awin":
        body = body.replace("sku;title;price", "aw_product_id;product_name;search_price")
    landed = ingested(body, format=format)
    assert list(by_sku(landed.items, *SALE, *OFFER).values()) == [(None,) * 4] * 12


def test_a_warehouses_name_does_not_unsettle_the_stock(ingested):
    rows = ["auf Lager;Hauptlager", "auf Lager;Halle 3", ";unlimited", "auf Lager;0"]
    landed = ingested(feed("Verfügbarkeit;Lager", *rows, "auf Lager;in 3 Wochen", ";Milano"))
    assert list(by_sku(landed.items, "in_stock").values()) == [True, True, True, False, None, None]


@pytest.mark.parametrize(
    ("header", "cells", "kept"),
    [
        ("Activo", ["-1", "0"], ["a"]),
        ("Activo", ["-1", "0", "1"], ["c"]),
        ("Descatalogado", ["-1", "0"], ["b"]),
        ("Published", ["-1", "0", ""], ["c"]),
    ],
)
def test_minus_one_is_true_only_as_access_writes_it(ingested, header, cells, kept):
    assert [item["sku"] for item in ingested(feed(header, *cells)).items] == kept


def test_a_repeated_sku_is_not_chosen_for_a_sale_price_above_its_price(ingested):
    landed = ingested("sku,title,price,sale_price\na,Racket,150,300\na,Racket,200,\n")
    assert by_sku(landed.items, "price") == {"a": 150}


STOCK = {
    False: """Temporarily out of stock; OutOfStock; https://schema.org/PreOrder; Not yet available;
        No longer available; Available soon; Available on backorder; 0 in stock; Stock: 0;
        No, sold out; Agotado temporalmente; No hay existencias; Disponible bajo pedido;
        Rupture de stock; N'est plus disponible; Bientôt disponible; Al momento non disponibile;
        Sem stock; Produto esgotado; Zurzeit nicht auf Lager; Nicht mehr lieferbar;
        Tijdelijk uitverkocht; Niet meer leverbaar; Tillfälligt slut; Ej i lager; -2""",
    True: """In stock; INSTOCK; LimitedAvailability; Not sold out; Almost sold out; Only 2 left;
        12 in stock (can be backordered); In stock, ships in 24 hours; Últimas unidades en stock;
        Quedan 3 unidades; No agotado; Plus que 2 en stock; Disponibilità immediata;
        Disponível no estoque; Sofort verfügbar, Lieferzeit: 1-3 Tage; Direct leverbaar;
        Finns i lager; 10+; 4 uds; 1 500""",
    None: """Available in 3 weeks; Available from 1 March; Disponible en 10 días; Ask us;
        Disponible en tienda; Lieferbar ab 15.01.; Available, delivery in 6 weeks; No longer sold;
        No backorders; 2-3 days""",
}


@pytest.mark.parametrize("meaning", STOCK)
def test_a_phrase_is_in_stock_only_if_all_of_it_is_understood(meaning):
    phrases = [phrase.strip() for phrase in STOCK[meaning].split(";")]
    assert [phrase for phrase in phrases if read_stock(phrase) is not meaning] == []


def test_sold_out_in_any_column_wins_and_then_what_is_not_understood(ingested):
    rows = ["In stock;5", "In stock;0", "Momentarily out of stock;5", "Ask us;5", "Ask us;0", ";"]
    landed = ingested(feed("availability;inStock", *rows))
    assert list(by_sku(landed.items, "in_stock", "is_stock_unread").values()) == [
        (True, False),
        (False, False),
        (False, False),
        (None, True),
        (False, False),
        (None, False),
    ]
    assert "1 kept without availability, which was not understood (row 5" in landed.message


def test_a_named_column_of_stock_is_the_only_one(read):
    body = feed("Web;stock", "yes;0")
    assert read(body, columns={"availability": "Web"})[0][0]["in_stock"] is True


def test_a_shopify_export_counts_only_the_stock_that_it_tracks(read):
    header = "Variant Inventory Tracker;Variant Inventory Qty;Status"
    rows = ["shopify;0;active", ";0;active", "shopify;3;archived"]
    items, _ = read(feed(header, *rows, price="Variant Price"))
    assert by_sku(items, "in_stock") == {"a": False, "b": None}


def test_a_status_column_is_read_by_what_each_cell_holds(ingested):
    rows = ["Nuevo", "Usada, con marcas", "Activo", "Agotado", "Tipo B", "Borrador", "No activo"]
    landed = ingested(feed("Estado", *rows))
    assert by_sku(landed.items, "condition", "in_stock", "is_stock_unread") == {
        "a": (None, None, False),
        "b": ("used", None, False),
        "c": (None, None, False),
        "d": (None, False, False),
        "e": (None, None, True),
    }
    assert landed.set_aside == {"withdrawn": 2}


def test_a_reading_names_the_skus_that_are_withdrawn(tmp_path):
    rows = ["a,One,10,active", "a,One,10,deleted", "b,,,deleted", ",Three,10,deleted"]
    (file := tmp_path / "feed").write_text("\n".join(["sku,title,price,status", *rows]))
    settings = FeedSettings(location="feed")
    reading = read_feed([Body.of(file)], "shop", settings, "EUR", Location(file), tmp_path)
    assert (reading.items["sku"].to_list(), reading.withdrawn) == (["a"], ["b"])


def test_columns_on_the_offer_stay_attributes_so_that_items_keep_their_hash(read):
    [item], _ = read(feed("stock;qty;Published", "3;3;1"))
    assert item["attributes"] == [("Published", "1"), ("qty", "3")]


def test_awins_flags_and_dates_count(ingested):
    header = "in_stock,stock_status,stock_quantity,pre_order,is_for_sale,valid_from,valid_to"
    rows = [
        "1,,2,0,1,2026-02-01,2026-02-20 12:00:00",
        "1,Sold out,,0,1,,",
        "1,,0,0,1,,",
        "1,,,1,1,,",
        "1,,,0,1,02/03/2026,04/05/2026",
        "1,,,0,0,,",
        "1,,,0,1,,spring 26",
    ]
    lines = "".join(f"{n},Racket {n},99,{row}\n" for n, row in enumerate(rows))
    landed = ingested(f"aw_product_id,product_name,search_price,{header}\n{lines}", format="awin")
    assert list(
        by_sku(landed.items, "in_stock", "offer_starts_at", "offer_ends_before").values()
    ) == [
        (True, day("2026-02-01"), day("2026-02-20 12:00")),
        *[(False, None, None)] * 3,
        (True, day("2026-03-02"), day("2026-04-06")),
    ]
    assert landed.set_aside == {"withdrawn": 1, "unreadable_dates": 1}


def tags(**fields):
    return "".join(f"<g:{name}>{text}</g:{name}>" for name, text in fields.items())


def test_googles_open_sales_expiry_pause_and_shipping_count(ingested):
    rate = tags(shipping=tags(country="ES", price="5 EUR"))
    local = tags(shipping=tags(country="ES", postal_code="08*", price="0 EUR"))

    def free_from(country, amount):
        return tags(free_shipping_threshold=tags(country=country, price_threshold=amount))

    more = {
        "from": tags(sale_price="80 EUR", sale_price_effective_date="2026-02-01T00:00Z/"),
        "until": tags(sale_price="80 EUR", sale_price_effective_date="/2026-02-01"),
        "expires": tags(expiration_date="2026-02-10T08:00+0100"),
        "paused": tags(pause="ads"),
        "both": local + rate,
        "local": local,
        "over": rate + free_from("ES", "60 EUR"),
        "under": rate + free_from("ES", "120 EUR"),
        "abroad": rate + free_from("PT", "60 EUR"),
        "dips": rate + free_from("ES", "90 EUR") + tags(sale_price="80 EUR"),
    }
    items = (tags(id=sku, title=sku, price="100 EUR") + rest for sku, rest in more.items())
    landed = ingested(rss_of(*items), format="google")
    assert by_sku(landed.items, *SALE, "offer_ends_before", "shipping") == {
        "from": (day("2026-02-01"), None, None, None),
        "until": (None, day("2026-02-02"), None, None),
        "expires": (None, None, day("2026-02-10 07:00"), None),
        "local": (None, None, None, None),
        "over": (None, None, None, 0),
    } | dict.fromkeys(["both", "under", "abroad", "dips"], (None, None, None, 5))
    assert landed.set_aside == {"withdrawn": 1}


@pytest.mark.parametrize(
    ("header", "rates", "free_from", "cost"),
    [
        ("shipping", "ES:::4.95 EUR,ES:MD::0 EUR", "", "4.95"),
        ("shipping", "ES::Standard:4.95 EUR,ES::Recogida en tienda:0 EUR", "", "4.95"),
        ("shipping(country:postal_code:price)", "ES::4.95 EUR,ES:1011AB:0 EUR", "", "4.95"),
        ("shipping(country:service:price)", "ES:Slow:3 EUR,ES:Fast:9 EUR", "", "3"),
        ("shipping", "ES:::4.95 EUR", "FR:10 EUR,ES:150 EUR", "4.95"),
        ("shipping", "ES:::4.95 EUR", "FR:500 EUR,ES:50 EUR", "0"),
    ],
)
def test_a_google_table_packs_the_same_rates(read, header, rates, free_from, cost):
    row = {"id": "1", "title": "Racket", "price": "100 EUR", header: rates}
    row["free_shipping_threshold(country:price_threshold)"] = free_from
    [item], _ = read(table([row], "\t"), format="google", country="ES")
    assert item["shipping"] == Decimal(cost)


def test_a_run_says_how_many_items_lack_a_link(ingested):
    landed = ingested(feed("url", "https://shop.example/a", "", "javascript:buy()"))
    assert "2 kept with no link" in landed.message
