"""A column's cells as numbers."""

import math
import re
from collections.abc import Sequence

from logitlab.base.messages import Message, message, shorten
from logitlab.reading.result import Layout, ReadingError

MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "."))
# With a decimal point, and with a decimal comma. The other mark, or a space, parts the thousands.
_NOTATIONS = [
    re.compile(
        rf"[$€£]?([-+−]?)[$€£]?(?={mark}?\d)(\d*|[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+)"
        rf"(?:{mark}(\d*))?([eE][-+]?\d+)?(?:\s?[%$€£]|\s([a-zµ°][a-zA-Z/]?))?"
    )
    for mark, other in ((r"\.", ","), (",", "."))
]


def is_number(cell: str) -> bool:
    """Whether a cell is a number in either notation."""
    return any(notation.fullmatch(cell.strip()) for notation in _NOTATIONS)


def read_numbers(cells: Sequence[str]) -> list[float]:
    """The values, with NaN for those that are missing. The whole column decides what 1,234 is.

    Refuses a cell that is no number, and a column that nothing decides.
    """
    given = [cell for cell in dict.fromkeys(cells) if cell.strip().casefold() not in MISSING]
    point, comma = ({cell: _value(cell, notation) for cell in given} for notation in _NOTATIONS)
    if odd := next((cell for cell in given if point[cell] is comma[cell] is None), None):
        raise ReadingError(
            message("“{cell}” is not a number. Correct it or leave it empty.", cell=shorten(odd))
        )
    fitting = [values for values in (point, comma) if None not in values.values()]
    with_comma = next((cell for cell in given if "," in cell), None)
    if with_comma and len(fitting) != 1:
        raise ReadingError(_unclear(with_comma))
    units = {
        match[5]: cell
        for cell in given
        for n in _NOTATIONS
        if (match := n.fullmatch(cell.strip())) and match[5]
    }
    if len(units) > 1:
        raise ReadingError(
            message("These are in different units: {cells}.", cells=tuple(units.values()))
        )
    values = fitting[0] if fitting else comma | {c: v for c, v in point.items() if v is not None}
    return [math.nan if (value := values.get(cell)) is None else value for cell in cells]


def require_one_notation(columns: list[Sequence[str]], layout: Layout) -> None:
    """Beside a column of decimal commas, a column of cells like 3.750 may be thousands."""
    point, comma = _NOTATIONS
    marked = [
        [cell.strip() for cell in set(cells) if "," in cell or "." in cell] for cells in columns
    ]
    if any(
        comma.fullmatch(cell) and not point.fullmatch(cell) for cells in marked for cell in cells
    ):
        for cells in filter(None, marked):
            if all("," not in cell and comma.fullmatch(cell) for cell in cells):
                raise ReadingError(_unclear(min(cells)), layout)


def _unclear(cell: str) -> Message:
    return message(
        "It is unclear whether “{cell}” has a decimal mark or a mark for thousands. "
        "Write that column without marks for thousands.",
        cell=shorten(cell),
    )


def _value(cell: str, notation: re.Pattern[str]) -> float | None:
    if not (match := notation.fullmatch(cell.strip())):
        return None
    sign, whole, decimals, power, _ = match.groups("")
    value = float(f"{sign.replace('−', '-')}0{re.sub('[^0-9]', '', whole)}.{decimals}{power}")
    return value if math.isfinite(value) else None
