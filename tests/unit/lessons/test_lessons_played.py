"""Each lesson, played in each language as its text says. Its claims are rebuilt from the model."""

import math
import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.metrics import log_loss

from logitlab.base.messages import say
from logitlab.experiment.lessons import quoted_in
from logitlab.views.kit.numbers import percent_of, some_of
from logitlab.workspace.actions.training import RATE_STOPS
from support.student import Student, local

SAD, HAPPY = 0, 1
TOO_HIGH = (
    "The learning rate is too high: a step can jump right over the good weights and land "
    "somewhere worse."
)
TOO_SURE = "On new rows it is too sure: its log loss is worse than guessing."


def alien_points(lab):
    sentences = lab.experiment.table
    pairs = zip(sentences.texts, map(lab.study.classes.index, sentences.labels), strict=True)
    return [(text.count("aack"), text.count("beep"), label) for text, label in pairs]


def test_sigmoid(start):
    lab, student = start("sigmoid")
    cheer, groan = lab.experiment.words.only
    assert (student.weight(cheer), student.weight(groan), student.mistakes()) == (1, -1, 0)
    student.reads(f"“{cheer}” adds 1 and each “{groan}” adds −1")
    student.reads("happy from 0 up", "between 0 and 1")
    assert student.chances() == pytest.approx(expit([1, 4]))

    def try_score(score):
        shown = lab.change(student.named("Try a score"), str(score)).text("panel-sigmoid")
        smooth = f"{expit(score):.3f}"
        assert local(smooth) in shown
        steps = [say("The step gives {value}. Its slope there is 0.", value=n) for n in (0, 1)]
        steps.append(say("The step gives 1. It jumps there, so it has no slope."))
        (step,) = (min(n, 1) for n, words in enumerate(steps) if words in shown)
        return float(smooth), step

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
    assert alien_points(lab) == [(3, 2, SAD), (1, 2, HAPPY), (0, 1, HAPPY), (2, 0, SAD)]
    student.reads(*(f"{p:.0%} costs {-math.log(p):.2f}" for p in (0.9, 0.5, 0.01)))
    totals = student.rows("panel-compare")
    assert totals[student.named("Mistakes")][:2] == ["2", "0"]
    rival, before = "5.616", "1.067"
    assert totals[say("Log loss")][:2] == [local(rival), local(before)]
    student.reads(f"Yours owes {before}", f"owes {rival}")

    student.reads("set “aack” to −2 and “beep” to 2")
    scores = lab.study.fit.train_scores
    student.move(say("Weight of “{word}”", word="aack"), -2)
    student.move(say("Weight of “{word}”", word="beep"), 2)
    # Doubled scores are 0 in the same places, so the line has not moved.
    assert lab.study.fit.train_scores == pytest.approx(2 * scores)
    after = f"{4 * student.mean_loss():.3f}"
    readout = [student.named("Total log loss"), local(after), say("Mistakes"), some_of(0, 4)]
    assert " ".join(readout) in lab.text("panel-weights")
    student.reads(f"fell from {before} to {after}")

    sure = expit(lab.press(say("Switch them round")).study.fit.train_scores.item(0))
    student.reads(f"{sure:.0%} sure that one sad alien", f"costs {-math.log(1 - sure):.2f}")
    assert not student.unchecked_numbers()


