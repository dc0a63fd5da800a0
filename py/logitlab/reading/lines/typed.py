"""Lines that each hold a label and a sentence, in whatever forms their writer liked."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.base.work import Work
from logitlab.reading.clues import hint_in, is_column_name
from logitlab.reading.collector import ROWS_A_STEP, Cut, check_size, collected
from logitlab.reading.labels import Likeness, label_key, likeness, spread, word_count
from logitlab.reading.limits import MAX_CELLS
from logitlab.reading.lines.forms import (
    COLON_FORM,
    FORMS,
    Firmness,
    Form,
    bare,
    exact_cut,
    forms_in,
    without_bullet,
)
from logitlab.reading.lines.judge import Judge
from logitlab.reading.result import Layout, Option, Reading, ReadingError, Request, shortened
from logitlab.reading.tables.grid import picker_names, place_of


class Evidence(Struct, frozen=True):
    """How well one form explains a sample of lines."""

    form: Form
    share: float  # of the lines that it labels; a label that nothing backs up counts less
    labels: Counter[str]

    @property
    def label_words(self) -> int:
        return sum(count * word_count(label) for label, count in self.labels.items())


def filled_lines(lines: list[str]) -> dict[int, str]:
    """The lines that hold more than a rule or bare separators, by their numbers."""
    filled = {
        n: text for n, line in enumerate(lines, 1) if (text := line.strip()).strip(",;|`-=_* \t")
    }
    check_size(len(filled), 1, MAX_CELLS)
    return filled


def weigh_forms(lines: Sequence[str], request: Request) -> Work[list[Evidence]]:
    """The forms that could be the main one, best first."""
    label_first = _chosen_side(request)
    found: list[Evidence] = []
    # A few lines usually settle it. Where there are many labels, few lines show none twice.
    for size in (40, 800)[: 1 + (len(lines) > 40)]:
        sample = (line[:300] + line[300:][-300:] for line in spread(lines, size))
        # Copies of a line count once: they would make any piece of it look like a repeated label.
        distinct = tuple(dict.fromkeys(bare(line) for line in sample if not exact_cut(line)))
        found = []
        for form in forms_in("\n".join(distinct)):
            if label_first in (None, form.label_first):
                found += _evidence(form, distinct, request.known, label_first is not None)
            yield from [None] * (size > 40)
        found.sort(key=lambda evidence: -round(evidence.share, 1))
        if found and found[0].share > 0.75 and len(found[0].labels) > 1:
            break
    return found


def _chosen_side(request: Request) -> bool | None:
    """Whether the user said that the label comes first."""
    names, choices = picker_names(["", ""]), request.choices
    if not (choice := choices.label_column or choices.text_column):
        return None
    return (place_of(choice, names, Layout(columns=names)) == 0) == bool(choices.label_column)


@lru_cache(maxsize=2 * len(FORMS))  # most keys that are typed leave the sample as it was
def _evidence(
    form: Form, lines: tuple[str, ...], known: frozenset[str], is_chosen: bool
) -> list[Evidence]:
    """Nothing, unless what the form finds are labels at all."""
    labels = Counter(cut.label for cut in map(form.cut, lines) if cut)
    judge = Judge(labels, known, form)
    backed = sum(labels[label] for label in judge.backed) / len(lines)
    alone = [label for label in labels.keys() - judge.backed if judge.is_new_label(form, label)]
    share = backed + sum(likeness(label_key(label)) / 4 for label in alone) / len(lines)
    usual = sum(likeness(key, known) == Likeness.USUAL for key in judge.keys)
    if form.firmness == Firmness.SPACES:
        is_enough = backed > 0.8 and len(judge.keys) > 1
    elif form.firmness == Firmness.LOOSE:
        is_short = (len(labels) > 1 or usual > 0) and len(lines) <= 6 and share > 0.3
        is_enough = is_short or backed > (0.1 if usual > 1 else 0.3 if len(judge.keys) > 1 else 0.5)
    else:
        is_short = len(lines) <= 20 and share >= 0.25
        is_enough = is_short or usual > 1 or backed > (0.1 if len(judge.keys) > 1 else 0.25)
    is_forced = is_chosen and form.firmness > Firmness.SPACES and 2 * labels.total() >= len(lines)
    # What never varies, like "Subject:" on every line, is more likely a fixture than a label.
    share *= 0.75 if len(labels) == 1 and not usual else 1
    return [Evidence(form, share, labels)] if is_enough or is_forced else []


def main_form(found: list[Evidence], request: Request) -> Form:
    """The best form, unless the same lines read just as well the other way round."""
    best = found[0]
    for other in found[1:]:
        is_mirror = other.form.marks == best.form.marks and ":" not in best.form.marks
        if not is_mirror or round(other.share, 1) < round(best.share, 1):
            continue
        is_uneven = abs(other.label_words - best.label_words) >= best.labels.total()
        if is_uneven or best.labels.keys() & other.labels.keys():
            return min(best, other, key=lambda evidence: evidence.label_words).form
        names, options = picker_names(["", ""]), []
        for side in sorted([best, other], key=lambda evidence: not evidence.form.label_first):
            label, text = names if side.form.label_first else reversed(names)
            answer = message("The labels are {labels}", labels=shortened(list(side.labels)[:3]))
            options.append(
                Option(answer, replace(request.choices, text_column=text, label_column=label))
            )
        question = message("Are the labels on the left or on the right? Pick, or add more lines.")
        raise ReadingError(question, Layout(columns=names), tuple(options))
    return best.form


def read_typed(
    lines: dict[int, str], form: Form | None, request: Request, open_line: int
) -> Work[Reading]:
    """Cut each line by the main form, then judge the odd ones. With no form, exact lines lead."""
    main, cuts, exact = form or COLON_FORM, {}, {}
    # In a pasted column, a dash at the start of one cell belongs to its sentence.
    sample = spread(list(lines.values()), 40)
    is_list = 2 * sum(without_bullet(line) != line for line in sample) > len(sample)
    keeps_bullets = main.marks == "\t" and not main.label_first and not is_list
    for done, (number, line) in enumerate(lines.items(), 1):
        if cut := exact_cut(line):
            exact[number] = cut
        cuts[number] = cut or main.cut(line if keeps_bullets else bare(line)) or Cut("", line)
        if done % ROWS_A_STEP == 0:
            yield 0.8 * done / len(lines)
    uses = Counter([cut.label for cut in set(cuts.values()) if cut.label])
    uses.update([cut.label for cut in exact.values() if cut.label])  # once is enough for these
    judge = Judge(uses, request.known, main, open_line)
    odd = [n for n, cut in cuts.items() if cut.label not in judge.backed and n not in exact]
    for done, number in enumerate(odd, 1):
        cuts[number] = judge.cut(number, lines[number])
        if done % 200 == 0:
            yield 0.8 + 0.2 * done / len(odd)
    number = next(iter(lines))
    top = main.cut(lines[number]) or Cut("", "")
    is_header = is_column_name(top.text) and hint_in(top.label) in ("label", "class")
    if is_header and number in odd and request.choices.header != "no":
        cuts[number] = Cut("", lines[number], message("It names the columns."))
    names = picker_names(["", ""])
    layout = (
        Layout(message("Each line has the label, then the sentence."), names, names[1], names[0])
        if main.label_first
        else Layout(
            message("Each line has the sentence, then the label."), names, names[0], names[1]
        )
    )
    return collected(cuts, {cut.label for cut in exact.values()}, layout)
