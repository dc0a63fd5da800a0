"""What was set earlier outlasts half-typed text, and a pinned classifier is a whole value."""

import pytest
from msgspec.structs import replace
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from logitlab.analysis.judging.pinned import can_take_over, judge_pinned
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, link
from logitlab.experiment.document import Training, Weights
from logitlab.experiment.rows.row_ids import keeping_rows
from logitlab.features.words import split_words
from logitlab.reading.table import Table


def judged(lab):
    return finish(judge_pinned(lab.study, lab.experiment.pinned, Memo()))


def test_a_label_mistyped_and_mended_key_by_key_loses_nothing(open_lab):
    lab = open_lab("lesson=compare")
    start, box = lab.experiment, lab.boxes["type_sentences"]
    for typed in ("happ", "hap", "hapy"):
        lab.type(box.replace("happy", typed, 1))
        assert "waiting for its own labels: sad and happy" in lab.text("panel-compare")
        assert not lab.study.classifier.weights.any()
        assert link.from_link(lab.link()) == lab.experiment
    assert lab.type(box).experiment == start


def test_weights_follow_their_labels_to_other_places_and_capitals():
    start = edits.from_sentences(Table.of("xyz", "abc"))
    start = replace(start, training=Training(by_hand=Weights((1, 2, 3), {"x": (4, 5, 6)})))
    between = edits.with_sentences(start, Table.of("xyz", "dbc"))
    assert between.by_hand is None
    back = edits.with_sentences(between, Table.of("xyz", "Abc"))
    assert dict(zip(back.classes, back.by_hand.words["x"], strict=True)) == {"A": 4, "b": 5, "c": 6}


def test_a_pick_follows_its_row_and_waits_while_it_has_no_label(open_lab):
    lab = open_lab("lesson=aliens").change("Next sentence", 5).press("Step")
    start, table = lab.experiment, lab.experiment.table

    def learned_from(texts, labels):
        edited = edits.with_sentences(start, keeping_rows(table, Table.of(texts, labels)))
        assert edited.training.picks == start.training.picks
        study = open_lab(link.to_fragment(edited)).study
        return study.data.train.text(study.stepping.rows[0])

    assert learned_from(("beep", *table.texts), ("sad", *table.labels)) == table.texts[5]
    assert learned_from(table.texts, (*table.labels[:5], "", *table.labels[6:])) != table.texts[5]


@pytest.fixture
def pinned_reviews(open_lab):
    return open_lab("lesson=reviews").do("pin_classifier")


@pytest.mark.parametrize(
    ("setting", "value"),
    [("words.presence", True), ("words.stop_list", "en"), ("words.pairs", True)],
)
def test_later_word_settings_do_not_change_a_pinned_classifier(pinned_reviews, setting, value):
    before = judged(pinned_reviews).train.log.sum()
    assert before == pytest.approx(53.222, abs=1e-3)
    assert judged(pinned_reviews.set(setting, value)).train.log.sum() == pytest.approx(before)


def test_it_is_never_tested_on_rows_that_it_learned_from(pinned_reviews):
    lab, train = pinned_reviews, pinned_reviews.study.data.train
    learned = [train.text(i) for i in range(len(train))]
    counter = CountVectorizer(analyzer=split_words)
    oracle = LogisticRegression(tol=1e-8).fit(counter.fit_transform(learned), train.labels)
    test = lab.set("held_out.seed", 1).study.data.test
    unseen = [i for i in range(len(test)) if test.text(i) not in learned]
    assert 0 < len(unseen) < len(test)
    assert judged(lab).unseen.tolist() == unseen
    given = oracle.predict(counter.transform(map(test.text, unseen)))
    assert judged(lab).test.mistakes == (given != test.labels[unseen]).sum()
    assert lab.experiment == lab.do("swap_with_pinned").experiment


def test_a_pinned_classifier_of_zeros_can_be_judged(open_lab):
    lab = open_lab("lesson=example").do("seek", value=0).do("pin_classifier")
    assert judged(lab).train.chance == pytest.approx(0.5)


def test_a_pins_threshold_turns_round_with_the_labels_and_only_then(lab):
    lab.type("a: one two\nb: three four").set("threshold", 0.2).do("pin_classifier")
    assert lab.type("a: one two\nb: three four\nb: five").experiment.pinned.threshold == 0.2
    assert lab.do("swap_classes").experiment.pinned.threshold == 0.8


def test_a_pin_can_take_over_only_while_its_scaling_is_the_present_one(lab):
    table = "x,z,label\n10,1,a\n20,3,a\n30,2,b\n45,7,b\n"
    lab.type(table).do("pin_classifier")
    assert can_take_over(lab.study, lab.experiment.pinned)
    assert not can_take_over(lab.type(table + "90,4,b\n").study, lab.experiment.pinned)


def test_each_fold_of_a_plain_task_is_all_right(lab):
    lab.type("".join(f"a: up up w{n}x\nb: down down w{n}y\n" for n in range(10)))
    lab.set("display.tab", "quality").do("toggle_fold", name="folds")
    cells = [lab.words(cell) for cell in lab.find("td", "panel-folds")]
    assert sum(cell.startswith("4 of 4") for cell in cells) == 5
