"""The fewest words that change an answer, against trying every set of words."""

import random
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from logitlab import model
from logitlab.analysis.explaining.flip import EFFORT, fewest_to_flip
from logitlab.analysis.study import Fit, count_new
from logitlab.base.work import finish
from logitlab.experiment.document import Words
from logitlab.views.panels.quality.flip import flip_line

ENGLISH = ["good", "bad", "not", "film", "the", "is", "very", "fun"]
CHINESE = list("我不好看很差电影")


def with_weights(study, weights, bias):
    classifier = model.Classifier(weights, bias)
    return replace(study, fit=Fit(classifier, study.fit.train_scores, study.fit.test_scores))


def with_random_weights(study, chance):
    numbers = np.random.default_rng(chance.randrange(1000))
    shape = study.classifier.weights.shape
    return with_weights(study, numbers.normal(size=shape), numbers.normal(size=shape[1]) / 2)


def every_flip(study, words, gap):
    """Each set of words that changes the answer, with its scores, by the page's own scoring."""
    distinct = sorted(set(words))
    sets = [frozenset(s) for size in range(len(distinct) + 1) for s in combinations(distinct, size)]
    texts = [gap.join(word for word in words if word not in removed) for removed in sets]
    scores = study.classifier.scores(finish(count_new(texts, study.data)))
    given = study.decide(scores)
    return {sets[i]: scores[i] for i in np.flatnonzero(given != given[0])}


@pytest.mark.parametrize(("n_classes", "threshold"), [(2, 0.5), (2, 0.8), (4, 0.8)])
@pytest.mark.parametrize(("pool", "gap"), [(ENGLISH, " "), (CHINESE, "")], ids=["en", "zh"])
@pytest.mark.parametrize(
    "options",
    [
        Words(),
        Words(presence=True, stop_list="en"),
        Words(pairs=True),
        Words(pairs=True, presence=True, stop_list="en", min_count=2),
    ],
)
def test_against_brute_force(study_of, n_classes, threshold, pool, gap, options):
    chance, found, possible = random.Random(n_classes), 0, 0
    rows = [(gap.join(chance.choices(pool, k=4)), str(i % n_classes)) for i in range(24)]
    study = study_of(rows, words=options, threshold=threshold)
    for _ in range(40):
        study = with_random_weights(study, chance)
        words = chance.choices([*pool, "zzz" if gap else "猫"], k=chance.randint(1, 9))
        flips = every_flip(study, words, gap)
        fewest = min(map(len, flips), default=None)
        thorough = fewest_to_flip(gap.join(words), study, effort=10**6)
        assert (thorough and len(thorough.words)) == fewest
        assert thorough is None or thorough.is_fewest
        for effort in (0, 40, EFFORT):
            quick = fewest_to_flip(gap.join(words), study, effort=effort)
            if gap and not options.pairs:
                assert (quick and (len(quick.words), quick.is_fewest)) == (
                    fewest and (fewest, True)
                )
            if quick:
                assert quick.scores == pytest.approx(flips[frozenset(quick.words)])
                assert len(quick.words) == fewest or not quick.is_fewest
        found, possible = found + bool(quick), possible + bool(flips)
    assert found >= 0.9 * possible > 0


def said(nodes):
    return "".join(node if isinstance(node, str) else said(node.children) for node in nodes)


@pytest.fixture
def by_hand(study_of):
    """A study with the given weights by term, one row of them per class for softmax."""

    def make(weights, bias, labels=("sad", "happy"), **fields):
        rows = [(term, label) for term in weights for label in labels]
        study = study_of(rows, **fields)
        table = [weights.get(term, 0.0) for term in study.data.featurizer.names]
        return with_weights(study, table, bias)

    return make


def test_the_line_names_the_words_and_the_new_answer(by_hand):
    study = by_hand({"great": 2, "fun": 1, "dull": -0.5, **{f"a{n}": 1 for n in range(8)}}, -0.1)
    assert said(flip_line("Great, great but dull", study)) == "Without great it would say sad."
    assert said(flip_line("fun great dull", study)) == "Without great and fun it would say sad."
    many = " ".join(f"a{n}" for n in range(8))
    assert said(flip_line(many, study)) == (
        "Without a0, a1, a2, a3 and 4 more words it would say sad."
    )
    assert flip_line("dull", study) == flip_line("", study) == flip_line("?!", study) == []


def test_a_tie_is_not_a_change_of_answer(by_hand):
    study = by_hand({"great": 1, "dull": -1}, 0)
    assert fewest_to_flip("great", study) is None
    assert fewest_to_flip("great dull", study) is None


def test_rivals_that_tie_are_both_named(by_hand):
    study = by_hand({"x": [3, 0, 0], "y": [0, 1, 1]}, [0, 0, 0], labels=("a", "b", "c"))
    assert said(flip_line("x y", study)) == "Without x it would be a tie between b and c."


def test_removing_an_unknown_word_can_make_a_pair(by_hand):
    study = by_hand({"not good": -3, "good": 1}, 0.5, words=Words(pairs=True))
    assert fewest_to_flip("not altogether good", study).words == ("altogether",)


def test_the_line_admits_when_fewer_might_do(by_hand):
    study = by_hand({"x": 1, "y": 1, "z": 1}, -0.5, words=Words(pairs=True))
    padding = " ".join(f"pad{n}" for n in range(300))
    assert said(flip_line("x y z", study)).endswith("it would say sad.")
    assert said(flip_line(f"x y z {padding}", study)).endswith("sad. Fewer words might do.")
