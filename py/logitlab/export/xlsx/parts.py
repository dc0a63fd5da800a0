"""The other parts of a workbook's archive that a change of cells concerns."""

import posixpath
import re
import zlib
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from logitlab.base.errors import InputError
from logitlab.export.xlsx.blocks import Values
from logitlab.export.xlsx.markup import PREFIX, corners, elements, unescaped

WORKBOOK = "xl/workbook.xml"
_LISTS = ("[Content_Types].xml", "xl/_rels/workbook.xml.rels")
_CHAIN_ENTRY = rf"<{PREFIX}(?:Override|Relationship)\s[^>]*calcChain[^>]*?(?:/>|>\s*</[^>]*>)"


def allowed_name(sheet: str) -> str:
    """OpenDocument allows names that Excel does not. A checksum keeps two such names apart."""
    plain = re.sub(r"[][:*?/\\]|^'|'$", "_", sheet)
    if plain == sheet and len(sheet) <= 31:
        return sheet
    return f"{plain[:24]}~{zlib.crc32(sheet.encode()) >> 8:06x}"


def sheet_part(archive: ZipFile, sheet: str) -> str:
    ids = {unescaped(s["name"]): s["id"] for s in elements("sheet", _text(archive, WORKBOOK))}
    wanted = ids.get(sheet) or ids[allowed_name(sheet)]
    return next(part for link, part in _links(archive, WORKBOOK) if link["Id"] == wanted)


def sparing_headings(
    archive: ZipFile, part: str, rows: Iterable[tuple[int, Values]]
) -> Iterator[tuple[int, Values]]:
    """An Excel table repeats its headings in its own part and in formulas, and all must agree."""
    headings: dict[int, dict[int, str]] = {}
    for link, table_part in _links(archive, part):
        if link["Type"].endswith("/table"):
            xml = _text(archive, table_part)
            table = elements("table", xml)[0]
            if table.get("headerRowCount") != "0":
                top, left, _, _ = corners(table["ref"])
                names = [unescaped(column["name"]) for column in elements("tableColumn", xml)]
                headings.setdefault(top, {}).update(enumerate(names, left))
    for number, values in rows:
        for column, name in headings[number].items() if number in headings else ():
            if values.get(column, name) != name:
                raise InputError(
                    "“{name}” is a heading of an Excel table, which only a spreadsheet program "
                    "can rename. Put it back, or save as CSV.",
                    name=name,
                )
        yield number, values


def is_about_formulas(name: str) -> bool:
    return name in (WORKBOOK, *_LISTS) or name.endswith("/calcChain.xml")


def after_changes(name: str, content: bytes, has_dropped_formula: bool) -> bytes | None:
    """A part that `is_about_formulas`, or None if it has to go."""
    if name == WORKBOOK:  # or totals and charts would go on showing what was there before
        start = rf"""(<{PREFIX}calcPr\b)(?:([^>]*?)\sfullCalcOnLoad=["']\w+["'])?"""
        return re.sub(start.encode(), rb'\1\2 fullCalcOnLoad="1"', content)
    if not has_dropped_formula:
        return content
    # Excel rebuilds a missing chain of formulas, but takes a wrong one for damage.
    return re.sub(_CHAIN_ENTRY.encode(), b"", content) if name in _LISTS else None


def _links(archive: ZipFile, part: str) -> Iterator[tuple[dict[str, str], str]]:
    """Each link from a part to another, whose name may be spelt in any letter case."""
    folder, name = posixpath.split(part)
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    if listing := parts.get(f"{folder}/_rels/{name}.rels".lower()):
        xml = _text(archive, listing)
        # A sheet may have a link to the web in every row, which would be slow to go through.
        for tag in (tag for tag in xml.split("<") if "External" not in tag[-40:]):
            for link in elements("Relationship", f"<{tag}"):
                path = posixpath.normpath(posixpath.join("/", folder, unescaped(link["Target"])))
                if target := parts.get(path[1:].lower()) or parts.get(link["Target"].lower()):
                    yield link, target


def _text(archive: ZipFile, part: str) -> str:
    return archive.read(part).decode(errors="replace")
