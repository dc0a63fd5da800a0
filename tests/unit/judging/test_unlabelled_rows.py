"""A row with no label changes nothing that is learned or tested."""

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.judging.folds import cross_validate
from logitlab.analysis.judging.separate_test import find_flaws
from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, lessons
from logitlab.reading.table import Table

REVIEWS = lessons.load_lesson("reviews").table.take(range(0, 300, 5))


def among_unlabelled(table):
    texts = [text for own in table.texts for text in (f"zebra {own}", own, own)]
    return Table.of(texts, [label for own in table.labels for label in ("", own, "")])


def test_training_testing_and_folds_pass_it_by():
    plain, mixed = (
        finish(study_experiment(edits.from_sentences(table), Memo()))
        for table in (REVIEWS, among_unlabelled(REVIEWS))
    )
    assert mixed.classes == plain.classes
    assert "zebra" not in mixed.data.featurizer.index
    assert len(mixed.data.test) == len(plain.data.test) > 0
    assert np.array_equal(mixed.fit.test_scores, plain.fit.test_scores)
    folds = [finish(cross_validate(study, Memo())).scores for study in (plain, mixed)]
    assert np.array_equal(*folds)


def test_in_a_test_file_it_is_no_unknown_label():
    experiment = replace(edits.from_sentences(REVIEWS), test=among_unlabelled(REVIEWS.take([0, 1])))
    data = finish(study_experiment(experiment, Memo())).data
    assert data.test.rows.tolist() == [1, 4]
    assert not finish(find_flaws(data, Memo())).unknown_labels
