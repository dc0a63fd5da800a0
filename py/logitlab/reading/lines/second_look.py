"""Judge odd lines against the labels that the other lines have established."""

from logitlab.base.messages import shorten
from logitlab.reading.clues import is_column_name, role_of_name
from logitlab.reading.collector import NO_LABEL, NO_SENTENCE, Collector, Cut, Doubt
from logitlab.reading.labels import (
    FEW_WORDS,
    ONE_WORD,
    PHRASE,
    PROSE,
    SURE,
    credit,
    label_key,
    likeness,
)
from logitlab.reading.lines.forms import (
    SPACED_FORMS,
    Form,
    explicit_cut,
    forms_in,
    is_opening,
    unwrapped,
    without_bullet,
)

_SEVERAL_LABELS = "It has several labels. Keep one."


class SecondLook:
    """`form` is the one that most lines have, or None in a table."""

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
        if form.loose and is_opening(form, cut):
            return 0
        if not like or form in SPACED_FORMS or (cut.label.startswith("#") and form.label_first):
            return float(like == SURE)
        if like < self._likeness_needed(form, label):
            return 0
        return like * form.weight + is_main * (0.1 if form.loose else 0.5)

    def _likeness_needed(self, form: Form, label: str) -> float:
        """How much like a label something must be that no other line backs up."""
        is_small = self._counts.total() <= 8
        if form is not self._form:
            if not form.loose and (self._labels_so_far or label.islower()):
                return FEW_WORDS  # but not at the top, where "Class 7: our moods" is a title
            is_usual = not form.loose or (form.weight >= 0.9 and not form.label_first)
            return ONE_WORD if is_usual and self._counts.total() <= 1000 else SURE
        if form.marks in "\t_":
            return 0.0
        if form.loose:
            return FEW_WORDS if self._has_phrases or is_small else ONE_WORD
        is_repeated = self._counts[label_key(label)] > 1
        is_plain = label[0].islower() or (" " not in label and self._labels_so_far > 0)
        return PROSE if is_repeated or is_plain else PHRASE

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
