"""Mark a command as one that a scheduler runs. It imports nothing that `--help` would wait for."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import signature
from typing import ParamSpec

_P = ParamSpec("_P")


def logged(
    name: str, *, unless: Sequence[str] = ()
) -> Callable[[Callable[_P, None]], Callable[_P, None]]:
    """The command keeps a log in its `folder`. `unless` names the options that only look."""

    def decorate(command: Callable[_P, None]) -> Callable[_P, None]:
        @wraps(command)
        def with_log(*arguments: _P.args, **options: _P.kwargs) -> None:
            from padelscout._log import keeping_log
            from warehouse.workspace import Workspace

            given = signature(command).bind(*arguments, **options).arguments
            if any(given.get(option) for option in unless):
                return command(*arguments, **options)
            with keeping_log(Workspace.locate(given.get("folder")), name):
                return command(*arguments, **options)

        return with_log

    return decorate
