"""An experiment together with the model that it trains."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab import model
from logitlab.analysis.data import Data, Part, features_of, prepare_data, without_rows
from logitlab.analysis.weights import laid_over
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment, Trained
from logitlab.experiment.looks import Classes
from logitlab.features.combined import restored_features, sources_of
from logitlab.model import Classifier, Descent, Indices, Matrix, SparseRows
from logitlab.reading.table import Table

MAX_MEMORY_BYTES = 2_000_000_000  # half of what WebAssembly can address
_SCORE_TABLES = 4  # scores, probabilities and their scratch copies
_GLIMPSED_ROWS = 1_000


class Fit(Struct, frozen=True, eq=False):
    """A classifier and its scores (N x K) for the training and the test sentences."""

    classifier: Classifier
    train_scores: Matrix
    test_scores: Matrix


class Stepping(Struct, frozen=True, eq=False, dict=True):
    """A place in a descent. `before` is the classifier one step earlier, None at step 0."""

    descent: Descent
    step: int
    before: Classifier | None

    @cached_property
    def rows(self) -> Indices | None:
        """The training rows that the last step learned from."""
        return self.descent.rows_at(self.step - 1) if self.step else None


class Study(Struct, frozen=True, eq=False, dict=True):
    """What every view is drawn from. `stepping` is None while the best fit is shown."""

    experiment: Experiment
    data: Data
    fit: Fit
    stepping: Stepping | None

    @cached_property
    def classes(self) -> Classes:
        return Classes.of(self.experiment)

    @property
    def marks(self) -> list[int]:
        return self.classes.marks

    @property
    def classifier(self) -> Classifier:
        return self.fit.classifier

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def focus(self) -> int:
        """The class that the user chose to look at; for the sigmoid, always class 1."""
        chosen = self.experiment.display.focus
        return 1 if self.is_binary else self.classes.index(chosen) if chosen in self.classes else 0

    def decide(self, scores: Matrix) -> Indices:
        """The class that each row of scores is given, at the experiment's threshold."""
        return model.decide(scores, self.experiment.threshold)


def study_experiment(experiment: Experiment, memo: Memo) -> Work[Study]:
    """Train as the experiment says. Raises `InputError` where its sentences cannot be learned."""
    if trained := experiment.trained:
        inputs = (trained, experiment.table, experiment.classes, experiment.words)
        restored = memo.run("model", inputs, say("Reading"), lambda: _restored(experiment, trained))
        return Study(experiment, *(yield from restored), None)
    data = yield from prepare_data(experiment, memo)
    _require_memory(data)
    if not experiment.training.stepwise:
        return Study(experiment, data, (yield from best_fit(data, experiment.c, memo)), None)
    descent = yield from prepare_descent(experiment, data, memo)
    step = min(experiment.training.step, descent.total_steps)
    fit, stepping = yield from memo.run(
        "step", (descent, step), say("Replaying the steps"), lambda: _seek(data, descent, step)
    )
    return Study(experiment, data, fit, stepping)


