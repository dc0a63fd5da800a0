import pytest

from logitlab.experiment import link
from support.samples import PETS, as_lines, made_up_rows


@pytest.fixture
def data_file(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text(
        "sentence,mood,weather\nA fine day out,glad,sun\nSoaked to the skin,glum,rain\n"
        "Dancing in puddles,glad,rain\nBurnt on the beach,glum,sun\n"
    )
    return path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  \n", "no sentences"),
        ("A fine day out\nSoaked to the skin\nA third line", "label"),
        ("glad: A fine day\nglad: Another fine day", "second label"),
        ("...\ta\n,,,\tb", "word"),
    ],
)
def test_bad_text_is_explained_and_kept_and_shows_no_old_result(lab, text, cause):
    lab.type(text)
    assert cause in lab.alerts()[0]
    assert lab.boxes["type_sentences"] == lab.reload().boxes["type_sentences"] == text
    assert (lab.state, lab.find("canvas"), lab.probabilities()) == ("error", [], [])
    assert lab.type(PETS).state == "ready"
    assert not lab.alerts()


def test_counts_and_unused_lines_are_reported(lab):
    lab.type(PETS + "\nthis line has no label\ncat:")
    assert lab.find(having="data-rows")[0][1]["data-rows"] == 6
    assert "dog (3)" in lab.text("reading")
    assert "Line 8" in lab.text("reading")
    assert "this line has no label" in lab.text("reading")


def test_repeats_and_contradictions_are_pointed_out(lab):
    lab.type(PETS + "\ndog: it purrs on the warm sofa!\ndog: It fetches a muddy stick")
    assert "2 repeated sentences, 1 with labels that disagree" in lab.text("reading")


def test_a_fifth_is_held_out_from_fifty_rows(lab):
    assert len(lab.type(as_lines(made_up_rows(49, 2))).study.data.test) == 0
    assert len(lab.type(as_lines(made_up_rows(50, 2))).study.data.test) == 10


def test_new_data_over_a_lesson_gets_the_defaults(open_lab):
    lab = open_lab("lesson=aliens").set("c", 30).type(PETS)
    assert (lab.study.stepping, lab.experiment.brief, lab.experiment.c) == (None, None, 1)
    assert lab.press("Undo").experiment.c == 30


def test_settings_outlive_edits_and_new_data(lab):
    lab.type(PETS).set("c", 10).set("threshold", 0.7).type(PETS + "\ncat: It hisses")
    assert (lab.experiment.c, lab.experiment.threshold) == (10, 0.7)
    lab.type("up: rise\ndown: fall")
    assert (lab.experiment.c, lab.experiment.threshold) == (10, 0.5)


def test_opening_a_file_can_be_undone_and_redone(lab, data_file):
    typed = PETS + "\nan unlabelled line"
    lab.type(typed).open(data_file)
    assert "A fine day out" in lab.boxes["type_sentences"]
    assert lab.press("Undo").boxes["type_sentences"] == typed
    assert len(lab.press("Redo").experiment.table) == 4


def test_undo_reaches_past_lessons_that_were_only_looked_at(lab):
    lab.type(PETS).do("open_address", fragment="lesson=aliens")
    lab.do("open_address", fragment="lesson=example")
    assert lab.press("Undo").boxes["type_sentences"] == PETS


def test_another_column_can_be_picked(lab, data_file):
    lab.open(data_file).role("weather", "label")
    assert set(lab.experiment.classes) == {"sun", "rain"}
    assert set(lab.role("mood", "label").experiment.classes) == {"glad", "glum"}


def test_a_refused_file_loses_nothing(lab, tmp_path):
    page = tmp_path / "data.csv"
    page.write_text("<!DOCTYPE html><html><body>Please sign in</body></html>")
    lab.type(PETS).open(page)
    assert "data.csv was not opened" in lab.alerts()[0]
    assert lab.boxes["type_sentences"] == PETS
    assert len(lab.study.data.train) == 6
    assert not lab.press("Leave this file").alerts()


def test_a_large_file_stays_out_of_the_box_and_the_address(lab, tmp_path):
    path = tmp_path / "large.tsv"
    path.write_text(as_lines(made_up_rows(12_000, 2, vocabulary=400)))
    lab.open(path)
    assert (lab.boxes["type_sentences"], lab.address) == ("", "")
    assert lab.reload().experiment == lab.experiment


def test_relabelling_keeps_lines_that_could_not_be_read(lab):
    typed = "not labelled yet\n" + PETS + "\ncat:"
    lab.type(typed).do("relabel", row=1, label="dog")
    assert lab.boxes["type_sentences"] == typed.replace("cat", "dog", 1)


def test_swapping_the_classes_changes_no_probability(lab):
    before = lab.probabilities()
    lab.press("Swap")
    assert "probability of sad" in lab.text("kind")
    assert lab.probabilities() == [pytest.approx(row, abs=1e-8) for row in before]
    assert link.from_link(lab.address).classes == ("happy", "sad")


def test_a_setting_out_of_range_is_refused(lab):
    lab.set("words.min_count", "0")
    assert "from 1 to 1000" in lab.alerts()[0]
    assert lab.experiment.words.min_count == 1


def test_a_mistyped_label_is_pointed_out_and_mended(lab):
    lab.type("boring: maths\nboring: rain\ncool: games\nborng: waiting")
    assert lab.press("Change it to boring").experiment.table.labels.count("boring") == 3
    assert "typo" not in lab.type("sad: a\nsad: b\nbad: c\nkind1: d\nkind1: e\nkind2: f").text()
