"""The Code panel, from the editor to what is said of a run."""

import inspect
import json

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from logitlab.analysis.coding import sandboxed, texts
from logitlab.experiment import edits, link
from logitlab.model import logistic
from logitlab.reading.table import Table
from support.coding import checks, code_shown, job, press_run, run, trial, write


@pytest.fixture
def coder(lab):
    return lab.press("Code")


def changed(old, new):
    assert old in texts.built_in()
    return texts.built_in().replace(old, new)


def test_it_shows_the_functions_that_train(coder):
    for name in texts.FUNCTIONS:
        assert inspect.getsource(getattr(logistic, name)).strip() in code_shown(coder)


@pytest.mark.parametrize("lesson", ["aliens", "softmax", "reviews"])
def test_the_built_in_code_arrives_where_the_page_does(open_lab, lesson):
    lab = open_lab(f"lesson={lesson}").press("All the tools").press("Code")
    run(lab.set("training.epochs", 3))
    assert {state for state, _ in checks(lab).values()} == {"right"}
    assert len(lab.find("canvas", "panel-code")) == 3
    theirs = trial(lab).trained
    lab.do("seek", value=3 * len(lab.study.data.train))
    assert_allclose(theirs.weights, lab.study.classifier.weights, atol=1e-12)


def test_it_is_the_students_code_that_trains(coder):
    right = trial(run(coder.set("training.epochs", 2))).trained
    run(write(coder, changed("pushes = rate /", "pushes = 0 /")))
    assert right.weights.any()
    assert not trial(coder).trained.weights.any()
    assert trial(coder).report.losses[-1] == pytest.approx(np.log(2))


def test_from_scratch_has_empty_bodies_and_can_be_undone(coder):
    write(coder, "mine = 1").press("From scratch")
    assert "def logistic_trick(model, counts, label, rate):\n    pass" in code_shown(coder)
    assert [state for state, _ in checks(run(coder)).values()] == ["blank"] * 5
    assert not coder.find("canvas", "panel-code")
    assert code_shown(coder.do("undo")) == "mine = 1"


@pytest.mark.parametrize("text", ["", "\n", " ", "a\n\n"])
def test_what_is_typed_is_what_stays(coder, text):
    assert code_shown(write(coder, text).reload()) == text


@pytest.mark.parametrize(
    ("old", "new", "function", "words"),
    [
        (
            "exp(-np",
            "exp(np",
            "sigmoid",
            "sigmoid([2, -1]) should give [0.880797, 0.268941], but gave [0.119203, 0.731059]",
        ),
        (
            "z - z.max(axis=-1, keepdims=True)",
            "z",
            "softmax",
            "softmax([1000, 999]) should give [0.731059, 0.268941], but gave [nan, nan]",
        ),
        ("def softmax", "def soft", "softmax", "no function called softmax"),
        (
            "model.bias + pushes",
            "model.bias - pushes",
            "logistic_trick",
            "should give Classifier([[0.857114], [1.90474]], [-4.04763])",
        ),
        ("return powers /", "return power /", "softmax", "Line 12: NameError"),
        ("return powers /", "return 'a' #", "softmax", "but gave str"),
        ("return powers /", "return np.ones((99, 2)) #", "softmax", "array(shape=(99, 2))"),
    ],
)
def test_a_hint_names_the_failing_input(coder, old, new, function, words):
    state, said = checks(run(write(coder.set("training.epochs", 1), changed(old, new))))[function]
    assert state == ("right" if "1000" in words else "wrong")  # huge scores are a further step
    assert words in said


