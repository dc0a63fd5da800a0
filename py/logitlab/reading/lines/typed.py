"""Lines that each hold a label and a sentence, in whatever forms their writer liked."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

from logitlab.base.messages import shorten
from logitlab.base.work import Work, part
from logitlab.reading.collector import Collector, too_many_labels
from logitlab.reading.files.decoding import Source
from logitlab.reading.labels import SURE, credit, label_key, likeness, total_credit, word_count
from logitlab.reading.lines.forms import (
    SPACED_FORMS,
    Form,
    explicit_cut,
    forms_in,
    is_opening,
    unwrapped,
    without_bullet,
)
from logitlab.reading.lines.second_look import SecondLook
from logitlab.reading.result import Choices, Layout, Option, Reading, ReadingError, listed
from logitlab.reading.tables.columns import column_number

_COLUMNS = ("Column 1", "Column 2")
_TOO_CLOSE = 0.03
_FEW_LINES = 47


class Fit(Struct, frozen=True):
    """How well one form explains a sample of lines."""

    form: Form
    score: float  # about the share of lines that it labels convincingly
    counts: Counter[str]  # of its labels, by key
    is_convincing: bool


def rank_forms(sample: list[str], choices: Choices, known: Collection[str]) -> Work[list[Fit]]:
    """The forms that could be the main one, best first."""
    label_first = _chosen_side(choices)
    fits: list[Fit] = []
    # A few lines usually settle it. Where there are many labels, few lines show none twice.
    for some in dict.fromkeys([min(_FEW_LINES, len(sample)), len(sample)]):
        chosen = (sample[at * len(sample) // some] for at in range(some))
        lines = [unwrapped(without_bullet(line)) for line in chosen]
        everything = "\n".join(lines)
        fits = []
        for form in forms_in(everything) + forms_in(everything, SPACED_FORMS):
            if label_first in (None, form.label_first):
                fits.append(_fit(form, lines, known, is_chosen=label_first is not None))
            if some > _FEW_LINES:
                yield 0.0
        fits = sorted((fit for fit in fits if fit.is_convincing), key=lambda fit: -fit.score)
        if fits and fits[0].score > 0.75 and len(fits[0].counts) > 1:
            break
    return fits


def _chosen_side(choices: Choices) -> bool | None:
    """Whether the user said that the label comes first."""
    for choice, first in ((choices.label_column, 0), (choices.text_column, 1)):
        if not choice:
            continue
        if (number := column_number(choice, _COLUMNS)) is None:
            raise ReadingError(
                f'There is no column "{shorten(choice)}": these lines have two parts and no '
                "header. Pick column 1 or column 2.",
                Layout(columns=_COLUMNS),
            )
        return number == first
    return None


def _fit(form: Form, lines: list[str], known: Collection[str], is_chosen: bool) -> Fit:
    # Copies of a line count once: they would make any piece of it look like a repeated label.
    cuts = list(dict.fromkeys(filter(None, map(form.cut, lines))))
    if form.loose:
        cuts = [cut for cut in cuts if not is_opening(form, cut)]
    counts = Counter(label_key(cut.label) for cut in cuts)
    if not cuts:
        return Fit(form, 0, counts, False)
    distinct_lines = len(set(lines))
    total, share = total_credit(counts, known), len(cuts) / distinct_lines
    longer = sum(word_count(cut.label) > word_count(cut.text) for cut in cuts[:20])
    score = form.weight * total / distinct_lines * (1 - 0.15 * longer / len(cuts[:20]))

    is_forced = (is_chosen or form.weight > 1) and form not in SPACED_FORMS and share >= 0.5
    return Fit(form, score, counts, is_forced or _is_convincing(form, counts, share, known))


def _is_convincing(form: Form, counts: Counter[str], share: float, known: Collection[str]) -> bool:
    """Whether these are labels at all. `share` is the share of lines that have one."""
    cuts = counts.total()
    sure = {key for key in counts if likeness(key, known) == SURE}
    repeated = {key for key, n in counts.items() if n > 1 and credit(key, n, known) > 0.7}
    solid = sum(counts[key] for key in sure | repeated) / cuts
    quality = total_credit(counts, known) / cuts
    if form in SPACED_FORMS:
        return share > 0.8 and len(counts) > 1 and solid > 0.8
    if solid > 0.5 and len(sure | repeated) > 1:
        return share > 0.3 or (len(sure) > 1 and share > 0.1) or not form.loose
    if share < (0.25 if sure and cuts <= 2 else 0.5):
        return False
    if form.loose:
        is_varied = len(counts) > 1 or cuts > 2 or bool(sure)
        return quality > 0.6 and is_varied and (solid > 1 / 3 or (cuts <= 6 and share > 0.6))
    return quality > (0.15 if form.marks == "\t" else 0.35) and (solid > 0.2 or cuts <= 20)


def main_form(fits: list[Fit]) -> Form:
    """The best form, unless the same lines read just as well the other way round."""
    best = fits[0]
    for other in fits[1:]:
        is_mirror = other.form.marks == best.form.marks
        if is_mirror and best.score - other.score < _TOO_CLOSE * best.score:
            sides = sorted([best, other], key=lambda fit: not fit.form.label_first)
            if best.counts.keys() & other.counts.keys() and len(best.counts) < best.counts.total():
                break  # the same labels, on the left in some lines and on the right in others
            first, last = (listed(list(fit.counts)[:3]) for fit in sides)
            raise ReadingError(
                f"The labels could be on the left ({first}) or on the right ({last}). Say which: "
                "pick column 1 or column 2 as the label column, or add more lines.",
                Layout(columns=_COLUMNS),
                (
                    Option(str(f"The labels are {first}"), Choices(_COLUMNS[1], _COLUMNS[0])),
                    Option(str(f"The labels are {last}"), Choices(*_COLUMNS)),
                ),
            )
    return best.form


def read_typed(
    source: Source, form: Form, sample: list[str], choices: Choices, known: Iterable[str]
) -> Work[Reading]:
    """Cut each line by the main form, then give the others a second look."""
    collector = Collector(known)
    first, second = _COLUMNS if form.label_first else reversed(_COLUMNS)
    layout = Layout(str(f"Each line has {form.wording}."), _COLUMNS, second, first)
    # In a pasted column, a dash at the start of one cell belongs to its sentence.
    is_list = sum(without_bullet(line) != line for line in sample) > len(sample) / 2
    keep_bullets = form.marks == "\t" and not form.label_first and not is_list
    last_line = 0
    for lines in source.filled_lines():
        for last_line, raw in lines:
            if raw[0] == "[" and (cut := explicit_cut(raw)):
                collector.add(last_line, cut.text, cut.label)
                collector.exact.add(cut.label)
            elif cut := form.cut(raw if keep_bullets else unwrapped(without_bullet(raw))):
                collector.add(last_line, cut.text, cut.label, raw)
            elif raw.strip(",;|`-=_* \t"):
                collector.hold(last_line, raw)
        if collector.is_overflowing():
            raise too_many_labels(list(collector.counts), layout)
        yield 0.9 * source.done

    look = SecondLook(collector, form, last_line if source.ends_mid_line else 0)
    look.expects_header = choices.header != "no"
    yield from part(collector.settle(look.at), 0.9, 1)
    return collector.reading(layout)
