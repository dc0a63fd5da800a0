"""A column's cells as numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from logitlab.base.messages import Message, message, shorten
from logitlab.reading.result import ReadingError

ERRORS = frozenset(("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"))
MISSING = ERRORS | {"", "na", "n/a", "nan", "null", "none", "?", "-", "–", "—", "."}
_PLAIN = re.compile(r"(?:-?[0-9]{1,99}(?:\.[0-9]+)?)?")
_MONEY = "[$¢-¥₠-₿]"
# Joined to its number, most single letters are a slip, or mean thousands.
_UNIT = r"\s?([a-zA-Zµμ°][a-zA-Z/²³]{1,4}|[gmlsh°]|(?<=\s)[a-zA-Z])"
# By decimal mark. The other mark, or a space, parts the thousands.
_NOTATIONS = {
    mark: re.compile(
        rf"{_MONEY}?([-+−]?){_MONEY}?(?=[{mark}]?\d)(\d*|(?!0)\d{{1,3}}(?:[{other}\s'’]\d{{3}})+)"
        rf"(?:[{mark}](\d*))?([eE][-+]?\d+)?(?:\s?(?:%|{_MONEY})|{_UNIT})?"
    )
    for mark, other in (".,", ",.")
}


def is_number(cell: str) -> bool:
    """Whether a cell is a number in either notation."""
    return cell.replace(".", "", 1).isdecimal() or _match(cell) is not None


def unit_of(cell: str) -> str:
    return ((match := _match(cell)) and match[5]) or ""


def read_numbers(cells: Sequence[str]) -> list[float]:
    """The values, with NaN for those that are missing. The whole column decides what 1,234 is.

    Refuses a cell that is no number, and a column that nothing decides.
    """
    if all(map(_PLAIN.fullmatch, cells)):  # as most are, and ten times as quick
        return [float(cell or "nan") for cell in cells]
    given = [cell for cell in dict.fromkeys(cells) if cell.strip().casefold() not in MISSING]
    point, comma = ({cell: _value(cell, mark) for cell in given} for mark in ".,")
    units = Counter(unit_of(cell) for cell in given)
    odd = [cell for cell in given if point[cell] is comma[cell] is None]
    if 2 * units[""] > len(given) > units[""]:  # "12oo" among plain numbers has no unit
        odd += [cell for cell in given if unit_of(cell) and len(cell.split()) == 1]
    if odd:
        raise ReadingError(
            "“{cell}” is not a number. Correct it or leave it empty.", cell=shorten(odd[0])
        )
    fitting = [values for values in (point, comma) if None not in values.values()]
    if len(fitting) != 1 and (with_comma := next((cell for cell in given if "," in cell), None)):
        raise ReadingError(_unclear(with_comma))
    if len(units.keys() - {""}) > 1:
        examples = {unit: cell for cell in given if (unit := unit_of(cell))}
        raise ReadingError(
            "These are in different units: {cells}.", cells=tuple(examples.values())[:5]
        )
    values = fitting[0] if fitting else comma | {c: v for c, v in point.items() if v is not None}
    return [math.nan if (value := values.get(cell)) is None else value for cell in cells]


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those that some cell can only be read with."""
    return {marks[0] for cell in set(cells) if len(marks := _marks(cell)) == 1}


def settled(columns: list[tuple[str, ...]], *, has_points: bool) -> list[tuple[str, ...]]:
    """Where a column leaves a doubt by itself, all get a point, and no marks for thousands.

    Its own cells settle a comma. A point is less easily taken for thousands: one typed 4,7 must
    not make 4.254 a thousand times larger.
    """
    if not any("," in "".join(cells) for cells in columns):
        return columns
    shown, result, is_plain = list(map(decimal_marks, columns)), [], True
    for at, (cells, own) in enumerate(zip(columns, shown, strict=True)):
        others = set().union(*shown[:at], *shown[at + 1 :])
        doubtful = {cell for cell in set(cells) if len(_marks(cell)) == 2}
        is_grouped = any("." in cell and _marks(cell) == "," for cell in set(cells))
        for_commas = own if len(own) == 1 else others
        for_points = {"."} if has_points or "." in own else own if is_grouped else others
        for_points = for_points or (set() if own else {"."})
        plain = {cell: _plain(cell, _marks(cell)) for cell in set(cells) - doubtful}
        for cell in doubtful:
            marks = "".join(for_commas if "," in cell else for_points)
            if len(marks) != 1 and "." in cell:
                raise ReadingError(_unclear(min(doubtful)))
            plain[cell] = _plain(cell, marks)
        result.append(tuple(map(plain.__getitem__, cells)))
        is_plain &= not doubtful and len(own) < 2
    return columns if is_plain else result


def _plain(cell: str, marks: str) -> str:
    if marks == ",":
        return cell.replace(".", "").replace(",", ".")
    return cell.replace(",", "") if marks == "." else cell


def _marks(cell: str) -> str:
    """The decimal marks with which it is a number, if it has a point or a comma at all."""
    is_marked = "," in cell or "." in cell
    return "".join(m for m in ".," if _read_with(m, cell)) if is_marked else ""


def _unclear(cell: str) -> Message:
    return message(
        "It is unclear whether “{cell}” has a decimal mark or a mark for thousands. Write that "
        "column with one kind of decimal mark, and no marks for thousands.",
        cell=shorten(cell),
    )


def _match(cell: str) -> re.Match[str] | None:
    return _read_with(".", cell) or _read_with(",", cell)


def _read_with(mark: str, cell: str) -> re.Match[str] | None:
    return _NOTATIONS[mark].fullmatch(cell.strip().replace("\N{FULLWIDTH FULL STOP}", "."))


def _value(cell: str, mark: str) -> float | None:
    if not (match := _read_with(mark, cell)):
        return None
    sign, whole, decimals, power, _ = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    value = float(f"{sign.replace('−', '-')}0{digits}.{decimals}{power}")
    return value if math.isfinite(value) else None
