"""Between a classifier's weights, which go by column, and an experiment's, which go by name."""

import numpy as np

from logitlab.experiment.document import MAX_WEIGHT, Weights
from logitlab.features.combined import Combined
from logitlab.features.featurizer import Featurizer
from logitlab.model import Classifier


def by_name(classifier: Classifier, featurizer: Featurizer, decimals: int = 6) -> Weights:
    """The weights that are not zero, rounded so that a link stays short."""
    if isinstance(featurizer, Combined):
        decimals += 9  # a tiny weight matters on a large number
    weights = classifier.weights.clip(-MAX_WEIGHT, MAX_WEIGHT).round(decimals)
    used = np.flatnonzero(weights.any(axis=1))
    names = [featurizer.names[column] for column in used.tolist()]
    bias = classifier.bias.clip(-MAX_WEIGHT, MAX_WEIGHT).round(decimals)
    rows = map(tuple, weights[used].tolist())
    return Weights(tuple(bias.tolist()), dict(zip(names, rows, strict=True)))


def laid_over(base: Classifier, weights: Weights, featurizer: Featurizer) -> Classifier:
    """`base` with the bias and the named features' weights replaced."""
    matrix = base.weights.copy()
    for name, row in weights.words.items():
        if name in featurizer.index:
            matrix[featurizer.index[name]] = row
    return Classifier(matrix, np.array(weights.bias))
