"""The quality tab, driven as the page drives it."""

import json
import re

import pytest
from msgspec.structs import replace

from logitlab import cli
from logitlab.experiment.document import Brief, Display, HeldOut, Weights
from logitlab.reading.table import Table
from logitlab.views.kit.figure import Box, Text
from logitlab.views.panels.quality import PANELS, headline
from logitlab.views.panels.quality.confusion_picture import confusion_picture

NAMES = [panel.name for panel in PANELS if panel.name != "meaning"]  # that is in unit/meaning
# Each word has one label, so the answers to a test file are known without any arithmetic.
PLAIN = [("spam", "win cash"), ("spam", "cash prize"), ("spam", "prize win")]
PLAIN += [("ham", "lunch today"), ("ham", "today homework"), ("ham", "homework lunch")]
PLAIN += [("ham", "see you")]
TEST_FILE = (
    "text,label\nwin win,spam\ncash cash,SPAM\nlunch lunch,spam\n"
    "today today,ham\nhomework you,ham\nprize prize prize,ham\nwin prize cash,ham\n"
)


def typed(rows):
    return "\n".join(f"{label}: {text}" for text, label in rows)


def unfold(lab):
    return lab.set("display.tab", "quality").set("display.unfolded", NAMES[1:])


def cells(lab, panel="accuracy"):
    buttons = lab.find("button", f"panel-{panel}", having="aria-expanded")
    return {button[1]["aria-label"]: button for button in buttons}


def listed(lab, panel):
    items = [item for ul in lab.find("ul", f"panel-{panel}", "tabindex") for item in ul[2]]
    return [lab.words(next(n for n in lab.walk([item]) if n[0] == "bdi")) for item in items]


