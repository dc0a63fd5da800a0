"""Numbers and categories, alone or beside words, against scikit-learn's pipeline."""

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from logitlab.analysis.data import features_of
from logitlab.analysis.judging.folds import cross_validate
from logitlab.analysis.judging.separate_test import find_flaws
from logitlab.analysis.study import study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.features.words import split_words
from logitlab.model import probabilities
from logitlab.reading.table import Column, Table
from logitlab.views.picture.plane import choose_view
from support.measurements import measured_table

ROLES = [
    ("number", "number", "carried", "carried"),
    ("carried", "carried", "category", "carried"),
    ("number", "number", "category", "carried"),
    ("number", "number", "category", "text"),
]


def study_of(table, **fields):
    return finish(study_experiment(replace(edits.from_sentences(table), **fields), Memo()))


def oracle(table, standardise):
    frame, steps = pd.DataFrame({c.name: c.cells for c in table.columns}), []
    for column in table.columns:
        if column.role == "number":
            frame[column.name] = pd.to_numeric(frame[column.name], errors="coerce")
            scaler = StandardScaler(with_mean=standardise, with_std=standardise)
            steps.append((make_pipeline(SimpleImputer(), scaler), [column.name]))
        elif column.role == "category":
            known = [sorted(set(column.cells) - {""})]
            steps.append((OneHotEncoder(categories=known, handle_unknown="ignore"), [column.name]))
        elif column.role == "text":
            steps.append((CountVectorizer(analyzer=split_words), column.name))
    fitter = LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=1000)
    return frame, make_pipeline(make_column_transformer(*steps), fitter)


@pytest.mark.parametrize("roles", ROLES)
@pytest.mark.parametrize(("labels", "standardise"), [("ab", True), ("ab", False), ("abc", True)])
def test_probabilities_explanations_and_the_picture_agree(roles, labels, standardise):
    table = measured_table(90, labels, roles)
    study = study_of(table, standardise=standardise)
    train, test, classifier = study.data.train, study.data.test, study.classifier
    frame, pipeline = oracle(table, standardise)
    pipeline.fit(frame.iloc[train.rows], train.labels)
    expected = pipeline.predict_proba(frame.iloc[test.rows])
    assert len(test) > 10
    np.testing.assert_allclose(probabilities(study.fit.test_scores), expected, atol=1e-4)

    for i, row in enumerate(test.rows.tolist()):
        weights = classifier.weights[:, 0]
        terms = study.data.featurizer.explain(test.parsed, row, test.features, i, weights)
        total = classifier.bias[0] + sum(term.contribution for term in terms)
        assert total == pytest.approx(study.fit.test_scores[i, 0])

    view = choose_view(study, Memo())
    positions = finish(view.place(classifier, test.features))
    np.testing.assert_allclose(view.field(classifier).probabilities(positions), expected, atol=1e-4)
    assert view.kind != "evidence" or (positions >= 0).all()


def test_each_fold_learns_its_own_means_and_spreads():
    table = measured_table(60)
    study = study_of(table)
    folds, (frame, pipeline) = finish(cross_validate(study, Memo())), oracle(table, True)
    split = PredefinedSplit(folds.fold_of_rows)
    expected = cross_val_predict(pipeline, frame, folds.labels, cv=split, method="predict_proba")
    np.testing.assert_allclose(probabilities(folds.scores), expected, atol=1e-4)


def one_column(role, *cells):
    labels = ("ab" * len(cells))[: len(cells)]
    return Table((Column("x", role, cells), Column("y", "label", tuple(labels))))


def x_of(table):
    return study_of(table).data.train.features.to_dense().tolist()


def test_numbers_start_standardised_only_beyond_ten():
    assert x_of(one_column("number", "-10", "2,5")) == [[-10], [2.5]]
    assert x_of(one_column("number", "-10.5", "2.5")) == [[-1], [1]]
    assert np.abs(x_of(one_column("number", *["100.1"] * 7))).max() < 1e-9


def test_a_category_has_any_capitals_and_none_is_one():
    study = study_of(one_column("category", "Male", "male ", "None", "female"))
    assert study.data.featurizer.names == ("x = female", "x = Male", "x = None")
    new = finish(features_of(one_column("carried", "MALE", "NA", "other"), study.data))
    assert new.to_dense().tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize(("cell", "cause"), [("abc", "“abc” is not a number"), ("1e99", "beyond")])
def test_a_training_cell_that_is_no_number_is_named(cell, cause):
    with pytest.raises(InputError, match=f"column “x”.*{cause}"):
        study_of(one_column("number", "1", cell))


def test_the_same_rows_are_held_out_whichever_columns_are_used():
    first, second = (study_of(measured_table(90, roles=ROLES[at])).data for at in (0, 2))
    assert first.test.rows.tolist() == second.test.rows.tolist()


def test_only_a_test_files_repeated_rows_are_copies():
    table = measured_table(40)
    own, other = (
        study_of(table, test=test).data for test in (table.take([3, 9]), measured_table(41))
    )
    assert len(finish(find_flaws(own, Memo())).copies) == 2
    assert len(finish(find_flaws(other, Memo())).copies) == 0
