"""Sentences listed under headings, where each heading is a label."""

import re
from collections.abc import Collection
from itertools import islice, pairwise, takewhile

from logitlab.base.messages import message
from logitlab.base.work import Work
from logitlab.reading.collector import ROWS_A_STEP, Cut, collected
from logitlab.reading.labels import Likeness, label_key, likeness, word_count
from logitlab.reading.lines.forms import exact_cut, without_bullet
from logitlab.reading.result import Layout, Reading

_MARKED = re.compile(
    r"#{1,6}\s*([^\s:#].*?):?|\*\*(.+?):?\*\*:?|\[([^\]]+)\]:?|[-=]{2,}\s*(.+?)\s*[-=]{2,}|([^:]+?)\s*[:：]"
)


def _headings(lines: dict[int, str], known: Collection[str]) -> dict[int, str]:
    """The label of each, by its number. Once one is marked, as by a colon, all must be."""
    short, marked, plain = {n: line for n, line in lines.items() if len(line) <= 110}, {}, {}
    for number, line in short.items():
        if match := _MARKED.fullmatch(without_bullet(line)):
            label = match[match.lastindex or 0].strip()
            stands_out = (number - 1 not in lines or line[-1] != ":") and word_count(label) <= 4
            if likeness(label_key(label), known) >= Likeness.SHORT - stands_out:
                marked[number] = label
    for number, line in takewhile(lambda item: item[0] not in marked, short.items()):
        like, below = likeness(label_key(line), known), lines.get(number + 1, "")
        # Above a marked heading, a line that only stands first is a name or a title.
        opens = number - 1 not in lines and (like == Likeness.USUAL or (below and not marked))
        is_plain = like >= Likeness.SHORT and without_bullet(line) == line
        if is_plain and (opens or without_bullet(below) != below):
            plain[number] = line
    return plain | marked


def read_headings(
    lines: dict[int, str], known: Collection[str], has_rival: bool
) -> Work[Reading | None]:
    """Label each line by the heading above it, if this is such a list. A rival is another form."""
    start = dict(islice(lines.items(), 8))
    if not _headings(start, known):
        return None
    labels = _headings(lines, known)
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
    listed = collected(cuts, set(), Layout(description))
    is_marked = not has_rival and any(line[-1] == ":" or line[0] == "#" for line in start.values())
    is_most = not has_rival or len(listed.labels) > len(listed.skipped)
    return listed if is_most and len(set(listed.labels)) > (0 if is_marked else 1) else None
