"""Properties of the held-out share and of the folds."""

import random
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from logitlab import model
from logitlab.analysis.judging.folds import FOLDS, MAX_SENTENCES, cross_validate
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment.document import HeldOut, Words

THREE = ("news", "sport", "weather")


def held(study):
    return {study.data.test.text(i) for i in range(len(study.data.test))}


def folds_of(study):
    folds = finish(cross_validate(study, Memo())).fold_of_rows
    return dict(zip(study.experiment.table.texts, folds.tolist(), strict=True))


def test_a_fifth_is_held_out_from_fifty_rows(make_rows, study_of):
    assert not held(study_of(make_rows(49)))
    assert len(held(study_of(make_rows(50)))) == 10


@pytest.mark.parametrize("share", [0.1, 0.2, 0.5])
def test_each_class_gives_its_share(make_rows, study_of, share):
    rows = make_rows(300, THREE, weights=(10, 3, 1))
    tests = held(study_of(rows, held_out=HeldOut(share)))
    for label, count in Counter(label for _, label in rows).items():
        assert abs(sum(t in tests for t, own in rows if own == label) - share * count) <= 0.5


def test_the_seed_alone_chooses(make_rows, study_of):
    rows = make_rows(200)
    study = study_of(rows)
    shuffled = study_of(random.Random(0).sample(rows, len(rows)))
    swapped = study_of(rows, classes=study.classes[::-1])
    assert held(study) == held(shuffled) == held(swapped)
    assert folds_of(study) == folds_of(shuffled) == folds_of(swapped)
    reseeded = study_of(rows, held_out=HeldOut(seed=1))
    assert len(held(study) & held(reseeded)) < 20
    assert folds_of(study) != folds_of(reseeded)


@pytest.mark.parametrize("seed", range(8))
def test_copies_stay_on_one_side_even_with_other_labels(make_rows, study_of, seed):
    rows, chance = make_rows(60, seed=seed), random.Random(seed)
    rows += [(t.upper() + "!", chance.choice(["ham", "spam"])) for t, _ in rows[:30]]
    study = study_of(rows, held_out=HeldOut(0.3, seed=seed))
    swapped = study_of(rows, held_out=HeldOut(0.3, seed=seed), classes=study.classes[::-1])
    tests, folds = held(study), folds_of(study)
    assert tests == held(swapped)
    assert any(text in tests for text, _ in rows[:30])
    for text, _ in rows[:30]:
        assert (text in tests) == (text.upper() + "!" in tests)
        assert folds[text] == folds[text.upper() + "!"]


def test_every_class_keeps_something_to_learn_from(make_rows, study_of):
    rows = make_rows(12)
    rows += [(rows[0][0], "torn"), ("all alone", "lonely")]
    for seed in range(20):
        study = study_of(rows, held_out=HeldOut(0.5, 0, seed))
        assert set(study.data.train.labels.tolist()) == {0, 1, 2, 3}


def test_one_edit_moves_at_most_one_other_sentence_of_each_class_touched(make_rows, study_of):
    rows = make_rows(130, THREE)
    for count in range(100, 130):
        before, (new, _) = held(study_of(rows[:count])), rows[count]
        assert len((before ^ held(study_of(rows[: count + 1]))) - {new}) <= 1
    before = held(study_of(rows))
    for row, (text, label) in enumerate(rows[:40]):
        fixed = [*rows[:row], (text, THREE[THREE.index(label) - 1]), *rows[row + 1 :]]
        assert len((before ^ held(study_of(fixed))) - {text}) <= 2


def test_the_vocabulary_comes_from_training_rows_only(make_rows, study_of):
    rows = [(f"{text} only{i}", label) for i, (text, label) in enumerate(make_rows(80))]
    study = study_of(rows)
    learned = {word for text, _ in rows if text not in held(study) for word in text.split()}
    assert held(study)
    assert set(study.data.featurizer.names) == learned


def test_folds_are_even_and_stratified(make_rows, study_of):
    rows = make_rows(103, THREE, weights=(10, 3, 1))
    folds = folds_of(study_of(rows))
    for labels in ([*THREE], *([label] for label in THREE)):
        sizes = np.bincount([folds[t] for t, label in rows if label in labels], minlength=FOLDS)
        assert np.ptp(sizes) <= 1


@pytest.mark.parametrize("labels", [("ham", "spam"), THREE])
def test_folds_match_a_scikit_learn_pipeline(make_rows, study_of, labels):
    # Each of these words is in two sentences, so a vocabulary from all the rows would keep it.
    rows = [(f"{t} " + f"rare{i // 2} " * 2, y) for i, (t, y) in enumerate(make_rows(90, labels))]
    study = study_of(rows, c=3.0, words=Words(min_count=3))
    folds = finish(cross_validate(study, Memo()))

    class Counting(CountVectorizer):
        def fit_transform(self, texts, y=None):
            totals = Counter(word for text in texts for word in text.split())
            self.vocabulary = [word for word, total in totals.items() if total >= 3]
            return super().fit_transform(texts)

    expected = cross_val_predict(
        make_pipeline(Counting(), LogisticRegression(C=3, tol=1e-10, max_iter=5000)),
        [text for text, _ in rows],
        study.data.labels,
        cv=PredefinedSplit(folds.fold_of_rows),
        method="predict_proba",
    )
    np.testing.assert_allclose(model.probabilities(folds.scores), expected, atol=1e-4)


def test_folds_resume_and_are_remembered(make_rows, study_of):
    rows, memo = make_rows(60), Memo()
    study = study_of(rows)
    whole = [pause.fraction for pause in cross_validate(study, Memo())]
    dropped = cross_validate(study, memo)
    first = [next(dropped).fraction for _ in range(len(whole) // 2)]
    dropped.close()
    assert first + [pause.fraction for pause in cross_validate(study, memo)] == whole
    assert list(cross_validate(study_of(rows, threshold=0.7), memo)) == []
    assert list(cross_validate(study_of(rows, c=5.0), memo))


def test_folds_say_why_they_cannot_run(make_rows, study_of):
    def refusal(rows, **fields):
        return finish(cross_validate(study_of(rows, **fields), Memo()))

    assert "at least 5 different" in refusal(make_rows(4) * 3)
    assert "up to 5,000" in refusal(make_rows(MAX_SENTENCES + 1))
    rare = [(f"w{i} " + "twice" * (i < 2), "ab"[i % 2]) for i in range(6)]
    assert "Lower the minimum count" in refusal(rare, words=Words(min_count=2))
