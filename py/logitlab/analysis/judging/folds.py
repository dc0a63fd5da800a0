"""Cross-validation: every sentence is tested once, by a model that did not learn from it."""

import numpy as np
from msgspec import Struct

from logitlab import model
from logitlab.analysis.copies import Copies
from logitlab.analysis.data import Data, count_features
from logitlab.analysis.study import MAX_MEMORY_BYTES, Study
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import Work, part
from logitlab.features.words import learn_vocabulary
from logitlab.model import Indices, Matrix

FOLDS = 5
MAX_SENTENCES = 5_000


class Folds(Struct, frozen=True, eq=False):
    """For each sentence: its fold, and its scores from the model that the other folds trained."""

    fold_of_rows: Indices
    scores: Matrix


def deal_folds(copies: Copies, labels: Indices) -> Indices:
    """Deal each class evenly into the folds, in the copies' seeded order. Copies stay together."""
    group_labels = np.minimum.reduceat(labels[copies.rows], copies.starts)
    folds = np.empty(len(group_labels), np.intp)
    sizes, totals = copies.sizes.tolist(), [0] * FOLDS
    for label in range(int(labels.max()) + 1):
        dealt = [0] * FOLDS
        # The largest groups go first, so that single sentences can even things out.
        for group in sorted(np.flatnonzero(group_labels == label), key=lambda g: -sizes[g]):
            _, _, fold = min(zip(dealt, totals, range(FOLDS), strict=True))
            folds[group] = fold
            dealt[fold] += sizes[group]
            totals[fold] += sizes[group]
    return folds[copies.group_of_rows()]


def cross_validate(study: Study, memo: Memo) -> Work[Folds | str]:
    """The folds' best fits, or why there are none. A new threshold needs no new training."""
    experiment, data = study.experiment, study.data
    inputs = (
        experiment.table,
        experiment.classes,
        experiment.words,
        experiment.held_out.seed,
        experiment.c,
    )
    return memo.run("folds", inputs, "Cross-validating", lambda: _validate(data, experiment.c))


def _validate(data: Data, c: float) -> Work[Folds | str]:
    if len(data.labels) > MAX_SENTENCES:
        return (
            f"Cross-validation is for up to {MAX_SENTENCES:,} sentences. With as many as these, "
            "keeping some back for testing is a fair test, and much quicker."
        )
    if len(data.copies.starts) < FOLDS:
        return f"Cross-validation needs at least {FOLDS} different sentences. Add some more."
    # Alphabetical numbers, so that swapping the classes leaves the folds as they are.
    ranks = np.array([sorted(data.classes).index(label) for label in data.classes])
    folds = deal_folds(data.copies, ranks[data.labels])
    scores = np.empty((len(folds), 1 if len(data.classes) == 2 else len(data.classes)))
    for fold in range(FOLDS):
        work = _test_fold(data, np.flatnonzero(folds != fold), np.flatnonzero(folds == fold), c)
        try:
            scores[folds == fold] = yield from part(work, fold / FOLDS, (fold + 1) / FOLDS)
        except InputError as error:
            return f"Round {fold + 1} could not be trained. {error}"
    return Folds(folds, scores)


def _test_fold(data: Data, learned: Indices, tested: Indices, c: float) -> Work[Matrix]:
    corpus, n_classes = data.corpus, len(data.classes)
    learning = learn_vocabulary(corpus, learned, data.vocabulary.options)
    vocabulary = yield from part(learning, 0, 0.05)
    features = yield from part(count_features(corpus, vocabulary, learned), 0.05, 0.1)
    needed = model.fit_bytes(len(learned), len(features.columns), features.width, n_classes)
    if needed > MAX_MEMORY_BYTES:
        raise InputError("It needs too much memory. Choose a smaller largest vocabulary.")
    fitting = model.fitting(features, data.labels[learned], n_classes, c)
    classifier = yield from part(fitting, 0.1, 0.9)
    unseen = yield from part(count_features(corpus, vocabulary, tested), 0.9, 0.95)
    return (yield from part(model.compute_scores(classifier, unseen), 0.95, 1))
