"""What a newcomer sees, with sentences, with numbers and with more than a box can show."""

import re

import pytest

from support.samples import as_lines, made_up_rows

REGIONS = ("training-title", "reading", "settings", "picture", "training", "headline")


def test_editing_by_button_waits_behind_two_folds(open_lab):
    lab = open_lab()
    controls = [n for r in ("adding", "reading", "settings") for n in lab.find("button", r)]
    assert list(map(lab.words, controls)) == ["Add a sentence", "Settings"]
    assert lab.press("Add a sentence").find("input", "adding")
    assert "happy" in lab.press("Settings").press("Rename or merge labels").text("dialog")


@pytest.mark.parametrize("tab", ["words", "learning", "quality", "code"])
def test_rows_of_numbers_are_not_called_sentences(open_lab, tab):
    lab = open_lab("lesson=penguins").set("display.all_panels", value=True).set("display.tab", tab)
    for _ in range(2):
        regions = (*REGIONS, "scoring-title", "scores", "stepping", "tabs", "status")
        shown = " ".join(lab.text(region) for region in regions)
        shown = re.sub(r'""".*"""|#.*', "", shown)  # comments in the model's own code
        assert re.findall(r".{0,30}[Ss]entence", shown) == []
        lab.press("Step")


def test_a_box_that_cannot_show_its_rows_says_so(lab, tmp_path):
    (path := tmp_path / "many.txt").write_text(as_lines(made_up_rows(1300, 2)))
    assert lab.open(path).boxes["type_sentences"] == ""
    assert lab.text("training-note").startswith("1,300 rows are in use.")
    assert lab.open(path, action="open_file_to_score").text("scoring-note").startswith("1,300")
    assert not lab.type("cat: purr\ndog: bark").text("training-note")
    assert not lab.score("purr").text("scoring-note")