@pytest.fixture
def give(tmp_path):
    def give(lab, content, name="test.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return lab.open(tmp_path / name, action="open_test_file")

    return give


@pytest.fixture
def plain(lab):
    return unfold(lab.type(typed((text, label) for label, text in PLAIN)))


@pytest.fixture
def tested(plain, give):
    return give(plain, TEST_FILE)


def test_training_accuracy_is_not_presented_as_the_accuracy(plain):
    assert plain.text("panel-accuracy").startswith("Not tested yet.")
    assert "7 of its 7 training rows right" in plain.text("panel-accuracy")
    assert "training rows, which it has seen" in plain.text("panel-threshold")
    assert "on the training rows" in plain.text("panel-roc")
    assert "training rows" in confusion_picture(plain.study).name
    assert headline(plain.study) == []


def test_both_offers_lead_to_a_test(plain):
    plain.set("display.unfolded", []).press("Test every row in turn (cross-validation)")
    assert re.match(r"\d of 7 test rows right .*ham gets 4", plain.text("panel-folds"))
    plain.press("Is it overfitting?").press("Keep some back for testing")
    assert re.match(r"\d of 2 test rows right", plain.text("panel-accuracy"))


def test_a_share_and_a_seed_travel_in_the_link(lab, open_lab, make_rows):
    unfold(lab.type(typed(make_rows(30)))).change("Keep back for testing", "0.4")
    first = lab.study.data.test.rows.tolist()
    assert len(first) == 12
    lab.press("Pick others")
    assert lab.study.data.test.rows.tolist() != first
    other = open_lab(lab.link().partition("#")[2])
    assert other.text("panel-accuracy") == lab.text("panel-accuracy")
    assert not len(lab.change("Keep back for testing", "0.0").study.data.test)


def test_counts_stand_beside_the_baseline(tested):
    words = tested.text("panel-accuracy")
    assert words.startswith("4 of 7 test rows right (57%); always answering ham gets 4 (57%).")
    assert "spam2 of 4 (50%)2 of 3 (67%)0.57ham2 of 3 (67%)2 of 4 (50%)0.57" in words
    assert list(cells(tested)) == [
        "2 right: labelled spam, model says spam",
        "1 wrong: labelled spam, model says ham",
        "2 wrong: labelled ham, model says spam",
        "2 right: labelled ham, model says ham",
    ]


def test_the_headline_opens_the_tab(tested):
    (line,) = headline(tested.set("display.tab", "").study)
    *words, more = line.children
    assert (words[1].children, words[-3]) == (["4 of 7"], "4")
    tested.use([more.tag, more.props])
    assert tested.experiment.display.tab == "quality"


def test_the_picture_has_the_same_cells(tested):
    picture = confusion_picture(tested.study)
    across, down = dict(picture.x.ticks), dict(picture.y.ticks)
    counts = {(down[t.y], across[t.x]): t.text for t in picture.layers if isinstance(t, Text)}
    assert (counts["spam", "ham"], counts["ham", "spam"]) == ("1", "2")
    assert sum(isinstance(layer, Box) for layer in picture.layers) == 4
    assert picture.name == "Confusion matrix, test rows: 4 of 7 right"


def test_a_cell_opens_and_closes_its_sentences(tested):
    name = "2 wrong: labelled ham, model says spam"
    tested.use(cells(tested)[name])
    assert sorted(listed(tested, "accuracy")) == ["prize prize prize", "win prize cash"]
    assert listed(tested.use(cells(tested)[name]), "accuracy") == []


def test_the_threshold_moves_everything_together(tested):
    before = tested.picture("panel-threshold")
    tested.change("Threshold", "0.01")
    assert "Precision: right 3 of the 7 times" in tested.text("panel-threshold")
    assert "Recall: finds 3 of the 3" in tested.text("panel-threshold")
    assert "4 wrong: labelled ham, model says spam" in cells(tested, "threshold")
    assert "false alarm on 4 of 4" in tested.text("panel-roc")
    after = tested.picture("panel-threshold")
    assert before["layers"] != after["layers"] == tested.picture()["layers"]
    assert not after["title"].startswith("Decision boundary")
    assert "it never says spam" in tested.change("Threshold", "0.99").text("panel-threshold")


def test_a_test_files_label_is_fixed_in_place(tested):
    before, first = tested.experiment, listed(tested, "mistakes")[0]
    tested.use(tested.find("button", "panel-mistakes")[0])
    assert first not in listed(tested, "mistakes")
    assert tested.text("panel-accuracy").startswith("5 of 7")
    assert tested.experiment.table == before.table
    assert tested.press("Undo").experiment == before


@pytest.mark.parametrize("side", ["train", "test"])
def test_a_wrong_label_comes_first_and_is_fixed_in_place(lab, side):
    rows = [(f"{word} {word} n{i}", word) for i in range(30) for word in ("ant", "bee", "cat")]
    part = getattr(unfold(lab.type(typed(rows))).study.data, side)
    row = int(part.rows[0])
    text, label = rows[row]
    lab.do("relabel", row=row, label="ant" if label != "ant" else "bee")
    before = set(lab.study.data.test.rows.tolist())
    assert (row in before) == (side == "test")
    assert listed(lab, "mistakes") == [text]
    lab.press("Another label…")
    lab.use(next(b for b in lab.find("button", "dialog") if lab.words(b) == label))
    assert "no mistakes" in lab.text("panel-mistakes")
    assert len(before ^ set(lab.study.data.test.rows.tolist())) <= 2


def test_nothing_in_a_test_file_is_dropped_silently(plain, give):
    give(plain, TEST_FILE + "no label here,\nodd one,eggs\nWin cash!,spam\n")
    words = plain.text("panel-accuracy")
    assert words.startswith("5 of 8 test rows")
    assert "1 test row not counted, because no training row has the label: eggs" in words
    assert "1 test row also in training, such as Win cash!" in words
    assert "Of the others it gets 4 of 7" in words
    assert "1 line of the test file not usedLine 9 no label here" in words


def test_a_long_list_of_unread_lines_outlives_undo_and_can_be_saved(plain, give):
    give(plain, TEST_FILE + "".join(f"no label {n},\n" for n in range(250)))
    assert "not used" not in give(plain, "spam: win\nham: lunch\n").text("panel-accuracy")
    plain.press("Undo").press("Download the whole list")
    assert len(plain.downloads["test-lines-not-used.txt"].splitlines()) == 250


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "was not opened"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "was not opened"),
        ("text,label\nwin win,yes\nlunch lunch,no\n", "none of the training labels (ham and spam)"),
    ],
)
def test_a_refused_file_changes_nothing(tested, give, content, cause):
    before = tested.experiment, tested.text("panel-accuracy")
    (alert,) = give(tested, content, "other.csv").alerts()
    assert alert.startswith("other.csv")
    assert cause in alert
    tested.press("Leave this file")
    assert (tested.experiment, tested.text("panel-accuracy")) == before


