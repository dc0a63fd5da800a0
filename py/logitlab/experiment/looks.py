"""Each label's colour and shape, and its place in lists, which outlast changes to the others.

The model numbers its classes from 0 with no gaps, so those numbers cannot do this job.
"""

from itertools import count
from typing import Self

from logitlab.experiment.document import Experiment, Looks
from logitlab.reading.labels import label_key


class Classes(tuple[str, ...]):
    """The labels in the model's order, with how they are shown."""

    marks: list[int]  # each class's number in the palette
    listed: list[int]  # the classes' numbers, in the order in which the page lists them

    @classmethod
    def of(cls, experiment: Experiment) -> Self:
        classes = cls(experiment.classes)
        looks = dict(looks_of(experiment))
        numbers = {label: number for number, label in enumerate(classes)}
        classes.marks = [looks[label] for label in classes]
        classes.listed = [numbers[label] for label in looks]
        return classes


def looks_of(experiment: Experiment) -> Looks:
    if not experiment.looks:
        return _usual(experiment.classes)
    return _passed_on(experiment.looks, experiment.classes)


def looks_after(experiment: Experiment, classes: tuple[str, ...]) -> Looks:
    """What to keep once the classes are these. With no model on screen, they wait."""
    if len(classes) < 2:
        return experiment.looks
    had = looks_of(experiment) if len(experiment.classes) > 1 else experiment.looks
    if experiment.labels:
        return _passed_on(card_looks(experiment), _together(classes, experiment.labels))
    return unless_usual(_passed_on(had, classes), classes)


def card_looks(experiment: Experiment) -> Looks:
    """Of the labels on offer, whether or not they have rows."""
    fixed = experiment.brief.fixed_labels if experiment.brief else ()
    labels = _together(experiment.classes, fixed or experiment.labels)
    if labels == experiment.classes:
        return looks_of(experiment)
    had = experiment.looks or _usual(experiment.classes) or ((labels[0], 1),)
    return _passed_on(had, labels)


def _together(classes: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    keys = set(map(label_key, classes))
    return (*classes, *(label for label in dict.fromkeys(others) if label_key(label) not in keys))


def unless_usual(looks: Looks, classes: tuple[str, ...]) -> Looks:
    return () if looks == _usual(classes) else looks


def _usual(classes: tuple[str, ...]) -> Looks:
    """Of two, the one that the sigmoid is about comes first."""
    looks = tuple((label, number) for number, label in enumerate(classes))
    return looks[::-1] if len(looks) == 2 else looks


def _passed_on(looks: Looks, classes: tuple[str, ...]) -> Looks:
    """A new label stands in for one that has gone, or else comes last, with the first free mark."""
    unplaced = dict.fromkeys(classes)
    by_key = {label_key(label): label for label in classes}
    heirs = []
    for label, _ in looks:
        same = label if label in unplaced else by_key.get(label_key(label), "")
        heirs.append(same if same in unplaced else "")
        unplaced.pop(same, None)
    if not any(heirs):
        return _usual(classes)
    new = iter(unplaced)
    filled = [(heir or next(new, ""), mark) for heir, (_, mark) in zip(heirs, looks, strict=True)]
    taken = {mark for _, mark in looks}
    free = (mark for mark in count() if mark not in taken)
    return (*(look for look in filled if look[0]), *zip(new, free, strict=False))
