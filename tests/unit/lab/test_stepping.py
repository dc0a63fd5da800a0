import math

import numpy as np
import pytest

from logitlab.experiment import link
from logitlab.views.picture.boundary import line_handles
from support.samples import as_lines, made_up_rows


@pytest.fixture
def aliens(open_lab):
    return open_lab("lesson=aliens").set("training.rate", 0.1)


def weights(lab):
    return [*lab.study.classifier.weights[:, 0], lab.study.classifier.bias[0]]


def row_of(lab, aack, beep):
    return lab.study.data.train.features.to_dense().tolist().index([aack, beep])


def arrow(lab):
    (line,) = (layer for layer in lab.picture()["layers"] if layer.get("arrow"))
    return np.array([line["x"], line["y"]]).T


def test_a_chosen_sentence_is_learned_from_and_its_arithmetic_printed(aliens):
    assert weights(aliens) == [1, 1, 0]
    aliens.change("Next sentence", row_of(aliens, 1, 2)).press("Step")
    p = 1 / (1 + math.exp(-3))
    assert weights(aliens) == pytest.approx([1 - 0.1 * p, 1 - 0.2 * p, -0.1 * p])
    printed = aliens.text("stepping")
    for piece in ("= 3.000", "sigmoid(3.000) = 0.953", "0 − 0.953 = −0.953", "0.905", "0.809"):
        assert piece in printed
    assert weights(aliens.press("Step back")) == [1, 1, 0]


@pytest.mark.parametrize(("spot", "is_wrong"), [((1, 1), True), ((2, 2), False)])
def test_the_arrow_points_toward_a_wrong_sentence_and_away_from_a_right_one(aliens, spot, is_wrong):
    foot, tip = arrow(aliens.do("learn_from", row=row_of(aliens, *spot)))
    assert (math.dist(tip, spot) < math.dist(foot, spot)) == is_wrong


@pytest.mark.parametrize("batch", [1, 4, 0])
@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_a_link_made_at_step_137_opens_at_step_137(lab, open_lab, n_classes, batch):
    lab.type(as_lines(made_up_rows(30, n_classes))).do("choose_start", value="random")
    lab.set("training.batch", batch).set("training.epochs", 200).set("training.penalised", True)
    lab.change("Timeline", 150).change("Timeline", 136).press("Step")
    other = open_lab(lab.address)
    assert "step 137 of" in other.text("training")
    assert other.picture() == lab.picture()
    assert other.regions["stepping"] == lab.regions["stepping"]


def test_replay_is_exact_until_reshuffled(aliens):
    first = weights(aliens.change("Timeline", 50))
    assert weights(aliens.press("Reset").change("Timeline", 50)) == first
    assert weights(aliens.do("reshuffle")) != first


def test_play_runs_to_the_end_and_the_address_is_never_behind(aliens):
    aliens.set("display.speed", "fast").press("Play")
    while aliens.playing:
        assert aliens.address == ""
        aliens.do("tick", seconds=0.1)
    total = aliens.study.stepping.descent.total_steps
    assert link.from_link(aliens.address).training.step == total
    assert aliens.press("Step").study.stepping.step == total + 1


def test_the_best_fit_is_marked_only_as_the_goal_or_once_it_is_passed(aliens):
    assert aliens.press("Step").picture("stepping")["legend"] == []
    assert "below the best fit's" not in aliens.text("stepping")
    assert "below the best fit's" in aliens.change("Timeline", 800).text("stepping")
    assert len(aliens.picture("stepping")["legend"]) == 1
    aliens.set("training.penalised", True).set("training.batch", 0).set("training.rate", 0.5)
    aliens.set("training.epochs", 3000).change("Timeline", 3000)
    level, curve = aliens.picture("stepping")["layers"][:2]
    assert curve["y"][-1] == pytest.approx(level["y"][0], abs=1e-5)


@pytest.mark.parametrize("penalised", [False, True])
def test_too_high_a_rate_is_explained_and_stays_finite(aliens, penalised):
    assert "too high" not in aliens.change("Timeline", 200).text("stepping")
    aliens.set("training.rate", 100).set("training.penalised", penalised).score("aack")
    assert "rate is too high" in aliens.text("stepping")
    assert not {"nan", "inf"} & set(aliens.text().lower().split())
    assert sum(aliens.probabilities()[0].values()) == pytest.approx(1)


def test_dragging_slides_the_line_and_a_knob_turns_it(aliens):
    aliens.do("grab", x=0, y=0, reach=0.01).do("drag", x=2, y=1).do("release")
    assert weights(aliens) == [1, 1, -3]
    knob, pivot = line_handles(aliens.chart)
    aliens.do("grab", x=knob[0], y=knob[1], reach=0.03).do("drag", x=2, y=2).do("release")
    assert aliens.study.classifier.scores([[2, 2], pivot])[:, 0] == pytest.approx([0, 0], abs=1e-3)
    before = weights(aliens)
    assert weights(aliens.do("grab", x=5, y=3.5, reach=0.01).do("drag", x=1, y=1)) == before


def test_clicking_adds_or_relabels_a_sentence(aliens):
    aliens.do("click", x=3.2, y=0.9, reach=0.04).press("Add as sad")
    assert aliens.boxes["type_sentences"].strip().endswith("sad: aack aack aack beep")
    aliens.do("click", x=3, y=1, reach=0.04).press("Relabel as happy")
    assert aliens.experiment.table.labels[-1] == "happy"


def test_hovering_and_arrow_keys_show_a_sentence_and_its_probabilities(aliens):
    aliens.do("hover", x=1.02, y=0.03, reach=0.04)
    assert "model is wrong" in aliens.text("tooltip")
    assert "73%" in aliens.text("tooltip")
    assert aliens.do("hover", x=4.5, y=0, reach=0.04).text("tooltip") == ""
    assert aliens.experiment.table.texts[0] in aliens.do("browse", by=1).text("tooltip")


def test_the_caption_speaks_of_an_arrow_only_where_there_is_one(open_lab):
    lab = open_lab("lesson=aliens").press("Step")
    assert "The arrow is" in lab.text("picture")
    assert "The arrow is" not in lab.set("training.batch", 0).text("picture")
