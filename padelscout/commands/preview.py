import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from padelscout.options import WorkspaceOption
from warehouse.feed_choices import DecimalMark, FeedFormat
from warehouse.wording import counted

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ingest.preview import Preview

_MOST_CATEGORIES = 20
_OUTCOMES = {
    "match": "would match a racket",
    "create": "would create a racket",
    "review": "would wait for review",
    "doubted": "would be held, as nothing shows that they are rackets",
    "not_racket": "would be left out, as no new, single padel racket",
}


def preview(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FEED|FILE|URL",
            help="The URL may be a shop's front page. ${NAME} comes from the environment.",
        ),
    ],
    feed_format: Annotated[
        FeedFormat | None,
        typer.Option("--format", help="Else it is told from the feed."),
    ] = None,
    may_create: Annotated[
        bool | None,
        typer.Option("--may-create/--no-may-create", help="Whether it may start new rackets."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="FIELD=HEADER", help="The shop's header for a field."),
    ] = None,
    decimal_mark: Annotated[
        DecimalMark | None, typer.Option(help="Where the prices do not settle it.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1250.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Of a workbook.")] = None,
    folder: WorkspaceOption = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="Of prices that name none, such as GBP.")
    ] = None,
    headers: Annotated[
        list[str] | None,
        typer.Option(
            "--header", metavar="'NAME: VALUE'", help="Sent with each request, for a key."
        ),
    ] = None,
    item_path: Annotated[
        str | None, typer.Option(metavar="PATH", help="Where the items stand in JSON or XML.")
    ] = None,
    item_url: Annotated[
        str | None, typer.Option(metavar="TEMPLATE", help="Builds links from {sku} or a column.")
    ] = None,
    only_pages: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Read only addresses that hold it.")
    ] = None,
    pace_seconds: Annotated[
        float | None, typer.Option(metavar="N", help="The pause between a shop's pages.")
    ] = None,
) -> None:
    """Try a feed or a shop, landing nothing, and suggest its settings. Exits 1 if it would fail."""
    from ingest import preview as previews
    from padelscout.terminal import progress, say
    from warehouse.workspace import Workspace

    options = {
        "format": feed_format,
        "may_create": may_create,
        "columns": columns and dict(column.partition("=")[::2] for column in columns),
        "decimal_mark": decimal_mark,
        "encoding": encoding,
        "sheet": sheet,
        "currency": currency and currency.upper(),
        "headers": headers and dict(_name_and_value(header) for header in headers),
        "item_path": item_path,
        "item_url": item_url,
        "only_pages": only_pages or None,
        "pace_seconds": pace_seconds,
    }
    chosen = {name: value for name, value in options.items() if value is not None}
    workspace = Workspace.find(folder)
    with progress("Reading the feed, and trying it on the catalogue"):
        found = previews.preview(workspace, source, **chosen)
    for line in _report(found):
        say(found.location.hide_secrets(line), style="bold" if line.endswith(":") else "")
    if found.objection:
        raise typer.Exit(1)


def _name_and_value(header: str) -> tuple[str, str]:
    name, value, *_ = *re.split("[:=]", header, maxsplit=1), ""
    return name.strip(), value.strip()


def _report(found: "Preview") -> "Iterator[str]":
    findings = found.findings
    yield from (f"Tried {line}" for line in found.tried)
    yield f"Format: {found.feed.format} ({findings.layout or 'empty'})"
    if findings.dated_at:
        yield f"Dated: {findings.dated_at:%Y-%m-%d %H:%M} UTC"
    if findings.columns:
        yield "\nColumns:"
        yield from (f"  {field:<14} {header}" for field, header in findings.columns.items())
    if findings.attributes:
        yield f"  {'attributes':<14} {', '.join(sorted(findings.attributes))}"

    yield f"\n{counted(found.item_count, 'valid item')}:"
    for item in found.first_items:
        stock = {True: ", in stock", False: ", sold out", None: ""}[item["in_stock"]]
        sale = f", sale price {item['sale_price']}" if item["sale_price"] else ""
        yield f"  {item['sku']}: {item['title']}, {item['price']}{sale}{stock}"
    if found.item_count > len(found.first_items):
        yield "  …"
    yield from findings.remarks()
    yield from (f"{remark}." for remark in found.remarks)

    if found.outcomes:
        yield "\nIn the catalogue:"
        for outcome, wording in _OUTCOMES.items():
            rows = [row for row in found.outcomes if row["outcome"] == outcome]
            yield f"  {sum(row['count'] for row in rows):>7,} {wording}"
            if outcome == "doubted":
                asked = [row | {"category": row["reason"]} for row in rows]
                yield from _category_lines(asked, " not rackets? Such as", indent=10)
            else:
                yield from _reason_lines(rows)
        if not found.feed.may_create:
            yield "It may not create rackets. Add --may-create to see what it would create."
    if found.categories:
        yield "\nThose with a racket come from these categories. Check that each holds rackets:"
        yield from _category_lines(found.categories)

    if found.objection:
        yield f"\nThe run would fail. {found.objection}"
    elif found.section:
        yield "\nNothing was landed. To connect this feed, add to padelscout.toml:"
        yield f"\n{found.section}"
    else:
        yield "\nThe run would land. Nothing was landed now."


def _reason_lines(rows: list[dict[str, Any]]) -> "Iterator[str]":
    for row in rows:
        if row["reason"]:
            yield f"  {row['count']:>13,} {row['reason']}, such as {row['example']}"


def _category_lines(
    rows: "Sequence[dict[str, Any]]", lead: str = " such as", indent: int = 2
) -> "Iterator[str]":
    for row in rows[:_MOST_CATEGORIES]:
        listings = counted(row["count"], "listing")
        yield f"{'':{indent}}{row['category']}, {listings}:{lead} {row['example']}"
    if rest := rows[_MOST_CATEGORIES:]:
        listings = counted(sum(row["count"] for row in rest), "listing")
        yield f"{'':{indent}}and {len(rest):,} more, with {listings}"
