"""The penguins lesson, played as its text says."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logitlab.base.messages import say
from logitlab.model import probabilities


def right(lab):
    study = lab.study
    return int((study.decide(study.fit.train_scores) == study.data.train.labels).sum())


def played(lab, student):
    student.play_to_the_end()
    return log_loss(lab.study.data.train.labels, probabilities(lab.study.fit.train_scores))


def test_it_opens_on_scikit_learns_answer(start):
    lab, _ = start("penguins")
    assert (len(lab.study.data.train), right(lab)) == (342, 327)
    expected = dict(zip(lab.experiment.classes, [0.34843, 0.43941, 0.21216], strict=True))
    assert lab.probabilities() == [pytest.approx(expected, abs=5e-5)]


def test_descent_needs_standardising_and_the_best_fit_does_not(start):
    lab, student = start("penguins")
    table = lab.experiment.table
    raw = np.array([column.cells for column in table.columns[:2]], float).T
    bill, flipper = raw.mean(axis=0)
    assert f"about {bill:.0f} mm long, and a flipper about {flipper:.0f} mm" in student.prose

    loss = played(lab, student)
    assert f"100 steps get {right(lab)} of the 342 penguins right" in student.prose
    assert f"mean log loss of {loss:.3f}" in student.prose

    lab.change(student.named("Standardise the numbers"), False)
    assert played(lab, student) > np.log(3)  # worse than guessing
    oracle = LogisticRegression(solver="newton-cg", tol=1e-9, max_iter=1000).fit(raw, table.labels)
    assert right(lab.press(say("Best fit"))) == (oracle.predict(raw) == table.labels).sum()
    assert f"The best fit gets {right(lab)} right even without" in student.prose


def test_a_typed_penguin_joins_the_rest_and_there_is_a_way_back(open_lab):
    lab = open_lab("lesson=penguins")
    start = lab.experiment
    lab.type(lab.boxes["type_sentences"] + "50\t210\tGentoo\n")
    assert lab.experiment.table.take(range(342)) == start.table
    assert lab.study.data.train.text(342) == "50; 210"
    assert lab.press("Back to the start").experiment == start
