"""With no model, the operator gathers what the sample shops' own pages and feeds say."""

from desk.evidence.publishers import register_publisher
from padelscout._gather_report import run_gather
from padelscout.demo.market.cases import CASES
from padelscout.demo.market.listings import steady_listing
from padelscout.demo.market.rackets import RACKETS, Racket
from padelscout.demo.market.shops import COURT_CELLAR, GLOBO_ALTO, Shop
from padelscout.demo.stage import Demo
from padelscout.demo.web import Web
from padelscout.terminal import say

_RACKETS_TAKEN = 12
_HARDNESS = {"soft": "blando", "medium": "medio", "hard": "duro"}
_ONLY_GATHERED = """
    select racket_id from research.runs group by racket_id
    having bool_and(origin = 'gather') order by min(run_id) limit 2
"""


def gather_evidence(demo: Demo) -> None:
    shops = (GLOBO_ALTO, COURT_CELLAR)
    with demo.workspace.write() as connection:
        for shop in shops:
            # Globo Alto's other host is in the registry already, and the two are one voice.
            family = shop.host.replace("-", "")
            register_publisher(
                connection, shop.host, "shop", name=shop.name, family=family, source="demo"
            )
    pages = {steady_listing(s, r).url: _product_page(s, r) for s in shops for r in RACKETS}
    del pages[steady_listing(COURT_CELLAR, CASES["thin_evidence"]).url]
    say(f"\n`padelscout evidence gather --limit {_RACKETS_TAKEN}`:", style="bold")
    run_gather(demo.workspace, Web(pages).fetcher(), _RACKETS_TAKEN)


def release_gathered(demo: Demo) -> None:
    """Two rackets that no model and no operator has researched."""
    with demo.workspace.read() as connection:
        racket_ids = [racket_id for (racket_id,) in connection.execute(_ONLY_GATHERED).fetchall()]
    say(
        "\n`padelscout activate` and `promote`, for two rackets that were only gathered:",
        style="bold",
    )
    demo.run("activate", *racket_ids)
    demo.run("promote", "--yes", is_shown=True)


def _product_page(shop: Shop, racket: Racket) -> str:
    """Both shops give the frame, which no feed does. Only one gives the hardness."""
    if shop.language == "es":
        body = f"<ul><li>Marco: carbono</li><li>Tacto: {_HARDNESS[racket.core]}</li></ul>"
    else:
        body = "<p>It is built on a carbon frame.</p>"
    return (
        f'<html lang="{shop.language}"><title>{shop.title(racket)} | {shop.name}</title>'
        f"<h1>{shop.title(racket)}</h1>{body}"
        "<footer>A sample page: all of it is invented.</footer>"
    )
