"""Lines of CSV, TSV and Markdown as rows of cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

from logitlab.reading.labels import PHRASE, label_key, likeness
from logitlab.reading.limits import MAX_LINE_CHARS

# A row's first line number, its cells, and its line as written ("" if it was not one plain line).
Row: TypeAlias = tuple[int, list[str], str]

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?\s*")
_MOST_LINES_A_ROW = 50_000
_MARKDOWN_EMPHASIS = re.compile(r"(\*{1,3}|`)([^*`]+)\1")
_MARKDOWN_BAR = re.compile(r"(?<!\\)\|")


class Dialect(Struct, frozen=True):
    """How a file writes its cells."""

    separator: str
    quote: str = '"'
    quotes_are_text: bool = False  # except around a cell of several lines
    backslashes: bool = False  # \" inside quotes, in place of ""
    spaced: bool = False  # a space follows each separator
    markdown: bool = False

    @property
    def description(self) -> str:
        """What to call such a file."""
        if self.markdown:
            return "A Markdown table"
        name = SEPARATORS.get(self.separator, f'"{self.separator}"')
        return f"A table with {name} between its columns"


def dialects(head: list[str]) -> list[Dialect]:
    """One dialect for each separator that the first lines may be using."""
    lines = [line for line in head if line.strip()]
    if lines and (declared := _DECLARATION.fullmatch(lines[0])) and declared[1] not in "\"' \\":
        return [_dialect(declared[1], lines[1:])]
    if any(_MARKDOWN_RULE.fullmatch(line) for line in lines[:20] if len(line) < 1000):
        return [Dialect("|", markdown=True)]
    return [
        _dialect(separator, lines)
        for separator in SEPARATORS
        if any(separator in line for line in lines[:50])
    ]


def _dialect(separator: str, lines: list[str]) -> Dialect:
    text = "\n" + "\n".join(lines) + "\n"
    lines = [line for line in lines if separator in line]
    if separator == "|" and text.count("\n| ") > len(lines) / 2:
        return Dialect("|", markdown=True)
    starts = ("\n", separator, separator + " ")
    opened = sum(text.count(start + '"') for start in starts)
    in_single_quotes = min(
        sum(text.count(start + "'") for start in starts),
        text.count("'\n") + text.count("'" + separator),
    )
    quote = "'" if in_single_quotes > max(opened, 0.8 * len(lines), 1) else '"'
    escaped = text.count("\\" + quote) - text.count("\\" + quote + separator)
    doubled = quote * 2 in text.replace("\\" + quote, "")
    has_bare_quotes = text.count('"') > 2 * opened or text.count('"') % 2 == 1
    return Dialect(
        separator,
        quote,
        quotes_are_text=separator == "\t" and has_bare_quotes and not doubled and not escaped
        and opened < len(lines) / 2,
        backslashes=escaped > text.count("\\" + quote + "\n") and not doubled,
        spaced=separator != "\t"
        and sum(_is_spaced(line, separator) for line in lines) > 0.7 * len(lines),
    )  # fmt: skip


def _is_spaced(line: str, separator: str) -> bool:
    return line.count(separator) == (line + " ").count(separator + " ") > line.endswith(separator)


def rows(lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    """Every row. A quotation mark that does not pair up is text, and spoils no other row."""
    if dialect.markdown:
        yield from _markdown_rows(lines)
        return
    csv.field_size_limit(MAX_LINE_CHARS)
    separator, quote = dialect.separator, dialect.quote
    feed = _Feed(iter(lines))
    reader = csv.reader(
        feed,
        delimiter=separator,
        quotechar=quote,
        escapechar="\\" if dialect.backslashes else None,
        skipinitialspace=dialect.spaced,
        strict=True,
    )
    is_usual = not (dialect.backslashes or dialect.spaced or dialect.quotes_are_text)
    number = 0
    while (line := feed.line()) is not None:
        number += 1
        if number == 1 and _DECLARATION.fullmatch(line):
            continue
        if quote not in line:
            yield number, line.split(separator), line
            continue
        if is_usual and (cells := _with_one_quoted_cell(line, separator, quote)):
            yield number, cells, line
            continue
        feed.start_at(line)
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        if cells and _are_real_quotes(feed.taken, len(cells), dialect):
            yield number, cells, line if len(feed.taken) == 1 else ""
            number += len(feed.taken) - 1
        else:
            feed.again.extendleft(reversed(feed.taken[1:]))
            yield number, _leniently(line, dialect), line


def _with_one_quoted_cell(line: str, separator: str, quote: str) -> list[str]:
    """What the csv module makes of the commonest quoted line, in a third of its time; else []."""
    before, _, rest = line.partition(quote)
    inside, closed, after = rest.rpartition(quote)
    if not closed or before[-1:] not in ("", separator) or after[:1] not in ("", separator):
        return []
    if quote in inside:
        pieces = inside.split(quote * 2)
        if quote in "".join(pieces):
            return []
        inside = quote.join(pieces)
    return [*before.split(separator)[:-1], inside, *after.split(separator)[1:]]


class _Feed:
    """Lines for the csv module, which can be put back when a quoted cell turns out not to be."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self.again: deque[str] = deque()
        self.taken: list[str] = []

    def line(self) -> str | None:
        return self.again.popleft() if self.again else next(self._lines, None)

    def start_at(self, line: str) -> None:
        self.again.appendleft(line)
        self.taken = []

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if len(self.taken) >= _MOST_LINES_A_ROW or (line := self.line()) is None:
            raise StopIteration
        self.taken.append(line)
        return line + "\n"


def _are_real_quotes(lines: list[str], width: int, dialect: Dialect) -> bool:
    if len(lines) == 1:
        return not dialect.quotes_are_text
    # Lines that are whole rows already were only caught between two stray quotation marks.
    if (
        dialect.separator != "\t"
        or width < 2
        or any(line.count("\t") != width - 1 for line in lines)
    ):
        return True
    swallowed = (lines[0].rpartition("\t")[2], lines[-1].partition("\t")[0])
    return not any('"' not in cell and likeness(label_key(cell)) >= PHRASE for cell in swallowed)


def _leniently(line: str, dialect: Dialect) -> list[str]:
    """The cells of a line that breaks the rules of quoting."""
    if dialect.separator == "\t" or len(line) > 10_000:
        return line.split(dialect.separator)
    separator, quote = re.escape(dialect.separator), dialect.quote
    inside = rf"(?:[^{quote}]|{quote}[^{quote}]*{quote})*?"  # inner quotation marks come in pairs
    cell = rf"(?: *{quote}({inside}){quote} *|([^{separator}]*)){separator}"
    found = re.findall(cell, line + dialect.separator)
    return [quoted.replace(quote * 2, quote) or plain for quoted, plain in found]


def _markdown_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip("|-:+=` \t"):
            continue
        cells = _MARKDOWN_BAR.split(line.strip().removeprefix("|"))
        yield number, [_without_markup(cell) for cell in cells], line


def _without_markup(cell: str) -> str:
    emphasised = _MARKDOWN_EMPHASIS.fullmatch(cell.strip())
    return (emphasised[2] if emphasised else cell).replace("\\|", "|")


def trimmed(cells: list[str]) -> list[str]:
    """Cells without outer spaces, and without the empty ones at the end."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
