"""The confusion matrix as a picture, for export."""

from logitlab.analysis.judging.metrics import Answers, answers_of, judged_side
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.views.kit.figure import Axis, Box, Layer, Picture, Text
from logitlab.views.kit.numbers import some_of, whole
from logitlab.views.panels.quality.wording import on_side

_RIGHT_INK, _WRONG_INK = "#6b7686", "#d4503a"
_MOST_CLASSES = 12
_LETTERS_ACROSS = 72  # shared among the columns' names


def confusion_picture(study: Study) -> Picture:
    """Of too many classes to read, it shows those most mixed up and gathers the others in one."""
    side = judged_side(study)
    answers = answers_of(study, side)
    shown = _shown_classes(study, answers)
    groups = [[number] for number in shown]
    names = [study.classes[number] for number in shown]
    if rest := [number for number in range(len(study.classes)) if number not in shown]:
        groups.append(rest)
        names.append(say_n("{n} other", "{n} others", len(rest)))
    size = len(groups)
    layers: list[Layer] = []
    for row, true in enumerate(groups):
        by_answer = answers.confusion[true].sum(axis=0)
        for column, given in enumerate(groups):
            count, top = int(by_answer[given].sum()), size - row
            if count:
                ink = _RIGHT_INK if row == column else _WRONG_INK
                opacity = 0.1 + 0.5 * (count / int(by_answer.sum())) ** 0.5
                layers.append(Box(column, top - 1, column + 1, top, ink, opacity))
            words = whole(count)
            layers.append(
                Text(column + 0.5, top - 0.5, words, "ink" if count else "muted", bold=count > 0)
            )
    across, down = _tick_names(names)
    return Picture(
        on_side(say("Confusion matrix"), side),
        say("{result} right", result=some_of(answers.right, len(answers))),
        Axis(
            on_side(say("The model says"), side),
            0,
            size,
            tuple((i + 0.5, n) for i, n in enumerate(across)),
        ),
        Axis(say("Labelled"), 0, size, tuple((size - i - 0.5, n) for i, n in enumerate(down))),
        layers,
        aspect=1.3,
    )


def _shown_classes(study: Study, answers: Answers) -> list[int]:
    order = study.classes.listed
    if len(order) <= _MOST_CLASSES:
        return order
    mixed_up = [number for pair in answers.confusions(_MOST_CLASSES**2) for number in pair]
    return list(dict.fromkeys(mixed_up + order))[: _MOST_CLASSES - 1]


def _tick_names(names: list[str]) -> tuple[list[str], list[str]]:
    """Names too long to stand side by side are numbered, and the columns take the numbers."""
    if len(names) * max(map(len, names)) <= _LETTERS_ACROSS:
        return names, names
    numbers = [str(place) for place in range(1, len(names) + 1)]
    return numbers, [f"{shorten(name, 28)} ({place})" for place, name in enumerate(names, start=1)]
