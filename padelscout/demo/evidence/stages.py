"""The operator loads page views, registers publishers, and submits evidence with no model."""

from desk.evidence.publishers import register_publisher
from desk.evidence.submissions import Submission, submit
from padelscout.demo.evidence import PUBLISHERS, findings, invented_web
from padelscout.demo.market.cases import CASES
from padelscout.demo.market.rackets import RACKETS, SEASON, Racket, racket
from padelscout.demo.stage import Demo
from research.evidence import OWNED_URL
from warehouse.spreadsheet import write_csv

_MOST_VIEWED = [
    racket(name)
    for name in (
        *("Altavo Meridian 03", "Brontia Tormenta Pro", "Corvane Halcyon"),
        *("Lumera Aurora Control", "Okari Tanto Pro", "Zefira Cierzo Pro"),
    )
]
_SUBMITTED = [
    racket(name)
    for name in (
        *("Altavo Meridian 03 Hybrid", "Brontia Tormenta Control", "Corvane Kestrel 2"),
        *("Okari Tanto Hybrid", "Lumera Candela", "Zefira Levante", "Okari Sumi"),
    )
]


def rank_rackets(demo: Demo) -> None:
    file = demo.workspace.root / "feeds" / "page-views.csv"
    with file.open("w", encoding="utf-8", newline="") as opened:
        views = [(f"/rackets/{each.slug}/", _views(each)) for each in RACKETS if _views(each)]
        write_csv(opened, ["name", "pageviews"], [("/", 5200), *views])
    demo.run("eligibility", "demand", file)
    demo.run("eligibility", "priority", "high", *map(demo.racket_id, _MOST_VIEWED))
    demo.run("eligibility", "priority", "low", "--brand", "Zefira")


def _views(each: Racket) -> int:
    if each in _MOST_VIEWED:
        return 900 - 110 * _MOST_VIEWED.index(each)
    if each == CASES["ambiguous"]:
        return 400
    is_ignored = each.year < SEASON or "Junior" in each.name
    return 0 if is_ignored else 2 + each.number * 37 % 90


def register_publishers(demo: Demo) -> None:
    with demo.workspace.write() as connection:
        for publisher in PUBLISHERS:
            register_publisher(
                connection,
                publisher.host,
                publisher.role,
                name=publisher.name,
                family=publisher.family,
                brands=[publisher.name] if publisher.role == "maker" else [],
                source="demo",
            )


def submit_evidence(demo: Demo) -> None:
    submissions = [
        Submission(each.full_name, it.claim_type, it.attribute, it.value, it.url, it.quote)
        for each in _SUBMITTED
        for it in findings(each)
    ]
    name = _SUBMITTED[0].full_name
    submissions += [
        Submission(name, "identity", "name", name, OWNED_URL, name),
        Submission(name, "declared_specification", "surface", "rough"),
    ]
    submit(demo.workspace, submissions, invented_web().fetcher(), source="demo")
