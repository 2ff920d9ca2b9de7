from typing import Annotated

import typer

from padelscout.commands.sql import _OutputOption
from padelscout.options import FormatOption, WorkspaceOption

_RACKET_HINT = (
    " Each word of `racket` must be in its name on the site. `padelscout explain WORDS` also "
    "searches the shops' titles, and gives the id."
)


def analysis(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Else list them.")] = None,
    assignments: Annotated[list[str] | None, typer.Argument(metavar="[PARAMETER=VALUE]...")] = None,
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
    output: _OutputOption = None,
) -> None:
    """Answer a ready-made question about the market."""
    from padelscout.commands._answers import answer
    from padelscout.terminal import show_rows, warn
    from warehouse.analyses import all_analyses, find_analysis
    from warehouse.builds import last_build, require_passed_build
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    if name is None:
        if output:
            raise PadelScoutError("Name the analysis to save. `padelscout analysis` lists them.")
        listed = [
            (each.name, " ".join(f"{k}={v}" for k, v in each.defaults.items()), each.question)
            for each in all_analyses()
        ]
        show_rows(["name", "parameters", "question"], listed, output_format)
        return

    chosen = find_analysis(name)
    if bare := [word for word in assignments or () if "=" not in word]:
        example = next(iter(chosen.defaults), "NAME")
        raise PadelScoutError(f'Write a parameter with its name, as {example}="{" ".join(bare)}".')
    workspace = Workspace.find(folder)
    with workspace.read() as connection:
        build = last_build(connection)
        if build.state == "never":
            require_passed_build(connection)
    if build.trouble:
        warn(build.trouble)
    query = chosen.query(workspace, dict(word.split("=", 1) for word in assignments or ()))
    if not answer(workspace, query, output_format, output):
        warn("Nothing fits." + (_RACKET_HINT if "racket" in chosen.defaults else ""))
