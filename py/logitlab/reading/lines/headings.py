"""Sentences listed under headings, where each heading is a label."""

import re
from collections.abc import Collection, Iterable

from logitlab.base.work import Work
from logitlab.reading.collector import Collector
from logitlab.reading.files.decoding import Source
from logitlab.reading.labels import FEW_WORDS, PROSE, SURE, label_key, likeness, word_count
from logitlab.reading.lines.forms import without_bullet
from logitlab.reading.result import Layout, Reading

_MARKED = re.compile(
    r"#{1,6}\s*([^\s:#].*?):?|\*\*(.+?):?\*\*:?|\[([^\]]+)\]:?|[-=]{2,}\s*(.+?)\s*[-=]{2,}|([^:]+?)\s*[:：]"
)
_RULE = "-=_*` "


class Headings:
    """Picks out the headings as the lines go by. The first one sets the style for the rest."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._style: int | str | None = None
        self._after_gap = True

    def label(self, line: str, next_line: str) -> str | None:
        """The label, if this line is a heading. Call it for each line in turn, stripped."""
        after_gap, self._after_gap = self._after_gap, not line.strip(_RULE)
        if self._after_gap or len(line) > 110:
            return None
        bare = without_bullet(line)
        if match := _MARKED.fullmatch(bare):
            label = match[match.lastindex or 0].strip()
            like = likeness(label_key(label), self._known)
            stands_out = after_gap or not bare.endswith(":")
            if like >= FEW_WORDS or (like >= PROSE and stands_out and word_count(label) <= 4):
                self._style = "marked"
                return label
        elif bare == line and self._style != "marked":
            like = likeness(label_key(line), self._known)
            opens_list = without_bullet(next_line) != next_line
            if like >= FEW_WORDS and (opens_list or (after_gap and (next_line or like == SURE))):
                return line
        return None


def read_headings(source: Source, known: Iterable[str]) -> Work[Reading]:
    """Label each line by the heading above it."""
    collector = Collector(known)
    headings = Headings(collector.known)
    label, empty_heading, number, line = "", (0, ""), 0, ""
    is_list = after_gap = False
    for lines in _ending_in_a_blank(source):
        for next_line in map(str.strip, lines):
            if heading := headings.label(line, next_line):
                if empty_heading[0]:
                    collector.skip(*empty_heading, "No sentence stands under this heading.")
                label, empty_heading, is_list = heading, (number, line), False
            elif text := line.strip(_RULE) and without_bullet(line):
                if is_list and after_gap and text == line:
                    collector.skip(number, text, "It stands apart from the list above it.")
                else:
                    _add(collector, number, text, label)
                    empty_heading, is_list = (0, ""), text != line
            number, line, after_gap = number + 1, next_line, not line
        if collector.is_overflowing():
            break
        yield source.done
    if empty_heading[0]:
        collector.skip(*empty_heading, "No sentence stands under this heading.")
    return collector.reading(Layout("Each heading is the label of the sentences under it."))


def _add(collector: Collector, number: int, text: str, label: str) -> None:
    own_label, _, rest = text.partition(": ")
    if rest and label_key(own_label[:200]) in collector.counts:
        collector.add(number, rest.strip(), own_label.strip())
    elif label:
        collector.add(number, text, label)
    else:
        collector.skip(number, text, "It stands above the first heading, so it has no label.")


def _ending_in_a_blank(source: Source) -> Iterable[list[str]]:
    yield from source.lines()
    yield [""]


def has_headings(head: list[str], known: Collection[str]) -> bool:
    """Whether one of the first few lines is a heading."""
    headings = Headings(known)
    lines = [line.strip() for line in head[:12]]
    return any(map(headings.label, lines, [*lines[1:], ""]))
