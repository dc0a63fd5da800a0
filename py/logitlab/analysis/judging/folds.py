"""Cross-validation: every sentence is tested once, by a model that did not learn from it."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from logitlab import model
from logitlab.analysis.data import Data, training_part
from logitlab.analysis.study import MAX_MEMORY_BYTES, Study, fit_part
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, part
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.held_out import Mask, alphabetical_ranks
from logitlab.features.copies import Copies, find_copies
from logitlab.features.meaning.network import EncoderError
from logitlab.model import Indices, Matrix

FOLDS = 5
MAX_SENTENCES = 5_000


class Folds(Struct, frozen=True, eq=False):
    """For each fair row: its class, its fold, and its scores from the other folds' model."""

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
        experiment.standardise,
        experiment.held_out.seed,
        experiment.c,
        experiment.balanced,
        experiment.training_only,
        experiment.curved,
    )
    return memo.run("folds", inputs, say("Cross-validating"), lambda: _validate(experiment, data))


def fair_rows(experiment: Experiment, rows: Indices) -> Mask:
    """Which of these may be tested on. Raises `InputError` if nearly all were picked as hard."""
    ids, hard = experiment.table.row_ids, set(experiment.training_only)
    is_fair = np.array([ids[row] not in hard for row in rows.tolist()])
    if is_fair.sum() < min(max(FOLDS, len(rows) / 4), len(rows)):
        raise InputError(
            "Nearly all these rows were picked for being hard, so they are no fair test."
        )
    return is_fair


def deal_rows(experiment: Experiment, data: Data, rows: Indices) -> Indices:
    """The fold of each of the table's `rows`. Raises `InputError` for too few, or too many."""
    if len(rows) > MAX_SENTENCES:
        raise InputError(
            "Cross-validation is for up to {limit} sentences. With as many as these, "
            "keeping some back for testing is a fair test, and much quicker.",
            limit=MAX_SENTENCES,
        )
    copies = find_copies(data.train.parsed.fingerprints[rows], experiment.held_out.seed)
    if len(copies.starts) < FOLDS:
        raise InputError(
            "Cross-validation needs at least {count} different sentences. Add some more.",
            count=FOLDS,
        )
    return deal_folds(copies, alphabetical_ranks(data.classes)[data.labels[rows]])


def held_scores(
    experiment: Experiment, data: Data, rows: Indices, folds: Indices, cs: Sequence[float]
) -> Work[Matrix]:
    """For each C, every row's scores from the best fit to the other folds."""
    scores = np.empty((len(cs), len(rows), experiment.score_count))
    for fold in range(FOLDS):
        work = _test_fold(experiment, data, rows[folds != fold], rows[folds == fold], cs)
        try:
            scores[:, folds == fold] = yield from part(work, fold / FOLDS, (fold + 1) / FOLDS)
        except EncoderError:
            raise
        except InputError as error:
            raise InputError(
                "Round {number} could not be trained. {reason}",
                number=fold + 1,
                reason=error.message,
            ) from error
    return scores


def _validate(experiment: Experiment, data: Data) -> Work[Folds | str]:
    rows = np.flatnonzero(data.labels >= 0)
    try:
        is_fair, folds = fair_rows(experiment, rows), deal_rows(experiment, data, rows)
        (scores,) = yield from held_scores(experiment, data, rows, folds, [experiment.c])
    except InputError as error:
        return str(error)
    return Folds(data.labels[rows][is_fair], folds[is_fair], scores[is_fair])


def _test_fold(
    experiment: Experiment, data: Data, learned: Indices, tested: Indices, cs: Sequence[float]
) -> Work[list[Matrix]]:
    n_classes = len(data.classes)
    learning = training_part(experiment, data.train.parsed, learned, data.labels)
    featurizer, train = yield from part(learning, 0, 0)
    features = train.features
    needed = model.fit_bytes(len(learned), len(features.values), features.width, n_classes)
    if needed > MAX_MEMORY_BYTES:
        raise InputError("It needs too much memory. Choose a smaller largest vocabulary.")
    unseen = yield from part(featurizer.transform(train.parsed, tested), 0, 0)
    scores = []
    for done, c in enumerate(cs):
        start, end = done / len(cs), (done + 1) / len(cs)
        classifier = yield from part(fit_part(train, n_classes, c), start, end)
        scores.append((yield from part(model.compute_scores(classifier, unseen), end, end)))
    return scores
