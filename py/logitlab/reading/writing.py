"""A table as text for the box, which `read_text` gives back exactly."""

import csv
import io
import json
import re
from collections.abc import Iterable

from logitlab.base.work import finish
from logitlab.reading.reader import read_text
from logitlab.reading.result import Choices, ReadingError
from logitlab.reading.table import Table

# What a text box would change or hide.
_HIDDEN = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_USUAL_LABEL = re.compile(r"(?:[-+]?\w|[^\0-\xff\s\ufeff])(?:[^\0-\x1f\x7f-\x9f:,;|]*[^\s.])?")
_QUOTES = ('"', "“", "'", "‘", "«")


def write_lines(table: Table) -> str:
    """`label: sentence` lines, or cells between tabs if there are other columns too.

    A label that could be misread is put in square brackets. Read it with `choices_for(table)`.
    """
    if not _is_sentences(table):
        names = [column.name for column in table.columns]
        rows = zip(*(column.cells for column in table.columns), strict=True)
        return "".join(
            cells_line(row, "\t") + "\n" for row in ([names, *rows] if any(names) else rows)
        )
    pairs = pairs_of(table)
    exact = {label for label in set(table.labels) if label and not _USUAL_LABEL.fullmatch(label)}
    for _ in range(3):
        written = _lines(pairs, exact)
        misread = _misread(written, pairs)
        if not misread:
            return written
        # Lines with no label are often misread only until the labelled ones are plain to see.
        exact |= misread - exact - {""} or misread
    return _lines(pairs, set(table.labels))


def choices_for(table: Table) -> Choices:
    """What makes `write_lines(table)` read back with the same roles."""
    if _is_sentences(table):
        return Choices()
    roles = tuple((f"Column {n}", column.role) for n, column in enumerate(table.columns, 1))
    return Choices(header="yes" if any(c.name for c in table.columns) else "no", roles=roles)


def typed_line(text: str, label: str, exact: bool) -> str:
    """One row. In the `exact` form it has one meaning, whatever the other lines are like."""
    if exact:
        is_simple = not label or (_is_plain(label) and set(label).isdisjoint('[]"'))
        label = f"[{label if is_simple else _quoted(label)}]"
    text = text if _is_plain(text) else _quoted(text)
    return f"{label}: {text}" if label else text


def cells_line(cells: Iterable[str], separator: str) -> str:
    """One row, as a spreadsheet writes it."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerow(cells)
    return out.getvalue().removesuffix("\r\n")


def pairs_of(table: Table) -> list[tuple[str, str]]:
    return list(zip(table.texts, table.labels, strict=True))


def _is_sentences(table: Table) -> bool:
    return all(column.role in ("text", "label") for column in table.columns)


def _misread(written: str, pairs: list[tuple[str, str]]) -> set[str]:
    """The labels of the rows that do not come back, now or when someone adds a line."""
    for added in ("", "extra: one more line\n") if pairs else ():
        try:
            found = pairs_of(finish(read_text(written + added)).table)
        except ReadingError:
            return {label for _, label in pairs}
        if found != pairs + [("one more line", "extra")] * bool(added):
            return {label for _, label in set(pairs) - set(found) or pairs}
    return set()


def _lines(pairs: list[tuple[str, str]], exact: set[str]) -> str:
    return "".join(typed_line(text, label, label in exact) + "\n" for text, label in pairs)


def _is_plain(text: str) -> bool:
    is_in_quotes = text.startswith(_QUOTES) and not text[-1].isalnum() and text[-1] not in ".!?"
    return bool(text) and text == text.strip() and not is_in_quotes and not _HIDDEN.search(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _HIDDEN.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)
