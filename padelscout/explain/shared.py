"""Lines that a listing's account and a racket's both hold."""

from collections.abc import Sequence

from warehouse.connections import Connection, rows


def racket_title(connection: Connection, racket_id: str) -> str:
    [racket] = rows(
        connection,
        "select racket_title as title from catalogue.rackets where racket_id = ?",
        [racket_id],
    )
    return f"{racket['title']} ({racket_id})"


def reasons(connection: Connection) -> dict[str, str]:
    return dict(connection.execute("select refusal, explanation from seeds.refusals").fetchall())


def answer_lines(connection: Connection, listing_ids: Sequence[str]) -> list[str]:
    answers = rows(
        connection,
        """
        select answers.*, applied.answer_id is null as is_pending
        from staging.stg_answers as answers
        left join identity.applied_answers as applied using (answer_id)
        where answers.answer_id in (
            select answer_id from operator.decisions
            where list_has_any($ids, [listing_id, other_listing_id])
        )
        order by answers.answer_id
        """,
        {"ids": list(listing_ids)},
    )
    lines = []
    for answer in answers:
        state = "undone" if answer["is_undone"] else "not built yet" if answer["is_pending"] else ""
        lines.append(
            f"{answer['recorded_at']:%Y-%m-%d %H:%M} UTC, the operator ({answer['source']}): "
            f"{answer['summary']}{f' [{state}]' if state else ''}"
        )
    return lines


def section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []


def labelled(label: str, lines: Sequence[str]) -> list[str]:
    return [f"{label if number == 0 else '':<13}{line}" for number, line in enumerate(lines)]
