"""Each lesson, played as its text says. Its claims are rebuilt from what then happens."""

import math
import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.metrics import confusion_matrix, log_loss

from logitlab.views.lessons import written_out
from logitlab.workspace.actions.training import RATE_STOPS


class Student:
    """Reads a lesson and works its controls."""

    def __init__(self, lab):
        self.lab, brief = lab, written_out(lab.experiment).brief
        self.prose = "\n".join([brief.text, brief.try_this, brief.question, brief.answer])
        self.unchecked = self.prose

    def reads(self, *phrases):
        for phrase in phrases:
            assert phrase in self.prose
            self.unchecked = self.unchecked.replace(phrase, "")

    def unchecked_numbers(self):
        return re.findall(r".{0,20}\d.{0,20}", self.unchecked)

    def move(self, name, value):
        """Use a slider that has a name but no label element."""
        (slider,) = (node for node in self.lab.find("input") if node[1].get("aria-label") == name)
        self.lab.use(slider, value=str(value))

    def play_to_the_end(self):
        self.lab.press("Play")
        while self.lab.playing:
            self.lab.do("tick", seconds=0.1)

    def weight(self, word):
        study = self.lab.study
        return study.classifier.weights.item(study.data.featurizer.index[word], 0)

    def chances(self, label):
        return [shares[label] for shares in self.lab.probabilities()]

    def mean_loss(self):
        study = self.lab.study
        return log_loss(study.data.train.labels, expit(study.fit.train_scores[:, 0]))

    def mistakes(self):
        study = self.lab.study
        return int((study.decide(study.fit.train_scores) != study.data.train.labels).sum())

    def confusion(self):
        """Of the test sentences: right noes, false alarms, misses, right yeses."""
        study = self.lab.study
        given = study.decide(study.fit.test_scores)
        return confusion_matrix(study.data.test.labels, given).ravel().tolist()

    def rows(self, region):
        """A region's table rows, each under the words of its first cell."""
        lab = self.lab
        cells = [[lab.words(cell) for cell in row[2]] for row in lab.find("tr", region)]
        return {first: rest for first, *rest in reversed(cells)}


@pytest.fixture
def start(open_lab):
    def open_lesson(name):
        lab = open_lab(f"lesson={name}")
        return lab, Student(lab)

    return open_lesson


def alien_points(lab):
    sentences = lab.experiment.table
    pairs = zip(sentences.texts, sentences.labels, strict=True)
    return [(text.count("aack"), text.count("beep"), label) for text, label in pairs]


def test_sigmoid(start):
    lab, student = start("sigmoid")
    assert (student.weight("yay"), student.weight("ugh"), student.mistakes()) == (1, -1, 0)
    student.reads("“yay” adds 1 and each “ugh” adds −1", "happy from 0 up", "between 0 and 1")
    assert student.chances("happy") == pytest.approx(expit([1, 4]))

    def try_score(score):
        shown = lab.change("Try a score", str(score)).text("panel-sigmoid")
        smooth = float(re.search(r"sigmoid gives (\d\.\d+)", shown)[1])
        assert smooth == pytest.approx(expit(score), abs=0.0005)
        return smooth, int(re.search(r"step gives (\d)", shown)[1])

    smooth, sudden = zip(*map(try_score, range(-4, 5)), strict=True)
    assert sudden == (0, 0, 0, 0, 1, 1, 1, 1, 1)
    assert (np.diff(smooth) > 0).all()
    student.reads(
        "“Try a score” from −4 to 4. The step jumps once, at 0.",
        f"from {smooth[0]} through {smooth[4]} to {smooth[8]}",
        "scores −2. You change a weight, and now it scores −1",
        f"from {smooth[2]} to {smooth[3]}, or from {smooth[2]:.0%} to {smooth[3]:.0%} happy",
        "The step says 0 both times",
        f"e is about {np.e:.1f}",
    )
    assert not student.unchecked_numbers()


