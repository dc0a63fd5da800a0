import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from logitlab.views.kit import palette
from logitlab.views.kit.numbers import decimal, percents, round_to_total
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities

NUMBER = r"([+−]?\d+\.\d+)"


def exact(printed):
    return Decimal(printed.replace("−", "-"))


@pytest.mark.parametrize("n_classes", [2, 3, 7])
@pytest.mark.parametrize("c", [0.01, 1, 100])
def test_probabilities_agree_with_scikit_learn(lab, n_classes, c):
    rows = made_up_rows(45, n_classes)
    sentences = [text for text, _ in made_up_rows(10, n_classes, seed=1)] + ["nothing known"]
    lab.type(as_lines(rows)).set("c", c).score("\n".join(sentences))
    expected = reference_probabilities(rows, sentences, c)
    assert lab.probabilities() == [pytest.approx(row, abs=1e-6) for row in expected]


def test_the_eight_alien_sentences_give_the_published_fit(open_lab):
    classifier = open_lab("lesson=aliens").press("Best fit").study.classifier
    assert classifier.weights[:, 0] == pytest.approx([1.00458, 0.93718], abs=1e-3)
    assert classifier.bias[0] == pytest.approx(-3.1601, abs=1e-3)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_the_printed_reason_adds_up_exactly(lab, n_classes):
    lab.type(as_lines(made_up_rows(45, n_classes, vocabulary=150)))
    long_one = " ".join(f"w{number}x" for number in range(150))
    lab.score("\n".join([long_one] + [t for t, _ in made_up_rows(19, n_classes, seed=5)]))
    cards = lab.find(having="data-scored")
    assert len(cards) == 20
    for place, card in enumerate(cards):
        (chips,) = (node for node in lab.walk([card]) if node[1].get("class") == "words")
        amounts = [exact(lab.words(node)) for node in lab.walk([chips]) if node[0] == "b"]
        pattern = rf"bias {NUMBER} \+ words \(?{NUMBER}\)? = score {NUMBER}"
        bias, words, score = map(exact, re.search(pattern, lab.words(card)).groups())
        assert sum(amounts) == words
        assert bias + words == score
        assert float(score) == pytest.approx(lab.lab.chart.scored.scores[place].max(), abs=0.00501)


@pytest.mark.parametrize("seed", range(4))
def test_every_card_prints_the_same_bias(lab, seed):
    lab.type(as_lines(made_up_rows(45, 2, seed=seed)))
    lab.score("\n".join(text for text, _ in made_up_rows(20, 2, seed=9)))
    printed = re.findall(rf"bias {NUMBER}", lab.text("scores"))
    assert len(printed) == 20
    bias = lab.study.classifier.bias[0]
    assert set(printed) <= {decimal(bias, 2), decimal(bias, 3)}


def test_unseen_words_are_marked_and_the_bias_alone_decides(lab):
    lab.type(PETS).score("Zebras gallop")
    assert "zebras unseen" in lab.text("scores")
    assert "The bars show only its bias." in lab.text("scores")
    assert "bias alone" not in lab.score("Zebras barks").text("scores")


def test_a_tie_is_shown_as_a_tie(lab):
    lab.type("up: rise\ndown: fall").score("rise fall")
    assert "a tie between" in lab.text("scores")
    assert "tie" not in lab.score("rise").text("scores")


def test_rounding_keeps_the_total_and_moves_no_value_far():
    rng = random.Random(0)
    for _ in range(300):
        values = [rng.gauss(0, 1) for _ in range(rng.randint(1, 30))]
        rounded = round_to_total(values, 2)
        assert sum(rounded) == pytest.approx(round(sum(values), 2), abs=1e-9)
        assert all(abs(a - b) < 0.01 for a, b in zip(values, rounded, strict=True))


def test_printed_numbers_never_claim_too_much():
    assert percents([0.9999, 0.0001]) == [">99%", "<1%"]
    assert percents([1 / 3] * 3) == ["33%"] * 3
    assert percents([0.334, 0.333, 0.333 - 1e-4]) == ["34%", "33%", "33%"]
    assert decimal(-0.001) == "0.00"


def test_the_stylesheet_has_the_palette():
    css = (Path(__file__).parents[3] / "static/styles/marks.css").read_text()
    assert tuple(re.findall(r"--class: (#\w+)", css)) == palette.COLOURS
    polygons = [re.findall(r"(\d+)%", shape) for shape in re.findall(r"polygon\(([^)]*)", css)]
    corners = [[v for x, y in s for v in (50 + 50 * x, 50 - 50 * y)] for s in palette.SHAPES]
    assert [list(map(int, p)) for p in polygons] == [pytest.approx(c, abs=0.51) for c in corners]


def test_a_moved_threshold_is_given_as_the_reason(lab):
    assert "threshold" not in lab.score("I love a great party").text("scores")
    assert "below the threshold of 95%, so it says sad" in lab.set("threshold", 0.95).text("scores")
