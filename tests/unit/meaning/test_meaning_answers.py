"""What the page says and draws with Meaning, against scikit-learn on the same vectors."""

import csv
import io
import json
import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

from logitlab.cli import main
from logitlab.features.meaning.featurizer import MAX_LEFT_OUT, leaving_out
from logitlab.views.page.tabs import PANELS
from support import coding
from support.meaning import FRESH, expected, lines_of, oracle, rows_of, vectors

SHOP = "price,text,label\n" + "".join(
    f'{number % 7},"{text}",{label}\n' for number, (text, label) in enumerate(rows_of())
)


def close(cards, tolerance=1e-5):
    return [pytest.approx(card, abs=tolerance) for card in cards]


def chips(lab):
    (listing,) = (node for node in lab.find("ul") if node[1].get("class") == "words")
    pairs = (lab.words(chip).replace("−", "-").rsplit(" ", 1) for chip in listing[2])
    return {word: float(amount) for word, amount in pairs}


@pytest.mark.parametrize("labels", [2, 3, 4])
def test_the_probabilities_are_scikit_learns(open_lab, encoder, labels):
    lab = open_lab().type(lines_of(labels)).choose("Meaning").score("\n".join(FRESH))
    assert lab.probabilities() == close(expected(encoder, rows_of(labels), FRESH))


def test_a_card_of_unknown_words_offers_meaning_with_its_size(lab):
    lab.type(lines_of()).score("You are a great friend")
    assert "Try Meaning" not in lab.text()
    lab.score(FRESH[0])
    assert lab.probabilities()[0]["kind"] < 0.5
    assert not lab.network.asked
    assert lab.press("Try Meaning (31 MB download)").probabilities()[0]["kind"] > 0.75
    assert not lab.do("undo").experiment.reads_meaning


def test_with_no_known_word_no_winner_is_named(lab):
    lab.type(lines_of() + "kind: Well done\n").score("violins squeak")
    assert "knows none of these words, so it cannot tell" in lab.text("scores-cards")
    assert not [node for node in lab.find("div") if "given" in node[1].get("class", "")]
    assert "no known word" in lab.text("status")


def test_a_words_number_is_what_leaving_it_out_changes(meaning, encoder):
    meaning.score("The game was not fun, sadly")
    without = {
        "The": "game was not fun, sadly",
        "not": "The game was fun, sadly",
        "fun": "The game was not, sadly",
    }
    texts = ["The game was not fun, sadly", *without.values()]
    whole, *rest = oracle(encoder, rows_of()).decision_function(vectors(encoder, texts))
    sign = 1 if meaning.study.classes[1] == "mean" else -1
    found = chips(meaning)
    assert list(found) == ["The", "game", "was", "not", "fun", "sadly"]
    assert [found[word] for word in without] == pytest.approx(
        sign * (whole - np.array(rest)), abs=0.006
    )
    assert "minus the score with that word left out" in meaning.text()


@pytest.mark.parametrize(
    ("text", "rests"),
    [
        ("Don’t GO!", {"Don’t": " GO!", "GO": "Don’t!"}),
        ("很好吃", {"很": "好吃", "好": "很吃", "吃": "很好"}),
        ("Alone!", {}),
        ("word " * (MAX_LEFT_OUT + 1), {}),
    ],
)
def test_words_are_left_out_as_they_were_written(text, rests):
    assert dict(leaving_out(text)) == rests


def test_the_probability_does_not_wait_for_the_words(meaning):
    meaning.send("type_to_score", value="You have been such a help")
    sent = meaning.network.sentences
    while not meaning.probabilities():
        meaning.advance()
    assert meaning.network.sentences <= sent + 2
    assert "help …" in meaning.text("scores-cards")


def test_a_card_shows_the_nearest_training_sentences(meaning, encoder):
    texts = [text for text, _ in rows_of()]
    closeness = vectors(encoder, texts) @ vectors(encoder, ["Thanks for your help"])[0]
    shown = meaning.score("Thanks for your help").text("scores-cards").partition("Closest")[2]
    assert re.split("(?:kind|mean): ", shown)[1:] == [texts[n] for n in (-closeness).argsort()[:2]]


@pytest.mark.parametrize("labels", [2, 3, 4])
@pytest.mark.parametrize("steps", [0, 3])
def test_a_points_place_gives_its_answer(open_lab, labels, steps):
    lab = open_lab().type(lines_of(labels)).choose("Meaning").score("\n".join(FRESH))
    for _ in range(steps):
        lab.press("Step")
    chart, study = lab.chart, lab.study
    scores = np.vstack([study.fit.train_scores, chart.scored.scores])
    given, drawn = study.decide(scores), chart.field.predict(chart.positions, 0.5)
    assert drawn.tolist() == (given if labels < 4 else given == study.focus).tolist()


def test_a_badge_that_stands_aside_stays_on_its_own_side(meaning):
    meaning.score("\n".join(f"The bus is blue{'.' * n}" for n in range(12)))
    layers = meaning.picture()["layers"]
    badges = [layer["x"] for layer in layers if layer.get("text", "").isdecimal()]
    assert [x > 0 for x in badges] == (meaning.chart.scored.scores[:, 0] > 0).tolist()


def test_up_is_the_largest_spread_that_the_labels_leave(meaning, encoder):
    X, is_kind = vectors(encoder, [text for text, _ in rows_of()]), np.arange(16) < 8
    between = X[is_kind].mean(axis=0) - X[~is_kind].mean(axis=0)
    rest = X - np.outer(X @ between, between) / (between @ between)
    spread = PCA(1).fit(rest).explained_variance_[0]
    assert meaning.chart.positions[:, 1].var(ddof=1) == pytest.approx(spread, rel=0.01)


