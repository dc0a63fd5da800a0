"""“Write it yourself”, played with the answer's own code."""

import re

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from logitlab.analysis.coding import texts
from support.coding import checks, code_shown, run, trial, write


def test_it_can_be_written_in_the_order_given(start):
    lab, student = start("code")
    assert student.named("Run")
    assert code_shown(lab) == texts.from_scratch()
    solution = dict(re.findall(r"^In (\w+): (.*)", student.prose, re.MULTILINE))
    assert len(solution) == 4
    for done, (name, body) in enumerate(solution.items(), 1):
        before, _, after = code_shown(lab).partition(f"def {name}(")
        run(write(lab, f"{before}def {name}({after.replace('pass', body, 1)}"))
        right = {function for function, (state, _) in checks(lab).items() if state == "right"}
        assert right == set(list(solution)[:done])
        assert bool(lab.find("canvas", "panel-code")) == (done >= 3)
        assert (set(trial(lab).report.losses) - {None} != set()) == (done == 4)

    assert "np.logaddexp" in checks(lab)["log_losses"][1]  # as a further step
    stable = re.search(r"the same loss is: (.*)", student.prose)[1]
    run(write(lab, code_shown(lab).replace(solution["log_losses"], stable)))
    assert checks(lab)["log_losses"][0] == "right"
    assert "np.logaddexp" not in checks(lab)["log_losses"][1]

    train, theirs = lab.study.data.train, trial(lab).trained
    np.testing.assert_allclose(theirs.weights, lab.do("seek", value=800).study.classifier.weights)
    end = log_loss(train.labels, expit(theirs.scores(train.features)[:, 0]))
    assert f"falls from {np.log(2):.3f} to {end:.3f}" in student.prose

    run(write(lab, code_shown(lab).replace("labels - sigmoid(scores)", "sigmoid(scores) - labels")))
    assert checks(lab)["logistic_errors"][0] == "wrong"
    assert (np.diff(trial(lab).report.losses[20::20]) > 0).all()
    assert len(set(trial(lab).trained.predict(train.features))) == 1
