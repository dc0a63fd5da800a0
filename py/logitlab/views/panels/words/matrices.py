"""The matrices panel: the whole model as tables of numbers."""

from collections.abc import Sequence

import numpy as np

from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.model import Matrix, log_losses, logistic_errors, one_hot, probabilities
from logitlab.views.kit import mathml
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, rich, spaced, table
from logitlab.views.kit.mathml import formula, ln, power, sub
from logitlab.views.kit.numbers import decimal
from logitlab.views.screen import Screen

# (The most that are shown in full, how many are shown of more.)
_SENTENCES, _WORDS, _CLASSES = (12, 6), (8, 6), (5, 4)


def matrices_panel(screen: Screen) -> Work[list[Node]]:
    study, train = screen.study, screen.study.data.train
    (size, width), depth = train.features.shape, len(study.classifier.bias)
    rows, scores = list(range(_shown(size, _SENTENCES))), slice(_shown(depth, _CLASSES))
    columns = _word_columns(study, rows)
    sentences = [train.text(row) for row in rows]
    words = [study.data.featurizer.names[column] for column in columns]
    labels = study.classes[1:] if study.is_binary else study.classes[scores]
    classes = slice(1, 2) if study.is_binary else scores

    X = train.features.take(rows).to_dense()[:, columns]
    W, b = study.classifier.weights[columns, scores], study.classifier.bias[None, scores]
    Z = study.fit.train_scores[rows]
    P = probabilities(Z)[:, classes]
    Y = one_hot(train.labels[rows], len(study.classes))[:, classes]
    L = log_losses(Z, train.labels[rows])[:, None]
    slopes = yield from screen.memo.run(
        "gradient", (study.fit,), say("Drawing"), lambda: _gradient(study)
    )
    squash = "sigmoid" if study.is_binary else "softmax"
    is_whole = (len(rows), len(columns), len(labels)) == (size, width, depth)
    return nodes(
        h(
            "div.formulas",
            formula("Z = X W + b"),
            formula(f"P = {squash} ( Z )"),
        ),
        hint(
            spaced(
                say(
                    "A matrix is a table of numbers, and its shape is rows × columns. One line of "
                    "arithmetic scores every row at once. Learning brings P close to Y."
                ),
                None
                if is_whole
                else say("These are too big to print, so you see a corner of each."),
            )
        ),
        h(
            "div.matrices",
            _matrix(
                "X", say("inputs"), (size, width), (sentences, words), X, 2 if (X % 1).any() else 0
            ),
            _matrix("W", say("weights"), (width, depth), (words, labels), W, 2),
            _matrix("b", say("bias"), (1, depth), ([say("bias")], labels), b, 2),
            _matrix("Z", say("scores"), (size, depth), (sentences, labels), Z[:, scores], 2),
            _matrix("P", say("probabilities"), (size, depth), (sentences, labels), P, 2),
            _matrix("Y", say("true labels"), (size, depth), (sentences, labels), Y, 0),
        ),
        h(
            "div.formulas",
            formula("L =", "−", ln(sub("p", mathml.words(say("true label"))))),
            formula("G =", "−", power("X", "T"), "( Y − P )"),
        ),
        hint(
            say(
                "G is the gradient: the slope of the total log loss by each weight. X is turned "
                "on its side, so that each weight gathers the errors of its own rows. Descent "
                "goes against G."
            )
        ),
        h(
            "div.matrices",
            _matrix("L", say("log losses"), (size, 1), (sentences, [say("Loss")]), L, 3),
            _matrix("Y − P", say("errors"), (size, depth), (sentences, labels), Y - P, 2),
            _matrix(
                "G", say("gradient"), (width, depth), (words, labels), slopes[columns, scores], 2
            ),
        ),
    )


def _gradient(study: Study) -> Work[Matrix]:
    train = study.data.train
    slopes = np.zeros_like(study.classifier.weights, order="C")
    errors = logistic_errors(study.fit.train_scores, train.labels)
    for _ in train.features.adding_column_sums(-errors, slopes):
        yield None
    return slopes


def _shown(count: int, limits: tuple[int, int]) -> int:
    return count if count <= limits[0] else limits[1]


def _word_columns(study: Study, rows: list[int]) -> list[int]:
    """Of many words, those most used by the sentences shown: any others would be all zeros."""
    features = study.data.train.features
    count = _shown(features.width, _WORDS)
    if count == features.width:
        return list(range(count))
    uses = np.bincount(features.take(rows).columns, minlength=count)
    used = sorted(np.flatnonzero(uses).tolist(), key=lambda column: -uses[column])
    return sorted(list(dict.fromkeys([*used[:count], *range(count)]))[:count])


def _matrix(
    letter: str,
    meaning: str,
    shape: tuple[int, int],
    names: tuple[Sequence[str], Sequence[str]],
    entries: Matrix,
    places: int,
) -> Element:
    more = ["…"] if entries.shape[1] < shape[1] else []
    head: list[Child] = [
        h("span.unseen", say("Row")),
        *(h("bdi", shorten(n, 12)) for n in names[1]),
    ]
    rows: list[list[Child]] = [
        [
            h("bdi", shorten(name, 24 if letter == "X" else 16)),
            *(decimal(value, places) for value in values),
            *more,
        ]
        for name, values in zip(names[0], entries.tolist(), strict=True)
    ]
    if len(rows) < shape[0]:
        rows.append(["⋮"] * (len(head) + len(more)))
    return h(
        "div.matrix",
        h(
            "p",
            rich(
                "{matrix}, {meaning}: {rows} × {columns}",
                matrix=h("b", letter),
                meaning=meaning,
                rows=shape[0],
                columns=shape[1],
            ),
        ),
        table(say("Matrix {letter}", letter=letter), [*head, *more], rows),
    )
