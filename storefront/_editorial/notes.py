"""The editor's notes on rackets and brands, in the workspace's notes/."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from storefront._editorial.texts import Folder, Text, read_folder
from storefront.catalogue import Catalogue

FOLDER = "notes"
# A note stands above the offers, on a page that has to stay light.
_MOST_CHARACTERS = 5_000
_NONE = Folder({}, (), ())


class Notes:
    def __init__(self, folder: Folder = _NONE) -> None:
        self._folder = folder
        self._moves: Mapping[str, str | None] | None = None
        self._names: dict[str, list[str]] = {}

    @classmethod
    def read(cls, root: Path, languages: Sequence[str]) -> "Notes":
        folder = read_folder(
            root, FOLDER, languages, most_characters=_MOST_CHARACTERS, is_page=False
        )
        return cls(folder)

    def on(self, path: str, moves: Mapping[str, str | None]) -> list[Mapping[str, Text]]:
        """Each by language. A page has several once rackets that had notes are merged."""
        # Every page asks with the same moves, so they are followed once.
        if moves is not self._moves:
            self._moves, self._names = moves, defaultdict(list)
            for name in self._folder.texts:
                for target in _targets(name, moves):
                    self._names[target].append(name)
        return [self._folder.texts[name] for name in self._names.get(path, ())]

    def texts(self) -> Iterator[tuple[str, Text]]:
        return (entry for texts in self._folder.texts.values() for entry in texts.items())

    def remarks(self, catalogue: Catalogue) -> Iterator[str]:
        yield from self._folder.ignored
        yield from (f"{fault} Until then it is not shown." for fault in self._folder.faults)
        paths = {*catalogue.brands, *(racket.path for racket in catalogue.rackets.values())}
        for name, texts in self._folder.texts.items():
            if paths.isdisjoint(_targets(name, catalogue.old_addresses)):
                files = " and ".join(text.file for text in texts.values())
                yield f"No racket or brand has the name of {files}. {_mend(name, paths)}"


def _targets(name: str, moves: Mapping[str, str | None]) -> set[str]:
    paths = [f"{name}/"] if "/" in name else [f"rackets/{name}/", f"brands/{name}/"]
    return {moves.get(path) or path for path in paths}


def _mend(name: str, paths: set[str]) -> str:
    from rapidfuzz import fuzz, process

    slugs = {path: path.split("/")[1] for path in sorted(paths)}
    nearest = process.extractOne(name.rpartition("/")[2], slugs, scorer=fuzz.ratio)
    if not nearest:
        return "It is shown once one has."
    return f"The nearest is {nearest[2]}: to show it there, use the name {nearest[0]}."
