"""The whole brief for guides, as the terminal, the file and the desk show it."""

from dataclasses import dataclass
from typing import Any

from research._topics.plan import means
from warehouse.builds import require_build
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings

Row = dict[str, Any]

_EXAMPLES = 5


@dataclass(frozen=True)
class Brief:
    # file_name, dated_at, query_count and impressions. None if no queries were ever loaded.
    file: Row | None
    # Rows of topics.opportunities, by rank.
    opportunities: list[Row]
    # Rows of topics.observations, by opportunity_id.
    observations: dict[str, list[Row]]
    # For each `kind` of declined query: query_count, impressions, and the most seen `examples`,
    # each with its subject, reason and impressions.
    declined: list[Row]
    # What could not be seen, or is not set up: subject and reason.
    missing: list[Row]


def read_brief(
    connection: Connection, settings: Settings, opportunities: list[Row] | None = None
) -> Brief:
    """Give `opportunities` if they are at hand, as each reading groups the queries again."""
    if opportunities is None:
        opportunities = read_opportunities(connection)
    observations: dict[str, list[Row]] = {}
    asked = {each["opportunity_id"] for each in opportunities}
    for seen in rows(connection, "from topics.observations order by search_id, page_number"):
        if seen["opportunity_id"] in asked:
            observations.setdefault(seen["opportunity_id"], []).append(seen)
    missing = rows(
        connection,
        "select distinct subject, reason from topics.doubts where not is_query "
        "and (opportunity_id is null or list_contains(?::varchar[], opportunity_id)) order by all",
        [sorted(asked)],
    )
    missing += _not_set_up(settings)
    return Brief(_file(connection), opportunities, observations, _declined(connection), missing)


def read_opportunities(connection: Connection) -> list[Row]:
    require_build(connection)
    if not rows(connection, "from duckdb_views() where schema_name = 'topics'"):
        raise PadelScoutError("This needs a build since the upgrade. Run `padelscout build`.")
    return rows(connection, "from topics.opportunities order by rank")


def _file(connection: Connection) -> Row | None:
    found = rows(
        connection,
        """
        select file_name, dated_at, count(*) as query_count, sum(impressions) as impressions
        from raw.query_files join raw.search_queries using (file_id)
        group by file_id, file_name, dated_at
        order by dated_at desc, file_id desc
        limit 1
        """,
    )
    return found[0] if found else None


def _declined(connection: Connection) -> list[Row]:
    return rows(
        connection,
        """
        select
            kind,
            count(*) as query_count,
            sum(impressions) as impressions,
            min_by(
                {'subject': subject, 'reason': reason, 'impressions': impressions},
                (-impressions, subject),
                ?
            ) as examples
        from topics.doubts
        where is_query
        group by kind
        order by impressions desc, kind
        """,
        [_EXAMPLES],
    )


def _not_set_up(settings: Settings) -> list[Row]:
    having, found = means(settings), []
    if having.no_search:
        reason = (
            "No search can be made, so what others offer is unknown. "
            f"Set searxng under [research], or use a provider's search. {having.no_search}"
        )
        found.append({"subject": "Result pages", "reason": reason})
    if having.no_model:
        reason = f"Only titles, headings and rackets' names can be read. {having.no_model}"
        found.append({"subject": "What pages offer", "reason": reason})
    return found
