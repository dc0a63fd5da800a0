"""Keeping text in a CSV file from being run as a formula, in a way that can be undone."""

import re
from collections.abc import Sequence
from itertools import filterfalse

# A spreadsheet that is set to other separators also starts a cell after ";", a tab or a line break.
_CELL_START = r"(?:\A|(?<=[;\t\r\n]))"
_FORMULA = r"(?=(?:[^\S\t\r\n]|['\"])*+[-=+@\uff1d\uff0b\uff0d\uff20])"
_BLANK_START = r"(?='*[\t\r])"  # some spreadsheets pass over these, to whatever follows
_UNGUARDED = re.compile(rf"{_CELL_START}{_FORMULA}|\A{_BLANK_START}")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'{_BLANK_START}")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?%?|[-+]")


def defused(cell: str) -> str:
    """With an apostrophe wherever a formula could start. A signed number is no formula."""
    return cell if _NUMBER.fullmatch(cell) else _UNGUARDED.sub("'", cell)


def has_formula_start(cells: Sequence[str]) -> bool:
    """Whether `defused` would change any of them."""
    is_near = _UNGUARDED.search("\n".join(cells)) is not None
    return is_near and any(map(_UNGUARDED.search, filterfalse(_NUMBER.fullmatch, cells)))


def undefused(cell: str) -> str:
    """The cell that `defused` was given."""
    return _GUARD.sub("", cell) if "'" in cell else cell
