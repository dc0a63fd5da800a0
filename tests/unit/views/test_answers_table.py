"""Many rows to score: the counts, the table and the cut-off."""

import re
from collections import Counter

import numpy as np
import pytest

from logitlab.analysis.scoring import scored
from logitlab.experiment import link
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities

ROWS = made_up_rows(45, 3)
TEXTS = [text for text, _ in made_up_rows(70, 3, seed=1)]
EXPECTED = reference_probabilities(ROWS, TEXTS, 1)
ANSWERS = [max(shares, key=shares.get) for shares in EXPECTED]


@pytest.fixture
def many(lab):
    return lab.type(as_lines(ROWS)).score("\n".join(TEXTS))


def shown(lab):
    return [int(node[1]["data-scored"]) - 1 for node in lab.find(having="data-scored")]


def on_every_page(lab):
    rows = shown(lab)
    while any(
        lab.words(b) == "Next" and "aria-disabled" not in b[1] for b in lab.find("button", "sheet")
    ):
        rows += shown(lab.press("Next"))
    return rows


def rows_to_score(lab):
    (mark,) = lab.find(having="data-rows-to-score")
    return mark[1]["data-rows-to-score"]


def test_every_row_is_on_a_page_with_its_probabilities(many):
    assert rows_to_score(many) == 70
    assert many.probabilities() == [pytest.approx(row, abs=1e-6) for row in EXPECTED[:25]]
    assert on_every_page(many) == list(range(70))


def test_a_count_is_the_button_that_shows_its_rows(many):
    for label, count in Counter(ANSWERS).items():
        rows = on_every_page(many.press(f"{label} {count}"))
        assert rows == [row for row, answer in enumerate(ANSWERS) if answer == label]
    assert len(on_every_page(many.press(f"{label} {count}"))) == 70


def test_unsure_rows_are_those_below_the_cut_off(many):
    unsure = [row for row, shares in enumerate(EXPECTED) if max(shares.values()) < 0.8]
    assert 0 < len(unsure) < 70
    assert (
        on_every_page(many.change("Unsure below", "0.8").press(f"unsure {len(unsure)}")) == unsure
    )


def test_sorting_goes_both_ways(many):
    sureness = [max(EXPECTED[row].values()) for row in on_every_page(many.press("Sure"))]
    assert np.diff(sureness).min() > -1e-6
    sureness = [max(EXPECTED[row].values()) for row in on_every_page(many.press("Sure"))]
    assert np.diff(sureness).max() < 1e-6
    assert [TEXTS[row] for row in on_every_page(many.press("Sentence"))] == sorted(TEXTS)
    assert [ANSWERS[row] for row in on_every_page(many.press("Model says"))] == sorted(ANSWERS)


def test_search_looks_in_every_column_and_stays_out_of_the_link(lab):
    lines = [f"Person{n}\t{text}" for n, text in enumerate(TEXTS)]
    lab.type(as_lines(ROWS)).score("\n".join(["name\tcomment", *lines]))
    assert shown(lab.do("search_answers", value="PERSON6")) == [6, *range(60, 70)]
    assert "Person" not in repr(link.from_link(lab.link()))
    assert "No row matches" in lab.do("search_answers", value="zzz").text("sheet")


def test_a_row_opens_its_card_and_is_marked_once(many):
    before = many.probabilities()
    many.do("open_answer", row=3)
    assert len(many.find("article", "sheet")) == 1
    assert many.probabilities() == [pytest.approx(row, abs=1e-12) for row in before]
    assert not many.do("open_answer", row=None).find("article", "sheet")


def test_the_cut_off_says_what_it_does_to_the_test_sentences(lab):
    lab.type(as_lines(made_up_rows(300, 3))).set("c", 0.02).score("\n".join(TEXTS))
    data = lab.study.data
    train = [(data.train.text(i), data.classes[n]) for i, n in enumerate(data.train.labels)]
    shares = reference_probabilities(train, list(map(data.test.text, range(len(data.test)))), 0.02)
    cut_off = round(float(np.median([max(row.values()) for row in shares])), 2)
    is_right = [
        max(row, key=row.get) == data.classes[label]
        for row, label in zip(shares, data.test.labels, strict=True)
        if max(row.values()) >= cut_off
    ]
    said = lab.change("Unsure below", str(cut_off)).text("sheet")
    found = re.search(r"Of (\d+) test rows it would answer (\d+) .* get (\d+) of", said)
    assert tuple(map(int, found.groups())) == (len(shares), len(is_right), sum(is_right))


def test_a_crowd_is_thinned_to_small_dots(lab):
    lab.type(as_lines(ROWS)).score("\n".join(t for t, _ in made_up_rows(5000, 3, seed=2)))
    *markers, dots = (layer for layer in lab.picture()["layers"] if layer["type"] == "points")
    assert 20 < len(dots["x"]) < 2000
    assert dots["radius"] < min(layer["radius"] for layer in markers)


def test_typed_commas_and_quotation_marks_stay_in_their_sentences(lab):
    lines = ['"It barks, loudly', "", 'He said "no", twice', "cat: it purrs; a lot"]
    lab.type(PETS).keys(["\n".join(lines)[:n] for n in range(1, 60)], "type_to_score")
    assert lab.experiment.to_score.texts == tuple(lines)
    assert (rows_to_score(lab), len(lab.probabilities())) == (4, 3)


def test_rows_past_the_limit_are_refused_and_kept(many, monkeypatch):
    monkeypatch.setattr(scored, "MAX_SCORES", 90)
    assert "up to 30 rows" in many.set("c", 2).alerts()[0]
    assert (many.state, rows_to_score(many)) == ("ready", 70)


def test_until_it_is_set_the_cut_off_marks_as_many_test_rows_as_are_wrong(lab):
    rows = made_up_rows(400, 6)
    lab.type(as_lines([(text, rows[n - n % 4][1]) for n, (text, _) in enumerate(rows)]))
    wrong = int((lab.study.decide(lab.study.fit.test_scores) != lab.study.data.test.labels).sum())
    said = lab.score("\n".join(TEXTS)).text("sheet")
    tested, answered = map(
        int, re.search(r"Of (\d+) test rows it would answer (\d+)", said).groups()
    )
    assert 0 < wrong == pytest.approx(tested - answered, abs=1)
