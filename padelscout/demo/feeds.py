"""Connect the seven shops, and load their past."""

from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from padelscout.demo.market import pictures
from padelscout.demo.market.feed_files import render
from padelscout.demo.market.listings import SITE_URL
from padelscout.demo.market.shops import (
    COURT_CELLAR,
    LOB_AND_SMASH,
    PARED_Y_RED,
    SHOPS,
    SHORT_FEED_DAYS,
    Shop,
)
from padelscout.demo.market.stock import all_listings
from padelscout.demo.stage import Demo
from padelscout.terminal import progress
from warehouse import clock

_HEADING = f"""\
# A sample workspace. Its brands, shops, prices and publishers are all invented.
currency = "EUR"

[site]
url = "{SITE_URL}"
banner = "Sample data: every brand, shop and price here is invented."
languages = ["en", "es"]
"""
_SPANISH_WORDS = """\
[frame]
banner = "Datos de ejemplo: todas las marcas, tiendas y precios son inventados."
"""


def connect_shops(demo: Demo) -> None:
    demo.workspace.settings_file.write_text(_HEADING, encoding="utf-8")
    (demo.workspace.root / "words").mkdir()
    (demo.workspace.root / "words" / "es.toml").write_text(_SPANISH_WORDS, encoding="utf-8")
    for shop in SHOPS:
        demo.add_settings(
            f"[feeds.{shop.key}]\n"
            f'name = "{shop.name}"\n'
            f'format = "{shop.format}"\n'
            f'location = "{shop.location}"\n'
            "min_valid_items = 5\n"
            f"may_create = {str(shop.may_create).lower()}\n"
            # A Shopify file names no host, so its offers would have no link.
            + (f'shop_url = "https://{shop.host}"\n' if shop.format == "shopify" else "")
            + _terms(shop)
        )


def _terms(shop: Shop) -> str:
    last_day = clock.now().date() + timedelta(days=30)
    return {
        COURT_CELLAR: 'link = "https://network.example/click?to={url}&ref={racket}"\n',
        LOB_AND_SMASH: "shipping = { free_from = 200 }\n",
        PARED_Y_RED: 'link = "{url}?ref=sample"\n'
        f'vouchers = [{{ code = "SAMPLE", text = "A free overgrip", last_day = {last_day} }}]\n',
    }.get(shop, "")


def draw_pictures(demo: Demo) -> None:
    """The feeds point at the site's own files, so that pictures show offline."""
    for racket in {listing.racket for listing in all_listings() if listing.racket}:
        path = demo.workspace.root / "static" / pictures.path(racket)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(pictures.draw(racket), encoding="utf-8")


def load_history(demo: Demo) -> None:
    """Lands every day up to yesterday, and leaves today's file where `daily` will look."""
    today = clock.now().replace(hour=0, minute=0, second=0, microsecond=0)
    everything = all_listings()
    (demo.workspace.root / "feeds").mkdir(exist_ok=True)
    with progress("Loading the sample shops' price history"):
        for shop in SHOPS:
            listings = [listing for listing in everything if listing.shop is shop]
            with TemporaryDirectory() as folder:
                for days_ago in range(shop.last_days_ago, shop.first_days_ago + 1):
                    day = today - timedelta(days=days_ago)
                    is_short = shop is PARED_Y_RED and days_ago in SHORT_FEED_DAYS
                    body = render(shop, listings[:2] if is_short else listings, days_ago, day)
                    if days_ago:
                        Path(folder, f"{day:%Y-%m-%d}.{shop.suffix}").write_bytes(body)
                    if days_ago == shop.last_days_ago:
                        (demo.workspace.root / shop.location).write_bytes(body)
                demo.run("ingest", shop.key, "--file", folder, expect=int(shop is PARED_Y_RED))
