"""Printing for people and for scripts. A shop's text is never read as markup or control codes.

While a command keeps a log, its messages and steps go there too.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from rich.console import Console
from rich.table import Table
from rich.text import Text

from padelscout._log import CONTROL_CODES, LOG, step
from warehouse.spreadsheet import write_csv

_PIPE_WIDTH = 240


def say(message: str = "", *, style: str = "") -> None:
    _console().print(_text(message, style), soft_wrap=True)
    if message.strip():
        LOG.info(message)


def warn(message: str) -> None:
    _console(stderr=True).print(_text(message, "yellow"), soft_wrap=True)
    LOG.warning(message)


@contextmanager
def progress(message: str) -> Iterator[object]:
    """A spinner on a terminal, and a plain line in a pipe. The log gets the step's seconds."""
    console = _console(stderr=True)
    if not console.is_terminal:
        console.print(_text(message), soft_wrap=True)
    with step(message), console.status(_text(message)) as status:
        yield status


def show_rows(
    header: Sequence[str], rows: Iterable[Sequence[object]], output_format: str = "table"
) -> None:
    if output_format == "csv":
        write_csv(sys.stdout, header, rows)
    elif output_format == "json":
        records = [dict(zip(header, row, strict=True)) for row in rows]
        print(json.dumps(records, default=_to_json, ensure_ascii=False, indent=1))
    else:
        _console().print(_table(header, list(rows)))


def _table(header: Sequence[str], rows: list[Sequence[object]]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, name in enumerate(header):
        is_number = any(type(row[index]) in (int, float, Decimal) for row in rows)
        table.add_column(_text(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(_text(_cell(cell)) for cell in row))
    return table


def _cell(value: object) -> str:
    # A very small Decimal would otherwise print as 0E-8.
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _to_json(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _text(message: str, style: str = "") -> Text:
    return Text(CONTROL_CODES.sub("\ufffd", message), style=style)


def _console(*, stderr: bool = False) -> Console:
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, highlight=False, width=None if is_terminal else _PIPE_WIDTH)
