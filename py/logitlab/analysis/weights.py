"""Between a classifier's weights, which go by column, and an experiment's, which go by word."""

import numpy as np

from logitlab.experiment.document import MAX_WEIGHT, Weights
from logitlab.features.words import Vocabulary
from logitlab.model import Classifier


def by_word(classifier: Classifier, vocabulary: Vocabulary, decimals: int = 6) -> Weights:
    """The weights that are not zero, rounded so that a link stays short."""
    weights = classifier.weights.clip(-MAX_WEIGHT, MAX_WEIGHT).round(decimals)
    used = np.flatnonzero(weights.any(axis=1))
    words = [vocabulary.words[column] for column in used.tolist()]
    bias = classifier.bias.clip(-MAX_WEIGHT, MAX_WEIGHT).round(decimals)
    rows = map(tuple, weights[used].tolist())
    return Weights(tuple(bias.tolist()), dict(zip(words, rows, strict=True)))


def laid_over(base: Classifier, weights: Weights, vocabulary: Vocabulary) -> Classifier:
    """`base` with the bias and the named words' weights replaced."""
    matrix = base.weights.copy()
    for word, row in weights.words.items():
        if word in vocabulary.index:
            matrix[vocabulary.index[word]] = row
    return Classifier(matrix, np.array(weights.bias))
