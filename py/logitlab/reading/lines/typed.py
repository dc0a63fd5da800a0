"""Lines that each hold a label and a sentence, in whatever forms their writer liked."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import message, shorten
from logitlab.base.work import Work, part
from logitlab.reading.clues import hint_in, is_column_name
from logitlab.reading.collector import ROWS_A_STEP, Cut, collected
from logitlab.reading.labels import Likeness, label_key, likeness, spread, word_count
from logitlab.reading.lines import forms
from logitlab.reading.lines.forms import FINE_FORM, Firmness, Form, bare, exact_cut
from logitlab.reading.lines.headings import read_headings
from logitlab.reading.lines.judge import Judge
from logitlab.reading.lines.tidying import tidied
from logitlab.reading.result import (
    Layout,
    NoLabelsError,
    Option,
    Reading,
    ReadingError,
    Request,
    shortened,
)
from logitlab.reading.tables.grid import picker_names, place_of

SETTLED = 0.75  # a form that labels more than this share of the lines needs no second opinion
_DESCRIPTIONS = (
    message("Each line has the sentence, then the label."),
    message("Each line has the label, then the sentence."),
)


class Evidence(Struct, frozen=True):
    """How well one form explains a sample of lines."""

    form: Form
    share: float  # of the lines that it labels; a label that nothing backs up counts less
    labels: Counter[str]


def read_lines(lines: list[str], request: Request) -> Work[Reading]:
    """Read text that is no table: by the form of most lines, or else by its headings."""
    filled = tidied(lines)
    found = yield from weigh_forms(list(filled.values()), request)
    found = [] if forms.are_exact(filled.values()) else found
    if not found or found[0].share < 0.6:
        listed = yield from part(read_headings(filled, request.known, bool(found)), 0, not found)
        if listed:
            return listed
    if (has_exact := any(map(exact_cut, filled.values()))) or found:
        form = _main_form(found, request) if found else forms.COLON_FORM
        reading = yield from _read_typed(filled, form, request)
        if reading.labels or has_exact:
            return reading
    raise NoLabelsError(
        "No labels were found, starting with “{line}”. Give each line a label and a sentence, "
        "like “happy: What a lovely day”, or paste two columns from a spreadsheet.",
        line=shorten(next(iter(filled.values()), ""), 40),
    )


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
        for form in forms.forms_in("\n".join(distinct)):
            if label_first in (None, form.label_first):
                found += _evidence(form, distinct, request.known, label_first is not None)
            yield from [None] * (size > 40)
        found.sort(key=lambda evidence: -round(evidence.share, 1))
        is_settled = found and found[0].share > SETTLED and len(found[0].labels) > 1
        if is_settled and not any(map(FINE_FORM.cut, distinct)):
            break
    return found


def _chosen_side(request: Request) -> bool | None:
    """Whether the user said that the label comes first."""
    names, choices = picker_names(["", ""]), request.choices
    if not (choice := choices.label_column or choices.text_column):
        return None
    return (place_of(choice, names, Layout(columns=names)) == 0) == bool(choices.label_column)


@lru_cache(maxsize=2 * len(forms.FORMS))  # most keys that are typed leave the sample as it was
def _evidence(
    form: Form, lines: tuple[str, ...], known: frozenset[str], is_chosen: bool
) -> list[Evidence]:
    """Nothing, unless what the form finds are labels at all."""
    cuts = [cut for cut in map(form.cut, lines) if cut]
    labels = Counter(cut.label for cut in cuts)
    judge = Judge(labels, known, form)
    if form is FINE_FORM:
        # Fine labels are often rare, but the sentence that starts after one shows where it ends.
        shown = sum(cut.label in judge.backed or not cut.text[0].islower() for cut in cuts)
        is_fine = shown > max(2, SETTLED * len(lines)) and len(labels) > 1
        return [Evidence(form, 1, labels)] if is_fine else []
    backed = sum(labels[label] for label in judge.backed) / len(lines)
    alone = [label for label in labels.keys() - judge.backed if judge.is_new_label(form, label)]
    share = backed + sum(likeness(label_key(label)) / 4 for label in alone) / len(lines)
    share = len(cuts) / len(lines) if form is forms.FIELDS_FORM else share  # it names its label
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


def _main_form(found: list[Evidence], request: Request) -> Form:
    """The best form, unless the same lines read just as well the other way round."""
    best, *others = found
    mirror = next((other for other in others if other.form.marks == best.form.marks), None)
    if not mirror or ":" in best.form.marks or round(mirror.share, 1) < round(best.share, 1):
        return best.form
    ours, theirs = (sum(map(word_count, side.labels.elements())) for side in (best, mirror))
    if abs(ours - theirs) >= best.labels.total() or best.labels.keys() & mirror.labels.keys():
        return best.form if ours <= theirs else mirror.form
    names, options = picker_names(["", ""]), []
    for side in sorted([best, mirror], key=lambda evidence: not evidence.form.label_first):
        label, text = names if side.form.label_first else reversed(names)
        answer = message("The labels are {labels}", labels=shortened(list(side.labels)[:3]))
        choices = replace(request.choices, text_column=text, label_column=label)
        options.append(Option(answer, choices))
    question = message("Are the labels on the left or on the right? Pick, or add more lines.")
    raise ReadingError(question, Layout(columns=names), tuple(options))


def _read_typed(lines: dict[int, str], main: Form, request: Request) -> Work[Reading]:
    """Cut each line by the main form, then judge the odd ones."""
    cuts, exact = {}, {}
    # In a pasted column, a dash at the start of one cell belongs to its sentence.
    sample = spread(list(lines.values()), 40)
    is_list = 2 * sum(forms.without_bullet(line) != line for line in sample) > len(sample)
    keeps_bullets = main.marks == "\t" and not main.label_first and not is_list
    for done, (number, line) in enumerate(lines.items(), 1):
        if cut := exact_cut(line):
            exact[number] = cut
        cuts[number] = cut or main.cut(line if keeps_bullets else bare(line)) or Cut("", line)
        if done % ROWS_A_STEP == 0:
            yield 0.8 * done / len(lines)
    uses = Counter([cut.label for cut in set(cuts.values()) if cut.label])
    uses.update([cut.label for cut in exact.values() if cut.label])  # once is enough for these
    judge = Judge(uses, request.known, main, request.open_line)
    odd = [n for n, cut in cuts.items() if cut.label not in judge.backed and n not in exact]
    for done, number in enumerate(odd, 1):
        cuts[number] = judge.cut(number, lines[number])
        if done % 200 == 0:
            yield 0.8 + 0.2 * done / len(odd)
    # A first line whose label no other has may name the columns, or its writer and a class.
    top = main.cut(lines[first := next(iter(lines))]) or Cut("", "")
    is_name = " " in top.text and top.text.istitle() and main.firmness == Firmness.LOOSE
    if first in odd and request.choices.header != "no":
        texts = (cut.text for cut in cuts.values())
        if is_column_name(top.text) and hint_in(top.label) in ("label", "class"):
            cuts[first] = Cut("", lines[first], message("It names the columns."))
        elif is_name and judge.keys and 2 * sum(map(str.istitle, texts)) < len(cuts):
            cuts[first] = Cut("", lines[first])
    names, description = picker_names(["", ""]), _DESCRIPTIONS[main.label_first]
    layout = Layout(description, names, names[main.label_first], names[not main.label_first])
    return collected(cuts, {cut.label for cut in exact.values()}, layout)
