"""One step of descent with its numbers filled in: score, prediction, error and update."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Stepping, Study
from logitlab.base.messages import shorten
from logitlab.model import Classifier, Matrix, SparseRows, Vector, logistic_errors, one_hot
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, quoted, table
from logitlab.views.kit.numbers import decimal, operand, plural, signed
from logitlab.views.kit.palette import class_name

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
        return [hint("Step 0: the starting weights. Press Step to learn from a sentence.")]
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
    opening = h("b", f"Step {stepping.step:,}")
    if is_single:
        label = class_name(study.classes, int(labels[0]))
        used = h("p", opening, " learned from ", quoted(train.text(update.rows[0])), ", ", label)
        working = (
            _sigmoid_working(study, update) if study.is_binary else _softmax_working(study, update)
        )
    else:
        used = h(
            "p", opening, f" took the mean update of {plural(len(stepping.rows), 'sentence')}."
        )
        working = _batch_working(study, update, len(stepping.rows))
    return nodes(used, working, _weights(study, update, is_single=is_single))


def _sigmoid_working(study: Study, update: Update) -> list[Element]:
    columns, counts = update.features.row(0)
    weights, bias = update.before.weights[columns, 0], update.before.bias.item(0)
    score, y, error = update.scores.item(0), update.truths.item(0), update.errors.item(0)
    if len(columns) <= _WORDS_IN_SUM:
        pairs = sorted(zip(columns.tolist(), weights.tolist(), counts.tolist(), strict=True))
        terms = [f"{operand(weight, _PLACES)} × {count:g}" for _, weight, count in pairs]
    else:
        terms = [f"words {operand(score - bias, _PLACES)}"]
    total = " + ".join([*terms, f"bias {operand(bias, _PLACES)}"])
    z, p = decimal(score, _PLACES), decimal(y - error, _PLACES)
    lines: list[tuple[str, list[Child]]] = [
        ("Score", [f"{total} = ", h("b", z)]),
        ("Prediction", [f"p = sigmoid({z}) = ", h("b", p), " for ", h("bdi", study.classes[1])]),
        ("Error", [f"y − p = {y:g} − {p} = ", h("b", decimal(error, _PLACES))]),
    ]
    return [h("dl.working", [h("div", h("dt", name), h("dd", *sum_)) for name, sum_ in lines])]


def _softmax_working(study: Study, update: Update) -> list[Element]:
    largest = sorted((-np.abs(update.errors[0])).argsort()[:_ROWS].tolist())
    rows = [[class_name(study.classes, number), *_numbers(update, 0, number)] for number in largest]
    return [table("Each label's error", ["Label", "Score", "p", "y", "y − p"], rows)]


def _batch_working(study: Study, update: Update, size: int) -> list[Element]:
    rows = [
        [h("bdi", shorten(study.data.train.text(row), 30)), *_numbers(update, place, update.column)]
        for place, row in enumerate(update.rows)
    ]
    listed = table("Each sentence's error", ["Sentence", "Score", "p", "y", "y − p"], rows)
    return [listed, *([hint(f"And {size - len(rows):,} more.")] if size > len(rows) else [])]


def _numbers(update: Update, place: int, column: int) -> list[Child]:
    y, error = update.truths.item(place, column), update.errors.item(place, column)
    score = decimal(update.scores.item(place, column), _PLACES)
    return [score, decimal(y - error, _PLACES), f"{y:g}", decimal(error, _PLACES)]


def _weights(study: Study, update: Update, *, is_single: bool) -> list[Element]:
    """Each weight before and after."""
    experiment, column = study.experiment, update.column
    before, after = update.before.weights[:, column], study.classifier.weights[:, column]
    rate, error = experiment.training.rate, update.errors.item(0, column)
    counts = dict(zip(*(part.tolist() for part in update.features.row(0)), strict=True))
    changed = sorted(counts) if is_single else _most_changed(after - before)
    penalty = rate / (experiment.c * len(study.data.train)) if experiment.training.penalised else 0

    def row(name: Child, old: float, new: float, count: float, shrink: float) -> list[Child]:
        push = f"{rate:g} × {operand(error, _PLACES)} × {count:g}"
        pushed = [push if is_single else signed(new - old + shrink, _PLACES)]
        shrunk = [signed(-shrink, _PLACES)] if penalty else []
        return [name, decimal(old, _PLACES), *pushed, *shrunk, h("b", decimal(new, _PLACES))]

    words = study.data.vocabulary.words
    rows = [
        row(
            h("bdi", words[i]),
            before.item(i),
            after.item(i),
            counts.get(i, 0),
            penalty * before.item(i),
        )
        for i in changed[:_WORDS]
    ]
    rows.append(
        row(
            h("i", "bias"),
            update.before.bias.item(column),
            study.classifier.bias.item(column),
            1,
            0,
        )
    )
    push = "+ rate × error × count" if is_single else "+ rate × mean of error × count"
    head = ["Weight", "Before", push, *(["+ penalty"] if penalty else []), "After"]
    notes: list[Child] = []
    if not study.is_binary:
        notes += ["These are the weights for ", class_name(study.classes, column)]
        notes += [". Every other label's move by its own error. "]
    if len(changed) > _WORDS:
        notes.append(f"{len(changed) - _WORDS:,} more words change in the same way. ")
    if penalty:
        notes.append("The penalty also shrinks the weights of words that were not used.")
    return [table("Weights before and after", head, rows), *([hint(*notes)] if notes else [])]


def _most_changed(change: Vector) -> list[int]:
    sizes = np.abs(change)
    if len(sizes) <= _ROWS:
        return list(range(len(sizes)))
    top: list[int] = sizes.argpartition(-_ROWS)[-_ROWS:].tolist()
    return sorted(top, key=lambda i: -sizes[i])
