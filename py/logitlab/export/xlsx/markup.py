"""Attributes, addresses and values, as a worksheet spells them."""

import re
from functools import cache

from logitlab.base.errors import InputError

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARS = 32_767

PREFIX = r"(?:[\w.-]+:)?"  # any tag may have one
ATTRIBUTES = r"""(?:\s+[\w.:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*"""

_ATTRIBUTE = re.compile(rf"""\s{PREFIX}([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ADDRESS = re.compile(r"([A-Za-z]+)\$?(\d+)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_FORBIDDEN = "\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
_MAY_BE_SPECIAL = re.compile(f"[&<>\r_\ud800-\udfff{_FORBIDDEN}]")
_SPECIAL = re.compile(f"[&<>\r\ud800-\udfff{_FORBIDDEN}]|_(?=x[0-9A-Fa-f]{{4}}[_{_FORBIDDEN}])")


def too_large() -> InputError:
    return InputError("This table is too large for a workbook. Save it as CSV.")


def attributes(tag: str) -> dict[str, str]:
    """By their names without prefixes, and still escaped."""
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(tag)}


def elements(name: str, xml: str) -> list[dict[str, str]]:
    """The attributes of each element of this name."""
    return list(map(attributes, re.findall(rf"<{PREFIX}{name}({ATTRIBUTES})/?>", xml)))


@cache
def letters(column: int) -> str:
    """A for column 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@cache
def column_of(name: str) -> int:
    return 26 * (column_of(name[:-1]) + 1) + ord(name[-1].upper()) - ord("A") if name else -1


def corners(reference: str) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of a range, with rows from 1 and columns from 0."""
    cells = _ADDRESS.findall(reference) or [("A", "0")]
    return int(cells[0][1]), column_of(cells[0][0]), int(cells[-1][1]), column_of(cells[-1][0])


def require_short(text: str, row: int) -> None:
    """Excel counts an emoji as two characters."""
    if len(text.encode("utf-16-le", "replace")) > 2 * MAX_CELL_CHARS:
        raise InputError(
            "Row {row} has a cell of more than {limit} characters, which a workbook cannot hold. "
            "Save it as CSV.",
            row=row,
            limit=MAX_CELL_CHARS,
        )


def escaped(text: str) -> str:
    """What XML forbids is written _xHHHH_, so text that looks like that is escaped too."""
    return _SPECIAL.sub(_escape, text) if _MAY_BE_SPECIAL.search(text) else text


def _escape(found: re.Match[str]) -> str:
    if "\ud800" <= found[0] <= "\udfff":
        return "\ufffd"
    return _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"


def unescaped(xml: str) -> str:
    def character(found: re.Match[str]) -> str:
        name, decimal, hexadecimal = found.groups()
        return _NAMED[name] if name else chr(int(decimal) if decimal else int(hexadecimal, 16))

    return re.sub(r"&(?:(amp|lt|gt|quot|apos)|#(\d+)|#x([0-9A-Fa-f]+));", character, xml)
