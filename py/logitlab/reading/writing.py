"""A table as text for the box, written anew or carried into the lines that someone typed."""

import csv
import io
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from logitlab.base.work import finish
from logitlab.reading.labels import label_key
from logitlab.reading.reader import read_text
from logitlab.reading.result import Choices, Reading, ReadingError, by_place
from logitlab.reading.table import Table

Pair = tuple[str, str]  # a sentence and its label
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
    pairs = _pairs_of(table)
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
    header = "yes" if any(column.name for column in table.columns) else "no"
    return Choices(header=header, roles=by_place(column.role for column in table.columns))


def _typed_line(text: str, label: str, exact: bool) -> str:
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


def _pairs_of(table: Table) -> list[Pair]:
    return list(zip(table.texts, table.labels, strict=True))


def _is_sentences(table: Table) -> bool:
    return all(column.role in ("text", "label") for column in table.columns)


def _misread(written: str, pairs: list[Pair]) -> set[str]:
    """The labels of the rows that do not come back, now or when someone adds a line."""
    for added in ("", "extra: one more line\n") if pairs else ():
        found = _read_back(written + added, Choices(), ())
        if found != pairs + [("one more line", "extra")] * bool(added):
            return {label for _, label in set(pairs) - set(found) or pairs}
    return set()


def _read_back(text: str, choices: Choices, known: tuple[str, ...]) -> list[Pair]:
    try:
        return _pairs_of(finish(read_text(text, choices, known)).table)
    except ReadingError:
        return []


def _lines(pairs: list[Pair], exact: set[str]) -> str:
    return "".join(_typed_line(text, label, label in exact) + "\n" for text, label in pairs)


def _is_plain(text: str) -> bool:
    is_in_quotes = text.startswith(_QUOTES) and not text[-1].isalnum() and text[-1] not in ".!?"
    return bool(text) and text == text.strip() and not is_in_quotes and not _HIDDEN.search(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _HIDDEN.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def rewritten(box: str, choices: Choices, table: Table, known_labels: Iterable[str] = ()) -> str:
    """`box` of typed lines, changed as little as possible so that it reads as `table`.

    Under headings a relabelled line moves, so the rows may come back in another order. Where the
    form cannot hold the edit, the result is `write_lines(table)` and the lines that were no rows.
    """
    known, lines, wanted = tuple(known_labels), re.split(r"\r\n?|\n", box), _pairs_of(table)
    try:
        old = finish(read_text(box, choices, known))
    except ReadingError:
        return write_lines(table)
    for style in ("own", "plain", "exact"):
        text = _Editor(lines, old, style).edited(wanted)
        if sorted(_read_back(text, choices, known)) == sorted(wanted):
            return text
    unused = {entry.line for entry in old.skipped}.difference(old.lines)
    return write_lines(table) + "".join(lines[line - 1] + "\n" for line in sorted(unused))


class _Editor:
    """One attempt, writing changed rows in one style. Each old line has a slot of new lines."""

    def __init__(self, lines: list[str], old: Reading, style: str) -> None:
        self.lines, self.style = ["", *lines], style
        self.rows = dict(zip(old.lines, _pairs_of(old.table), strict=True))  # by line
        self.slots = [[], *([line] for line in lines)]
        # The labelled lines whose form can be copied.
        copyable = self.rows.items() if style == "own" else ()
        self.models = [at for at, row in copyable if all(row) and row[0] in self.lines[at]]

    def edited(self, wanted: list[Pair]) -> str:
        matches, place = list(self._matched(wanted)), min(self.rows, default=1) - 1
        self._rename_headings(matches)
        for at, row in matches:
            place = at or place
            if at and self.rows[at] != row:
                self.slots[at] = []
            if row and self.rows.get(at or 0) != row:
                self._write(*row, place)
        return "\n".join(line for slot in self.slots for line in slot)

    def _matched(self, new: list[Pair]) -> Iterator[tuple[int | None, Pair | None]]:
        """Each row's old line, unless it is added, and what it now holds, unless it is removed."""
        from difflib import SequenceMatcher  # the page starts without it

        old, texts = list(self.rows), [text for text, _ in self.rows.values()]
        matcher = SequenceMatcher(None, texts, [text for text, _ in new])
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            yield from zip_longest(old[start:end], new[new_start:new_end])

    def _write(self, text: str, label: str, place: int) -> None:
        if not (self.models and label):
            self.slots[place].append(_typed_line(text, label, exact=self.style == "exact"))
            return
        model = self.models[max(bisect_right(self.models, place) - 1, 0)]
        (before, after), old = self._around(model), self.rows[model][1]
        if heading := self._heading(model):
            siblings = (at for at in self.models if self.rows[at][1] == label)
            nearest = min(siblings, key=lambda at: abs(at - place), default=0)
            place, title = nearest or max(self.rows), _swapped(self.lines[heading], old, label)
            if not nearest and title not in self.slots[place]:
                self.slots[place] += ["", title]
        elif _find(old, after):
            after = _swapped(after, old, label)
        else:
            before = _swapped(before, old, label)
        self.slots[place].append(before + text + after)

    def _around(self, at: int) -> Pair:
        """What stands before and after the sentence on this line."""
        line, (text, label) = self.lines[at], self.rows[at]
        sides = [(parts[0], parts[2]) for parts in (line.partition(text), line.rpartition(text))]
        return next((side for side in sides if _find(label, " ".join(side))), sides[0])

    def _heading(self, at: int) -> int:
        """The line that gives this one its label; 0 where it has its own."""
        if _find(label := self.rows[at][1], " ".join(self._around(at))):
            return 0
        above = (line for line in range(at, 0, -1) if line not in self.rows)
        return next((line for line in above if _find(label, self.lines[line])), 0)

    def _rename_headings(self, matches: list[tuple[int | None, Pair | None]]) -> None:
        """Where all the rows under a heading get the same label, only the heading changes."""
        fates = {(self.rows[at][1], row[1]) for at, row in matches if at and row}
        ways = Counter(old for old, _ in fates)
        renamed = {old: new for old, new in fates if ways[old] == 1 and new and new != old}
        for at in self.models:
            text, old = self.rows[at]
            if old in renamed and (heading := self._heading(at)):
                self.slots[heading] = [_swapped(self.lines[heading], old, renamed[old])]
                self.rows[at] = text, renamed[old]


def _find(label: str, text: str) -> re.Match[str] | None:
    """The last place where a label stands as a word of its own."""
    spellings = "|".join(map(re.escape, (label, label_key(label))))
    return re.match(rf"(?is).*(?<![^\W_])({spellings})(?![^\W_])", text)


def _swapped(text: str, old: str, new: str) -> str:
    match = _find(old, text)
    return text[: match.start(1)] + new + text[match.end(1) :] if match else text
