"""A label that was typed without its colon does not stay in the sentence once it is given."""

import pytest

from logitlab.experiment.labelling import without_label

BOX = "happy: We won the cup\nsad: My boots leak\nhappy: Cake for tea\nsad: It hailed\n"
LINE = "sad I miss my gran"


def last_row(lab):
    return lab.experiment.table.texts[-1], lab.experiment.table.labels[-1]


@pytest.mark.parametrize(
    "line", ["sad {}", "Sad {}", "SAD  {}", "sad: {}", "sad - {}", "{} sad", "{}"]
)
@pytest.mark.parametrize("sentence", ["I miss my gran.", "My boots leak!", "i lost it."])
def test_a_label_that_stands_apart_goes(line, sentence):
    assert without_label(line.format(sentence), "sad") == sentence


@pytest.mark.parametrize(
    "line",
    ["sad songs make me cry", "sad to see you go", "Sad Monday blues", "sadly I lost", "I am sad",
     "sad", "sad-eyed dogs", "Sad, is it not"],
)  # fmt: skip
def test_a_word_of_the_sentence_stays(line):
    assert without_label(line, "sad") == line


@pytest.mark.parametrize("button", ["relabel", "teach", "add_sentence", "label_offered"])
def test_by_any_button(lab, button):
    lab.type(f"{BOX}{LINE}\n")
    if button == "label_offered":
        lab.do("start_labelling")
    which = {"relabel": {"row": 4}, "label_offered": {"row_id": 4}}.get(button, {"text": LINE})
    lab.do(button, label="sad", **which)
    assert last_row(lab) == ("I miss my gran", "sad")
    assert lab.boxes["type_sentences"] == f"{BOX}sad: I miss my gran\n"
    assert last_row(lab.press("Undo")) == (LINE, "")


def test_teaching_twice_adds_one_sentence(lab):
    lab.type(BOX).do("teach", text=LINE, label="sad").do("teach", text=LINE, label="sad")
    assert (len(lab.experiment.table), last_row(lab)) == (5, ("I miss my gran", "sad"))


def test_a_sentence_that_had_a_label_keeps_its_words(lab):
    lab.type(f"{BOX}happy: {LINE}\n").do("relabel", row=4, label="sad")
    assert last_row(lab) == (LINE, "sad")


def test_a_cell_of_a_sheet_keeps_its_words(lab):
    lab.type(f"text\tlabel\nWe won\thappy\nWe lost\tsad\n{LINE}\t\n")
    assert last_row(lab.do("relabel", row=2, label="sad")) == (LINE, "sad")
