"""Sentences listed under headings, where each heading is a label."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from logitlab.base.messages import message
from logitlab.base.work import Work
from logitlab.reading.collector import ROWS_A_STEP, Cut, collected
from logitlab.reading.labels import Likeness, label_key, likeness, word_count
from logitlab.reading.lines.forms import exact_cut, without_bullet
from logitlab.reading.result import Layout, Reading

_MARKED = re.compile(
    r"#{1,6}\s*([^\s:#].*?):?|\*\*(.+?):?\*\*:?|\[([^\]]+)\]:?|[-=]{2,}\s*(.+?)\s*[-=]{2,}|([^:]+?)\s*[:：]"
)


def headings(lines: dict[int, str], known: Collection[str]) -> Iterator[tuple[int, str]]:
    """The number and label of each. Once one is marked, as by a colon, all must be."""
    are_marked = False
    for number, line in lines.items():
        if len(line) > 110:
            continue
        after_gap, below = number - 1 not in lines, lines.get(number + 1, "")
        if match := _MARKED.fullmatch(without_bullet(line)):
            label = match[match.lastindex or 0].strip()
            stands_out = (after_gap or not line.endswith(":")) and word_count(label) <= 4
            if likeness(label_key(label), known) >= Likeness.SHORT - stands_out:
                are_marked = True
                yield number, label
        elif not are_marked and without_bullet(line) == line:
            like = likeness(label_key(line), known)
            opens = without_bullet(below) != below or (
                after_gap and (below or like == Likeness.USUAL)
            )
            if like >= Likeness.SHORT and opens:
                yield number, line


def read_headings(lines: dict[int, str], known: Collection[str]) -> Work[Reading]:
    """Label each line by the heading above it."""
    labels = dict(headings(lines, known))
    keys, cuts = set(map(label_key, labels.values())), {}
    label, is_list = "", False
    for done, (number, following) in enumerate(pairwise([*lines, 0]), 1):
        line, text = lines[number], without_bullet(lines[number])
        own_label, _, rest = text.partition(": ")
        if number in labels:
            label, is_list = labels[number], False
            if following in labels or not following:
                cuts[number] = Cut("", line, message("No sentence stands under this heading."))
        elif cut := exact_cut(line):
            cuts[number] = cut
        elif rest and label_key(own_label[:200]) in keys:
            cuts[number] = Cut(own_label.strip(), rest.strip())
        elif is_list and text == line and number - 1 not in lines:
            cuts[number] = Cut("", text)  # it stands apart from the list above it
        else:
            cuts[number], is_list = Cut(label, text), text != line
        if done % ROWS_A_STEP == 0:
            yield done / len(lines)
    description = message("Each heading is the label of the sentences under it.")
    return collected(cuts, set(), Layout(description))