def test_compare(start):
    lab, student = start("compare")
    assert alien_points(lab) == [(3, 2, "sad"), (1, 2, "happy"), (0, 1, "happy"), (2, 0, "sad")]
    student.reads(*(f"{p:.0%} costs {-math.log(p):.2f}" for p in (0.9, 0.5, 0.01)))
    totals = student.rows("panel-compare")
    assert totals["Mistakes"][:2] == ["2", "0"]
    rival, before = totals["Log loss"][:2]
    assert (rival, before) == ("5.616", "1.067")
    student.reads(f"Yours owes {before}", f"owes {rival}")

    student.reads("set “aack” to −2 and “beep” to 2")
    scores = lab.study.fit.train_scores
    student.move("Weight of “aack”", -2)
    student.move("Weight of “beep”", 2)
    # Doubled scores are 0 in the same places, so the line has not moved.
    assert lab.study.fit.train_scores == pytest.approx(2 * scores)
    after = f"{4 * student.mean_loss():.3f}"
    assert f"Total log loss {after} Mistakes 0 of 4" in lab.text("panel-weights")
    student.reads(f"fell from {before} to {after}")

    sure = expit(lab.press("Switch them round").study.fit.train_scores.item(0))
    student.reads(f"{sure:.0%} sure that one sad alien", f"costs {-math.log(1 - sure):.2f}")
    assert not student.unchecked_numbers()


def test_aliens(start):
    lab, student = start("aliens")
    sad, happy = [(1, 0), (0, 2), (1, 1), (1, 2)], [(1, 3), (2, 2), (3, 2), (2, 3)]
    assert alien_points(lab) == [(*p, "sad") for p in sad] + [(*p, "happy") for p in happy]
    assert (student.weight("aack"), student.weight("beep")) == (1, 1)
    assert (lab.study.classifier.bias.item(), lab.study.stepping.step) == (0, 0)
    assert (lab.study.fit.train_scores > 0).all()
    assert lab.study.classes == ("sad", "happy")
    student.reads("thinks every alien is happy", "1 for happy, 0 for sad")
    mean = student.mean_loss()
    student.reads(f"starts at {8 * mean:.3f} ÷ 8 = {mean:.3f}", "Open “Every sentence's pull”")
    assert f"{mean:.3f}. The total is {8 * mean:.3f}" in lab.text("stepping")
    assert "8: aack aack beep beep beep" in lab.press("Every sentence's pull").text("stepping")

    lab.press("Step")
    chance, rate = expit(1), lab.experiment.training.rate
    assert lab.study.stepping.rows.tolist() == [0]
    assert student.weight("aack") == pytest.approx(1 - rate * chance)
    assert student.weight("beep") == 1
    assert lab.study.classifier.bias.item() == pytest.approx(-rate * chance)
    assert f"0 − {chance:.3f}" in lab.text("stepping")
    student.reads(
        "Step 1 changed the weight of “aack”, but not",
        "Step 1 learned from the sad sentence “aack”",
        f"said {chance:.3f} happy, so the error was 0 − {chance:.3f}",
        f"fell by {rate} × {chance:.3f} × 1, from 1 to {student.weight('aack'):.3f}",
        "Its count was 0",
    )

    student.play_to_the_end()
    assert student.mistakes() == 0
    assert not student.unchecked_numbers()


def test_descent(start):
    lab, student = start("descent")
    student.reads(f"All three start at a mean log loss of {student.mean_loss():.3f}")
    student.play_to_the_end()
    stepping, slow = lab.study.stepping, student.mean_loss()
    student.reads(f"all {stepping.step} steps", f"from all {len(stepping.rows)} sentences")
    student.reads(f"Rate {lab.experiment.training.rate} shuffles", f"only reached {slow:.3f}")

    student.reads("“Learning rate” to 1, and then to 10", "0.01, 1 or 10?")
    lab.change("Learning rate", RATE_STOPS.index(1))
    good = student.mean_loss()
    assert good < slow
    assert f"{good:.3f}" in lab.text("stepping")
    assert "too high" not in lab.text("stepping")
    student.reads(f"Rate 1 does best, and ends at {good:.3f}")

    # This run is chaotic, so the lesson gives no figure for its end.
    lab.change("Learning rate", RATE_STOPS.index(10))
    assert student.mean_loss() > good
    assert "too high" in lab.text("stepping")
    assert f"rate 0.01: {slow:.3f}rate 1: {good:.3f}rate 10: " in lab.text("stepping")
    assert lab.picture("panel-descent")["title"] == "The hill"
    losses = []
    for step in range(101):
        lab.change("Timeline", step)
        losses.append(student.mean_loss())
    assert min(max(losses[:10]), max(losses[-20:])) > 5
    student.reads("Rate 10 leaps", "shoots up past 5 and never settles")

    sides = [np.array([x, y, 1]) * (1 if c == "sad" else -1) for x, y, c in alien_points(lab)]
    separation = linprog([0, 0, 0], sides, [-1] * len(sides), bounds=(None, None))
    assert "infeasible" in separation.message
    student.reads("No rate reaches 0, because no straight line separates")
    assert not student.unchecked_numbers()


