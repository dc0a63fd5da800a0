"""Which sentences use a word, and which words tell the labels apart."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.study import Study
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.words import learn_vocabulary
from logitlab.model import Indices, SparseRows, Vector, logistic_errors

_ROWS_AT_ONCE = 1_000


class Uses(Struct, frozen=True, eq=False):
    """The training rows that hold a word, and how many times each does."""

    rows: Indices
    counts: Vector


class Clues(Struct, frozen=True, eq=False):
    """Every word that could be trained on, the class it goes with most, and how closely."""

    bag: BagOfWords
    classes: Indices
    closeness: Vector

    def good_pair(self) -> tuple[str, str]:
        """The closest word of all, and the closest that goes with another class."""
        first = int(self.closeness.argmax())
        ranks = self.closeness + 2 * (self.classes != self.classes[first])
        ranks[first] = -np.inf
        return self.bag.names[first], self.bag.names[int(ranks.argmax())]

    def closest(self, count: int) -> list[str]:
        return [self.bag.names[i] for i in largest(self.closeness, count).tolist()]


def word_uses(features: SparseRows, column: int) -> Uses:
    entries = np.flatnonzero(features.columns == column)
    rows = features.starts.searchsorted(entries, side="right") - 1
    return Uses(rows, features.values[entries].astype(np.float64))


def weight_parts(study: Study, uses: Uses, score: int) -> Work[Vector]:
    """Each sentence's part of a word's weight in the best fit: C (y - p) x, times its weight.

    They add up to the weight, because there the sentences' pull and the penalty's balance.
    """
    errors = np.empty(len(uses.rows))
    for first in range(0, len(errors), _ROWS_AT_ONCE):
        rows = uses.rows[first : first + _ROWS_AT_ONCE]
        block = logistic_errors(study.fit.train_scores[rows], study.data.train.labels[rows])
        errors[first : first + _ROWS_AT_ONCE] = block[:, score]
        yield first / len(errors)
    return study.experiment.c * errors * uses.counts * study.data.train.sample_weights[uses.rows]


def find_clues(study: Study, memo: Memo) -> Work[Clues | None]:
    """Looks at all the words, even while only two are trained on. None if there are not two."""
    experiment, train = study.experiment, study.data.train
    words = replace(experiment.words, only=())

    def finding() -> Work[Clues | None]:
        bag, features = study.data.bag, train.features
        if bag is None:
            return None
        if experiment.words.only:
            try:
                bag = BagOfWords.of(
                    (yield from learn_vocabulary(study.data.corpus, train.rows, words))
                )
            except InputError:  # the other word settings leave none, or too many
                return None
            features = yield from bag.transform(train.parsed, train.rows)
        if len(bag) < 2:
            return None
        classes, closeness = yield from _correlations(features, train.labels)
        return Clues(bag, classes, closeness)

    inputs = (experiment.table, experiment.test, study.classes, experiment.held_out, words)
    return memo.run("clues", inputs, say("Looking for telling words"), finding)


def _correlations(features: SparseRows, labels: Indices) -> Work[tuple[Indices, Vector]]:
    """For each word, the class whose sentences its presence correlates with most, and how much."""
    size, width = features.shape
    used = np.bincount(features.columns, minlength=width) / size
    spread = np.sqrt(used * (1 - used)) + 1e-9
    classes, closeness = np.zeros(width, np.intp), np.full(width, -1.0)
    class_sizes = np.bincount(labels)
    for number in np.flatnonzero(class_sizes).tolist():
        yield number / len(class_sizes)
        share = class_sizes[number] / size
        columns = features.take(np.flatnonzero(labels == number)).columns
        both = np.bincount(columns, minlength=width) / size
        correlation = (both - used * share) / (spread * np.sqrt(share * (1 - share)) + 1e-12)
        classes[correlation > closeness] = number
        closeness = np.maximum(closeness, correlation)
    return classes, closeness
