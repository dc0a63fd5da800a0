"""One step of descent with its numbers filled in: score, prediction, error and update."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Stepping, Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.model import Classifier, Matrix, SparseRows, Vector, logistic_errors, one_hot
from logitlab.views.kit.elements import (
    Child,
    Element,
    Node,
    h,
    hint,
    nodes,
    quoted,
    rich,
    rich_n,
    spaced,
    table,
)
from logitlab.views.kit.numbers import (
    bracketed,
    decimal,
    general,
    operand,
    weight_text,
    whole,
    with_sign,
)
from logitlab.views.kit.palette import class_name
from logitlab.views.page.sources import content_heading
from logitlab.views.page.standardising import steps_to_x

_PLACES = 3
_WORDS = 40
_WORDS_IN_SUM = 6
_ROWS = 6


class Update(Struct, frozen=True):
    """The numbers of a step, for its first few sentences and for score `column`."""

    before: Classifier
    rows: list[int]
    features: SparseRows
    scores: Matrix
    errors: Matrix  # y - p
    truths: Matrix  # y
    column: int


def arithmetic(study: Study, stepping: Stepping) -> list[Node]:
    """What the last step did."""
    if stepping.before is None or stepping.rows is None:
        return [hint(say("Step 0: the starting weights. Press Step to start learning."))]
    train, rows = study.data.train, stepping.rows[:_ROWS]
    features, labels = train.features.take(rows), train.labels[rows]
    scores = stepping.before.scores(features)
    is_single = len(stepping.rows) == 1
    truths = (
        labels[:, None].astype(float) if study.is_binary else one_hot(labels, len(study.classes))
    )
    column = 0 if study.is_binary else int(labels[0]) if is_single else study.focus
    errors = logistic_errors(scores, labels)
    update = Update(stepping.before, rows.tolist(), features, scores, errors, truths, column)
    opening = h("b", say("Step {step}", step=stepping.step))
    if is_single:
        label = class_name(study.classes, int(labels[0]))
        sentence = quoted(train.text(update.rows[0]))
        used = rich(
            "{step} learned from {sentence}, {label}", step=opening, sentence=sentence, label=label
        )
        working = (
            _sigmoid_working(study, update) if study.is_binary else _softmax_working(study, update)
        )
    else:
        used = rich_n(
            "{step} took the mean update of {n} row.",
            "{step} took the mean update of {n} rows.",
            len(stepping.rows),
            step=opening,
        )
        working = _batch_working(study, update, len(stepping.rows))
    to_x = steps_to_x(study, train.parsed, int(train.rows[rows[0]]), None) if is_single else None
    return nodes(h("p", used), to_x, working, _weights(study, update, is_single=is_single))


def _weight(study: Study, value: float) -> str:
    return weight_text(value, _PLACES, of_word=study.data.is_sentences)


def _sigmoid_working(study: Study, update: Update) -> list[Element]:
    columns, counts = update.features.row(0)
    weights, bias = update.before.weights[columns, 0], update.before.bias.item(0)
    score, y, error = update.scores.item(0), update.truths.item(0), update.errors.item(0)
    if len(columns) <= _WORDS_IN_SUM:
        pairs = sorted(zip(columns.tolist(), weights.tolist(), counts.tolist(), strict=True))
        terms = [
            f"{bracketed(_weight(study, w))} × {bracketed(general(x, 3))}" for _, w, x in pairs
        ]
    else:
        amount = operand(score - bias, _PLACES)
        terms = [
            say("words {amount}", amount=amount)
            if study.data.bag
            else say("features {amount}", amount=amount)
        ]
    total = " + ".join([*terms, say("bias {amount}", amount=operand(bias, _PLACES))])
    z, p = decimal(score, _PLACES), decimal(y - error, _PLACES)
    chance = rich(
        "{probability} for {label}", probability=h("b", p), label=h("bdi", study.classes[1])
    )
    lines: list[tuple[str, list[Child]]] = [
        (say("Score"), [f"{total} = ", h("b", z)]),
        (say("Prediction"), [f"p = sigmoid({z}) = ", chance]),
        (say("Error"), [f"y − p = {whole(y)} − {p} = ", h("b", decimal(error, _PLACES))]),
    ]
    return [h("dl.working", [h("div", h("dt", name), h("dd", *sum_)) for name, sum_ in lines])]


def _softmax_working(study: Study, update: Update) -> list[Element]:
    largest = sorted((-np.abs(update.errors[0])).argsort()[:_ROWS].tolist())
    rows = [[class_name(study.classes, number), *_numbers(update, 0, number)] for number in largest]
    return [table(say("Each label's error"), [say("Label"), say("Score"), "p", "y", "y − p"], rows)]


def _batch_working(study: Study, update: Update, size: int) -> list[Element]:
    rows = [
        [h("bdi", shorten(study.data.train.text(row), 30)), *_numbers(update, place, update.column)]
        for place, row in enumerate(update.rows)
    ]
    head = [content_heading(study.experiment.table), say("Score"), "p", "y", "y − p"]
    label = class_name(study.classes, 1 if study.is_binary else update.column)
    rest = size - len(rows)
    notes = spaced(
        say_n("And {n} more row.", "And {n} more rows.", rest) if rest else None,
        rich("Score, p and y are for {label}.", label=label),
    )
    return [table(say("Each row's error"), head, rows), hint(notes)]


def _numbers(update: Update, place: int, column: int) -> list[Child]:
    y, error = update.truths.item(place, column), update.errors.item(place, column)
    score = decimal(update.scores.item(place, column), _PLACES)
    return [score, decimal(y - error, _PLACES), whole(y), decimal(error, _PLACES)]


def _weights(study: Study, update: Update, *, is_single: bool) -> list[Element]:
    """Each weight before and after."""
    experiment, column = study.experiment, update.column
    before, after = update.before.weights[:, column], study.classifier.weights[:, column]
    rate, error = experiment.training.rate, update.errors.item(0, column)
    counts = dict(zip(*(part.tolist() for part in update.features.row(0)), strict=True))
    changed = sorted(counts) if is_single else _most_changed(after - before)
    listed = changed[:_WORDS] if study.data.featurizer.adds_up else _most_changed(after - before)
    penalty = rate / (experiment.c * len(study.data.train)) if experiment.training.penalised else 0

    def row(name: Child, old: float, new: float, count: float, shrink: float) -> list[Child]:
        push = f"{general(rate)} × {operand(error, _PLACES)} × {bracketed(general(count, 3))}"
        if experiment.balanced:
            push += f" × {general(study.data.train.sample_weights[update.rows[0]], 4)}"
        mean_push = with_sign(_weight(study, new - old + shrink))
        pushed = [h("span.may-wrap", push) if is_single else mean_push]
        shrunk = [with_sign(_weight(study, -shrink))] if penalty else []
        return [name, _weight(study, old), *pushed, *shrunk, h("b", _weight(study, new))]

    words = study.data.featurizer.names
    rows = [
        row(
            h("bdi", words[i]),
            before.item(i),
            after.item(i),
            counts.get(i, 0),
            penalty * before.item(i),
        )
        for i in listed
    ]
    rows.append(
        row(
            h("i", say("bias")),
            update.before.bias.item(column),
            study.classifier.bias.item(column),
            1,
            0,
        )
    )
    push = say("+ rate × error × count") if is_single else say("+ rate × mean of error × count")
    if not study.data.bag:
        push = say("+ rate × error × x") if is_single else say("+ rate × mean of error × x")
    head = [
        say("Weight"),
        say("Before"),
        push,
        *([say("+ penalty")] if penalty else []),
        say("After"),
    ]
    notes: list[Child] = []
    if experiment.balanced:
        notes.append(say("Each push is also multiplied by its label's balancing weight."))
    if not study.is_binary:
        notes.append(
            rich(
                "These are the weights for {label}. Every other label's move by its own error.",
                label=class_name(study.classes, column),
            )
        )
    if (rest := len(changed) - len(listed)) > 0:
        notes.append(
            say_n(
                "{n} more weight changes in the same way.",
                "{n} more weights change in the same way.",
                rest,
            )
        )
    if penalty and study.data.bag:
        notes.append(say("The penalty also shrinks the weights of words that were not used."))
    listing = table(say("Weights before and after"), head, rows)
    return [listing, hint(spaced(*notes))] if notes else [listing]


def _most_changed(change: Vector) -> list[int]:
    sizes = np.abs(change)
    if len(sizes) <= _ROWS:
        return list(range(len(sizes)))
    top: list[int] = sizes.argpartition(-_ROWS)[-_ROWS:].tolist()
    return sorted(top, key=lambda i: -sizes[i])
