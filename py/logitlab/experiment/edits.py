"""Changes to an experiment that keep its fields in agreement."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from logitlab.experiment import lessons
from logitlab.experiment.document import Display, Experiment, Pin, Weights
from logitlab.experiment.looks import looks_after
from logitlab.experiment.rows.columns import matched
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
    return Experiment(
        classes=order_classes(sentences.labels), table=sentences, words=words, unsure_below=None
    )


def with_sentences(experiment: Experiment, sentences: Table) -> Experiment:
    """The same experiment with its table edited. Nothing that was set is dropped."""
    if sentences == experiment.table:
        return experiment
    test, to_score = (matched(rows, sentences) for rows in (experiment.test, experiment.to_score))
    edited = replace(experiment, table=sentences, test=test, to_score=to_score, trained=None)
    return with_classes_of(edited)


def with_classes_of(experiment: Experiment) -> Experiment:
    """With the classes that its table has."""
    return _with_classes(experiment, _classes(experiment, experiment.table))


def _with_classes(experiment: Experiment, classes: tuple[str, ...]) -> Experiment:
    old, pin, by_hand = experiment.classes, experiment.pinned, experiment.training.by_hand
    if classes == old:
        return experiment
    return replace(
        experiment,
        classes=classes,
        looks=looks_after(experiment, classes),
        pinned=pin and _pin_following(pin, old, classes),
        training=replace(
            experiment.training, by_hand=by_hand and _following(by_hand, old, classes)
        ),
    )


def _pin_following(pin: Pin, old: tuple[str, ...], classes: tuple[str, ...]) -> Pin:
    """Its threshold is for its second label, so it turns round with the two."""
    own, threshold = pin.weights.waiting_for or old, pin.threshold
    if threshold and list(map(label_key, own)) == list(map(label_key, classes[::-1])):
        threshold = round(1 - threshold, 12)
    return replace(pin, weights=_following(pin.weights, old, classes), threshold=threshold)


def _following(weights: Weights, old: tuple[str, ...], classes: tuple[str, ...]) -> Weights:
    """The weights in the order of `classes`, or else waiting for their own labels."""
    own = weights.waiting_for or old
    by_key = {label_key(label): place for place, label in enumerate(own)}
    order = [own.index(c) if c in own else by_key.get(label_key(c), -1) for c in classes]
    in_place = list(range(len(own)))
    if sorted(order) != in_place:
        return replace(weights, waiting_for=own)
    if order == in_place:
        return replace(weights, waiting_for=())

    def reordered(row: tuple[float, ...]) -> tuple[float, ...]:
        return (0.0 - row[0],) if len(order) == 2 else tuple(row[place] for place in order)

    words = {name: reordered(row) for name, row in weights.words.items()}
    return replace(weights, bias=reordered(weights.bias), words=words, waiting_for=())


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
        return with_sentences(replace(experiment, training_only=(), guesses=()), sentences)
    origin = lessons.starting_point(experiment)
    is_lessons = origin and origin.to_score == experiment.to_score
    fresh = replace(
        from_sentences(sentences),
        to_score=Table() if is_lessons else matched(experiment.to_score, sentences),
        private=experiment.private,
        code=experiment.code,
    )
    if experiment.brief:  # no lesson opens with Meaning
        return replace(fresh, words=replace(fresh.words, encoder=experiment.words.encoder))
    return replace(
        fresh,
        words=replace(experiment.words, only=()),
        c=experiment.c,
        unsure_below=None
        if origin and origin.unsure_below == experiment.unsure_below
        else experiment.unsure_below,
        held_out=replace(experiment.held_out, fixed=()),
        display=Display(tab=experiment.display.tab, unfolded=experiment.display.unfolded),
    )


def with_classes_swapped(experiment: Experiment) -> Experiment:
    """The sigmoid gives the other label's probability; every decision stays as it was."""
    classes = experiment.classes[::-1]
    return replace(
        _with_classes(experiment, classes),
        swapped=() if classes == order_classes(classes) else classes,
        threshold=round(1 - experiment.threshold, 12),
    )


def with_setting(experiment: Experiment, path: str, value: object) -> Experiment:
    """Set a field such as "training.rate". Raises `msgspec.ValidationError` when out of range."""
    edited: Experiment = _set(experiment, path, value)
    if path.startswith("held_out."):  # the rows that a file marked give way
        return replace(edited, held_out=replace(edited.held_out, fixed=()))
    if path in ("training.batch", "training.order_seed"):
        # A pick is part of one order of the rows, and these ask for another.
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
