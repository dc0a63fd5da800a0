"""A formula as it reads when it is filled into another cell."""

import re

from logitlab.export.xlsx.markup import MAX_COLUMNS, MAX_ROWS, column_of, letters

_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?\d{1,7}"
_PART = re.compile(
    r""""[^"]*"|'[^']*'|\[(?:'.|[^][])*\]"""  # text, a sheet's name or a table's column
    rf"|(?<![\w.$\\])({_COLUMN}{_ROW}|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])"
)


def moved(formula: str, down: int, right: int) -> str:
    """References without a $ move along. Like Excel's, they wrap round at the sheet's edge."""

    def step(found: re.Match[str]) -> str:
        if found[0].startswith("$"):
            return found[0]
        if found[0].isdigit():
            return str((int(found[0]) + down - 1) % MAX_ROWS + 1)
        return letters((column_of(found[0]) + right) % MAX_COLUMNS)

    def part(found: re.Match[str]) -> str:
        is_name = any(column_of(c) >= MAX_COLUMNS for c in re.findall("[A-Z]+", found[1] or ""))
        return (
            re.sub(r"\$?(?:[A-Z]+|\d+)", step, found[1]) if found[1] and not is_name else found[0]
        )

    return _PART.sub(part, formula)
