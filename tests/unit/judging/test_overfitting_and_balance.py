"""TF-IDF, balanced classes, F1, calibration and the overfitting curves, against scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from logitlab.analysis.explaining.flip import fewest_to_flip
from logitlab.analysis.explaining.word_use import weight_parts, word_uses
from logitlab.analysis.judging import overfitting
from logitlab.analysis.judging.calibration import calibration
from logitlab.analysis.judging.folds import deal_rows
from logitlab.analysis.judging.metrics import Answers
from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import link
from logitlab.experiment.document import Display, Training, Words
from logitlab.model import probabilities
from logitlab.reading.table import Table
from support.panel_lab import experiment_of, noisy_sentences, printed_number, table_rows


def lopsided(classes, **fields):
    """The first label is three times as common as each of the others."""
    table = noisy_sentences(classes, 60 * classes).table
    rows = enumerate(zip(table.labels, table.texts, strict=True))
    return experiment_of(
        [row for i, row in rows if row[0] == "kind0" or i < 20 * classes], **fields
    )


def trained(experiment):
    return finish(study_experiment(experiment, Memo()))


def texts(part):
    return [part.text(i) for i in range(len(part))]


def pipeline(experiment, c=None):
    words, weight = experiment.words, "balanced" if experiment.balanced else None
    return make_pipeline(
        (TfidfVectorizer if words.tfidf else CountVectorizer)(binary=words.presence),
        LogisticRegression(C=c or experiment.c, class_weight=weight, solver="newton-cg", tol=1e-10),
    )


OPTIONS = pytest.mark.parametrize(
    "fields",
    [
        {"balanced": True},
        {"words": Words(tfidf=True), "c": 30.0},
        {"words": Words(tfidf=True, presence=True), "balanced": True},
    ],
)


@OPTIONS
@pytest.mark.parametrize("classes", [2, 3])
def test_the_fit_is_scikit_learns_and_a_words_parts_add_up(classes, fields):
    study = trained(lopsided(classes, **fields))
    train, test = study.data.train, study.data.test
    theirs = pipeline(study.experiment).fit(texts(train), train.labels)
    expected = theirs.predict_proba(texts(test))
    assert probabilities(study.fit.test_scores) == pytest.approx(expected, abs=1e-5)
    parts = finish(weight_parts(study, word_uses(train.features, 0), 0))
    assert parts.sum() == pytest.approx(study.classifier.weights[0, 0], abs=1e-4)


@OPTIONS
def test_a_cards_sum_is_the_score_and_its_flip_is_true(open_lab, fields):
    lab, sentence = open_lab(link.to_fragment(lopsided(2, **fields))), "cue1 word3 cue1 cue0 new"
    train = lab.score(sentence).study.data.train
    theirs = pipeline(lab.experiment).fit(texts(train), train.labels)
    (total,) = (lab.words(p) for p in lab.find("p", "scores") if p[1].get("class") == "sum")
    score = printed_number(total.partition("score ")[2].split()[0])
    assert score == pytest.approx(theirs.decision_function([sentence]).item(), abs=0.006)
    flip = fewest_to_flip(sentence, lab.study)
    rest = " ".join(word for word in sentence.split() if word not in flip.words)
    assert flip.scores == pytest.approx(theirs.decision_function([rest]), abs=1e-4)
    assert flip.scores.item() * score < 0


def test_a_pinned_tfidf_model_keeps_its_own_statistics(open_lab):
    display = Display("learning", ("compare",))
    lab = open_lab(link.to_fragment(lopsided(2, words=Words(tfidf=True), display=display)))
    before = table_rows(lab.press("Pin this classifier"), "The two classifiers' totals")
    after = table_rows(lab.set("words.tfidf", False), "The two classifiers' totals")
    assert [row[1] for row in after] == [row[2] for row in before] != [row[2] for row in after]


def test_balanced_descent_heads_for_the_balanced_fit():
    training = Training(True, 1500, batch=0, rate=1.0, epochs=1500, penalised=True)
    walked, best = (trained(lopsided(2, balanced=True, training=t)) for t in (training, Training()))
    assert walked.classifier.weights == pytest.approx(best.classifier.weights, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_f1_and_calibration(seed):
    draw, size, classes = np.random.default_rng(seed), (7, 60, 400)[seed % 3], (2, 5)[seed % 2]
    scores = draw.normal(0, 2, (size, 1 if classes == 2 else classes))
    labels, chances = draw.integers(min(classes, 4), size=size), probabilities(scores)
    answers = Answers(labels, chances.argmax(axis=1), classes)
    each = f1_score(labels, answers.given, labels=range(classes), average=None, zero_division=0)
    assert [answers.f1(number) for number in range(classes)] == pytest.approx(each)
    assert answers.mean_f1 == pytest.approx(f1_score(labels, answers.given, average="macro"))
    bins = calibration(scores, labels, 1)
    true, promised = calibration_curve(labels == 1, chances[:, 1], n_bins=10 if size > 200 else 5)
    assert bins.hits / bins.sizes == pytest.approx(true)
    assert bins.promised == pytest.approx(promised)


def assert_point(losses, place, study, rows, c=None):
    data = study.data
    learned = [data.train.source.texts[row] for row in rows]
    theirs = pipeline(study.experiment, c).fit(learned, data.labels[rows])
    training = log_loss(data.labels[rows], theirs.predict_proba(learned))
    test = log_loss(data.test.labels, theirs.predict_proba(texts(data.test)))
    assert (losses.training[place], losses.test[place]) == pytest.approx((training, test), abs=1e-3)


def test_the_curves_over_c_and_over_the_number_of_sentences():
    study = trained(lopsided(3, words=Words(tfidf=True)))
    train, losses = study.data.train, finish(overfitting.over_c(study, Memo()))
    for place in (0, 6, 12):
        assert_point(losses, place, study, train.rows, losses.places[place])
    samples = overfitting.growing_samples(train, 0)
    losses = finish(overfitting.over_size(study, Memo()))
    assert losses.places == [len(rows) for rows in samples]
    assert samples[-1].tolist() == train.rows.tolist()
    assert all(set(fewer) < set(more) for fewer, more in pairwise(samples))
    for place in (0, 3):
        assert_point(losses, place, study, samples[place])


def test_the_curve_over_the_steps():
    losses = finish(overfitting.over_steps(trained(lopsided(2)), Memo()))
    for place in (0, 20, -1):
        study = trained(lopsided(2, training=Training(True, losses.places[place])))
        expected = log_loss(study.data.test.labels, probabilities(study.fit.test_scores))
        assert losses.test[place] == pytest.approx(expected)


def test_a_c_is_suggested_from_the_training_rows_alone():
    tests = [Table.of(("cue0", "cue1"), labels) for labels in (("kind0", "kind1"), ("kind1",) * 2)]
    first, second = (trained(lopsided(2, test=test)) for test in tests)
    assert finish(overfitting.validated_losses(first, Memo())) == finish(
        overfitting.validated_losses(second, Memo())
    )
    study = trained(lopsided(2))
    train, ours = study.data.train, finish(overfitting.validated_losses(study, Memo()))
    folds = PredefinedSplit(deal_rows(study.experiment, study.data, train.rows))
    for place in (2, 6, 10):
        model = pipeline(study.experiment, overfitting.C_STOPS[place])
        chances = cross_val_predict(
            model, texts(train), train.labels, cv=folds, method="predict_proba"
        )
        assert ours[place] == pytest.approx(log_loss(train.labels, chances), abs=1e-3)


@pytest.mark.parametrize("over", ["c", "steps", "size"])
def test_tiny_data_get_the_training_curve_and_the_reasons_for_the_rest(open_lab, over):
    display = Display("quality", ("overfitting", "calibration", "suggested-c"), over=over)
    rows = [("a", "one two"), ("b", "two three"), ("b", "four")]
    lab = open_lab(link.to_fragment(experiment_of(rows, display=display, words=Words(min_count=2))))
    assert "training" in [key["text"] for key in lab.picture("panel-overfitting")["legend"]]
    assert "Keep some back" in lab.text("panel-overfitting")
    assert "at least 5 different" in lab.text("panel-overfitting")
    assert "training rows" in lab.picture("panel-calibration")["title"]