def test_the_readers_question_about_a_test_file_can_be_answered(plain, give):
    give(plain, "text,ann,bob\nwin big cash,spam,ham\nlunch at noon,ham,spam\n")
    assert plain.alerts()
    assert not plain.experiment.test
    assert plain.role("bob", "label", "test").experiment.test.labels == ("ham", "spam")
    assert not plain.alerts()


def test_a_test_file_can_have_one_label(plain, give):
    give(plain, "spam: win win\nspam: lunch lunch\n")
    assert plain.text("panel-accuracy").startswith("1 of 2")
    assert "some labelled something else" in plain.text("panel-roc")


def test_columns_picked_for_training_hold_for_the_test_file(lab, give, tmp_path):
    table = "text,label,checked\nwin big cash,ham,spam\nlunch at noon,spam,ham\n"
    (tmp_path / "train.csv").write_text(table)
    lab.open(tmp_path / "train.csv").role("checked", "label")
    assert give(lab, table).experiment.test.labels == ("spam", "ham")
    assert len(give(lab, TEST_FILE).experiment.test) == 7


def test_replacing_and_removing_can_be_undone(tested, give):
    first = tested.experiment
    assert len(give(tested, "spam: win\nham: lunch\n", "second.txt").experiment.test) == 2
    assert tested.press("Undo").experiment == first
    assert not tested.press("Remove the test file").experiment.test
    assert tested.press("Undo").experiment == first


def test_any_cell_of_200_classes_can_be_reached(lab, make_rows):
    labels = tuple(f"topic{n}" for n in range(200))
    lab.type(typed(make_rows(1600, labels))).set("display.tab", "quality")
    study = lab.study
    test, given = study.data.test, study.decide(study.fit.test_scores)
    assert 0 < len(cells(lab)) < 20
    last = (test.labels != given).nonzero()[0][-1]
    lab.change("See those labelled", study.classes[test.labels[last]])
    lab.change("where the model says", study.classes[given[last]])
    assert test.text(last) in listed(lab, "accuracy")
    texts = [layer.text for layer in confusion_picture(study).layers if isinstance(layer, Text)]
    assert (len(texts), sum(map(int, texts))) == (144, len(test))


@pytest.mark.parametrize("labels", [("ham", "spam"), ("a", "b", "c")])
@pytest.mark.parametrize("brief", [None, Brief(panels=tuple(NAMES))])
def test_whatever_a_link_holds_is_drawn(lab, make_rows, labels, brief):
    start = replace(unfold(lab.type(typed(make_rows(12, labels)))).experiment, brief=brief)
    huge = (1e15,) if len(labels) == 2 else (1e15, -1e15, 0)
    stepwise = replace(start.training, stepwise=True)
    odd = Display("quality", tuple(NAMES), focus="gone", cell=("gone", labels[0]))
    for fields in (
        {"training": stepwise},
        {"training": replace(stepwise, by_hand=Weights(huge, {"any1": huge})), "threshold": 0.001},
        {"test": Table.of(("x",), ("unknown",))},
        {"test": Table.of(("",), labels[:1])},
        {"held_out": HeldOut(0.001, 0)},
        {"display": odd},
        {"display": replace(odd, cell=labels[:1])},
    ):
        lab.lab.context.workspace = lab.lab.context.edited(replace(start, **fields))
        lab.do("pause")
        assert lab.state == "ready"
        for name in ("accuracy", "mistakes", "roc", "folds"):
            assert lab.text(f"panel-{name}")
            assert not re.search(r"\b(nan|inf)\b", lab.text(f"panel-{name}"))
        assert confusion_picture(lab.study).layers


def test_the_command_reports_the_same(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(typed((text, label) for label, text in PLAIN))
    (tmp_path / "b.csv").write_text(TEST_FILE + "no label here,\nodd one,eggs\nWin cash!,spam\n")
    arguments = ["train", str(tmp_path / "a.txt"), "--test", str(tmp_path / "b.csv")]
    assert cli.main([*arguments, "--json"]) == 0
    test = json.loads(capsys.readouterr().out)["test"]
    assert (test["right"], test["rows"], test["baseline_right"]) == (5, 8, 4)
    assert test["classes"]["spam"] == {"precision": 0.6, "recall": 0.75}
    assert (test["unknown_label_rows"], test["rows_also_in_training"]) == (1, 1)
    assert [entry["line"] for entry in test["skipped"]] == [9]
    cli.main(arguments)
    assert "also in training" in capsys.readouterr().out
