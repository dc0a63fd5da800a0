"""Lines that each hold a label and a sentence, in whatever forms their writer liked."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from logitlab.text.clues import is_column_name, role_of_name
from logitlab.text.collector import NO_LABEL, NO_SENTENCE, Collector, Cut, Doubt, too_many_labels
from logitlab.text.columns import column_number
from logitlab.text.decoding import Source
from logitlab.text.forms import (
    SPACED_FORMS,
    Form,
    explicit_cut,
    forms_in,
    unwrapped,
    without_bullet,
)
from logitlab.text.labels import (
    FEW_WORDS,
    ONE_WORD,
    PROSE,
    SURE,
    credit,
    label_key,
    likeness,
    total_credit,
    word_count,
)
from logitlab.text.reading import Choices, InputError, Layout, Option, Reading, listed, shorten
from logitlab.text.work import Work, part

_COLUMNS = ("Column 1", "Column 2")
_SEVERAL_LABELS = "It has several labels. Keep one."
_TOO_CLOSE = 0.03


@dataclass(frozen=True)
class Fit:
    """How well one form explains a sample of lines."""

    form: Form
    score: float  # about the share of lines that it labels convincingly
    counts: Counter[str]  # of its labels, by key
    is_convincing: bool


def rank_forms(sample: list[str], choices: Choices, known: Collection[str]) -> list[Fit]:
    """The forms that could be the main one, best first."""
    lines = [unwrapped(without_bullet(line)) for line in sample]
    everything = "\n".join(lines)
    forms = forms_in(everything) + forms_in(everything, SPACED_FORMS)
    label_first = _chosen_side(choices)
    fits = [
        _fit(form, lines, known, is_chosen=label_first is not None)
        for form in forms
        if label_first in (None, form.label_first)
    ]
    return sorted((fit for fit in fits if fit.is_convincing), key=lambda fit: -fit.score)


def _chosen_side(choices: Choices) -> bool | None:
    """Whether the user said that the label comes first."""
    for choice, first in ((choices.label_column, 0), (choices.text_column, 1)):
        if choice and (number := column_number(choice, _COLUMNS)) is not None:
            return number == first
    return None


def _fit(form: Form, lines: list[str], known: Collection[str], is_chosen: bool) -> Fit:
    # Copies of a line count once: they would make any piece of it look like a repeated label.
    cuts = list(dict.fromkeys(filter(None, map(form.cut, lines))))
    if form.loose:
        cuts = [cut for cut in cuts if not _is_interjection(form, cut)]
    counts = Counter(label_key(cut.label) for cut in cuts)
    if not cuts:
        return Fit(form, 0, counts, False)
    distinct_lines = len(set(lines))
    total, share = total_credit(counts, known), len(cuts) / distinct_lines
    longer = sum(word_count(cut.label) > word_count(cut.text) for cut in cuts[:20])
    score = form.weight * total / distinct_lines * (1 - 0.15 * longer / len(cuts[:20]))

    sure = [key for key in counts if likeness(key, known) == SURE]
    repeated = sum(n for key, n in counts.items() if n > 1 and credit(key, n, known) > 0.7)
    if form in SPACED_FORMS:
        convincing = share > 0.8 and len(counts) > 1 and max(repeated, len(sure)) > 0.8 * len(cuts)
    elif is_chosen or form.weight > 1:
        convincing = share >= 0.5 or bool(sure)
    elif len(sure) > 1 or (sure and distinct_lines <= 4):
        convincing = share > 0.1 or not form.loose
    elif form.loose:
        few_enough = repeated > len(cuts) / 3 or len(cuts) <= 5
        convincing = share >= 0.5 and total / len(cuts) > 0.6 and few_enough
        convincing &= len(counts) > 1 or len(cuts) > 2 or bool(sure)
    else:
        few_enough = repeated > len(cuts) / 5 or len(cuts) <= 20
        enough = share >= 0.5 or (repeated > len(cuts) / 2 and len(counts) > 1)
        convincing = (
            enough and few_enough and total / len(cuts) > (0.15 if form.marks == "\t" else 0.45)
        )
    return Fit(form, score, counts, convincing)


def _is_interjection(form: Form, cut: Cut) -> bool:
    """Whether this is like "No, I did not" or "Good, then we agree"."""
    return form.label_first and "," in form.marks and cut.label in ("Yes", "No", "Good", "True")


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
            raise InputError(
                f"The labels could be on the left ({first}) or on the right ({last}). Say which: "
                "pick column 1 or column 2 as the label column, or add more lines.",
                Layout(columns=_COLUMNS),
                (
                    Option(f"The labels are {first}", Choices(*reversed(_COLUMNS))),
                    Option(f"The labels are {last}", Choices(*_COLUMNS)),
                ),
            )
    return best.form


def numbered_lines(source: Source) -> Iterator[list[tuple[int, str]]]:
    """The lines that are not blank, stripped and with their numbers, some at a time."""
    before = 0
    for lines in source.lines():
        yield [(n, text) for n, line in enumerate(lines, before + 1) if (text := line.strip())]
        before += len(lines)


def read_typed(
    source: Source, form: Form, sample: list[str], choices: Choices, known: Iterable[str]
) -> Work[Reading]:
    """Cut each line by the main form, then give the others a second look."""
    collector = Collector(known)
    first, second = _COLUMNS if form.label_first else reversed(_COLUMNS)
    layout = Layout(f"Each line has {form.wording}.", _COLUMNS, second, first)
    # In a pasted column, a dash at the start of one cell belongs to its sentence.
    is_list = sum(without_bullet(line) != line for line in sample) > len(sample) / 2
    keep_bullets = form.marks == "\t" and not form.label_first and not is_list
    last_line = 0
    for lines in numbered_lines(source):
        for last_line, raw in lines:
            if raw[0] == "[" and (cut := explicit_cut(raw)):
                collector.add(last_line, cut.text, cut.label)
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


class SecondLook:
    """Judges odd lines against the labels that the other lines have established."""

    def __init__(self, collector: Collector, form: Form | None, unfinished_line: int) -> None:
        self._known = collector.known
        self._counts = collector.counts
        self._form = form
        self._unfinished_line = unfinished_line
        self._has_phrases = any(" " in key and n > 1 for key, n in collector.counts.items())
        self._labels_so_far = 0
        self.expects_header = False

    def at(self, doubt: Doubt) -> Cut | str:
        """The best cut of a line, or why it has none."""
        form, first_impression = self._form, doubt.cut
        if first_impression and self._is_header(first_impression):
            return "It names the columns."
        if first_impression and self.is_established(first_impression.label):
            self._labels_so_far += 1
            return first_impression
        if cut := explicit_cut(doubt.raw):
            return cut
        if doubt.raw.count("__label__") > 1:
            return _SEVERAL_LABELS
        line = unwrapped(without_bullet(doubt.raw.strip()))
        cuts = [(other, other.cut(line)) for other in forms_in(line)]
        if form and first_impression:
            cuts.insert(0, (form, first_impression))
        rated = [(self._rating(other, cut), other, cut) for other, cut in cuts if cut]
        rating, form, cut = max(rated, key=lambda item: item[0], default=(0, None, None))
        if not (rating and form and cut):
            return NO_SENTENCE if self.is_established(line.strip(":,;-| \t")) else NO_LABEL
        if not form.label_first and (reason := self.unfinished(doubt.line, cut)):
            return reason
        self._labels_so_far += 1
        return cut._replace(label=self._without_full_stop(cut.label))

    def is_established(self, label: str) -> bool:
        """Whether a label is beyond doubt."""
        key = label_key(label)
        count = self._counts.get(key, 0)
        if key in self._known:
            return True
        return count > 1 and credit(key, count) > 0.7 and self._without_full_stop(label) == label

    def _rating(self, form: Form, cut: Cut) -> float:
        """How good a cut is; 0 if it is not good enough to use."""
        is_main = form is self._form
        label = self._without_full_stop(cut.label)
        key = label_key(label)
        like = likeness(key, self._known)
        if self.is_established(label):
            return 3 + is_main + form.weight / 10
        if form.loose and _is_interjection(form, cut):
            return 0
        if not like or form in SPACED_FORMS or (cut.label.startswith("#") and form.label_first):
            return float(like == SURE)
        if is_main and form.marks == "\t":
            needed = 0.0
        elif is_main and not form.loose:
            needed = PROSE if self._labels_so_far and self._is_phrase_label(key) else 2 * PROSE
        elif is_main:
            needed = FEW_WORDS if self._has_phrases or self._counts.total() <= 8 else ONE_WORD
        elif not form.loose and self._labels_so_far:
            needed = FEW_WORDS
        else:
            is_usual = not form.loose or (form.weight >= 0.9 and not form.label_first)
            needed = ONE_WORD if is_usual and self._counts.total() <= 200 else SURE
        if like < needed:
            return 0
        return like * form.weight + is_main * (0.1 if form.loose else 0.5)

    def _is_phrase_label(self, key: str) -> bool:
        """Whether small words, as in "out of the office", may be part of a label here."""
        return self._counts[key] > 1 or (self._has_phrases and " " in key)

    def _without_full_stop(self, label: str) -> str:
        """ "happy." is the label "happy" at the end of a sentence."""
        bare = label.rstrip(".,;")
        if bare == label:
            return label
        key = label_key(bare)
        return bare if key in self._counts or likeness(key, self._known) == SURE else label

    def unfinished(self, line: int, cut: Cut) -> str:
        """The reason to wait, if this is the line being typed and its label is half of another."""
        key = label_key(cut.label)
        if line != self._unfinished_line or self.is_established(key) or key.isdigit():
            return ""
        if not any(
            other != key and other.startswith(key) for other in (*self._counts, *self._known)
        ):
            return ""
        return f'Its label "{shorten(cut.label)}" looks unfinished. Finish it, or press Enter.'

    def _is_header(self, cut: Cut) -> bool:
        if not self.expects_header or self._labels_so_far or self.is_established(cut.label):
            return False
        names_labels = role_of_name(cut.label) in ("label", "class", "maybe class")
        return names_labels and is_column_name(cut.label) and is_column_name(cut.text)