def test_too_sure(start):
    lab, student = start("too-sure")

    def on_test():
        study, (noes, _, _, yeses) = lab.study, student.confusion()
        return noes + yeses, log_loss(study.data.test.labels, expit(study.fit.test_scores[:, 0]))

    (right, loss), c, data = on_test(), lab.experiment.c, lab.study.data
    assert student.mistakes() == 0
    assert loss > math.log(2)
    assert "worse than guessing" in lab.text("panel-overfitting")
    student.reads(
        f"all {len(data.train)} of its training reviews",
        f"is {loss:.3f}. Just saying 50% every time would score {math.log(2):.3f}",
        f"Here it is {c:g}",
        f"At C = {c:g} it gets {right} of {len(data.test)} test reviews right",
        f"mean log loss of {loss:.3f}",
    )

    lab.press("Suggest a C")
    (use,) = (button for button in lab.find("button") if lab.words(button).startswith("Use C"))
    assert lab.use(use).experiment.c < c
    assert abs(on_test()[0] - right) <= 3
    assert on_test()[1] < min(0.75 * loss, math.log(2))
    assert "worse than guessing" not in lab.text("panel-overfitting")

    lab.set("c", 1)
    student.reads("At C = 1 it gets {}, with {:.3f}".format(*on_test()))
    assert abs(lab.set("c", 0.001).study.classifier.weights).max() < 0.05
    assert on_test()[1] == pytest.approx(math.log(2), abs=0.01)
    student.reads("the weights stay near 0")
    assert not student.unchecked_numbers()


def test_reviews(start):
    lab, student = start("reviews")
    data = lab.study.data
    student.reads(f"learned from {len(data.train)} reviews. Another {len(data.test)},")

    student.reads("Click “wonderful”")
    (word,) = (b for b in lab.find("button", "panel-words") if "wonderful" in lab.words(b))
    assert "I left the cinema feeling wonderful" in lab.use(word).text("panel-words")

    student.reads("add the line “Boring music, great story”")
    lab.score(f"{lab.boxes['type_to_score']}\nBoring music, great story")
    first, second = student.chances("positive")
    assert first == pytest.approx(second, abs=1e-12)
    noes, _, _, yeses = student.confusion()
    student.reads(f"{first:.0%} positive", f"{noes + yeses} of its {len(data.test)} test reviews")
    assert not student.unchecked_numbers()


def test_threshold(start):
    lab, student = start("threshold")
    weights = lab.study.classifier.weights.copy()
    student.reads(f"{len(lab.study.data.test)} test messages that it never learned from")

    student.reads("“Threshold” down to 10%, then up to 80%", "choose 10% or 80%")
    precisions, recalls, counts = [], [], {}
    for threshold in (0.1, 0.3, 0.5, 0.8):
        lab.change("Threshold", str(threshold))
        counts[threshold] = _, alarms, misses, caught = student.confusion()
        precisions.append(caught / (caught + alarms))
        recalls.append(caught / (caught + misses))
    assert (np.diff(precisions) > 0).all()
    assert (np.diff(recalls) < 0).all()
    shown = re.findall(r"\d+%", lab.text("panel-threshold"))
    assert shown[-2:] == [f"{precisions[-1]:.0%}", f"{recalls[-1]:.0%}"]
    assert (lab.study.classifier.weights == weights).all()

    real, alarms, misses, caught = counts[0.8]
    assert alarms == 0
    student.reads(
        f"80% is safer. It flags none of the {real} real test messages",
        f"precision is {precisions[-1]:.0%}",
        f"recall of {recalls[-1]:.0%}: it catches only {caught} of the {caught + misses} spam",
    )
    _, alarms, misses, caught = counts[0.1]
    assert misses == 0
    student.reads(f"At 10% it catches all {caught}, but deletes {alarms} real")
    assert not student.unchecked_numbers()


