"""Put the corpus's shop, publishers and pages through the production ingest, fetcher and gates."""

import html
import tomllib
from dataclasses import dataclass
from typing import Any

from desk.answers import Word, record_answer
from ingest.runs import ingest_feeds
from padelscout.benchmark.cases import CORPUS
from padelscout.demo.web import Web
from research.evidence import ProposedClaim, ProposedSource, record_claims, record_source, start_run
from warehouse import dbt
from warehouse.connections import append
from warehouse.errors import PadelScoutError
from warehouse.spreadsheet import write_csv
from warehouse.workspace import Workspace

_YEAR = 2025
_SETTINGS = """
[feeds.sample]
format = "table"
location = "sample.csv"
min_valid_items = 1
may_create = true
"""


@dataclass(frozen=True)
class Fact:
    claim_id: int
    # The block that a case which starts with this fact stands in. The glance takes any mixture.
    section: str
    band: str
    statement: str


@dataclass(frozen=True)
class Evidence:
    workspace: Workspace
    run_ids: dict[str, int]
    # By racket/claim_type/attribute. A score's key ends in its publisher, a "not for" in its level.
    facts: dict[str, Fact]
    # The rackets of each kind of evidence, and of each language.
    strata: dict[str, list[str]]

    def fact(self, key: str) -> Fact:
        if key not in self.facts:
            racket = key.partition("/")[0]
            near = [known for known in self.facts if known.startswith(f"{racket}/")]
            raise PadelScoutError(
                f"The corpus has no accepted claim {key}. Cite racket/claim_type/attribute, "
                f"from: {', '.join(near or self.run_ids)}."
            )
        return self.facts[key]


def lay_evidence(workspace: Workspace) -> Evidence:
    corpus = tomllib.loads((CORPUS / "evidence.toml").read_text(encoding="utf-8"))
    rackets = corpus["rackets"]
    _stock_shop(workspace, rackets)
    _register(workspace, corpus)
    needed = [
        "+drafts",
        "+claims_to_evaluate",
        "+listings",
        "+unfrozen_listings",
        "+page_statements",
        "+new_name_parts",
    ]
    dbt.run(workspace, ["build", "--select", *needed, "--resource-type", "model", "seed"])
    with workspace.read() as connection:
        ids = dict(connection.execute("select sku, racket_id from catalogue.listings").fetchall())
    run_ids = {key: _research(workspace, ids[key], racket) for key, racket in rackets.items()}
    with workspace.read() as connection:
        found = connection.execute(
            """
            select
                concat_ws('/', sku, claim_type, attribute, case section
                    when 'scores' then replace(lower(publishers[1]), ' ', '_')
                    when 'not_for' then value
                end),
                claim_id,
                if(is_witnessed, 'glance', section),
                band,
                statement
            from gates.citable_claims inner join catalogue.listings using (racket_id)
            order by claim_id
            """
        ).fetchall()
    strata: dict[str, list[str]] = {}
    for field in ("stratum", "language"):
        for key, racket in rackets.items():
            strata.setdefault(racket[field], []).append(key)
    return Evidence(workspace, run_ids, {key: Fact(*fact) for key, *fact in found}, strata)


def _stock_shop(workspace: Workspace, rackets: dict[str, Any]) -> None:
    workspace.settings_file.write_text(_SETTINGS, encoding="utf-8")
    with (workspace.root / "sample.csv").open("w", encoding="utf-8", newline="") as file:
        items = [
            [key, f"{_title(racket)} padel racket", racket["brand"], 200]
            for key, racket in rackets.items()
        ]
        write_csv(file, ["sku", "title", "brand", "price"], items)
    ingest_feeds(workspace)


def _register(workspace: Workspace, corpus: dict[str, Any]) -> None:
    brands = sorted({racket["brand"] for racket in corpus["rackets"].values()})
    words = [Word(brand.lower(), "brand", means=brand) for brand in brands]
    words += [Word(player.lower(), "player") for player in corpus["players"]]
    roles = dict.fromkeys(brands, "maker") | corpus["publishers"]
    with workspace.write() as connection:
        answer_id = record_answer(connection, "The corpus's names", words=words, source="benchmark")
        publishers = [
            {"publisher_id": number, "answer_id": answer_id, "host": _host(name), "role": role}
            | {"path_prefix": "", "publisher": name, "family": name}
            | {"brands": name if role == "maker" else None}
            for number, (name, role) in enumerate(roles.items(), 1)
        ]
        append(connection, "operator.publishers", publishers)


def _research(workspace: Workspace, racket_id: str, racket: dict[str, Any]) -> int:
    run_id = start_run(workspace, racket_id).run_id
    for publisher, lines in racket["pages"].items():
        url = f"https://{_host(publisher)}/{racket['name'].lower()}"
        quotes = [quote for quote, *_ in lines]
        page = (
            f'<html lang="{racket["language"]}"><title>{_title(racket)}</title>'
            f"<h1>{_title(racket)}</h1>{''.join(f'<p>{html.escape(q)}</p>' for q in quotes)}</html>"
        )
        fetcher = Web({url: page}).fetcher()
        source_ids = record_source(workspace, run_id, fetcher, ProposedSource(url, quotes))
        claims = [
            ProposedClaim(claim_type, attribute, value, source_id)
            for (_, claim_type, attribute, value), source_id in zip(lines, source_ids, strict=True)
        ]
        record_claims(workspace, run_id, claims)
    return run_id


def _title(racket: dict[str, Any]) -> str:
    return f"{racket['brand']} {racket['name']} {_YEAR}"


def _host(publisher: str) -> str:
    return f"{publisher.lower().replace(' ', '-')}.example"
