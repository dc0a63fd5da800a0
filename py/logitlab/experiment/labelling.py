"""Giving rows a label, and giving a label another name."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import shorten
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment, Weights
from logitlab.experiment.looks import card_looks
from logitlab.reading import (
    MAX_CLASSES,
    MAX_LABEL_CHARS,
    MAX_ROWS,
    MAX_SENTENCE_CHARS,
    label_key,
    respelled,
)
from logitlab.reading.clues import PROSE_WORDS
from logitlab.reading.table import Table


def fixed_labels(experiment: Experiment) -> tuple[str, ...]:
    """The only labels that an assignment allows; empty where any will do."""
    return experiment.brief.fixed_labels if experiment.brief else ()


def usable_labels(experiment: Experiment) -> tuple[str, ...]:
    """The labels on offer, in the order in which the page lists them."""
    return fixed_labels(experiment) or tuple(label for label, _ in card_looks(experiment))


def can_rename(experiment: Experiment) -> bool:
    """Fixed labels are the teacher's to change."""
    return not fixed_labels(experiment) or experiment.private is not None


def tidy_label(typed: str) -> str:
    label = " ".join(typed.split())
    if not label_key(label):
        raise InputError("Type a name for the label first.")
    if len(label) > MAX_LABEL_CHARS:
        raise InputError("A label can have at most {limit} characters.", limit=MAX_LABEL_CHARS)
    return label


def tidy_sentence(typed: str) -> str:
    if not (text := typed.strip()):
        raise InputError("Type a sentence first.")
    if len(text) > MAX_SENTENCE_CHARS:
        raise InputError("It is longer than {limit} characters.", limit=MAX_SENTENCE_CHARS)
    return text


def keeping_cards(experiment: Experiment) -> Experiment:
    """So that no card goes, or changes its colour, when it loses or gains a sentence."""
    looks = card_looks(experiment)
    return replace(experiment, labels=tuple(label for label, _ in looks), looks=looks)


def tally(experiment: Experiment) -> tuple[int, int]:
    """Of the sentences that it was taught from a card: how many it had right before, and of all."""
    table, guesses = experiment.table, dict(experiment.guesses)
    told = [
        (guesses[row], label)
        for row, label in zip(table.row_ids, table.labels, strict=True)
        if label and row in guesses
    ]
    return sum(guess == label for guess, label in told), len(told)


def label_meant(experiment: Experiment, typed: str) -> str:
    """The label in use that this spells, or else a new one if there may be one."""
    label, labels = tidy_label(typed), usable_labels(experiment)
    if same := _spelled_like(typed if typed in labels else label, labels):
        return same
    if fixed_labels(experiment):
        raise InputError(
            "“{label}” is not one of this assignment's labels: {labels}.",
            label=shorten(label, 40),
            labels=labels,
        )
    if len(labels) >= MAX_CLASSES:
        raise InputError("There can be at most {limit} labels.", limit=MAX_CLASSES)
    return label


def _spelled_like(label: str, labels: Collection[str]) -> str:
    if label in labels:
        return label
    return next((other for other in labels if label_key(other) == label_key(label)), "")


def relabelled(table: Table, rows: Iterable[int], label: str) -> Table:
    labels = list(table.labels)
    for row in rows:
        labels[row] = label
    return table.with_cells("label", labels)


def within_fixed_labels(table: Table, experiment: Experiment) -> Table:
    fixed = fixed_labels(experiment)
    strays = stray_rows(table, fixed)
    return respelled(relabelled(table, strays, "") if strays else table, fixed)


def stray_rows(table: Table, fixed: tuple[str, ...]) -> list[int]:
    """The rows whose label is none of the fixed ones, in any spelling."""
    allowed = {"", *fixed}
    labels = respelled(table, fixed).labels if fixed else ()
    return [row for row, label in enumerate(labels) if label not in allowed]


def without_label(text: str, label: str) -> str:
    """The sentence in a line that was typed with this label, but not so that it was read as one.

    The word goes where it stands apart, as in "sad I miss my gran". It stays where the sentence
    runs on from it, as in "sad songs make me cry" and "Happy New Year".
    """
    name = re.escape(label)
    if last := re.fullmatch(rf"(?is)(.+[.!?]) +{name}", text):
        return last[1]
    if not (first := re.fullmatch(rf"(?is)({name})( *: *| +[-–—] +| +)(\S.*)", text)):
        return text
    lead, mark, rest = first.groups()
    word = re.split(r"\W", rest.casefold())[0]
    starts_anew = rest[0].isupper() and (lead.islower() or word in PROSE_WORDS)
    return rest if mark.strip() or starts_anew or word == "i" else text


