"""Accuracy on public data, beside scikit-learn's."""

import json

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from logitlab import cli
from logitlab.analysis.judging.folds import cross_validate
from logitlab.analysis.judging.metrics import answers_of
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.features.words import split_words
from logitlab.reading import read_file

HALF_A_POINT = 0.005


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def oracle():
    counting = CountVectorizer(analyzer=split_words)
    return make_pipeline(counting, LogisticRegression(max_iter=1000))


@pytest.mark.parametrize("name", ["amazon_cells", "imdb", "yelp"])
def test_sentiment_sentences(data_folder, study_of, name):
    reading = finish(read_file(data_folder / "sentiment" / f"{name}_labelled.txt"))
    study = study_of(list(zip(reading.texts, reading.labels, strict=True)))
    texts, data = np.array(reading.texts, dtype=object), study.data

    folds = finish(cross_validate(study, Memo()))
    ours = (study.decide(folds.scores) == data.labels).mean()
    split = PredefinedSplit(folds.fold_of_rows)
    theirs = cross_val_score(oracle(), texts, data.labels, cv=split).mean()
    assert ours == pytest.approx(theirs, abs=HALF_A_POINT)

    fitted = oracle().fit(texts[data.train.rows], data.train.labels)
    right = (fitted.predict(texts[data.test.rows]) == data.test.labels).sum()
    answers = answers_of(study, "test")
    assert abs(answers.right - right) <= HALF_A_POINT * len(answers)
    print(f"{name}: folds {ours:.4f}, {theirs:.4f}; held out {answers.right}, {right}")


@pytest.mark.parametrize(
    ("name", "test_name", "rows", "tests", "listed"),
    [("snips", "validate", 13_784, 700, 0.983), ("banking77", "test", 10_003, 3_080, 0.889)],
)
def test_the_command_on_a_test_file(data_folder, capsys, name, test_name, rows, tests, listed):
    paths = [data_folder / name / f"{part}.csv" for part in ("train", test_name)]
    assert not cli.main(["train", str(paths[0]), "--test", str(paths[1]), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["rows"], report["training_rows"], report["test"]["rows"]) == (rows, rows, tests)
    train, test = (finish(read_file(path)) for path in paths)
    theirs = oracle().fit(train.texts, train.labels).score(test.texts, test.labels)
    ours, copies = report["test"]["accuracy"], report["test"]["rows_also_in_training"]
    assert ours == pytest.approx(theirs, abs=HALF_A_POINT)
    assert ours == pytest.approx(listed, abs=HALF_A_POINT)
    print(f"{name}: {ours:.4f}, {theirs:.4f}; {copies} also in training")
