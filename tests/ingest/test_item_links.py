from urllib.parse import unquote, urlsplit

import pytest

from ingest.errors import FeedError
from tests.ingest.network_feeds import as_json, tags
from tests.ingest.sample_feeds import google_tags, rss_of, table
from tests.ingest.shops import configure

ROW = {"sku": "A1", "title": "Okari Sumi", "price": "99.50"}


def links(read, body, template, **settings):
    items, _ = read(body, item_url=template, **settings)
    return [item["url"] for item in items]


@pytest.mark.parametrize(
    ("export", "template", "link"),
    [
        (
            "Product ID;Name;Reference;Price (tax incl.)\n12;Okari Sumi;A1;99,50\n",
            "index.php?controller=product&id_product={Product ID}",
            "index.php?controller=product&id_product=12",
        ),
        ("ID,SKU,Name,Regular price\n12,A1,Okari Sumi,99.50\n", "?p={id}", "?p=12"),
        ("sku,name,price,url_key\nA1,Okari Sumi,99.50,sumi\n", "{url_key}.html", "sumi.html"),
        (
            "Handle,Title,Variant SKU,Variant Price\nsumi,Okari Sumi,A1,99.50\n",
            "products/{Handle}?sku={SKU}",
            "products/sumi?sku=A1",
        ),
    ],
    ids=["PrestaShop", "WooCommerce", "Magento", "Shopify"],
)
def test_a_platforms_export_gets_its_links(ingested, export, template, link):
    [item] = ingested(export, item_url=f"https://shop.example/{template}").items
    assert item["url"] == f"https://shop.example/{link}"


@pytest.mark.parametrize(
    ("feed_format", "body", "column"),
    [
        ("json", as_json([ROW | {"seo": {"slug": "sumi"}}]), "seo.slug"),
        ("xml", tags({"l": {"o": ROW | {"slug": "sumi"}}}), "slug"),
        (
            "google",
            rss_of(google_tags({"id": "1", "custom_label_0": "sumi"} | ROW)),
            "custom_label_0",
        ),
        ("awin", "aw_product_id,product_name,search_price,custom_1\n1,A,9,sumi\n", "custom_1"),
    ],
)
def test_any_column_of_any_format_can_be_named(read, feed_format, body, column):
    found = links(read, body, f"https://shop.example/{{{column}}}", format=feed_format)
    assert found == ["https://shop.example/sumi"]
    with pytest.raises(
        FeedError, match=r"item_url names {handle}, but the feed has no such column"
    ):
        links(read, body, "https://shop.example/{handle}", format=feed_format)


@pytest.mark.parametrize("slug", ["a/b?c=d&e#f", "pádel 100%", "//other.example", "{sku}$1\\", '"'])
def test_a_value_stays_one_part_of_the_link(read, slug):
    [link] = links(read, table([ROW | {"slug": slug}]), "https://shop.example/{slug}/x")
    parts = urlsplit(link)
    assert (parts.netloc, parts.query, parts.fragment) == ("shop.example", "", "")
    assert list(map(unquote, parts.path.split("/"))) == ["", slug, "x"]


def test_an_item_keeps_its_own_link_and_a_blank_value_makes_none(read):
    cells = [
        ("https://track.example/1", "a"),
        ("", "b"),
        ("javascript:x", "c"),
        ("", ""),
        ("", ".."),
    ]
    rows = [ROW | {"sku": n, "url": url, "slug": slug} for n, (url, slug) in enumerate(cells)]
    items, findings = read(table(rows), item_url="https://shop.example/{slug}")
    assert [item["url"] for item in items] == [
        *("https://track.example/1", "https://shop.example/b", "https://shop.example/c"),
        *(None, None),
    ]
    assert findings.remarks()[0].startswith("2 kept with no link")


@pytest.mark.parametrize(
    "template",
    [
        *("javascript:{sku}", "{url}", "shop.example/{sku}", "https://{host}/p"),
        *("https://shop.example{sku}", "https://shop.example/p", "https://shop.example/{sku"),
    ],
)
def test_a_template_that_could_lead_elsewhere_or_nowhere_is_refused(workspace, cli, template):
    configure(workspace, shop={"item_url": template})
    result = cli("ingest", workspace=workspace)
    assert result.status != 0
    assert "item_url" in result.err and "http or https link" in result.err
