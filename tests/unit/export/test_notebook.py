"""The notebook is run, cell by cell, and compared with the page."""

import ast
import inspect
import json
import sys
from random import Random

import matplotlib.pyplot as plt
import numpy as np
import pytest
from msgspec.structs import replace

from logitlab.analysis.judging.calibration import calibration
from logitlab.analysis.judging.metrics import answers_of
from logitlab.experiment import edits, link
from logitlab.experiment.document import Brief, Private, Training, Weights, Words
from logitlab.experiment.rows.columns import matched
from logitlab.features.words import split_words
from logitlab.model import logistic, probabilities
from logitlab.reading.table import Table
from support.meaning import FRESH, lines_of, rows_of
from support.measurements import measured_table

TWO, THREE, FIVE = ("no", "yes"), ("a", "b", "c"), ("a", "b", "c", "d", "e")


def export(lab):
    lab.do("open_dialog", name="export").press("Jupyter notebook")
    (content,) = lab.downloads.values()
    return json.loads(content)


def code_of(notebook):
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


@pytest.fixture
def run(monkeypatch):
    """Run a notebook, really drawing its plots, and give its variables."""
    plt.switch_backend("agg")
    plots = []

    def show():
        plt.gcf().canvas.draw()
        plots.append(plt.gcf())
        plt.close()

    def run_cells(notebook):
        names = {"plots": plots}
        with plt.rc_context():
            for source in code_of(notebook):
                exec(source, names)
        return names

    monkeypatch.setattr(plt, "show", show)
    return run_cells


def assert_same_as_page(lab, names, tolerance=2e-5):
    study, ours = lab.study, lambda texts: names["model"].probabilities(names["count"](texts))
    scored = [[card[label] for label in study.classes] for card in lab.probabilities()]
    assert names["features"] == list(study.data.featurizer.names)
    for texts, expected in [
        (names["to_score"], scored),
        (names["train_rows"], probabilities(study.fit.train_scores)),
        (names["test_rows"], probabilities(study.fit.test_scores)),
    ]:
        assert len(texts) == len(expected)
        if texts:
            np.testing.assert_allclose(ours(texts), expected, atol=tolerance, rtol=0)
        if texts and not study.stepping:
            theirs = names["pipeline"].predict_proba(texts)
            np.testing.assert_allclose(theirs, expected, atol=tolerance, rtol=0)
    assert abs(names["page_gap"]).max() < max(tolerance, 1e-8)
    assert abs(names["library_gap"]).max() < 1e-4
    assert len(names["plots"]) == (3 if study.stepping else 2)


@pytest.mark.parametrize(
    ("labels", "count", "fields"),
    [
        (TWO, 20, {}),
        (TWO, 3000, {}),
        (THREE, 90, {"c": 0.01}),
        (FIVE, 150, {"c": 100.0}),
        (TWO, 120, {"words": Words(pairs=True, stop_list="en", min_count=2), "threshold": 0.8}),
        (THREE, 120, {"words": Words(pairs=True, presence=True, max_words=47)}),
        (TWO, 120, {"words": Words(only=("w1x1", "w0x1"))}),
        (THREE, 120, {"words": Words(only=("w1x1", "is not"), pairs=True)}),
        (TWO, 60, {"test": Table.of(("w0x1", "w1x1 the", "w0x2"), ("No", "yes", "other"))}),
    ],
)
def test_both_rebuilds_give_the_pages_probabilities(lab, made_up, save, run, labels, count, fields):
    lab.open(save(made_up(labels, count, **fields)))
    names = run(export(lab))
    assert_same_as_page(lab, names)
    given = names["model"].predict(names["X"], names["THRESHOLD"])
    assert given.tolist() == lab.study.decide(lab.study.fit.train_scores).tolist()


@pytest.mark.parametrize(
    ("labels", "training"),
    [
        (TWO, Training(True, 0)),
        (TWO, Training(True, 333, order_seed=7, picks=((0, 5), (40, 2), (41, 999)))),
        (TWO, Training(True, 50, batch=7, penalised=True, start="random", start_seed=3)),
        (THREE, Training(True, 900, batch=0, rate=1.0, epochs=20, start="random")),
        (FIVE, Training(True, 200, by_hand=Weights((1, 0, 0, 0, 2), {"the": (0, 1, 2, 3, 4)}))),
        (THREE, Training(True, 30, batch=4, start="best")),
    ],
)
def test_descent_is_replayed_to_the_same_step(lab, made_up, save, run, labels, training):
    lab.open(save(made_up(labels, 75, training=training)))
    tolerance = 2e-5 if training.start == "best" else 1e-9
    assert_same_as_page(lab, run(export(lab)), tolerance)


@pytest.mark.parametrize("training", [Training(), Training(True, 60, batch=3), Training(True, 90)])
@pytest.mark.parametrize("labels", [("no", "no", "no", "yes"), ("a", "a", "a", "b", "c")])
def test_tfidf_balance_f1_and_calibration_carry_over(lab, made_up, save, run, labels, training):
    words = Words(tfidf=True, presence=len(labels) == 5)
    lab.open(save(made_up(labels, 120, words=words, balanced=True, training=training)))
    names, study = run(export(lab)), lab.study
    assert_same_as_page(lab, names)
    assert names["mean_f1"] == pytest.approx(answers_of(study, "test").mean_f1)
    bins = calibration(study.fit.test_scores, study.data.test.labels, study.focus)
    assert names["promised"] == pytest.approx(bins.promised, abs=1e-4)
    assert names["came_true"] == pytest.approx(bins.hits / bins.sizes)


