"""Breaking a function of logistic.py breaks training, in every lesson."""

import numpy as np
import pytest
from msgspec.structs import replace

from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import lessons
from logitlab.model import logistic

LESSONS = [name for name in lessons.current_revisions() if lessons.load_lesson(name).table.labels]


def trained(name, **training):
    experiment = lessons.load_lesson(name)
    experiment = replace(experiment, training=replace(experiment.training, **training))
    return finish(study_experiment(experiment, Memo())).classifier


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("training", [{"stepwise": False}, {"stepwise": True, "step": 20}])
def test_a_broken_sigmoid_or_softmax(name, training, monkeypatch):
    right = trained(name, **training)
    function = "sigmoid" if right.n_classes == 2 else "softmax"
    original = getattr(logistic, function)
    monkeypatch.setattr(logistic, function, lambda z: original(z / 2))
    assert not np.allclose(trained(name, **training).weights, right.weights, atol=1e-4)


@pytest.mark.parametrize("name", LESSONS)
def test_a_broken_trick(name, monkeypatch):
    start = trained(name, stepwise=True, step=0).weights
    assert (trained(name, stepwise=True, step=20).weights != start).any()
    monkeypatch.setattr(logistic, "logistic_trick", lambda model, *_: model)
    assert (trained(name, stepwise=True, step=20, penalised=False).weights == start).all()