def study_so_far(experiment: Experiment, classifier: Classifier, memo: Memo) -> Work[Study]:
    """For a quick look at an unfinished fit: some of the training rows, and no others."""
    data = yield from prepare_data(experiment, memo)
    some = np.arange(0, len(data.train), len(data.train) // _GLIMPSED_ROWS + 1)
    data = replace(data, train=data.train.take(some), test=data.test.take(some[:0]))
    fit = yield from score_parts(classifier, data)
    return Study(replace(experiment, to_score=Table()), data, fit, None)


def _restored(saved: Experiment, trained: Trained) -> Work[tuple[Data, Fit]]:
    """A saved model is a study with no rows."""
    names = dict.fromkeys(trained.features)
    featurizer = restored_features(sources_of(saved.table), names, saved.words, trained.statistics)
    if featurizer.names != trained.features:
        raise InputError("This saved model is damaged. Ask for a new copy.")
    data = yield from without_rows(saved, featurizer)
    weights = np.array(trained.weights).reshape(-1, saved.score_count)
    return data, (yield from score_parts(Classifier(weights, np.array(trained.bias)), data))


def best_fit(data: Data, c: float, memo: Memo) -> Work[Fit]:
    """The classifier that scikit-learn's `LogisticRegression(C=c)` converges to."""

    def fitting() -> Work[Fit]:
        classifier = yield from fit_part(data.train, len(data.classes), c)
        return (yield from score_parts(classifier, data))

    return memo.run("best fit", (data, c), say("Finding the best fit"), fitting)


def fit_part(train: Part, n_classes: int, c: float) -> Work[Classifier]:
    return model.fitting(train.features, train.labels, n_classes, c, train.sample_weights)


def prepare_descent(experiment: Experiment, data: Data, memo: Memo) -> Work[Descent]:
    """The run that the training settings describe."""
    training, train = experiment.training, data.train
    best = (yield from best_fit(data, experiment.c, memo)) if training.start == "best" else None
    plan = descent_plan(experiment, data)

    def make() -> Descent:
        words, n_classes = data.featurizer.names, len(data.classes)
        if best:
            start = best.classifier
        elif training.start == "random":
            start = model.random_classifier(words, n_classes, training.start_seed)
        else:
            start = model.zero_classifier(len(words), n_classes)
        if experiment.by_hand:
            start = laid_over(start, experiment.by_hand, data.featurizer)
        return Descent(train.features, train.labels, start, plan, train.sample_weights)

    inputs = (data, plan, best, training.start, training.start_seed, experiment.by_hand)
    return memo.keep("descent", inputs, make)


def descent_plan(experiment: Experiment, data: Data) -> model.Plan:
    """The training settings, as the model takes them."""
    training = experiment.training
    return model.Plan(
        batch=training.batch,
        rate=training.rate,
        epochs=training.epochs,
        c=experiment.c if training.penalised else None,
        seed=training.order_seed,
        picks=_picked_places(training.picks, data.train),
    )


def _picked_places(picks: tuple[tuple[int, int], ...], train: Part) -> tuple[tuple[int, int], ...]:
    """A pick waits while its row is not among the training rows."""
    return tuple((step, train.places[row]) for step, row in picks if row in train.places)


def score_parts(classifier: Classifier, data: Data) -> Work[Fit]:
    """Score the training and the test sentences."""
    train_scores = yield from model.compute_scores(classifier, data.train.features)
    test_scores = yield from model.compute_scores(classifier, data.test.features)
    return Fit(classifier, train_scores, test_scores)


def count_new(texts: list[str], data: Data) -> Work[SparseRows]:
    """The counts of sentences that the model has not met, in its vocabulary."""
    return features_of(Table.of(texts, [""] * len(texts)), data)


def _seek(data: Data, descent: Descent, step: int) -> Work[tuple[Fit, Stepping]]:
    yield from descent.loss_curve(step)  # first, so that a new run is played through only once
    before = (yield from descent.seek(step - 1)) if step else None
    classifier = yield from descent.seek(step)
    return (yield from score_parts(classifier, data)), Stepping(descent, step, before)


def _require_memory(data: Data) -> None:
    features, n_classes = data.train.features, len(data.classes)
    needed = model.fit_bytes(len(features), len(features.values), features.width, n_classes)
    needed += _SCORE_TABLES * 8 * (len(data.train) + len(data.test)) * n_classes
    if needed > MAX_MEMORY_BYTES:
        raise InputError(
            "Training on {rows} sentences, {words} words and {labels} labels would take about "
            "{needed} MB of memory, and the limit is {limit} MB. Under Settings, choose a smaller "
            "largest vocabulary or turn off word pairs; or use fewer labels or sentences.",
            rows=len(features),
            words=features.width,
            labels=n_classes,
            needed=int(needed) // 10**6,
            limit=MAX_MEMORY_BYTES // 10**6,
        )