@pytest.mark.parametrize(
    ("code", "line", "error"),
    [
        ("x = 1\ndef f(:\n", 2, "SyntaxError"),
        ("def f():\n    return np.ones(2) + np.ones(3)\n\nf()", 2, "ValueError"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("\n\nraise SystemExit('\\ud800' * 999)", 3, "SystemExit"),
    ],
)
def test_an_error_points_at_the_students_line(coder, code, line, error):
    (said,) = run(write(coder, code)).alerts()
    assert said.startswith(f"Line {line}: {error}")
    assert coder.find("code-editor")[0][1]["faulty-line"] == line
    assert "faulty-line" not in write(coder, f"\n{code}").find("code-editor")[0][1]


def test_print_is_shown_up_to_a_limit(coder):
    run(write(coder, "print('<b>', 1)\nprint('x' * 10**6)\n1 / 0"))
    assert "<b> 1\nxxx" in coder.text("panel-code")
    assert len(trial(coder).report.printed) == 5000


def test_weights_that_blow_up_are_not_drawn(coder):
    run(write(coder, changed("model.weights + X.T", "9 * model.weights + X.T")))
    assert "blew up" in coder.text("panel-code")
    assert not coder.find("canvas", "panel-code")


def forged(**fields):
    return lambda job: json.dumps(json.loads(sandboxed.run(job)) | fields)


@pytest.mark.parametrize(
    "answering",
    [
        *(lambda _, text=text: text for text in ("", "null", "{}", "[" * 5000, " " * 2_000_001)),
        forged(trained=[1.0]),
        forged(losses=[]),
        forged(losses=[1e300] * 25),
        forged(answers=[{}]),
        forged(printed="x" * 5001),
        forged(fault={"line": -1, "text": ""}),
    ],
)
def test_a_report_that_does_not_fit_is_refused(coder, answering):
    before = coder.set("training.epochs", 1).experiment
    assert trial(run(coder, answering)).state == "failed"
    assert len(coder.alerts()) == 1
    assert coder.experiment == before


@pytest.mark.parametrize("shape", [[], [0], [2**31] * 64, [1] * 64, [1, 1], [1]])
@pytest.mark.parametrize("kind", ["numbers", "Classifier", "<b>"])
def test_a_forged_answer_is_only_a_wrong_one(coder, shape, kind):
    answers = [{"kind": kind, "shape": shape, "numbers": [None]}] * 13
    run(coder.set("training.epochs", 1), forged(answers=answers, losses=[None] * 25))
    assert {state for state, _ in checks(coder).values()} == {"wrong"}


def test_only_a_press_of_run_on_this_work_starts_a_job(coder, open_lab):
    press_run(write(coder, "print(1)"))
    assert json.loads(job(coder))["code"] == "print(1)"
    fragment = coder.link().partition("#")[2]
    for other in (coder.reload(), open_lab(fragment)):
        assert (code_shown(other), job(other)) == ("print(1)", None)
    assert job(coder.press("Stop").do("run_code", value="print(1)", resent=10**15)) is None
    hostile = link.to_fragment(replace(coder.experiment, code="print(2)\n"))
    press_run(coder).do("open_address", fragment=hostile).do("run_code", value="print(1)")
    assert (code_shown(coder), job(coder)) == ("print(2)", None)


def test_code_with_other_line_endings_is_shown_as_the_editor_will_hold_it(coder, open_lab):
    lab = open_lab(link.to_fragment(replace(coder.experiment, code="a = 1\r\nb = 2\rprint(b)")))
    assert code_shown(lab) == "a = 1\nb = 2\nprint(b)"
    assert trial(run(lab)).report.printed == "2\n"


def test_a_table_of_numbers(open_lab):
    rows = "\n".join(f"{n % 7 - 3.5},{n * 100},{'ab'[n % 7 > 2]}" for n in range(20))
    lab = run(open_lab().type(f"x1,x2,y\n{rows}").press("Code"))
    assert len(lab.find("canvas", "panel-code")) == 3
    theirs = trial(lab).trained
    assert_allclose(theirs.weights, lab.do("seek", value=600).study.classifier.weights)


def test_a_result_is_dropped_after_stop_and_hidden_for_other_data(coder):
    late = sandboxed.run(job(press_run(coder.set("training.epochs", 1))))
    assert not checks(coder.press("Stop").do("finish_code", value=late))
    assert checks(run(coder))
    assert not checks(coder.type("a: one\nb: two"))


def test_a_job_holds_the_training_rows_numbers_and_nothing_else(open_lab):
    lab = press_run(open_lab("lesson=reviews").press("All the tools").press("Code"))
    sent, train = json.loads(job(lab)), lab.study.data.train
    assert len(lab.study.data.test)
    assert sent.pop("code") == texts.built_in()
    assert {call["function"] for call in sent.pop("calls")} == set(texts.FUNCTIONS)
    assert {type(number) for numbers in sent.values() for number in numbers} == {int, float}
    assert (sent["labels"], sent["values"]) == (
        train.labels.tolist(),
        train.features.values.tolist(),
    )
    assert len(sent["order"]) <= 5000


def test_too_much_data_or_code_is_refused(open_lab):
    table = Table.of([f"w{n % 90} v{n % 77}" for n in range(6500)], ["a", "b"] * 3250)
    lab = press_run(open_lab(link.to_fragment(edits.from_sentences(table))).press("Code"))
    assert job(lab) is None
    assert "5,000 training rows" in lab.alerts()[0]
    assert "20,000 characters" in write(lab, "#" * 20_001).alerts()[0]
    assert code_shown(lab) == texts.built_in()
