"""Changes to an experiment that keep its fields in agreement."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from logitlab.experiment import lessons
from logitlab.experiment.document import Display, Experiment, Weights
from logitlab.features.words import WORD_RULES, WordOptions
from logitlab.reading.labels import label_key
from logitlab.reading.table import Table

_YES = {"1", "+1", "1.0", "+", "yes", "y", "true", "t", "positive", "pos", "happy", "spam", "good"}
_NO = {"0", "-1", "0.0", "-", "no", "n", "false", "f", "negative", "neg", "sad", "ham", "bad"}
_NEGATIONS = ("not ", "not_", "not-", "non", "no ")


def order_classes(labels: Iterable[str]) -> tuple[str, ...]:
    """The classes in an order that does not depend on the rows'. Of two, the yes comes last."""
    classes = sorted(set(labels) - {""}, key=_natural_order)
    if len(classes) == 2:
        classes.sort(key=_yesness)
    return tuple(classes)


def _natural_order(label: str) -> tuple[int, str, str]:
    return (len(label) if label.isdecimal() else 1000, label.casefold(), label)


def _yesness(label: str) -> int:
    word = label.casefold()
    return (word in _YES) - (word in _NO or word.startswith(_NEGATIONS))


def from_sentences(sentences: Table) -> Experiment:
    """New data at the default settings."""
    words = WordOptions(rules=WORD_RULES)
    return Experiment(classes=order_classes(sentences.labels), table=sentences, words=words)


def with_sentences(experiment: Experiment, sentences: Table) -> Experiment:
    """The same experiment with its sentences edited."""
    if sentences == experiment.table:
        return experiment
    training = replace(experiment.training, picks=())
    edited = replace(experiment, table=sentences, training=training)
    classes = _classes(experiment, sentences)
    if classes == experiment.classes:
        return edited
    return replace(edited, classes=classes, pinned=None, training=replace(training, by_hand=None))


def _classes(experiment: Experiment, table: Table) -> tuple[str, ...]:
    """Known classes keep their places, and so their colours, whatever their capitals."""
    labels = order_classes(table.labels)
    if set(labels) == set(experiment.classes):
        return experiment.classes
    known = experiment.swapped if len(labels) == 2 else experiment.classes
    places = {label_key(label): place for place, label in enumerate(known)}
    if len(labels) == 2 and set(places) != set(map(label_key, labels)):
        return labels
    return tuple(sorted(labels, key=lambda label: places.get(label_key(label), len(known))))


def with_new_data(experiment: Experiment, sentences: Table) -> Experiment:
    """Other sentences altogether. What the user chose stays; what a lesson chose does not."""
    if experiment.brief and experiment.brief.kind == "assignment":
        return with_sentences(experiment, sentences)
    origin = lessons.starting_point(experiment)
    fresh = replace(
        from_sentences(sentences),
        to_score="" if origin and origin.to_score == experiment.to_score else experiment.to_score,
        private=experiment.private,
    )
    if experiment.brief:
        return fresh
    return replace(
        fresh,
        words=replace(experiment.words, only=()),
        c=experiment.c,
        held_out=experiment.held_out,
        display=Display(tab=experiment.display.tab, unfolded=experiment.display.unfolded),
    )


def with_classes_swapped(experiment: Experiment) -> Experiment:
    """The sigmoid gives the other label's probability; every decision stays as it was."""
    classes = experiment.classes[::-1]
    return replace(
        experiment,
        classes=classes,
        swapped=() if classes == order_classes(classes) else classes,
        threshold=round(1 - experiment.threshold, 12),
        pinned=_negated(experiment.pinned),
        training=replace(experiment.training, by_hand=_negated(experiment.training.by_hand)),
    )


def _negated(weights: Weights | None) -> Weights | None:
    if weights is None:
        return None
    return Weights((-weights.bias[0],), {word: (-row[0],) for word, row in weights.words.items()})


def with_setting(experiment: Experiment, path: str, value: object) -> Experiment:
    """Set a field such as "training.rate". Raises `msgspec.ValidationError` when out of range."""
    edited: Experiment = _set(experiment, path, value)
    if path.startswith("held_out.") or path in ("training.batch", "training.order_seed"):
        # A pick names a training row at a step, and these change what both mean.
        return replace(edited, training=replace(edited.training, picks=()))
    return edited


def _set(value: Any, path: str, new: object) -> Any:
    if value is None:  # the assignment was removed while its field was being changed
        return None
    name, _, rest = path.partition(".")
    if rest:
        return replace(value, **{name: _set(getattr(value, name), rest, new)})
    (kind,) = (field.type for field in fields(value) if field.name == name)
    return replace(value, **{name: msgspec.convert(new, kind, strict=False)})