def test_the_aliens_lesson_reaches_the_books_weights(open_lab, run):
    names = run(export(open_lab("lesson=aliens").press("Step").press("Step")))
    assert names["best"].weights.ravel() == pytest.approx([1.00458, 0.93718], abs=2e-3)
    assert abs(names["page_gap"]).max() < 1e-8


def test_its_model_is_the_source_that_trains(lab):
    code = "\n".join(code_of(export(lab)))
    for function in (logistic.sigmoid, logistic.logistic_trick, logistic.gradient):
        assert inspect.getsource(function).strip() in code


def test_awkward_text_stays_data(lab, save, run):
    texts = (
        '"""\nraise SystemExit\n"""',
        "''' ); 1/0 # \\",
        "{{train}} %% code \\1 \\g<0>",
        "<b>bold</b> $\\frac{$ ``` \u202e \x00 \u2028 end",
        "%magic\r\n!ls",
        "...",
    )
    labels = ("$\\oops$", "_'\"{{c}}") * 3
    experiment = edits.from_sentences(Table.of(texts, labels))
    brief = Brief(title="<b>bold</b> {{c}}", text="# heading $x$")
    lab.open(save(replace(experiment, brief=brief, to_score=Table.of_lines(texts[1]))))
    notebook = export(lab)
    names = run(notebook)
    assert names["train"] == list(zip(labels, texts, strict=True))
    assert_same_as_page(lab, names)
    prose = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    assert not any(mark in "".join(prose) for mark in ("<b>", "oops", "{{"))


def test_private_material_is_left_out(lab, made_up, save):
    private = Private(Table.of(("secretword",), ("yes",)), "secretnote")
    lab.open(save(made_up(TWO, 20, private=private, brief=Brief(answer="secretanswer"))))
    assert lab.experiment.private.test == private.test
    lab.do("export_notebook").do("export_scores").do("export_weights")
    assert len(lab.downloads) == 3
    assert not any(b"secret" in content for content in lab.downloads.values())


def test_the_word_rules_are_the_pages(lab):
    names = {}
    for source in code_of(export(lab)):
        if "split_words" not in names:
            exec(source, names)
    pieces = [
        *"aZ3 '’:;=()<^_-/dDpPoO.,!\n\u00ad\u200d\u200c\u0301\ufe0f\ufe0e",
        *"İßΣéﬁ猫がｶﾞกั❤☺👍🏽🇫🇷👩💻ⅷ½\U00020000",
        *(":)", ":-(", "<3", "^^", "-_-", "don't"),
    ]
    draw = Random(0)
    for _ in range(4000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 12)))
        assert names["split_words"](text) == split_words(text), ascii(text)
    for first in range(0, 0x40000, 0x1000):
        text = " ".join(map(chr, range(first, first + 0x1000, 7)))
        assert names["split_words"](text) == split_words(text)


def test_it_has_the_fields_that_nbformat_requires(lab):
    notebook = export(lab)
    assert (notebook["nbformat"], notebook["nbformat_minor"]) == (4, 5)
    assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
    for cell in notebook["cells"]:
        extra = {"outputs", "execution_count"} if cell["cell_type"] == "code" else set()
        assert cell.keys() == {"id", "cell_type", "metadata", "source", *extra}


def test_it_imports_only_three_libraries(lab):
    imported = set()
    for node in ast.walk(ast.parse("\n".join(code_of(export(lab.press("Step")))))):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"numpy", "sklearn", "matplotlib"}


@pytest.mark.parametrize(
    ("roles", "labels", "fields"),
    [
        (("number", "number", "carried", "carried"), THREE, {}),
        (("number", "number", "category", "carried"), TWO, {"standardise": False}),
        (("number", "carried", "category", "text"), TWO, {"words": Words(tfidf=True)}),
        (
            ("number", "number", "category", "text"),
            FIVE,
            {"training": Training(True, 50, start="random")},
        ),
    ],
)
def test_a_table_of_numbers_and_categories(open_lab, run, roles, labels, fields):
    table = measured_table(80, labels, roles)
    to_score = matched(table.take([0, 1, 2]), table)
    experiment = replace(edits.from_sentences(table), to_score=to_score, **fields)
    lab = open_lab(link.to_fragment(experiment))
    assert_same_as_page(lab, run(export(lab)), tolerance=1e-4)


@pytest.mark.parametrize("kind", ["two", "three", "stepping", "beside a number"])
def test_with_meaning_it_runs_on_the_pages_own_vectors(open_lab, encoder, run, kind):
    lab = open_lab(encoder=encoder).type(lines_of(3 if kind == "three" else 2))
    lab.score("\n".join(FRESH))
    if kind == "beside a number":
        rows = (f"{n % 5}\t{text}\t{label}\n" for n, (text, label) in enumerate(rows_of()))
        lab.type("age\ttext\tlabel\n" + "".join(rows)).score("age\ttext\n3\tWell done")
    lab.choose("Meaning")
    if kind == "stepping":
        lab.press("Step").press("Step")
    assert_same_as_page(lab, run(export(lab)))


@pytest.mark.parametrize(("size", "curved"), [(3e7, False), (5, True)])
def test_large_numbers_and_curves_are_rebuilt(lab, run, size, curved):
    unit = np.random.default_rng(0).normal(size=(45, 3))
    rows = (f"{size * (1 + a / 9):.2f},{b:.2f},{'pq'[int(a + b * b + c > 1)]}" for a, b, c in unit)
    lab.type("\n".join(["income,age,label", *rows])).set("standardise", value=curved)
    names = run(export(lab.set("curved", value=curved)))
    assert abs(names["page_gap"]).max() < 1e-4
    assert abs(names["library_gap"]).max() < 1e-4