def test_softmax(start):
    lab, student = start("softmax")
    labels, row = ("food", "sport", "weather"), lab.experiment.display.sentence
    assert lab.study.classes == labels
    student.reads(f"Follow “{lab.study.data.train.text(row)}”", f"e (about {math.e:.1f})")

    def shares(nudge):
        table = student.rows("panel-softmax")
        shown = [float(table[label][table["Label"].index("Its share")]) for label in labels]
        powers = np.exp(lab.study.fit.train_scores[row] + [0, nudge, 0])
        assert shown == pytest.approx(powers / powers.sum(), abs=0.001)
        return shown

    before = shares(0)
    student.reads("the nudge for “sport” up to +3", "add up to 100%")
    student.move("Nudge the score of “sport”", 3)
    after = shares(3)
    assert np.sign(np.subtract(after, before)).tolist() == [-1, 1, -1]
    student.reads(f"food falls from {before[0]:.3f} to {after[0]:.3f}")
    assert not student.unchecked_numbers()


def test_fool(start):
    lab, student = start("fool")
    sentences, truths = lab.experiment.table, ["negative", "positive", "negative"]

    def verdicts():
        # Clear-cut, so that no student takes a verdict for a tie.
        assert all(abs(chance - 0.5) > 0.1 for chance in student.chances("positive"))
        return [max(shares, key=shares.get) for shares in lab.probabilities()]

    assert verdicts() == ["positive", "negative", "positive"]
    pairs = zip(sentences.texts, sentences.labels, strict=True)
    assert {label for text, label in pairs if "Monday" in text} == {"negative"}
    assert student.weight("monday") < 0 < student.weight("good")
    fans, critics = map(sentences.labels.count, ("positive", "negative"))
    student.reads("1. It counts", "2. It has only met “Monday” in complaints", "3. We mostly")
    student.reads(f"{fans} reviews are positive and only {critics} negative")

    student.reads("open “Settings” and tick “Count word pairs too”")
    lab.press("Settings").change("Count word pairs too", True)
    assert verdicts() == ["negative", "negative", "positive"]
    monday, soggy = written_out(lab.experiment).brief.try_this.splitlines()[-2:]
    lab.type(f"{lab.boxes['type_sentences'].rstrip()}\n{monday}")
    assert verdicts() == ["negative", "positive", "positive"]
    lab.type(f"{lab.boxes['type_sentences'].rstrip()}\n{soggy}")
    assert verdicts() == truths

    student.reads("Score “Stale, rubbery omelette”", "the bias decides")
    lab.score("Stale, rubbery omelette")
    assert verdicts() == ["positive"]
    assert student.chances("positive") == pytest.approx(expit(lab.study.classifier.bias))
    assert not student.unchecked_numbers()


def test_the_guides_step_that_helps_one_sentence_and_not_the_rest(start):
    lab, student = start("aliens")
    lab.press("Step").press("Step")
    loss, weight = student.mean_loss(), student.weight("aack")
    (row,) = lab.press("Step").study.stepping.rows
    train = lab.study.data.train
    assert lab.study.decide(lab.study.stepping.before.scores(train.features))[row] == 1
    assert train.labels[row] == 1
    assert 0 < student.weight("aack") - weight < 0.01
    assert student.mean_loss() > loss


def test_the_guides_reviews_are_wrong_only_where_unseen(start):
    _, student = start("reviews")
    _, alarms, misses, _ = student.confusion()
    assert student.mistakes() == 0 < alarms + misses
