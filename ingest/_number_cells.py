"""A workbook's number cells and the currency that each shows, which its reader does not tell."""

import re
import zipfile
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from ingest.prices import currencies

_ATTRIBUTE = re.compile(rb"""\s([rst])=["']([^"']*)""")
# Of [$£-809] only the sign counts. Other brackets hold colours, and _ and * lead padding.
_NOT_SHOWN = re.compile(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].")


def number_cells(
    archive: zipfile.ZipFile, sheet: str, columns: Collection[int]
) -> Iterator[tuple[int, int, str]]:
    """Each one's row from 1, its column from 0, and its currency or ""."""
    units = _units_by_style(archive)
    letters = {_letters(column).encode(): column for column in columns}
    cell = rb"""<(?:\w+:)?c(?=[^<>]*?\sr=["'](%b)([0-9]+)["'])(\s[^<>]*)>""" % b"|".join(letters)
    for match in re.finditer(cell, archive.read(_part_of(archive, sheet))):
        attributes = dict(_ATTRIBUTE.findall(match[3]))
        if attributes.get(b"t", b"n") == b"n":
            yield int(match[2]), letters[match[1]], units.get(int(attributes.get(b"s", 0)), "")


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str:
    [link] = (
        value
        for element in _find(archive, "xl/workbook.xml", "{*}sheets/{*}sheet")
        for key, value in element.items()
        if element.get("name") == sheet and key.endswith("}id")
    )
    [found] = (e for e in _find(archive, "xl/_rels/workbook.xml.rels", "*") if e.get("Id") == link)
    return str(PurePosixPath("/xl", found.attrib["Target"])).lstrip("/")


def _units_by_style(archive: zipfile.ZipFile) -> dict[int, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    formats = _find(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    units = {each.get("numFmtId"): _unit(each.get("formatCode", "")) for each in formats}
    styles = _find(archive, "xl/styles.xml", "{*}cellXfs/{*}xf")
    return {number: units.get(style.get("numFmtId"), "") for number, style in enumerate(styles)}


def _unit(code: str) -> str:
    shown = re.sub(r'["\\]', "", _NOT_SHOWN.sub(r" \1 ", code))
    return next(filter(currencies, re.findall(r"[^\d\s#?.,;@()+%-]+", shown)), "")


def _find(archive: zipfile.ZipFile, part: str, path: str) -> list[Element]:
    found: list[Element] = fromstring(archive.read(part)).findall(path)
    return found


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
