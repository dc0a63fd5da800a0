"""Judge odd lines against the labels that the other lines back up."""

from collections import Counter
from collections.abc import Collection

from logitlab.base.messages import message, shorten
from logitlab.reading.clues import PROSE_WORDS
from logitlab.reading.collector import NO_SENTENCE, SEVERAL_LABELS, Cut
from logitlab.reading.labels import Likeness, label_key, likeness, word_count
from logitlab.reading.lines.forms import FINE_FORM, Firmness, Form, bare, exact_cut, forms_in


class Judge:
    """`uses` counts the labels that the main `form` finds. Someone may be typing `open_line`."""

    def __init__(
        self, uses: Counter[str], known: Collection[str], form: Form | None, open_line: int = 0
    ) -> None:
        self._known, self._form, self._open_line = known, form, open_line
        counts: Counter[str] = Counter()
        for label, count in uses.items():
            counts[label_key(label)] += count
        self._counts, self._total = counts, counts.total()
        self.keys = {key for key, count in counts.items() if self._is_evident(key, count)}
        self.backed = {label for label in uses if label_key(label) in self.keys}
        self._most_words = max([1 + (self._total <= 8), *map(word_count, self.keys)])
        self._has_prose = any(likeness(key) == Likeness.PROSE for key in self.keys)
        self._is_lower_case = bool(self.backed) and not any(map(_has_capital, self.backed))

    def _is_evident(self, key: str, count: int) -> bool:
        like = likeness(key, self._known)
        if like == Likeness.PROSE and PROSE_WORDS.issuperset(key.rstrip(".!").split()):
            return count > 3 or (count > 2 and 3 * count >= self._total)  # "again" ends many a line
        return like == Likeness.USUAL or (like > Likeness.NONE and count > 1)

    def is_backed(self, label: str) -> bool:
        """Whether a label is beyond doubt."""
        key = label_key(label[:200])
        return key in self.keys or key in self._known

    def is_new_label(self, form: Form, label: str) -> bool:
        """Whether something that no other line backs up is a label all the same.

        In the form of the other lines it is, if it is shaped like their labels. In another form,
        it must be something that a sentence could not be.
        """
        key = label_key(label)
        like = likeness(key, self._known)
        if not like or form.firmness == Firmness.SPACES:
            return False
        if self._form and form is not self._form and key in self._counts:
            return self.is_new_label(self._form, label)
        if form is not self._form:
            if like == Likeness.USUAL:
                return form.firmness > Firmness.LOOSE or len(self.keys) < 2
            is_plain = like == Likeness.SHORT and not _has_capital(label)
            return form.marks == "_" or (form.firmness > Firmness.LOOSE and is_plain)
        if form.firmness == Firmness.CERTAIN:
            return True
        if form.firmness == Firmness.FIRM:
            return like >= Likeness.SHORT or (not _has_capital(label) and word_count(key) <= 5)
        is_name = self._is_lower_case and _has_capital(label) and not form.label_first
        is_worded_so = like >= Likeness.SHORT or (self._has_prose and key[-1].isalnum())
        return is_worded_so and word_count(key) <= self._most_words and not is_name

    def cut(self, number: int, line: str) -> Cut:
        """The best cut of a line. Without one, it is a sentence that has no label yet."""
        text = bare(line.strip())
        # Any other cut of a coarse and a fine label would leave the fine one in the sentence.
        if cut := exact_cut(line) or (self._form is FINE_FORM and FINE_FORM.cut(text)):
            return cut
        if text.count("__label__") > 1:
            sentence = " ".join(word for word in text.split() if not word.startswith("__label__"))
            return Cut("", sentence, SEVERAL_LABELS)
        forms = [f for f in forms_in(text) if f.firmness > Firmness.SPACES or f is self._form]
        forms.sort(key=lambda form: form is not self._form)
        cuts = [(form, cut) for form in forms if (cut := form.cut(text, self.backed))]
        for _, cut in cuts:
            if self.is_backed(label := cut.label.rstrip(".,;")):
                return Cut(label, cut.text)
        for form, cut in sorted(cuts, key=lambda pair: pair[0].firmness < Firmness.FIRM):
            if self.is_new_label(form, cut.label):
                return cut if form.label_first else self.unless_unfinished(number, cut)
        alone = text.strip(":,;-| \t")
        is_label = self.is_backed(alone) or label_key(alone[:200]) in self._counts
        is_label |= text.endswith(":") and likeness(label_key(alone[:200])) >= Likeness.SHORT
        return Cut("", text, NO_SENTENCE if is_label else None)

    def unless_unfinished(self, number: int, cut: Cut) -> Cut:
        """On the line being typed, half of another label is not a new one yet."""
        if number != self._open_line or not cut.label or cut.label.isdigit():
            return cut
        key = label_key(cut.label)
        if not any(other != key and other.startswith(key) for other in (*self.keys, *self._known)):
            return cut
        fault = message(
            "Its label “{label}” looks unfinished. Finish it, or press Enter.",
            label=shorten(cut.label),
        )
        return Cut("", cut.text, fault)


def _has_capital(label: str) -> bool:
    return label[:1].isupper()
