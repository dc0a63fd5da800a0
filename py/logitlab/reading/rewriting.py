"""Carry an edit of the table back into the text that someone typed."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest

from logitlab.base.work import finish
from logitlab.reading.labels import label_key
from logitlab.reading.reader import read_text
from logitlab.reading.result import Choices, Reading, ReadingError
from logitlab.reading.table import Table
from logitlab.reading.writing import pairs_of, typed_line, write_lines


def rewritten(box: str, choices: Choices, table: Table, known_labels: Iterable[str] = ()) -> str:
    """`box` of typed lines, changed as little as possible so that it reads as `table`.

    Under headings a relabelled line moves, so the rows may come back in another order. Where the
    form cannot hold the edit, the result is `write_lines(table)` and the lines that were no rows.
    """
    known, lines, wanted = tuple(known_labels), re.split(r"\r\n?|\n", box), pairs_of(table)
    try:
        old = finish(read_text(box, choices, known))
    except ReadingError:
        return write_lines(table)
    for style in ("own", "plain", "exact"):
        text = _Editor(lines, old, style).edited(wanted)
        with suppress(ReadingError):
            if sorted(pairs_of(finish(read_text(text, choices, known)).table)) == sorted(wanted):
                return text
    unused = {entry.line for entry in old.skipped}.difference(old.lines)
    return write_lines(table) + "".join(lines[line - 1] + "\n" for line in sorted(unused))


class _Editor:
    """One attempt, writing changed rows in one style. Each old line has a slot of new lines."""

    def __init__(self, lines: list[str], old: Reading, style: str) -> None:
        self.lines, self.style = ["", *lines], style
        self.rows = dict(zip(old.lines, pairs_of(old.table), strict=True))  # by line
        self.slots = [[], *([line] for line in lines)]
        # The labelled lines whose form can be copied.
        self.models = [
            at
            for at, (text, label) in self.rows.items()
            if label and text and text in self.lines[at]
        ] * (style == "own")

    def edited(self, wanted: list[tuple[str, str]]) -> str:
        matches, place = list(self._matched(wanted)), min(self.rows, default=1) - 1
        self._rename_headings(matches)
        for at, row in matches:
            place = at or place
            if at and self.rows[at] != row:
                self.slots[at] = []
            if row and self.rows.get(at) != row:
                self._write(*row, place)
        return "\n".join(line for slot in self.slots for line in slot)

    def _matched(self, new: list[tuple[str, str]]) -> Iterator[tuple[int, tuple[str, str] | None]]:
        """Each row's old line, or 0 if it is added, and what it now holds, unless it is removed."""
        from difflib import SequenceMatcher  # the page starts without it

        old, texts = list(self.rows), [text for text, _ in self.rows.values()]
        matcher = SequenceMatcher(None, texts, [text for text, _ in new])
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            yield from (
                (at or 0, row) for at, row in zip_longest(old[start:end], new[new_start:new_end])
            )

    def _write(self, text: str, label: str, place: int) -> None:
        if not (self.models and label):
            self.slots[place].append(typed_line(text, label, exact=self.style == "exact"))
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

    def _around(self, at: int) -> tuple[str, str]:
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

    def _rename_headings(self, matches: list[tuple[int, tuple[str, str] | None]]) -> None:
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
