"""Terms and snippets as an operator may mistype them."""

from datetime import date

import pytest

from tests.small_shop import add_settings, connect_shop, select
from warehouse.errors import PadelScoutError
from warehouse.feed_settings import record_feed_settings
from warehouse.settings import read_settings

FEED = '[feeds.shop]\nlocation = "shop.csv"\n'
VOUCHER = 'code = "A", text = "B"'


def read(tmp_path, text):
    (file := tmp_path / "padelscout.toml").write_text(FEED + text, encoding="utf-8")
    return read_settings(file)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('link = "https://shop.example/p/{sku}"', "item_url"),
        ('link = "https://track.example/?to={URL}"', "in lower case"),
        ('link = ""', "needs {url}"),
        ('link = "https://track.example/?to={url}&id=${KEY}"', "can stand in braces"),
        ('link = "https://track.example/?to={{url}}"', "can stand in braces"),
        ('link = "javascript:go({url})"', "with https://"),
        ('link = "//track.example/?to={url}"', "with https://"),
        ('link = "track.example/?to={url}"', "with https://"),
        ('link = "{shop}://track.example/?to={url}"', "no placeholder"),
        ('link = "https://{shop}.example/?to={url}"', "no placeholder"),
        ('link = "https://track.example{url}"', "no placeholder"),
        ('link = "https://track.example:{sku}/{url}"', "no placeholder"),
        ('link = "https://track.example@{url}"', "no placeholder"),
        ('link = "https:///{url}"', "no placeholder"),
        ('link = "{url}.other.example"', "only parameters"),
        ('link = "{url}{sku}"', "only parameters"),
        ('link = "{url}?"', "only parameters"),
        ('link = "{url}?ref=me#top"', "only parameters"),
        ('link = "https://track.example/?a b={url}"', "%20"),
        ("shipping = 4.95", "{ cost = 4.95, free_from = 50 }"),
        ("shipping = {}", "{ cost = 4.95, free_from = 50 }"),
        ("shipping = { cost = -1 }", "shipping.cost should be greater than or equal to 0"),
        ('shipping = { cost = "4,95" }', "shipping.cost should be a valid decimal"),
        ("shipping = { cost = 4.955 }", "2 decimal places"),
        ("shipping = { cost = nan }", "finite"),
        ("shipping = { free_form = 50 }", "Did you mean free_from?"),
        ('group = " "', "give the group a name"),
        (f"vouchers = [{{ {VOUCHER} }}]", "last_day is missing"),
        (f'vouchers = [{{ {VOUCHER}, last_day = "01/02/2027" }}]', "as 2026-11-30"),
        (f"vouchers = [{{ {VOUCHER}, last_day = 86400 }}]", "as 2026-11-30"),
        (f"vouchers = [{{ {VOUCHER}, first_day = 2027-02-01, last_day = 2027-01-31 }}]", "before"),
        (f"vouchers = [{{ {VOUCHER}, last_dy = 2027-01-31 }}]", "Did you mean last_day?"),
        ('[site]\nhead = "G-SAMPLE"', "its line 1"),
        ("[site]\nhead = '''<meta name=a>\n<script src=a.js>'''", "its line 2"),
        ("[site]\nhead = '<script src=a.js><script>go()</script> <div></div>'", "its line 1"),
        ("[site]\nhead = '<!-- analytics'", "closing tags"),
    ],
)
def test_a_mistake_is_refused_with_its_mend(tmp_path, text, words):
    with pytest.raises(PadelScoutError) as refusal:
        read(tmp_path, text)
    assert words in str(refusal.value)


def test_what_is_plainly_meant_is_taken(tmp_path):
    settings = read(
        tmp_path,
        f"""link = " HTTPS://track.example?a=1&amp;to={{url}} "
        vouchers = {{ {VOUCHER}, last_day = "2027-01-31" }}
        [site]
        head = '''<!-- Tag --><SCRIPT async src="https://a.example/a.js"></SCRIPT>
        <meta content="a > b"><noscript><img src="https://a.example/a.gif"></noscript>
        '''""",
    )
    assert settings.feeds["shop"].link == "HTTPS://track.example?a=1&to={url}"
    assert settings.feeds["shop"].vouchers[0].last_day == date(2027, 1, 31)


def test_terms_are_recorded_once_and_need_no_new_reading(cli, workspace):
    connect_shop(workspace)
    assert cli("ingest", workspace=workspace).status == 0
    add_settings(
        workspace,
        f"""link = "{{url}}?ref=me"
        group = "chain"
        shipping = {{ cost = 4.9 }}
        vouchers = [{{ {VOUCHER}, last_day = 2027-01-31, min_spend = 50 }}]""",
    )
    assert "unchanged" in cli("ingest", workspace=workspace).text
    with workspace.write() as connection:
        record_feed_settings(connection, workspace.settings())
    recorded = select(
        workspace, "select shop_group from operator.feed_settings order by settings_id"
    )
    assert recorded == [{"shop_group": None}, {"shop_group": "chain"}]
