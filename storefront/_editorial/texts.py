"""The Markdown files of a folder of the workspace, by name and language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from storefront._editorial.markdown import Document, read_document, slug
from warehouse._text import decode
from warehouse.errors import PadelScoutError

_NAME = re.compile(
    r"(.+?)(?:\.([a-z]{2}(?:[-_][a-z]{2,4})?))?\.(?:md|markdown)(?:\.txt)?", re.IGNORECASE
)
_LONGEST_NAME = 120


@dataclass(frozen=True)
class Text:
    # From the workspace, as "pages/about.es.md".
    file: str
    document: Document
    names_its_language: bool


@dataclass(frozen=True)
class Folder:
    # By name, such as "about" or "rackets/nox-at10", and then by language.
    texts: Mapping[str, Mapping[str, Text]]
    # Files that are not meant for this site, and files that could not be read. Each says why.
    ignored: Sequence[str]
    faults: Sequence[str]


def read_folder(
    root: Path, folder: str, languages: Sequence[str], *, most_characters: int, is_page: bool
) -> Folder:
    """A name with no language is in the site's first, or in English if that has its own file."""
    texts: defaultdict[str, dict[str, Text]] = defaultdict(dict)
    # about.es.md serves es-MX too, unless the site has plain es as well.
    codes = {code.partition("-")[0]: code for code in reversed(languages)}
    codes |= {slug(code): code for code in languages}
    ignored, faults = [], []
    for path in sorted(_files(root / folder), key=lambda path: (not _language(path), path)):
        file = path.relative_to(root).as_posix()
        if not (parts := _NAME.fullmatch(path.name)):
            ignored.append(f"{file} is not published, as its name does not end in .md.")
            continue
        steps = [*map(slug, path.relative_to(root / folder).parent.parts), slug(parts[1])]
        name = "/".join(steps)
        unstated = "en" if languages[0] in texts[name] else languages[0]
        code = _language(path) or slug(unstated)
        if code not in codes:
            ignored.append(f'{file} is not published, as `languages` in [site] has no "{code}".')
        elif not all(steps) or len(name) > _LONGEST_NAME:
            faults.append(f"{file} has no usable name. Give it a short one, in Latin letters.")
        elif twin := texts[name].get(codes[code]):
            faults.append(f"{file} has the name and language of {twin.file}. Rename one of them.")
        else:
            try:
                document = read_document(_read_text(path, file, most_characters), is_page=is_page)
                if not document.is_draft:
                    texts[name][codes[code]] = Text(file, document, bool(_language(path)))
            except PadelScoutError as error:
                faults.append(str(error))
    return Folder({name: texts[name] for name in sorted(texts) if texts[name]}, ignored, faults)


def _files(folder: Path) -> Iterator[Path]:
    """Less drafts, and what editors and file managers leave behind."""
    for path in folder.rglob("*"):
        is_hidden = any(step[0] in "._~" for step in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden and not path.name.endswith("~"):
            yield path


def _language(path: Path) -> str:
    parts = _NAME.fullmatch(path.name)
    return slug(parts[2] or "") if parts else ""


def _read_text(path: Path, file: str, most_characters: int) -> str:
    try:
        with path.open("rb") as stream:
            body = stream.read(4 * most_characters + 1)
    except OSError as error:
        raise PadelScoutError(f"{file} could not be read: {error.strerror}.") from None
    too_long = PadelScoutError(f"{file} has over {most_characters:,} characters. Shorten it.")
    if len(body) > 4 * most_characters:
        raise too_long
    try:
        text = decode(body)
    except UnicodeError:
        raise PadelScoutError(f"{file} is not plain text. Save it as UTF-8.") from None
    if len(text) > most_characters:
        raise too_long
    if not text.strip():
        raise PadelScoutError(f"{file} is empty. Write in it, or delete it.")
    return text