def with_label(
    experiment: Experiment, rows: Collection[int], label: str, *, is_hard: bool = False
) -> Experiment:
    """Rows that were picked for being hard would make an unfair test, so they only train."""
    table = experiment.table
    # Typed lines have no other columns and no headings. A sheet's cells stay as they are.
    if table.column("text") and not any(
        c.name or c.role not in ("text", "label") for c in table.columns
    ):
        texts, labels = list(table.texts), table.labels
        for row in rows:
            texts[row] = texts[row] if labels[row] else without_label(texts[row], label)
        table = table.with_cells("text", texts)
    edited = edits.with_sentences(experiment, relabelled(table, rows, label))
    if not is_hard:
        return edited
    ids = map(experiment.table.row_ids.__getitem__, rows)
    return replace(edited, training_only=tuple(sorted({*experiment.training_only, *ids})))


def with_sentence(experiment: Experiment, text: str, label: str, *, is_hard: bool) -> Experiment:
    """A sentence that is there already is corrected, not added again."""
    table, sentence = experiment.table, without_label(text, label)
    rows = [row for row, other in enumerate(table.texts) if other.strip() in (text, sentence)]
    if rows:
        return with_label(experiment, rows, label, is_hard=is_hard)
    if len(table) >= MAX_ROWS:
        raise InputError("There can be at most {limit} sentences.", limit=MAX_ROWS)
    longer = table.with_row(sentence, "")
    new = longer.row_ids[-1]  # a removed row may have had this id
    experiment = replace(
        experiment,
        table=longer,
        guesses=tuple(guess for guess in experiment.guesses if guess[0] != new),
        training_only=tuple(row for row in experiment.training_only if row != new),
    )
    return with_label(experiment, [len(table)], label, is_hard=is_hard)


def new_name(experiment: Experiment, old: str, typed: str) -> str:
    """Another label's own spelling, if it is typed; other capitals for `old` are a new name."""
    name, others = tidy_label(typed), set(usable_labels(experiment)) - {old}
    return _spelled_like(name, others) or name


def with_label_renamed(experiment: Experiment, old: str, new: str) -> Experiment:
    """All that names the label follows. Where `new` is in use, the two are merged.

    No weights say of merged labels what the old ones said, so those wait for their own labels.
    """

    def names(labels: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if label == old else label for label in labels))

    def following(weights: Weights) -> Weights:
        own = weights.waiting_for
        return weights if new in own else replace(weights, waiting_for=names(own))

    brief, private, pin = experiment.brief, experiment.private, experiment.pinned
    table, training = renamed_in(experiment.table, old, new), experiment.training
    renamed = replace(
        experiment,
        brief=brief and replace(brief, fixed_labels=names(brief.fixed_labels)),
        test=renamed_in(experiment.test, old, new),
        labels=names(experiment.labels),
        guesses=tuple((row, names([guess])[0]) for row, guess in experiment.guesses),
        private=private
        and replace(
            private,
            test=renamed_in(private.test, old, new),
            shared_test=renamed_in(private.shared_test, old, new),
        ),
        display=replace(experiment.display, focus=names([experiment.display.focus])[0]),
    )
    if new in (*experiment.classes, *experiment.labels):
        return edits.with_sentences(renamed, table)
    classes = names(experiment.classes)
    is_swapped = len(classes) == 2 and classes != edits.order_classes(classes)
    return replace(
        renamed,
        table=table,
        classes=classes,
        looks=tuple((new if label == old else label, mark) for label, mark in experiment.looks),
        swapped=classes if is_swapped else () if len(classes) == 2 else names(experiment.swapped),
        pinned=pin and replace(pin, weights=following(pin.weights)),
        training=replace(training, by_hand=training.by_hand and following(training.by_hand)),
    )


def renamed_in(table: Table, old: str, new: str) -> Table:
    key = label_key(old)
    rows = [row for row, label in enumerate(table.labels) if label_key(label) == key]
    return relabelled(table, rows, new) if rows else table
