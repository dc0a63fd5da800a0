"""Lines of CSV, TSV and Markdown as rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from logitlab.base.work import Work
from logitlab.reading.collector import ROWS_A_STEP, check_size
from logitlab.reading.labels import Likeness, label_key, likeness, spread
from logitlab.reading.limits import MAX_LINE_CHARS, MAX_TEXT_CELLS
from logitlab.reading.tables.grid import HEAD_ROWS, Grid, is_filled

_FIGURE = re.compile(r" [^\s\d,;|]*+\d[^\s,;|]*+(?= )")
_DECLARATION = re.compile(r"""(?i)"?sep=([^"' \\])"?[,;\t]*""")
_MARKDOWN_RULE = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*")


class Dialect(Struct, frozen=True):
    """How a file writes its cells."""

    separator: str
    quote: str = '"'
    quotes_are_text: bool = False  # except around a cell that could not do without them
    backslashes: bool = False  # \" inside quotes, in place of ""
    is_spaced: bool = False  # a space follows each separator
    is_markdown: bool = False
    is_declared: bool = False


class Sample(Struct, frozen=True):
    """The first rows that hold anything, and the share of them that have the usual width."""

    dialect: Dialect
    rows: list[list[str]]
    width: int
    evenness: float
    is_quoted: bool
    header: range = range(0)


def head_lines(lines: list[str]) -> list[str]:
    """Enough of the first lines that hold anything to judge the rest by."""
    head, size = [], 0
    for line in islice((line for line in lines if line.strip(",;| \t")), 500):
        head.append(line)
        size += len(line)
        if size > 60_000 and len(head) > 40:
            break
    return head


def samples(lines: list[str]) -> Iterator[Sample]:
    """The lines as each separator that they may be using would split them, the rarest first."""
    for dialect in _dialects([line for line in head_lines(lines) if line.strip()]):
        filled = (row for row in split_rows(lines, dialect) if is_filled(row[1]))
        head = dict(islice(filled, HEAD_ROWS))
        is_quoted = any(cells != lines[n - 1].split(dialect.separator) for n, cells in head.items())
        rows = list(head.values())
        yield Sample(dialect, rows, *usual_width(rows), is_quoted)


def _dialects(lines: list[str]) -> list[Dialect]:
    if lines and (declared := _DECLARATION.fullmatch(lines[0])):
        return [_dialect(declared[1], lines[1:], is_declared=True)]
    rule = next((at for at, line in enumerate(lines[:20]) if _MARKDOWN_RULE.fullmatch(line)), None)
    is_ruled = rule is not None and "".join(lines[:rule]).count('"') % 2 == 0  # not inside a cell
    if is_ruled or (lines and all(line.startswith("| ") for line in lines[:3])):
        return [Dialect("|", is_markdown=True, is_declared=True)]
    found = [_dialect(mark, lines) for mark in "\t;|," if any(mark in line for line in lines)]
    # Spaces part columns, not words, where most of what stands between them is figures.
    text = " ".join(["", *(line[:100] for line in spread(lines, 20)), ""])
    are_figures = 2 * len(_FIGURE.findall(text)) > len(text.split()) > len(lines[:20])
    return found + [Dialect(" ")] * are_figures


def _dialect(separator: str, lines: list[str], is_declared: bool = False) -> Dialect:
    text = "\n" + "\n".join(lines) + "\n"
    lines = [line for line in lines if separator in line]
    starts = ("\n", separator, separator + " ")
    opened, singly = (sum(text.count(start + quote) for start in starts) for quote in "\"'")
    singly = min(singly, text.count("'\n") + text.count("'" + separator))
    quote = "'" if singly > max(opened, 0.8 * len(lines), 1) else '"'
    escaped = len(re.findall(rf"\\{quote}(?![\n{re.escape(separator)}])", text))
    doubled = quote * 2 in text.replace("\\" + quote, "")
    # The first line may be a name or a title, and nothing follows a separator at the end of a line.
    inner = [cut for line in lines[1:] or lines if separator in (cut := line.rstrip(separator))]
    spaced = sum(line.count(separator) == line.count(separator + " ") for line in inner)
    return Dialect(
        separator,
        quote,
        quotes_are_text=separator == "\t" and opened < len(lines) / 2,
        backslashes=escaped > 0 and not doubled,
        is_spaced=separator != "\t" and spaced > 0.7 * len(inner),
        is_declared=is_declared,
    )


def usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells that is two or more, and the share of rows that have it."""
    widths = Counter(map(len, rows))
    del widths[0], widths[1]
    width = max(widths, key=lambda width: (widths[width], -width), default=1)
    return width, widths[width] / max(len(rows), 1)


def split_grid(lines: list[str], dialect: Dialect, header: range | None = None) -> Work[Grid]:
    """Uses up `lines`, so that a large file is never in memory twice."""
    rows: list[list[str]] = []
    starts: list[int] = []
    found, width, size = split_rows(lines, dialect), 0, 10
    while batch := dict(islice(found, size)):
        used = slice(starts[-1] if starts else 0, next(reversed(batch)))
        effort = 100 * len(batch) + sum(map(len, lines[used]))
        size = min(2 * size, 300 * ROWS_A_STEP * len(batch) // effort + 1)
        lines[used] = [""] * (used.stop - used.start)
        rows += batch.values()
        starts += batch
        width = max(width, *map(len, batch.values()))
        check_size(len(rows), width, MAX_TEXT_CELLS)
        yield used.stop / len(lines)
    return Grid(rows, starts, header, (), dialect.separator)


def split_rows(lines: list[str], dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line. A quotation mark that does not pair up spoils no other row."""
    if dialect.is_markdown:
        yield from _markdown_rows(lines)
        return
    csv.field_size_limit(MAX_LINE_CHARS)
    separator, quote = dialect.separator, dialect.quote
    is_usual = not (dialect.backslashes or dialect.is_spaced or dialect.quotes_are_text)
    at = int(bool(lines and _DECLARATION.fullmatch(lines[0])))
    unpaired_until = 0  # lines that a stray mark ran over open no long cell, or time would square
    total = len(lines)
    while at < total:
        line, taken = lines[at], 1
        if separator == " ":  # columns are lined up by runs of spaces
            cells = _by_the_rules([line.strip()], range(1), dialect)[0] or line.split()
        elif quote not in line:
            cells = line.split(separator)
        elif not (is_usual and (cells := _with_one_quoted_cell(line, separator, quote))):
            end = total if at >= unpaired_until else at + 1
            cells, taken = _by_the_rules(lines, range(at, end), dialect)
            if not cells or not _are_real_quotes(lines[at : at + taken], cells, dialect):
                unpaired_until = max(unpaired_until, at + taken - 1)
                cells, taken = _leniently(line, dialect), 1
        yield at + 1, cells
        at += taken


def _by_the_rules(lines: list[str], span: range, dialect: Dialect) -> tuple[list[str], int]:
    """The first row in these lines, or [] if it is malformed, and how many lines were read."""
    reader = csv.reader(
        (lines[at] + "\n" for at in span),
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar="\\" if dialect.backslashes else None,
        skipinitialspace=dialect.is_spaced or dialect.separator == " ",
        strict=True,
    )
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], reader.line_num


def _with_one_quoted_cell(line: str, separator: str, quote: str) -> list[str]:
    """What the csv module makes of the commonest quoted line, in a third of its time; else []."""
    pieces = line.split(quote)
    before, after = pieces[0].split(separator), pieces[-1].split(separator)
    # Inside the cell, marks come in pairs with nothing between them.
    if before.pop() or after[0] or len(pieces) % 2 == 0 or any(pieces[2:-1:2]):
        return []
    after[0] = quote.join(pieces[1::2])
    return before + after


def _are_real_quotes(lines: list[str], cells: list[str], dialect: Dialect) -> bool:
    if len(lines) == 1:
        are_needed = '""' in lines[0] or len(cells) <= lines[0].count(dialect.separator)
        return are_needed or not dialect.quotes_are_text
    # Lines that are whole rows already were only caught between two stray quotation marks.
    if len(cells) < 2 or any(line.count("\t") != len(cells) - 1 for line in lines):
        return True
    swallowed = (lines[0].rpartition("\t")[2], lines[-1].partition("\t")[0])
    return not any('"' not in c and likeness(label_key(c)) >= Likeness.SHORT for c in swallowed)


def _leniently(line: str, dialect: Dialect) -> list[str]:
    """The cells of a line that breaks the rules of quoting."""
    if dialect.separator == "\t" or len(line) > 10_000:
        return line.split(dialect.separator)
    separator, quote = re.escape(dialect.separator), dialect.quote
    inside = rf"(?:[^{quote}]|{quote}[^{quote}]*{quote})*?"  # inner quotation marks come in pairs
    cell = rf"(?: *{quote}({inside}){quote} *|([^{separator}]*)){separator}"
    found = re.findall(cell, line + dialect.separator)
    return [quoted.replace(quote * 2, quote) or plain for quoted, plain in found]


def _markdown_rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if line.strip("|-:+=` \t"):
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
            plain = (re.sub(r"^(\*{1,3}|`)([^*`]+)\1$", r"\2", cell.strip()) for cell in cells)
            yield number, [cell.replace("\\|", "|") for cell in plain]
