"""Tables of numbers and categories, as a user meets them on the page."""

import csv

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from logitlab.analysis.judging.pinned import judge_pinned
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, link
from logitlab.experiment.document import Display, Training
from logitlab.views.page.tabs import TABS
from logitlab.views.picture.boundary import line_handles
from support.measurements import measured_table

POINTS = [(1, 0, 0), (0, 2, 0), (1, 1, 0), (1, 2, 0), (1, 3, 1), (2, 2, 1), (3, 2, 1), (2, 3, 1)]
TYPED = "x1,x2,y\n" + "".join(f"{a},{b},{y}\n" for a, b, y in POINTS)


def book_chance(a, b):
    points = np.array(POINTS)
    oracle = LogisticRegression(tol=1e-9).fit(points[:, :2], points[:, 2])
    return pytest.approx(oracle.predict_proba([[a, b]])[0, 1], abs=1e-4)


@pytest.fixture
def table_lab(open_lab, tmp_path):
    table = measured_table(80)
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        columns = [(c.name, *c.cells) for c in table.columns if c.name != "Note"]
        csv.writer(file).writerows(zip(("id", *range(80)), *columns, strict=True))
    return open_lab().open(tmp_path / "rows.csv")


@pytest.mark.parametrize("rows", ["2.5, 1", "2,5;1", "2.5 1", "2.5\t1", "x2,x1\n1,2.5"])
def test_typed_points_train_and_are_scored_however_they_are_written(open_lab, rows):
    lab = open_lab().type(TYPED).score(rows)
    assert [shares["1"] for shares in lab.probabilities()] == [book_chance(2.5, 1)]
    assert open_lab(lab.link().partition("#")[2]).probabilities() == lab.probabilities()


@pytest.mark.parametrize(("rows", "cell"), [("1,2\nhello", "hello"), ("x1,x2\n1,2o", "2o")])
def test_a_cell_to_score_that_is_no_number_is_named(open_lab, rows, cell):
    lab = open_lab().type(TYPED).score(rows)
    assert f"“{cell}” is not a number" in lab.text()
    assert len(lab.probabilities()) == (cell == "hello")
    assert "not a number" not in lab.score("1,2\n3,NA").text()


@pytest.mark.parametrize("size", [3, 5, 8])
def test_a_typo_among_few_numbers_is_named_and_does_not_drop_its_column(open_lab, size):
    rows = [f"1.{n},{30 + 7 * n},{['child', 'adult'][n % 2]}" for n in range(size)]
    typed = "\n".join(["height,weight,kind", *rows])
    lab = open_lab().type(typed.replace(",37,", ",3o,"))
    assert "“3o” is not a number" in lab.text()
    assert list(lab.type(typed).study.data.featurizer.names) == ["height", "weight"]


def test_the_form_scores_one_row_key_by_key(open_lab):
    lab = open_lab().type(TYPED)
    for typed in ("-", "-1", "-1,", "-1,5"):
        assert not lab.change("x1", typed).alerts()
    assert [shares["1"] for shares in lab.probabilities()] == [book_chance(-1.5, 15 / 8)]
    assert [shares["1"] for shares in lab.change("x2", "4").probabilities()] == [
        book_chance(-1.5, 4)
    ]


def test_a_point_is_added_where_it_is_clicked_and_typed_in_its_box(open_lab):
    lab = (
        open_lab()
        .type(TYPED)
        .do("click", x=2.503, y=0.498, reach=0.01)
        .do("add_at_spot", label="1")
    )
    assert lab.study.data.train.text(8) == "2.5; 0.5"
    assert lab.type(lab.boxes["type_sentences"] + "\n").study.data.train.text(8) == "2.5; 0.5"


def test_unused_columns_and_missing_values_are_named(table_lab):
    assert "Columns not used: id." in table_lab.text()
    assert "5 missing numbers" in table_lab.text()
    assert "6 missing categories" in table_lab.text()


def test_a_columns_role_holds_through_typing_and_comes_back(table_lab):
    lab, before = table_lab.press("Columns"), table_lab.study.classifier.weights
    lab.change("Role of Colour", "carried")
    assert lab.study.data.featurizer.names == ("Size", "mass")
    lab.type(lab.boxes["type_sentences"] + "1\t50\tyes\n").change("Role of Colour", "category")
    assert len(lab.study.data.featurizer) == len(before)
    assert lab.study.data.train.source.column("category").cells[-1] == ""
    assert "is not a number" in lab.change("Role of Colour", "number").alerts()[0]
    assert set(lab.change("Role of Colour", "label").experiment.classes) == {"red", "Green", "blue"}


def test_weights_do_not_give_an_unused_column_away(table_lab):
    lab = table_lab.do("pin_classifier").do("choose_start", value="hand").press("Columns")
    assert "Colour = red" in link.from_link(lab.link()).training.by_hand.words
    assert "Green" not in repr(link.from_link(lab.role("Colour", "carried").link()))


def test_a_pin_keeps_its_columns_and_its_scaling(table_lab):
    def judged():
        pinned = finish(judge_pinned(lab.study, lab.experiment.pinned, Memo()))
        return pinned.train.chance, len(pinned.unseen)

    lab = table_lab.do("pin_classifier").press("Columns")
    before, tested = judged()
    scores, labels = lab.study.fit.train_scores[:, 0], lab.study.data.train.labels
    assert before == pytest.approx(expit(scores * (2 * labels - 1)))
    lab.change("Standardise the numbers", False).change("Role of mass", "carried")
    assert judged() == (pytest.approx(before), tested)
    lab.set("held_out.seed", 1)
    assert judged()[1] < tested


@pytest.mark.parametrize("standardise", [True, False])
def test_the_axes_read_in_real_units_and_a_knob_follows_the_pointer(table_lab, standardise):
    lab = (
        table_lab.press("Columns")
        .change("Role of Colour", "carried")
        .set("standardise", standardise)
    )
    chart = lab.lab.context.shown.chart
    masses = np.array(chart.study.data.train.parsed.cells("mass"), float)[lab.study.data.train.rows]
    places, values = np.array([(at, float(words)) for at, words in chart.y.ticks]).T
    slope, offset = np.polyfit(places, values, 1)
    assert chart.positions[: len(masses), 1] * slope + offset == pytest.approx(masses)

    (x, y), pivot = line_handles(chart)
    to = (x + 0.1 * chart.x.span, y + 0.05 * chart.y.span)
    lab.do("grab", x=x, y=y, reach=0.03).do("drag", x=to[0], y=to[1]).do("release")
    assert lab.study.classifier.scores(np.array([to, pivot])) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.name)
@pytest.mark.parametrize(
    ("roles", "labels", "step"),
    [
        (("number", "number", "carried", "carried"), "ab", 3),
        (("number", "number", "carried", "carried"), "abcd", 0),
        (("number", "carried", "carried", "carried"), "ab", 0),
        (("number", "number", "category", "text"), "abc", 3),
    ],
)
def test_every_panel_draws(open_lab, tab, roles, labels, step):
    panels = [panel for panel in tab.panels if panel.name != "meaning"]  # that is in unit/meaning
    names = [panel.name for panel in panels]
    display = Display(tab=tab.name, unfolded=(*names, "pulls", "points", "settings"), word="mass")
    experiment = edits.from_sentences(measured_table(60, labels, roles))
    experiment = replace(experiment, display=display, training=Training(bool(step), step))
    lab = open_lab(link.to_fragment(experiment)).do("pin_classifier")
    assert not lab.alerts()
    assert all(lab.text(f"panel-{p.name}") for p in panels if p.applies(lab.study))
    assert "nan" not in lab.text().lower().split()
