"""What format 1 left to be understood is spelled out."""

import json

from msgspec.structs import replace

from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, lessons
from logitlab.experiment.migration import from_format_1
from logitlab.features.copies import is_among
from logitlab.features.words import rules
from logitlab.reading.table import Table


def old_lesson(name):
    return json.loads(lessons.revision_bytes(f"{name}.1", 1))["experiment"]


def test_a_pick_and_a_pin_keep_their_training_rows():
    old = old_lesson("reviews") | {"pinned": {"bias": [0], "words": {"not good": [1]}}}
    old["training"] |= {"stepwise": True, "step": 1, "picks": [[0, 200], [1, 9999]]}
    study = finish(study_experiment(from_format_1(old), Memo()))
    pin, train = study.experiment.pinned, study.data.train
    assert study.stepping.rows.tolist() == [200] != [train.row_id(200)]
    assert (
        is_among(train.parsed.fingerprints, pin.weights.learned).nonzero()[0].tolist()
        == train.rows.tolist()
    )
    assert pin.words.pairs


def test_swapped_labels_outlast_a_typo():
    swapped = from_format_1(old_lesson("aliens") | {"classes": ["happy", "sad"]})
    between = edits.with_sentences(swapped, swapped.table.with_row("beep", "ha"))
    assert edits.with_sentences(between, swapped.table) == swapped


def test_a_lessons_prose_is_named_but_anyone_elses_is_kept():
    old = old_lesson("aliens")
    assert lessons.told_by(from_format_1(old)) == "aliens"
    old["brief"]["question"] = "Why?"
    assert lessons.told_by(own := from_format_1(old)) is None
    assert (own.brief.title, own.brief.question) == ("The logistic trick", "Why?")


def test_the_stored_version_selects_the_word_rules(monkeypatch):
    monkeypatch.setitem(rules.CHUNK_SPLITTERS, 2, lambda chunk: chunk.decode().split("'"))
    first = edits.from_sentences(Table.of(["don't", "do"], "ab"))
    second, memo = replace(first, words=replace(first.words, rules=2)), Memo()
    names = [finish(study_experiment(e, memo)).data.featurizer.names for e in (first, second)]
    assert names == [("do", "don't"), ("do", "don", "t")]
