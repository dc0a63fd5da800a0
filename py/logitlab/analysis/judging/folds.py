"""Cross-validation: every sentence is tested once, by a model that did not learn from it."""

import numpy as np
from msgspec import Struct

from logitlab import model
from logitlab.analysis.data import Data, learn_featurizer
from logitlab.analysis.study import MAX_MEMORY_BYTES, Study
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, part
from logitlab.experiment.document import Experiment
from logitlab.experiment.held_out import alphabetical_ranks
from logitlab.features.copies import Copies, find_copies
from logitlab.model import Indices, Matrix

FOLDS = 5
MAX_SENTENCES = 5_000


class Folds(Struct, frozen=True, eq=False):
    """For each labelled row: its class, its fold, and its scores from the other folds' model."""

    labels: Indices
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
    return memo.run("folds", inputs, say("Cross-validating"), lambda: _validate(experiment, data))


def _validate(experiment: Experiment, data: Data) -> Work[Folds | str]:
    rows = np.flatnonzero(data.labels >= 0)
    if len(rows) > MAX_SENTENCES:
        return say(
            "Cross-validation is for up to {limit} sentences. With as many as these, "
            "keeping some back for testing is a fair test, and much quicker.",
            limit=MAX_SENTENCES,
        )
    copies = find_copies(data.train.parsed.fingerprints[rows], experiment.held_out.seed)
    if len(copies.starts) < FOLDS:
        return say(
            "Cross-validation needs at least {count} different sentences. Add some more.",
            count=FOLDS,
        )
    folds = deal_folds(copies, alphabetical_ranks(data.classes)[data.labels[rows]])
    scores = np.empty((len(folds), experiment.score_count))
    for fold in range(FOLDS):
        work = _test_fold(experiment, data, rows[folds != fold], rows[folds == fold])
        try:
            scores[folds == fold] = yield from part(work, fold / FOLDS, (fold + 1) / FOLDS)
        except InputError as error:
            return say(
                "Round {number} could not be trained. {reason}",
                number=fold + 1,
                reason=error.message,
            )
    return Folds(data.labels[rows], folds, scores)


def _test_fold(
    experiment: Experiment, data: Data, learned: Indices, tested: Indices
) -> Work[Matrix]:
    parsed, n_classes = data.train.parsed, len(data.classes)
    featurizer = yield from part(learn_featurizer(experiment, parsed, learned), 0, 0.05)
    features = yield from part(featurizer.transform(parsed, learned), 0.05, 0.1)
    needed = model.fit_bytes(len(learned), len(features.columns), features.width, n_classes)
    if needed > MAX_MEMORY_BYTES:
        raise InputError("It needs too much memory. Choose a smaller largest vocabulary.")
    fitting = model.fitting(features, data.labels[learned], n_classes, experiment.c)
    classifier = yield from part(fitting, 0.1, 0.9)
    unseen = yield from part(featurizer.transform(parsed, tested), 0.9, 0.95)
    return (yield from part(model.compute_scores(classifier, unseen), 0.95, 1))
