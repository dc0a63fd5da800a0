import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logitlab.analysis.explaining.ranking import largest
from logitlab.app.handlers import weights as weight_actions
from logitlab.experiment.document import Words
from logitlab.views.kit.figure import Box
from logitlab.views.panels.words.top_words import top_words_picture
from support.panel_lab import (
    control,
    experiment_of,
    four_sentences,
    fragment_showing,
    noisy_sentences,
    printed_number,
    table_rows,
    training_counts,
)


def oracle(lab, c=1.0):
    X, y, words = training_counts(lab)
    return LogisticRegression(C=c, tol=1e-10, max_iter=5000).fit(X, y), words


def bars(lab):
    found = lab.find("button", "panel-words", having="aria-checked")
    return {lab.words(bar).split()[0]: bar for bar in found}


def sliders(lab):
    found = [n[1] for n in lab.find("input", "panel-weights") if n[1]["type"] == "range"]
    return [(props["aria-label"], props["min"], props["max"]) for props in found]


def test_largest_agrees_with_a_stable_sort():
    draw = np.random.default_rng(0)
    for _ in range(200):
        values, count = draw.integers(-3, 3, draw.integers(0, 30)) * 1.0, draw.integers(1, 12)
        expected = sorted(range(len(values)), key=lambda i: -values[i])[:count]
        assert largest(values, count).tolist() == expected


def test_the_bars_are_scikit_learns_strongest_words(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "words"))
    fitted, words = oracle(lab)
    weights = dict(zip(words, fitted.coef_[0], strict=True))
    ranked = sorted(words, key=weights.get)
    assert list(bars(lab)) == [*ranked[::-1][:10], *ranked[:10]]
    for word, bar in bars(lab).items():
        assert printed_number(lab.words(bar).split()[1]) == pytest.approx(weights[word], abs=0.006)


def test_of_many_classes_the_chosen_one_is_listed(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(5), "words")).change("Words for", "kind3")
    assert next(iter(bars(lab))) == "cue3"


def test_search_ignores_case_and_puts_the_very_word_first(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "words")).change("Find a word", " WORD2 ")
    assert next(iter(bars(lab))) == "word2"
    assert set(bars(lab)) == {word for word in training_counts(lab)[2] if "word2" in word}
    assert "no word like zebra" in lab.change("Find a word", "zebra").text("panel-words")


@pytest.mark.parametrize("classes", [2, 3])
def test_the_sentences_parts_add_up_to_the_words_weight(open_lab, classes):
    lab = open_lab(fragment_showing(noisy_sentences(classes, c=3.0), "words"))
    lab.use(bars(lab)["cue1"])
    fitted, words = oracle(lab, c=3.0)
    *sentences, rest = table_rows(lab, "Sentences that taught the word")
    assert all("cue1" in sentence.split() for sentence, _ in sentences)
    total = sum(printed_number(part) for _, part in [*sentences, rest])
    assert total == pytest.approx(fitted.coef_[:, words.index("cue1")].max(), abs=0.006)


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_the_picture_has_a_bar_as_long_as_each_weight(open_lab, classes):
    lab = open_lab(fragment_showing(noisy_sentences(classes), "words"))
    (fitted, words), picture = oracle(lab), top_words_picture(lab.study)
    boxes = [layer for layer in picture.layers if isinstance(layer, Box)]
    assert len(boxes) >= 12
    for box, (place, word) in zip(boxes, picture.y.ticks, strict=True):
        weights = fitted.coef_[: None if classes == 3 else 1, words.index(word)]
        assert box.bottom < place < box.top
        assert np.abs(weights - (box.left + box.right)).min() < 1e-4


def test_two_words_reach_the_plane_and_can_be_changed_there(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "words")).press("Train on these two words")
    assert set(lab.experiment.words.only) == {"cue0", "cue1"}
    assert lab.lab.chart.view.kind == "counts"
    assert lab.picture("panel-words")["title"] == "Two words"

    lab = open_lab(lab.address)  # which never had the whole vocabulary
    across = lab.experiment.words.only[0]
    assert "word7" in [option[1]["value"] for option in lab.find("option", "panel-words")]
    assert lab.change("Word up", "word7").experiment.words.only == (across, "word7")
    assert lab.change("Word up", across).experiment.words.only == ("word7", across)
    assert len(lab.press("Go back to every word").study.data.featurizer) > 20


