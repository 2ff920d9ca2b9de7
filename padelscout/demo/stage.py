"""What a stage of the demo works with."""

import io
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass

from padelscout._app import make_app, run
from padelscout.demo.market.rackets import Racket
from padelscout.demo.market.shops import GLOBO_ALTO
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Demo:
    workspace: Workspace

    def run(self, *arguments: object, expect: int = 0, is_shown: bool = False) -> str:
        """Runs a production command on the workspace, and returns what it did not show."""
        words = [*map(str, arguments), "--workspace", str(self.workspace.root)]
        printed = io.StringIO()
        with ExitStack() as stack:
            if not is_shown:
                stack.enter_context(redirect_stdout(printed))
                stack.enter_context(redirect_stderr(printed))
            status = run(make_app(), words)
        if status != expect:
            raise PadelScoutError(
                f"The demo stopped at `padelscout {words[0]}`, which exited with {status}:\n"
                + printed.getvalue()[-4000:]
            )
        return printed.getvalue()

    def add_settings(self, text: str) -> None:
        with self.workspace.settings_file.open("a", encoding="utf-8") as file:
            file.write(f"\n{text.strip()}\n")

    def racket_id(self, racket: Racket) -> str:
        return racket_id(self.workspace, racket)


def racket_id(workspace: Workspace, racket: Racket) -> str:
    """One shop lists every sample racket, so its SKU finds the catalogue's id."""
    with workspace.read() as connection:
        found = connection.execute(
            "select racket_id from catalogue.listings where retailer = ? and sku = ?",
            [GLOBO_ALTO.key, GLOBO_ALTO.sku(racket)],
        ).fetchall()
    if not found or not found[0][0]:
        raise PadelScoutError(f"The catalogue has no {racket.full_name}.")
    return str(found[0][0])
