"""One workspace in which every case has been submitted."""

from datetime import datetime
from itertools import product

from desk.answers import Word, record_answer
from desk.evidence.publishers import register_publisher
from desk.evidence.submissions import Submission, submit
from ingest.runs import ingest_files
from padelscout.demo.web import Web
from tests.evidence.cases import BLOG, CASES, REGISTRY
from warehouse._refresh import refresh

TODAY = datetime(2026, 6, 1)
OTHER = "Brontia Tormenta 2026"
SPARE = ["spare 1", "spare 2", "spare 3", "spare 4"]
_LINES = map(
    "".join, product(["Mer", "Sol", "Var", "Tol", "Kan", "Zub"], "aeiou", "dknrst", ["ian"])
)
LINES = dict(zip([*CASES, *SPARE], _LINES, strict=False))


def title(case):
    return f"Altavo {LINES[case]} 03 2026"


def fill(text, case):
    return text.replace("NAME", title(case)).replace("LINE", LINES[case]).replace("OTHER", OTHER)


def stock(workspace):
    titles = [OTHER, *map(title, LINES)]
    titles += [
        f"Altavo {LINES[case]} 03 {sibling}"
        for case in LINES
        if "sibling" in case or "Hybrid" in case or "last" in case or case in SPARE
        for sibling in ("2025", "Hybrid 2026")
    ]
    feed = workspace.root / "shop.csv"
    feed.write_text(
        "sku,title,price,availability\n"
        + "".join(f"{sku},{text},199.95,in_stock\n" for sku, text in enumerate(titles))
    )
    workspace.settings_file.write_text('[feeds.shop]\nlocation = "shop.csv"\nmay_create = true\n')
    [run] = ingest_files(workspace, "shop", feed, at=TODAY)
    assert run.status == "landed", run.summary
    words = [Word(brand.lower(), "brand", means=brand) for brand in ("Altavo", "Brontia")]
    words += [Word(line.lower(), "model", "Altavo") for line in LINES.values()]
    words += [Word("tormenta", "model", "Brontia"), Word("ada quill", "player")]
    with workspace.write() as connection:
        record_answer(connection, "The invented brands", words=words, at=TODAY)
    refresh(workspace, at=TODAY)
    with workspace.write() as connection:
        for site, role, details in REGISTRY:
            register_publisher(connection, site, role, **details)


def submissions(case, sayings, web):
    for number, says in enumerate(sayings):
        url = f"https://{says.host}/{LINES[case]}-{number}" if says.url is None else says.url
        body = says.body.replace("QUOTE", says.quote)
        page = f"<title>{says.title}</title>{says.head}<h1>{says.title}</h1>{body}"
        served = says.served or page
        web.pages[url] = fill(served, case) if isinstance(served, str) else served
        claim = [fill(part, case) for part in says.parts]
        yield Submission(title(case), *claim, url, fill(says.quote, case))


def submit_cases(workspace):
    """Gives the id of each case's claims."""
    web = Web({f"https://{BLOG}/landing": "<p>Welcome.</p>"})
    every = [one for case, sayings in CASES.items() for one in submissions(case, sayings, web)]
    claim_ids = iter(submit(workspace, every, web.fetcher(), at=TODAY).claim_ids)
    return {case: [next(claim_ids) for _ in sayings] for case, sayings in CASES.items()}