def test_a_search_offers_any_word_for_the_pair(open_lab):
    rows = [(f"kind{i % 2}", f"cue{i % 2} a{i} b{i} c{i} everywhere") for i in range(40)]
    lab = open_lab(fragment_showing(experiment_of(rows, words=Words(only=("cue0", "a1"))), "words"))
    assert "everywhere" not in lab.text("panel-words")
    assert "everywhere" in lab.change("Find a word", "every").text("panel-words")


def test_weights_typed_in_give_the_worked_examples_losses(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "weights"))
    assert "Total log loss 5.616 Mistakes 2 of 4" in lab.text("panel-weights")
    for name, value in (("Weight of “aack”", "-1"), ("Weight of “beep”", "1"), ("Bias", "0")):
        lab.use(control(lab, f"{name}, as a number"), value=value)
    assert "Total log loss 1.067 Mistakes 0 of 4" in lab.text("panel-weights")


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("step", [None, 0, 25])
def test_a_slider_moves_one_weight_and_nothing_else(open_lab, classes, step):
    lab = open_lab(fragment_showing(noisy_sentences(classes), "weights", focus="kind2"))
    if step is not None:
        lab.do("choose_start", value="random").do("seek", value=step)
    before, order = lab.study.classifier, sliders(lab)
    word, score = ("cue1", 0) if classes == 2 else ("cue2", 2)
    lab.use(control(lab, f"Weight of “{word}”"), value="0.05")

    X, y, words = training_counts(lab)
    expected = before.weights.copy()
    expected[words.index(word), score] = 0.05
    for tab in (lab, open_lab(lab.address)):
        np.testing.assert_allclose(tab.study.classifier.weights, expected, atol=1e-6)
        np.testing.assert_allclose(tab.study.classifier.bias, before.bias, atol=1e-6)
    assert sliders(lab) == order
    loss = log_loss(y, lab.study.classifier.probabilities(X), normalize=False)
    assert f"Total log loss {loss:.3f}" in lab.text("panel-weights")
    if not step:
        assert list(lab.experiment.training.by_hand.words) == [word]


def test_a_weight_found_and_set_stays_on_offer(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "weights"))
    word = training_counts(lab)[2][np.abs(lab.study.classifier.weights).argmin()]
    name = f"Weight of “{word}”"
    assert name not in [label for label, *_ in sliders(lab)]
    lab.change("Find a weight", word).use(control(lab, name), value="2")
    assert control(lab.change("Find a weight", ""), name)[1]["value"] == 2


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1e16", "two"])
def test_what_is_not_a_usable_number_changes_nothing(open_lab, typed):
    lab = open_lab(fragment_showing(four_sentences(), "weights"))
    before = lab.experiment
    lab.use(control(lab, "Bias, as a number"), value=typed)
    assert lab.experiment == before
    assert "nothing changed" in lab.alerts()[0]


def test_too_many_weights_to_copy_are_refused(open_lab, monkeypatch):
    monkeypatch.setattr(weight_actions, "MAX_KEPT_WEIGHTS", 10)
    lab = open_lab(fragment_showing(noisy_sentences(2), "weights")).do("seek", value=30)
    lab.use(control(lab, "Bias"), value="1")
    assert "the limit is 10" in lab.alerts()[0]
    assert lab.study.stepping.step == 30


def test_the_matrices_of_the_worked_example(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "matrices"))
    entries = {name: [row[1:] for row in table_rows(lab, f"Matrix {name}")] for name in "XWbZPY"}
    assert entries == {
        "X": [["3", "2"], ["1", "2"], ["0", "1"], ["2", "0"]],
        "W": [["1.00"], ["2.00"]],
        "b": [["−4.00"]],
        "Z": [["3.00"], ["1.00"], ["−2.00"], ["−2.00"]],
        "P": [["0.95"], ["0.73"], ["0.12"], ["0.12"]],
        "Y": [["0"], ["1"], ["1"], ["0"]],
    }


def test_large_matrices_show_their_shape_and_a_true_corner(open_lab):
    lab = open_lab(fragment_showing(replace(noisy_sentences(9, 45), c=2.0), "matrices"))
    (fitted, words), (X, _, _) = oracle(lab, c=2.0), training_counts(lab)
    assert f"W, weights: {len(words)} × 9" in lab.text("panel-matrices")
    corner = [list(map(printed_number, row[1:-1])) for row in table_rows(lab, "Matrix P")[:-1]]
    np.testing.assert_allclose(corner, fitted.predict_proba(X)[:6, :4], atol=0.0051)
    columns = [words.index(row[0]) for row in table_rows(lab, "Matrix W")[:-1]]
    corner = [list(map(int, row[1:-1])) for row in table_rows(lab, "Matrix X")[:-1]]
    assert corner == X[:6, columns].tolist()