def test_aliens(start):
    lab, student = start("aliens")
    sad, happy = [(1, 0), (0, 2), (1, 1), (1, 2)], [(1, 3), (2, 2), (3, 2), (2, 3)]
    assert alien_points(lab) == [(*p, SAD) for p in sad] + [(*p, HAPPY) for p in happy]
    assert (student.weight("aack"), student.weight("beep")) == (1, 1)
    assert (lab.study.classifier.bias.item(), lab.study.stepping.step) == (0, 0)
    assert (lab.study.fit.train_scores > 0).all()
    assert lab.study.classes == lab.experiment.classes
    student.reads("thinks every alien is happy", "1 for happy, 0 for sad")
    mean = student.mean_loss()
    student.reads(f"starts at {8 * mean:.3f} ÷ 8 = {mean:.3f}", "Open “Every sentence's pull”")
    total = say("The total is {total} for {count} rows.", total=local(f"{8 * mean:.3f}"), count=8)
    assert local(f"{mean:.3f}") in lab.text("stepping")
    assert total in lab.text("stepping")
    last = "aack aack beep beep beep"
    times_shown = lab.text("stepping").count(last)
    lab.press(student.named("Every sentence's pull"))
    assert lab.text("stepping").count(last) > times_shown

    lab.press(student.named("Step"))
    chance, rate = expit(1), lab.experiment.training.rate
    assert lab.study.stepping.rows.tolist() == [0]
    assert student.weight("aack") == pytest.approx(1 - rate * chance)
    assert student.weight("beep") == pytest.approx(1, abs=1e-12)
    assert lab.study.classifier.bias.item() == pytest.approx(-rate * chance)
    assert local(f"0 − {chance:.3f}") in lab.text("stepping")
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
    lab.change(student.named("Learning rate"), RATE_STOPS.index(1))
    good = student.mean_loss()
    assert good < slow
    assert local(f"{good:.3f}") in lab.text("stepping")
    assert say(TOO_HIGH) not in lab.text("stepping")
    student.reads(f"Rate 1 does best, and ends at {good:.3f}")

    # This run is chaotic, so the lesson gives no figure for its end.
    lab.change(student.named("Learning rate"), RATE_STOPS.index(10))
    assert student.mean_loss() > good
    assert say(TOO_HIGH) in lab.text("stepping")
    for rate, loss in {0.01: slow, 1: good, 10: student.mean_loss()}.items():
        kept = say("rate {rate}: {loss}", rate=local(rate), loss=local(f"{loss:.3f}"))
        assert kept in lab.text("stepping")
    assert lab.picture("panel-descent")["title"] == say("The hill")
    losses = []
    for step in range(101):
        lab.change(say("Timeline"), step)
        losses.append(student.mean_loss())
    assert min(max(losses[:10]), max(losses[-20:])) > 5
    student.reads("Rate 10 leaps", "shoots up past 5 and never settles")

    sides = [np.array([x, y, 1]) * (1 if c == SAD else -1) for x, y, c in alien_points(lab)]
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
    assert say(TOO_SURE) in lab.text("panel-overfitting")
    student.reads(
        f"all {len(data.train)} of its training reviews",
        f"is {loss:.3f}. Just saying 50% every time would score {math.log(2):.3f}",
        f"Here it is {c:g}",
        f"At C = {c:g} it gets {right} of {len(data.test)} test reviews right",
        f"mean log loss of {loss:.3f}",
    )

    lab.press(student.named("Suggest a C"))
    any_c = re.escape(say("Use C = {c}", c="SOME")).replace("SOME", ".+")
    (use,) = (button for button in lab.find("button") if re.fullmatch(any_c, lab.words(button)))
    assert lab.use(use).experiment.c < c
    assert abs(on_test()[0] - right) <= 3
    assert on_test()[1] < min(0.75 * loss, math.log(2))
    assert say(TOO_SURE) not in lab.text("panel-overfitting")

    lab.set("c", 1)
    student.reads("Set C to 1", "At C = 1 it gets {}, with {:.3f}".format(*on_test()))
    assert abs(lab.set("c", 0.001).study.classifier.weights).max() < 0.05
    assert on_test()[1] == pytest.approx(math.log(2), abs=0.01)
    student.reads("the weights stay near 0")
    assert not student.unchecked_numbers()


def test_reviews(start):
    lab, student = start("reviews")
    data = lab.study.data
    student.reads(f"learned from {len(data.train)} reviews. Another {len(data.test)},")

    praise, swapped = quoted_in("reviews")
    student.reads(f"Click “{praise}”")
    assert student.weight(praise) > 0
    taught = [text for text in map(data.train.text, range(len(data.train))) if praise in text]
    assert taught
    (word,) = (b for b in lab.find("button", "panel-words") if praise in lab.words(b))
    assert taught[0] in lab.use(word).text("panel-words")

    student.reads(f"add the line “{swapped}”")
    assert student.named("Try a sentence")
    assert swapped not in lab.boxes["type_to_score"]
    lab.score(f"{lab.boxes['type_to_score']}\n{swapped}")
    first, second = student.chances()
    assert first == pytest.approx(second, abs=1e-12)
    noes, _, _, yeses = student.confusion()
    assert noes + yeses >= 0.75 * len(data.test)
    student.reads(f"{first:.0%} positive", f"{noes + yeses} of its {len(data.test)} test reviews")
    assert not student.unchecked_numbers()


def test_threshold(start):
    lab, student = start("threshold")
    weights = lab.study.classifier.weights.copy()
    student.reads(f"{len(lab.study.data.test)} test messages that it never learned from")

    student.reads("“Threshold” down to 10%, then up to 80%", "choose 10% or 80%")
    precisions, recalls, counts = [], [], {}
    for threshold in (0.1, 0.3, 0.5, 0.8):
        lab.change(student.named("Threshold"), str(threshold))
        counts[threshold] = _, alarms, misses, caught = student.confusion()
        precisions.append(caught / (caught + alarms))
        recalls.append(caught / (caught + misses))
    assert (np.diff(precisions) > 0).all()
    assert (np.diff(recalls) < 0).all()
    last = (
        re.escape(percent_of(caught, caught + alarms)),
        re.escape(percent_of(caught, caught + misses)),
    )
    assert re.search(r"{}.*{}[^%]*$".format(*last), lab.text("panel-threshold"))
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
    labels, row = lab.experiment.classes, lab.experiment.display.sentence
    assert lab.study.classes == labels
    student.reads(f"Follow “{lab.study.data.train.text(row)}”", f"e (about {math.e:.1f})")

    def shares(nudge):
        table = student.rows("panel-softmax")
        column = table[say("Label")].index(student.named("Its share"))
        shown = [float(table[label][column].replace(local("."), ".")) for label in labels]
        powers = np.exp(lab.study.fit.train_scores[row] + [0, nudge, 0])
        assert shown == pytest.approx(powers / powers.sum(), abs=0.001)
        return shown

    before = shares(0)
    assert max(before) == before[0]
    student.reads(f"the nudge for “{labels[1]}” up to +3", "add up to 100%")
    student.move(say("Nudge the score of “{label}”", label=labels[1]), 3)
    after = shares(3)
    assert np.sign(np.subtract(after, before)).tolist() == [-1, 1, -1]
    student.reads(f"food falls from {before[0]:.3f} to {after[0]:.3f}")
    assert not student.unchecked_numbers()


