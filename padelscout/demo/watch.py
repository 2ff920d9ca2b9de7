"""Two mornings of the watch on invented publishers: its first look, and today's."""

from datetime import datetime, timedelta
from html import escape
from typing import Any

import httpx

from padelscout.demo.evidence.publishers import CLUB, GUIDE, LAB, MAKERS
from padelscout.demo.market.rackets import RACKETS, SEASON, racket
from padelscout.demo.stage import Demo
from padelscout.demo.web import Served, Web
from padelscout.terminal import progress, say
from research.llm.scripted import MODEL_NAME, Asked, ScriptedServer
from research.watch.morning import run_watch
from warehouse import clock

_DAYS_SINCE_FIRST_LOOK = 2
_MAKER = MAKERS["Altavo"]
_INPUTS = {
    "altavo": ("sitemap", f"https://{_MAKER.host}/sitemap.xml"),
    "bandeja_lab": ("feed", f"https://{LAB.host}/feed"),
    "guide_vibora": ("page", f"https://{GUIDE.host}/tests"),
    "pista_central": ("sitemap", f"https://{CLUB.host}/sitemap.xml"),
}
_VIEWS = {
    "announcement": "A launch that the site has no page for yet.",
    "racket_page": "A test that research has not read.",
    "new_racket": "A racket has reached the shops.",
    "price_drop": "The price has fallen under its recent low.",
    "brand_dropped": "Several offers have gone at once.",
    "burst": "A maker has touched its whole site.",
}


def watch_publishers(demo: Demo) -> None:
    for name, (kind, url) in _INPUTS.items():
        demo.add_settings(f'[watch.inputs.{name}]\nformat = "{kind}"\nurl = "{url}"')
    file, now = demo.workspace.settings_file, clock.now()
    settings, then = file.read_bytes(), now - timedelta(days=_DAYS_SINCE_FIRST_LOOK)
    with progress("Watching the sample publishers"), ScriptedServer(_judge) as server:
        demo.add_settings(f'[models.watch]\nmodel = "{MODEL_NAME}"\naddress = "{server.address}"')
        run_watch(demo.workspace, Web(_web(then)).fetcher(), at=then)
        run_watch(demo.workspace, Web(_web(then, today=now)).fetcher())
    file.write_bytes(settings)
    say("Today's `padelscout watch`, with a script in the model's place:", style="bold")
    demo.run("watch", "--show", is_shown=True)
    say()


def _judge(asked: Asked) -> dict[str, Any]:
    return {
        "judgements": [
            {
                "number": change["number"],
                "why": f"{_VIEWS.get(change['finding'], 'No racket is concerned.')} (Scripted.)",
                "matters": change["finding"] in _VIEWS,
            }
            for change in asked.data["changes"]
        ]
    }


def _web(then: datetime, today: datetime | None = None) -> dict[str, Served]:
    maker, lab, guide = (f"https://{one.host}" for one in (_MAKER, LAB, GUIDE))
    pages: dict[str, Served] = {}
    for number in range(1, 25):
        pages[f"{maker}/stockists/{number}"] = _page(f"Stockist {number}", None, "Open daily.")
    for one in RACKETS:
        if one.brand == _MAKER.name:
            pages[f"{maker}/{one.slug}"] = _page(one.full_name, None, f"A {one.shape} racket.")
    posts = {f"{lab}/how-we-test": ("How we test", then, "We weigh each racket, and then play.")}
    archive: list[str] = []
    if today:
        name = f"Altavo Poniente {SEASON + 1}"
        pitch = f"The {name} is our new racket, with a round shape and a weight of 355 g."
        pages[f"{maker}/poniente"] = _page(name, today, pitch)
        tested, old = racket("Zefira Cierzo Pro"), racket("Corvane Plover", 1)
        story = f"We played all month with the {tested.full_name}. On smashes it has great power."
        posts |= {
            f"{lab}/a-month-indoors": ("A month indoors", today, story),
            f"{lab}/giveaway": ("Giveaway: win an Okari bag", today, "Enter by Sunday."),
            f"{lab}/open": ("Our winter open", today, "Lumera gave the cups for the final."),
            f"{lab}/new-court": ("We have a new court", today, "It has a roof."),
        }
        archive.append(f"{guide}/{old.slug}")
        long_ago = today - timedelta(days=400)
        pages[archive[0]] = _page(f"Test : {old.full_name}", long_ago, "Une raquette facile.")

    # Today the maker rebuilt its site, which stamped every page.
    stamped = "".join(
        f"<url><loc>{url}</loc><lastmod>{(today or then):%Y-%m-%d}</lastmod></url>"
        for url in pages
        if url.startswith(maker)
    )
    items = "".join(
        f"<item><title>{title}</title><link>{url}</link>"
        f"<pubDate>{dated:%Y-%m-%dT%H:%M:%SZ}</pubDate></item>"
        for url, (title, dated, _) in posts.items()
    )
    links = "".join(f'<p><a href="{url}">Dans nos archives</a></p>' for url in archive)
    club = f"<urlset><url><loc>https://{CLUB.host}/palas</loc></url></urlset>".encode()
    return (
        pages
        | {url: _page(*post) for url, post in posts.items()}
        | {
            _INPUTS["altavo"][1]: f"<urlset>{stamped}</urlset>".encode(),
            _INPUTS["bandeja_lab"][
                1
            ]: f'<rss version="2.0"><channel>{items}</channel></rss>'.encode(),
            _INPUTS["guide_vibora"][1]: f"<h1>Tous nos tests</h1>{links}",
            _INPUTS["pista_central"][1]: httpx.Response(503) if today else club,
        }
    )


def _page(title: str, dated: datetime | None, text: str) -> str:
    meta = f'<meta property="article:published_time" content="{dated:%Y-%m-%d}">' if dated else ""
    return (
        f"<title>{escape(title)}</title>{meta}<h1>{escape(title)}</h1><p>{escape(text)}</p>"
        "<footer>A sample page: all of it is invented.</footer>"
    )
