"""Training and test loss side by side, and a C chosen without looking at the test rows."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.data import Data, Part, training_part
from logitlab.analysis.descent.walk import measured_at, stops
from logitlab.analysis.judging.folds import deal_rows, held_scores
from logitlab.analysis.study import Study, fit_part, prepare_descent
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, part
from logitlab.features.copies import find_copies
from logitlab.model import Classifier, Indices, compute_scores, log_losses

C_STOPS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
_ROWS_FOR_EVERY_STOP = 2_000
_STEP_STOPS = 50
_SHARES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0)


class Losses(Struct, frozen=True):
    """The mean log loss at each place. `test` is empty without test rows."""

    places: list[float]
    training: list[float]
    test: list[float]


def over_c(study: Study, memo: Memo) -> Work[Losses]:
    """The best fit at each C. Large data get only the powers of ten."""
    data = study.data
    places = list(C_STOPS[:: 1 if len(data.train) <= _ROWS_FOR_EVERY_STOP else 2])

    def fitting() -> Work[Losses]:
        found = []
        for done, c in enumerate(places):
            work = _fitted_losses(data, data.train, data.test, c)
            found.append((yield from part(work, done / len(places), (done + 1) / len(places))))
        return _gathered(places, found)

    return memo.run("losses over c", (data,), say("Trying every C"), fitting)


def over_steps(study: Study, memo: Memo) -> Work[Losses]:
    """The whole run of descent, as it is set up."""
    data = study.data
    descent = yield from prepare_descent(study.experiment, data, memo)
    steps = stops(descent, _STEP_STOPS)
    known: dict[int, list[float]] = memo.keep("losses over steps", (descent,), dict)
    found = yield from measured_at(
        descent, steps, lambda classifier: _losses(classifier, data.train, data.test), known
    )
    return _gathered(list(steps), found)


def over_size(study: Study, memo: Memo) -> Work[Losses]:
    """The best fit to more and more of the training rows, with features learned from those."""
    data, experiment = study.data, study.experiment

    def fitting() -> Work[Losses]:
        places: list[float] = []
        found = []
        for done, rows in enumerate(growing_samples(data.train, experiment.held_out.seed)):
            start, end = done / len(_SHARES), (done + 1) / len(_SHARES)
            learning = training_part(experiment, data.train.parsed, rows, data.labels)
            try:
                featurizer, train = yield from part(learning, start, start)
            except InputError:  # too few rows for the word settings to leave any word
                continue
            counting = featurizer.transform(data.test.parsed, data.test.rows)
            test = replace(data.test, features=(yield from part(counting, start, start)))
            found.append(
                (yield from part(_fitted_losses(data, train, test, experiment.c), start, end))
            )
            places.append(len(rows))
        return _gathered(places, found)

    return memo.run("losses over size", (data, experiment.c), say("Finding the best fit"), fitting)


def growing_samples(train: Part, seed: int) -> list[Indices]:
    """Rows of the table. Each sample holds the one before, and the same share of every label."""
    order = find_copies(train.parsed.fingerprints[train.rows], seed).rows
    labels, ranks = train.labels[order], np.empty(len(order))
    for label in np.flatnonzero(np.bincount(labels)):
        own = np.flatnonzero(labels == label)
        ranks[own] = np.arange(len(own)) / len(own)
    samples = (np.sort(train.rows[order[ranks < share]]) for share in _SHARES)
    return list({len(rows): rows for rows in samples}.values())


def validated_losses(study: Study, memo: Memo) -> Work[list[float] | str]:
    """The cross-validated mean log loss at each of `C_STOPS`, or why there is none.

    Only training rows are dealt into the folds, so the test stays a fair one.
    """
    data, experiment = study.data, study.experiment

    def validating() -> Work[list[float] | str]:
        try:
            folds = deal_rows(experiment, data, data.train.rows)
            found = yield from held_scores(experiment, data, data.train.rows, folds, C_STOPS)
        except InputError as error:
            return str(error)
        weights = data.train.sample_weights
        return [float(np.mean(log_losses(scores, data.train.labels) * weights)) for scores in found]

    return memo.run("validated losses", (data,), say("Cross-validating"), validating)


def _fitted_losses(data: Data, train: Part, test: Part, c: float) -> Work[list[float]]:
    classifier = yield from fit_part(train, len(data.classes), c)
    return (yield from part(_losses(classifier, train, test), 1, 1))


def _losses(classifier: Classifier, *parts: Part) -> Work[list[float]]:
    means = []
    for rows in filter(len, parts):
        scores = yield from compute_scores(classifier, rows.features)
        means.append(float(log_losses(scores, rows.labels).mean()))
    return means


def _gathered(places: list[float], found: list[list[float]]) -> Losses:
    return Losses(
        places, [pair[0] for pair in found], [loss for _, *rest in found for loss in rest]
    )
