"""How right the model will be on the rows that have no label, judged by rows picked at random."""

import math
from typing import Literal

import numpy as np
from msgspec import Struct

from logitlab import model
from logitlab.analysis.data import training_part
from logitlab.analysis.study import Study, fit_part
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, part
from logitlab.experiment.rows.held_out import Mask
from logitlab.model import Indices
from logitlab.model.arrays import lots

FEWEST_TESTS = 10
_Z = 1.645  # for a range that holds the truth nine times in ten
_SMALL_GAIN = 0.03


class Estimate(Struct, frozen=True):
    right: int
    tested: int

    @property
    def share(self) -> float:
        return self.right / self.tested

    @property
    def range(self) -> tuple[float, float]:
        """Wilson's."""
        n, p = self.tested, self.share
        middle, reach = p + _Z**2 / (2 * n), _Z * math.sqrt(p * (1 - p) / n + (_Z / (2 * n)) ** 2)
        return (middle - reach) / (1 + _Z**2 / n), (middle + reach) / (1 + _Z**2 / n)


class Trend(Struct, frozen=True):
    with_half: float  # the share right after learning from half the training rows
    verdict: Literal["helping", "levelling", "unclear"]


def estimate(study: Study) -> Estimate:
    """A test row that had to be learned from, as the only one of its label, counts as wrong.

    Leaving it out would hide how many of the other rows have a label that the model has not met.
    """
    data, picks = study.data, _picks(study)
    fixed = () if data.has_test_file else study.experiment.held_out.fixed
    lost = [data.train.rows[data.train.places[row]] for row in fixed if row in data.train.places]
    unmet = len(set(data.train.parsed.fingerprints[lost].tolist()))
    return Estimate(int(_is_right(study)[picks].sum()), len(picks) + unmet)


def trend(study: Study, memo: Memo) -> Work[Trend]:
    """Whether the second half of the labels has helped, which says what more would do."""
    inputs = (study.fit, study.experiment.threshold)
    return memo.run("trend", inputs, say("Checking the answers"), lambda: _trend(study))


def _trend(study: Study) -> Work[Trend]:
    data, picks, tested = study.data, _picks(study), estimate(study).tested
    rows = data.train.rows[lots(len(data.train)).argsort()]
    gains = _is_right(study)[picks].astype(float)
    for done, half in enumerate((rows[::2], rows[1::2])):
        is_right = yield from part(_right_after(study, np.sort(half)), done / 2, (done + 1) / 2)
        gains -= is_right[picks] / 2
    gains = np.pad(gains, (0, tested - len(picks)))
    # One row's worth of doubt is added, or ten rows that happen to agree would look certain.
    gain, error = gains.mean(), math.sqrt(gains.var() * tested + 1) / tested
    verdict: Literal["helping", "levelling", "unclear"] = (
        "helping" if gain > error else "levelling" if gain + error < _SMALL_GAIN else "unclear"
    )
    return Trend(estimate(study).share - float(gain), verdict)


def _right_after(study: Study, rows: Indices) -> Work[Mask]:
    experiment, data = study.experiment, study.data
    featurizer, train = yield from training_part(experiment, data.train.parsed, rows, data.labels)
    classifier = yield from fit_part(train, len(data.classes), experiment.c)
    features = yield from featurizer.transform(data.test.parsed, data.test.rows)
    is_right: Mask = (
        study.decide((yield from model.compute_scores(classifier, features))) == data.test.labels
    )
    return is_right


def _is_right(study: Study) -> Mask:
    is_right: Mask = study.decide(study.fit.test_scores) == study.data.test.labels
    return is_right


def _picks(study: Study) -> Indices:
    """The test rows. Copies are labelled together, so they are one pick."""
    test = study.data.test
    return np.unique(test.parsed.fingerprints[test.rows], return_index=True)[1]
