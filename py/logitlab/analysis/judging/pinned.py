"""Scoring the sentences with a classifier that was pinned earlier."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.data import Data
from logitlab.analysis.judging.sentence_losses import Losses, measure_losses
from logitlab.analysis.study import Study
from logitlab.analysis.weights import laid_over
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment, Pin, Weights
from logitlab.features.columns import Measure
from logitlab.features.combined import parts_of, restored_features, sources_of
from logitlab.features.copies import is_among, packed
from logitlab.features.featurizer import Featurizer
from logitlab.features.words import WordOptions
from logitlab.model import Classifier, Indices, compute_scores, zero_classifier


class Pinned(Struct, frozen=True, eq=False):
    """`test` is of the test part's rows in `unseen`: those that it did not learn from."""

    train: Losses
    test: Losses
    unseen: Indices


def pin_of(study: Study, weights: Weights) -> Pin:
    """The classifier on screen, whose weights these are, as a whole value."""
    train, by_hand = study.data.train, study.stepping and study.experiment.by_hand
    learned = packed(train.parsed.fingerprints[train.rows], by_hand.learned if by_hand else b"")
    statistics = dict(study.data.featurizer.statistics)
    return Pin(
        replace(weights, learned=learned),
        study.experiment.words,
        statistics,
        sources_of(train.source),
        study.experiment.threshold,
    )


def pinned_threshold(experiment: Experiment) -> float:
    return (experiment.pinned and experiment.pinned.threshold) or experiment.threshold


def judge_pinned(study: Study, pin: Pin, memo: Memo) -> Work[Pinned]:
    data, threshold = study.data, pinned_threshold(study.experiment)
    return memo.run(
        "pinned",
        (data, pin, threshold),
        say("Scoring with the pinned classifier"),
        lambda: _judging(data, pin, threshold),
    )


def pinned_classifier(study: Study) -> Classifier | None:
    """The pinned one on the present features, if they are all there and mean what they did."""
    pin, featurizer = study.experiment.pinned, study.data.featurizer
    if (
        pin is None
        or pin.weights.waiting_for
        or _way_of_counting(pin.words) != _way_of_counting(study.experiment.words)
        or pin.sources != sources_of(study.experiment.table)
        or any(name not in featurizer.index for name in pin.weights.words)
    ):
        return None
    laid = laid_over(zero_classifier(len(featurizer), len(study.classes)), pin.weights, featurizer)
    return laid if pin.statistics == featurizer.statistics else _rescaled(laid, pin, featurizer)


def _rescaled(pinned: Classifier, pin: Pin, featurizer: Featurizer) -> Classifier | None:
    """The same line in real units, for columns whose means and spreads have changed since."""
    then = parts_of(restored_features(pin.sources, (), pin.words, pin.statistics))
    pairs = list(zip(then, parts_of(featurizer), strict=False))
    moves = [
        (now.spread / old.spread, old.x(now.centre))
        for old, now in pairs
        if isinstance(old, Measure) and isinstance(now, Measure)
    ]
    if len(moves) != len(featurizer):
        return None
    scales, shifts = np.array(moves).T
    return Classifier(pinned.weights * scales[:, None], pinned.bias + shifts @ pinned.weights)


def can_take_over(study: Study, pin: Pin) -> bool:
    """Whether the pinned one could be put on screen, as it is and with an honest test."""
    is_honest = study.data.has_test_file or len(_unseen(study.data, pin)) == len(study.data.test)
    is_alike = pin.statistics == study.data.featurizer.statistics
    return is_honest and is_alike and pinned_classifier(study) is not None


def has_its_columns(data: Data, pin: Pin) -> bool:
    """Whether the table still holds all that the pinned one reads, in use or not."""
    parsed = data.train.parsed
    has_text = parsed.table.column("text") is not None or not _reads_text(pin)
    return has_text and all(parsed.has(name) for name, role in pin.sources if role != "text")


def _reads_text(pin: Pin) -> bool:
    return not pin.sources or pin.sources[-1][1] == "text"


def _way_of_counting(words: WordOptions) -> WordOptions:
    """Without the options that only choose which words there are."""
    if words.encoder:
        return WordOptions(encoder=words.encoder)
    return replace(words, pairs=False, min_count=1, max_words=0, only=())


def _unseen(data: Data, pin: Pin) -> Indices:
    parsed = data.test.parsed
    marks = parsed.corpus.fingerprints if _reads_text(pin) else parsed.row_marks
    return np.flatnonzero(~is_among(marks[data.test.rows], pin.weights.learned))


def _judging(data: Data, pin: Pin, threshold: float) -> Work[Pinned]:
    names = {**pin.statistics, **pin.weights.words}
    featurizer = restored_features(pin.sources, names, pin.words, pin.statistics)
    zeros = zero_classifier(len(featurizer), len(data.classes))
    classifier, unseen = laid_over(zeros, pin.weights, featurizer), _unseen(data, pin)
    losses = []
    for part, places in ((data.train, np.arange(len(data.train))), (data.test, unseen)):
        parsed = yield from part.parsed.by_rules(pin.words.rules)
        features = yield from featurizer.transform(parsed, part.rows[places])
        scores = yield from compute_scores(classifier, features)
        losses.append((yield from measure_losses(scores, part.labels[places], threshold)))
    return Pinned(losses[0], losses[1], unseen)