@pytest.mark.parametrize("is_stepping", [False, True])
@pytest.mark.parametrize("data", [lines_of(2), lines_of(4), SHOP], ids=["two", "four", "mixed"])
def test_every_panel_and_export_works_or_says_why_not(open_lab, data, is_stepping):
    lab = open_lab().type(data).choose("Meaning")
    if is_stepping:
        lab.press("Step").press("Step")
    lab.set("display.unfolded", list(PANELS))
    seen = set()
    for tab in ("Features", "Learning", "How good is it?", "Code"):
        lab.press(tab)
        panels = [name for name in lab.regions if name.startswith("panel-")]
        seen |= {name for name in panels if lab.text(name)}
        assert (lab.state, lab.alerts()) == ("ready", [])
    assert len(seen) >= 14
    lab.do("open_dialog", name="export").press("Weights (CSV)").press("Jupyter notebook")
    assert (len(lab.downloads), lab.alerts()) == (2, [])


@pytest.mark.parametrize("pinned", ["Words", "Meaning"])
def test_a_pin_keeps_its_own_way_of_reading(meaning, pinned):
    def totals():
        rows = meaning.find("tr", "panel-compare")
        return {meaning.words(row[2][0]): list(map(meaning.words, row[2][1:3])) for row in rows}

    meaning.choose(pinned).press("Learning").press("Compare two classifiers")
    before, same = meaning.press("Pin this classifier") and totals()["Log loss"]
    assert before == same
    meaning.choose("Words" if pinned == "Meaning" else "Meaning")
    after, other = totals()["Log loss"]
    assert after == before != other


@pytest.mark.parametrize("share", [0, 0.25])
def test_one_press_compares_words_and_meaning_on_the_same_rows(lab, share):
    lab.type(lines_of()).do("hold_out_share", value=str(share)).press("How good is it?")
    lab.press("Compare Words and Meaning (needs its 31 MB download)")
    assert not lab.experiment.reads_meaning
    shown = [list(map(lab.words, row[2])) for row in lab.find("tr", "panel-meaning")[1:3]]
    for reader, right, loss in shown:
        lab.choose(reader)
        if not share:
            lab.set("display.unfolded", ["folds"])
        own = lab.text("panel-accuracy" if share else "panel-folds")
        assert right.partition(" (")[0] in own
        assert loss in own or not share
    assert shown[0][1:] != shown[1][1:]


def test_a_scored_file_names_words_and_never_features(meaning, encoder, tmp_path):
    texts = [f"Picture {n} is disgusting" for n in range(30)]
    (path := tmp_path / "new.csv").write_text("\n".join(["text", *texts]))
    meaning.open(path, action="open_file_to_score").do("export_answers", format="csv")
    rows = list(csv.DictReader(io.StringIO(meaning.downloads.popitem()[1].decode("utf-8-sig"))))
    wanted = [card["mean"] for card in expected(encoder, rows_of(), texts)]
    assert [float(row["probability of mean"]) for row in rows] == pytest.approx(wanted, abs=1e-4)
    for row in rows:
        assert {"disgusting"} <= set(row["deciding words"].split(", ")) <= set(row["text"].split())


def test_a_long_file_says_why_it_has_no_deciding_words(meaning):
    meaning.score("\n".join(map(str, range(101)))).do("open_dialog", name="export")
    assert "only for up to 100 rows" in meaning.text("dialog")
    content = meaning.press("Answers (CSV)").downloads.popitem()[1]
    assert b"deciding words" not in content
    assert content.count(b"\n") == 102


def test_label_next_offers_the_sentence_that_it_is_least_sure_of(open_lab, encoder):
    plain = ["Thanks so much, dear friend", "The bus is blue", "I despise you, moron"]
    sheet = "".join(f"{text}\t{label}\n" for text, label in [*rows_of(), *((t, "") for t in plain)])
    lab = open_lab().type(f"text\tlabel\n{sheet}").choose("Meaning").press("Label next")
    doubts = [abs(card["kind"] - 0.5) for card in expected(encoder, rows_of(), plain)]
    assert [text for text in plain if text in lab.text("dialog")] == [plain[np.argmin(doubts)]]


def test_the_code_panel_trains_on_the_vectors(meaning):
    coding.run(meaning.press("Code"))
    assert {state for state, _ in coding.checks(meaning).values()} == {"right"}
    assert not meaning.alerts()


def test_the_commands_give_the_pages_probabilities(meaning, tmp_path, capsys):
    def trained(*arguments):
        assert main(["train", *map(str, arguments), "--json"]) == 0
        return [score["probabilities"] for score in json.loads(capsys.readouterr().out)["scores"]]

    page = close(meaning.score("\n".join(FRESH)).probabilities())
    (data := tmp_path / "data.txt").write_text(lines_of())
    (new := tmp_path / "new.csv").write_text("\n".join(FRESH), encoding="utf-8")
    assert trained(data, "--meaning", "--score", new) == page
    assert trained(meaning.link()) == page
    assert trained(data, "--score", new) != page

    out = tmp_path / "out.csv"
    assert main(["score", str(data), str(new), "--out", str(out), "--meaning"]) == 0
    rows = csv.DictReader(out.open(encoding="utf-8-sig"))
    assert [
        {k: float(row[f"probability of {k}"]) for k in ("kind", "mean")} for row in rows
    ] == page
