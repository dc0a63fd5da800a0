"""Scoring the sentences with a classifier that was pinned earlier."""

from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.data import Data
from logitlab.analysis.judging.sentence_losses import Losses, measure_losses
from logitlab.analysis.study import Study
from logitlab.analysis.weights import laid_over
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.experiment.document import Weights
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.words import STOP_WORDS, Vocabulary, learn_vocabulary
from logitlab.model import Classifier, compute_scores, zero_classifier


class Pinned(Struct, frozen=True, eq=False):
    """`classifier` is None if it uses words that the present vocabulary lacks."""

    classifier: Classifier | None
    train: Losses
    test: Losses


def judge_pinned(study: Study, weights: Weights, memo: Memo) -> Work[Pinned]:
    data, threshold = study.data, study.experiment.threshold
    return memo.run(
        "pinned",
        (data, weights, threshold),
        "Scoring with the pinned classifier",
        lambda: _judging(data, weights, threshold),
    )


def knows_every_word(vocabulary: Vocabulary, weights: Weights) -> bool:
    return all(word in vocabulary.index for word in weights.words)


def _judging(data: Data, weights: Weights, threshold: float) -> Work[Pinned]:
    vocabulary, train, test = data.vocabulary, data.train.features, data.test.features
    if not knows_every_word(vocabulary, weights):
        # The word settings have changed since. It must not lose its words with them.
        vocabulary = yield from _own_vocabulary(data, weights)
        featurizer = BagOfWords.of(vocabulary)
        train = yield from featurizer.transform(data.train.parsed, data.train.rows)
        test = yield from featurizer.transform(data.test.parsed, data.test.rows)
    classifier = laid_over(zero_classifier(len(vocabulary), len(data.classes)), weights, vocabulary)
    losses = []
    for features, labels in ((train, data.train.labels), (test, data.test.labels)):
        scores = yield from compute_scores(classifier, features)
        losses.append((yield from measure_losses(scores, labels, threshold)))
    return Pinned(classifier if vocabulary is data.vocabulary else None, *losses)


def _own_vocabulary(data: Data, weights: Weights) -> Work[Vocabulary]:
    terms, options = tuple(weights.words), data.vocabulary.options
    has_stop_words = any(word in STOP_WORDS for term in terms for word in term.split())
    options = replace(
        options,
        only=terms,
        pairs=any(" " in term for term in terms),
        stop_list=options.stop_list and not has_stop_words,
    )
    return learn_vocabulary(data.corpus, data.train.rows, options)
