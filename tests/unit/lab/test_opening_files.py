"""Files to train on, to test on and to score share a reader, a preview and pickers."""

import pytest

from support.samples import PETS

TWO_TEXTS = """subject,body,kind
It barks at night,It purrs on my lap all day long,dog
It purrs a lot,It barks at the postman every single day,cat
It barks again,It purrs by the warm fire all evening,dog
It purrs now,It barks in the garden all afternoon,cat
"""
UNLABELLED = "id,comment\n001,It barks all night\n002,\n003,It purrs when it sleeps\n"
USES = [
    ("open_files", "reading", "table"),
    ("open_test_file", "panel-accuracy", "test"),
    ("open_file_to_score", "to-score", "to_score"),
]


@pytest.fixture
def pets(lab):
    return lab.type(PETS).set("display.tab", "quality").set("display.unfolded", ["accuracy"])


def saved(folder, content, name="rows.csv"):
    (folder / name).write_text(content)
    return folder / name


def pick(lab, region, column):
    use = {"reading": "train", "panel-accuracy": "test", "to-score": "score"}[region]
    return lab.role(column, "text", use)


@pytest.mark.parametrize(("action", "region", "field"), USES)
def test_another_column_can_be_picked_even_after_a_reload(pets, tmp_path, action, region, field):
    path = saved(tmp_path, TWO_TEXTS)
    pets.open(path, action=action)
    if pets.alerts():
        pick(pets, region, "body")
    assert getattr(pets.experiment, field).texts[0] == "It purrs on my lap all day long"
    path.unlink()
    again = pick(pets.reload(), region, "subject")
    assert getattr(again.experiment, field).texts[0] == "It barks at night"
    assert "Columns" in again.text(region)


@pytest.mark.parametrize(("action", "region", "_"), USES)
def test_a_file_that_cannot_be_opened_leaves_the_model(pets, tmp_path, action, region, _):
    before = pets.score("It barks").experiment, pets.probabilities(), pets.address
    pets.open(saved(tmp_path, "%PDF-1.7\n\0\0"), action=action)
    assert "rows.csv was not opened" in pets.text(region)
    assert (pets.experiment, pets.probabilities(), pets.address) == before
    assert pets.state == "ready"
    assert not pets.score("It purrs").alerts()


@pytest.mark.parametrize("action", ["open_files", "open_test_file"])
def test_a_file_with_no_labels_is_offered_for_scoring(pets, tmp_path, action):
    table = pets.experiment.table
    pets.open(saved(tmp_path, UNLABELLED), action=action).press("Score its rows")
    assert [max(row, key=row.get) for row in pets.probabilities()] == ["dog", "cat"]
    assert (pets.experiment.table, len(pets.experiment.to_score)) == (table, 3)
    assert not pets.alerts()


def test_the_column_that_was_trained_on_is_the_one_that_is_scored(lab, tmp_path):
    lab.open(saved(tmp_path, TWO_TEXTS))
    pick(lab, "reading", "subject")
    lab.open(saved(tmp_path, TWO_TEXTS, "next month.csv"), action="open_file_to_score")
    assert lab.experiment.to_score.column("text").name == "subject"


def test_typing_over_a_file_says_so_and_can_be_undone(pets, tmp_path):
    pets.score("It barks").open(saved(tmp_path, UNLABELLED), action="open_file_to_score")
    assert pets.boxes["type_to_score"] == ""
    assert "Undo brings them back" in pets.score("I").text("notice")
    assert pets.do("undo").experiment.to_score.columns[0].cells == ("001", "002", "003")
    assert pets.do("undo").boxes["type_to_score"] == "It barks"


def test_the_box_follows_rows_that_come_from_elsewhere(open_lab):
    lab = open_lab().score("My own words\n")
    lab.do("open_address", fragment="lesson=softmax")
    assert lab.boxes["type_to_score"] == "Rain stopped the football match"
    assert lab.type(PETS).boxes["type_to_score"] == ""
