"""Carry an edit of the table back into the text that someone typed."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from logitlab.base.work import finish
from logitlab.reading.labels import label_key
from logitlab.reading.reader import read_text
from logitlab.reading.result import Choices, Reading, ReadingError
from logitlab.reading.table import Table
from logitlab.reading.writing import cells_line, typed_line, write_lines


def rewritten(box: str, choices: Choices, table: Table, known_labels: Iterable[str] = ()) -> str:
    """`box`, changed as little as possible so that it reads as `table`.

    Under headings a relabelled line moves, so the rows may come back in another order. Where the
    form cannot hold the edit, the result is `write_lines(table)` and the lines that were no rows.
    """
    known = tuple(known_labels)
    try:
        old = finish(read_text(box, choices, known))
    except ReadingError:
        return write_lines(table)
    lines = re.split(r"\r\n?|\n", box)
    has_others = len(old.table.columns) > 2
    wanted = _rows(table, has_others)
    for style in ("own", "cells", "plain", "exact"):
        text = _Editor(lines, old, table, style).edited()
        try:
            if _rows(finish(read_text(text, choices, known)).table, has_others) == wanted:
                return text
        except ReadingError:
            continue
    unused = {entry.line for entry in old.skipped}.difference(old.lines)
    return write_lines(table) + "".join(lines[line - 1] + "\n" for line in sorted(unused))


def _rows(table: Table, with_others: bool) -> Counter[tuple[str, ...]]:
    others = [c.cells for c in table.columns if with_others and c.role not in ("text", "label")]
    return Counter(zip(table.texts, table.labels, *others, strict=True))


def _pairs(table: Table) -> list[tuple[str, str]]:
    return list(zip(table.texts, table.labels, strict=True))


def _matched(old: Table, new: Table) -> Iterator[tuple[int | None, int | None]]:
    """Each row's place before and after; None where it is added or removed."""
    from difflib import SequenceMatcher  # the page starts without it

    for _, start, end, new_start, new_end in SequenceMatcher(
        None, old.texts, new.texts
    ).get_opcodes():
        for step in range(max(end - start, new_end - new_start)):
            before, after = start + step, new_start + step
            yield before if before < end else None, after if after < new_end else None


class _Editor:
    """One attempt, writing changed rows in one style. Each old line has a slot of new lines."""

    def __init__(self, lines: list[str], old: Reading, new: Table, style: str) -> None:
        self.lines, self.old, self.new, self.style = lines, old, new, style
        self.pairs, self.new_pairs = _pairs(old.table), _pairs(new)
        self.slots = [[], *([line] for line in lines)]
        self.row_lines = set(old.lines)

    def edited(self) -> str:
        matches, last = list(_matched(self.old.table, self.new)), None
        self._rename_headings(matches)
        for before, after in matches:
            last = last if before is None else before
            if (
                before is not None
                and after is not None
                and self.pairs[before] == self.new_pairs[after]
            ):
                continue
            if before is not None:
                for line in self._span(before):
                    self.slots[line] = []
            if after is not None:
                self._write(after, last or 0, is_first=last is None)
        return "\n".join(line for slot in self.slots for line in slot)

    def _write(self, row: int, near: int, is_first: bool) -> None:
        text, label = self.new_pairs[row]
        place = self._span(near)[-1] if self.pairs else len(self.lines)
        if self.style == "cells" and self.old.layout.separator:
            cells = [column.cells[row] for column in self.new.columns]
            line = cells_line(cells, self.old.layout.separator)
        elif self.style != "own" or not self._models:
            line = typed_line(text, label, exact=self.style == "exact")
        elif not label:
            line = text
        elif not self._is_under_heading(model := self._nearest(near)):
            line = self._refilled(model, text, label)
        else:
            line = self._refilled(model, text, label)
            siblings = [other for other in self._models if self.pairs[other][1] == label]
            siblings.sort(key=lambda other: abs(other - near))
            place, is_first = self._span((siblings or [len(self.pairs) - 1])[0])[-1], False
            heading = self._heading_like(model, label)
            if not siblings and heading not in self.slots[place]:
                self.slots[place] += ["", heading]
        self.slots[self.old.lines[0] - 1 if is_first and self.pairs else place].append(line)

    @cached_property
    def _models(self) -> list[int]:
        """The labelled rows whose form can be copied."""
        return [row for row, (_, label) in enumerate(self.pairs) if label and self._around(row)]

    def _nearest(self, near: int) -> int:
        place = bisect_left(self._models, near)
        return min(self._models[max(place - 1, 0) : place + 1], key=lambda row: abs(row - near))

    def _span(self, row: int) -> range:
        cells = (column.cells[row] for column in self.old.table.columns)
        breaks = sum(cell.count("\n") for cell in cells) if self.old.layout.separator else 0
        return range(self.old.lines[row], min(self.old.lines[row] + breaks, len(self.lines)) + 1)

    def _around(self, row: int) -> tuple[str, str] | None:
        """What stands before and after a row's sentence on its line."""
        line, (text, label) = self.lines[self.old.lines[row] - 1], self.pairs[row]
        if not text or text not in line:
            return None
        sides = [(parts[0], parts[2]) for parts in (line.partition(text), line.rpartition(text))]
        return next((side for side in sides if _find(label, " ".join(side))), sides[0])

    def _is_under_heading(self, row: int) -> bool:
        return not _find(self.pairs[row][1], " ".join(self._around(row) or ()))

    def _refilled(self, row: int, text: str, label: str) -> str:
        """A row's line with another sentence and label in it."""
        before, after = self._around(row) or ("", "")
        old = self.pairs[row][1]
        if _find(old, after):
            return before + text + _swapped(after, old, label)
        return _swapped(before, old, label) + text + after

    def _heading_line(self, row: int) -> int:
        rows, label = self.row_lines, self.pairs[row][1]
        above = (line for line in range(self.old.lines[row], 0, -1) if line not in rows)
        return next((line for line in above if _find(label, self.lines[line - 1])), 0)

    def _heading_like(self, row: int, label: str) -> str:
        return _swapped(self.lines[self._heading_line(row) - 1], self.pairs[row][1], label)

    def _rename_headings(self, matches: list[tuple[int | None, int | None]]) -> None:
        """Where all the rows under a heading get the same label, only the heading changes."""
        fates: dict[str, dict[int, str]] = {}
        for before, after in matches:
            if before is not None and after is not None:
                fates.setdefault(self.pairs[before][1], {})[before] = self.new_pairs[after][1]
        for old, rows in fates.items():
            new, *others = set(rows.values())
            if self.style != "own" or others or not (old and new) or old == new:
                continue
            headings = {row: self._heading_line(row) for row in rows if self._is_under_heading(row)}
            for row, line in headings.items():
                self.slots[line] = [self._heading_like(row, new)] if line else []
                self.pairs[row] = self.pairs[row][0], new


def _find(label: str, text: str) -> re.Match[str] | None:
    """The last place where a label stands as a word of its own."""
    spellings = "|".join(map(re.escape, (label, label_key(label))))
    return re.match(rf"(?is).*(?<![^\W_])({spellings})(?![^\W_])", text)


def _swapped(text: str, old: str, new: str) -> str:
    match = _find(old, text)
    return text[: match.start(1)] + new + text[match.end(1) :] if match else text
