"""Links that lie behind a cell's words, such as "my work", which the workbook reader leaves out."""

import re
import zipfile
from pathlib import Path
from posixpath import basename, dirname

_MAX_BYTES = 100_000_000
_OURS = re.compile(r"(?:#|%23)v[0-9]")
_ATTRIBUTE = re.compile(r'\s(?:\w+:)?(\w+)="([^"]*)"')
_CELL = re.compile(r'<c r="(\w+)"[^<>]*(?<!/)>((?:(?!</?c[ >]).)*)</c>', re.DOTALL)
_FORMULA = re.compile(r'HYPERLINK\((?:"|&quot;)((?:(?!&quot;)[^"<])*)')
_ODS_LINK = re.compile(r'<text:a\s[^<>]*href="([^"]*)"[^<>]*>(?:(?!</?text:a[ >]).)*</text:a>')


def spell_out(path: Path, copy: Path) -> bool:
    """Copy the workbook with each such link as its cell's words. False if it has none."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as book:
        if sum(entry.file_size for entry in book.infolist()) > _MAX_BYTES:
            return False
        parts = {name: book.read(name) for name in book.namelist()}
    spelled = {name: _spelled(name, parts) for name in parts}
    if spelled == parts:
        return False
    with zipfile.ZipFile(copy, "w") as book:
        for name, content in spelled.items():
            book.writestr(name, content)
    return True


def _spelled(name: str, parts: dict[str, bytes]) -> bytes:
    if name == "content.xml":
        xml = parts[name].decode()
        return _ODS_LINK.sub(lambda a: a[1] if _OURS.search(a[1]) else a[0], xml).encode()
    if dirname(name) != "xl/worksheets":
        return parts[name]
    xml, relations = parts[name].decode(), parts.get(f"xl/worksheets/_rels/{basename(name)}.rels")
    targets = {r.get("Id"): r.get("Target", "") for r in _tags("Relationship", relations or b"")}
    # Excel keeps the part after the "#" apart from the address.
    links = {
        tag.get("ref"): f"{targets.get(tag.get('id'), '')}#{tag.get('location', '')}".rstrip("#")
        for tag in _tags("hyperlink", parts[name])
    }

    def cell(found: re.Match[str]) -> str:
        formula = _FORMULA.search(found[2])
        address = formula[1] if formula else links.get(found[1], "")
        if not _OURS.search(address):
            return found[0]
        return f'<c r="{found[1]}" t="inlineStr"><is><t>{address}</t></is></c>'

    return _CELL.sub(cell, xml).encode()


def _tags(name: str, xml: bytes) -> list[dict[str, str]]:
    return [dict(_ATTRIBUTE.findall(tag)) for tag in re.findall(rf"<{name}\s[^<>]*>", xml.decode())]
