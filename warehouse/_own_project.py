"""A workspace's own dbt files, laid out as a package of our project.

dbt cannot read models from a folder outside a project: given an absolute path, it writes the
compiled SQL over the source. So the package, in .cache/, holds links to the workspace's folders.
`packages-install-path` in dbt_project.yml finds it.
"""

import shutil
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from warehouse import dbt
from warehouse.workspace import Workspace

SELECT_ALL = "package:own"

# Each folder, and the kinds of file that dbt reads there.
_FOLDERS = {
    "models": (".sql", ".py", ".yml", ".yaml"),
    "tests": (".sql",),
    "seeds": (".csv", ".yml", ".yaml"),
    "macros": (".sql",),
}


def own_cache(workspace: Workspace) -> Path:
    return workspace.cache / "own"


def own_files(workspace: Workspace) -> list[Path]:
    if _is_our_project(workspace):
        return []
    return sorted(
        file
        for folder, suffixes in _FOLDERS.items()
        for file in (workspace.root / folder).rglob("[!.#~]*")
        if file.suffix in suffixes and file.is_file()
    )


def _link_package(workspace: Workspace) -> None:
    if _is_our_project(workspace):
        return
    package = own_cache(workspace) / "packages" / "own"
    # This removes links, and never what they lead to.
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir(parents=True)
    (package / "dbt_project.yml").write_text("name: own\n", encoding="utf-8")
    for folder in _FOLDERS:
        # A link to nothing would trip tools that copy the workspace.
        if (workspace.root / folder).is_dir():
            (package / folder).symlink_to(Path("../../../..", folder), target_is_directory=True)


def run_with_package(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    at: datetime | None = None,
    verbose: bool = False,
    timeout: float | None = None,
) -> None:
    """With a target of its own, so that our parse cache and manifest never hold these files."""
    _link_package(workspace)
    environment = {
        "PADELSCOUT_WORKSPACE": str(workspace.root),
        "DBT_TARGET_PATH": str(own_cache(workspace) / "target"),
        "DBT_LOG_PATH": str(own_cache(workspace) / "logs"),
    }
    dbt.run(workspace, arguments, at=at, verbose=verbose, environment=environment, timeout=timeout)


def held_to_own(selector: str) -> list[str]:
    """A bare name would also select any model of ours that has it, and `+name` our parents."""
    return [f"{SELECT_ALL},{word}" for word in selector.split()]


def _is_our_project(workspace: Workspace) -> bool:
    """In a clone that is also the workspace, models/ is ours."""
    return workspace.root.resolve() == dbt.PROJECT.resolve()