def test_fool(start):
    lab, student = start("fool")
    sentences, (negative, positive) = lab.experiment.table, lab.study.classes
    negation, praise, both, day, compliment, complaint, unknown = quoted_in("fool")
    negated, dated, _ = lab.experiment.lines_to_score
    assert negation in both in negated.lower()
    assert praise in both
    assert day in dated

    def verdicts():
        # Clear-cut, so that no student takes a verdict for a tie.
        assert all(abs(chance - 0.5) > 0.1 for chance in student.chances())
        return [max(shares, key=shares.get) for shares in lab.probabilities()]

    assert verdicts() == [positive, negative, positive]
    pairs = zip(sentences.texts, sentences.labels, strict=True)
    assert {label for text, label in pairs if day in text} == {negative}
    assert student.weight(day) < 0 < student.weight(praise)
    fans, critics = map(sentences.labels.count, (positive, negative))
    assert fans > critics
    student.reads("1. It counts", f"2. It has only met “{day}” in complaints", "3. We mostly")
    student.reads(f"{fans} reviews are positive and only {critics} negative")

    student.reads("open “Settings” and tick “Count word pairs too”")
    lab.press(student.named("Settings")).change(say("Count word pairs too, like “not good”"), True)
    assert verdicts() == [negative, negative, positive]
    monday, soggy = f"{positive}: {compliment}", f"{negative}: {complaint}"
    assert f"{monday}\n{soggy}" in student.told
    assert student.named("Your sentences")
    lab.type(f"{lab.boxes['type_sentences'].rstrip()}\n{monday}")
    assert verdicts() == [negative, positive, positive]
    lab.type(f"{lab.boxes['type_sentences'].rstrip()}\n{soggy}")
    assert verdicts() == [negative, positive, negative]

    student.reads(f"Score “{unknown}”", "the bias decides")
    lab.score(unknown)
    assert verdicts() == [positive]
    assert student.chances() == pytest.approx(expit(lab.study.classifier.bias))
    assert not student.unchecked_numbers()


def test_the_opening_example_reads_two_moods(open_in_language):
    lab = open_in_language("")
    sad, happy = lab.study.classes
    glad, glum, _ = lab.probabilities()
    assert min(glad[happy], glum[sad]) > 0.6


def test_the_guides_step_that_helps_one_sentence_and_not_the_rest(start):
    lab, student = start("aliens")
    lab.press(student.named("Step")).press(student.named("Step"))
    loss, weight = student.mean_loss(), student.weight("aack")
    (row,) = lab.press(student.named("Step")).study.stepping.rows
    train = lab.study.data.train
    assert lab.study.decide(lab.study.stepping.before.scores(train.features))[row] == 1
    assert train.labels[row] == 1
    assert 0 < student.weight("aack") - weight < 0.01
    assert student.mean_loss() > loss


def test_the_guides_reviews_are_wrong_only_where_unseen(start):
    _, student = start("reviews")
    _, alarms, misses, _ = student.confusion()
    assert student.mistakes() == 0 < alarms + misses


def test_meaning(open_in_language, encoder):
    lab = open_in_language("lesson=meaning", encoder=encoder)
    student, (care, technology) = Student(lab), lab.study.classes
    assert lab.chart.scored.answers.is_blind.tolist() == [True] * 3
    assert not lab.network.asked

    lab.choose(student.named("Meaning"))
    mending, minding, foreign = student.chances()
    assert max(1 - mending, minding, foreign) < 0.25
    student.reads(f"into {lab.study.classifier.weights.size} numbers")

    men, women = quoted_in("meaning")
    lab.score(f"{men}\n{women}")
    of_men, of_women = student.chances()
    assert of_women + 0.02 < 0.5 < of_men - 0.02
    student.reads(f"“{men}” and “{women}”", f"“{technology}” for men and “{care}” for women")
    assert not student.unchecked_numbers()
