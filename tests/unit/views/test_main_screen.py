"""What a newcomer sees, with sentences, with numbers and with more than a box can show."""

import re

import msgspec
import pytest

from logitlab.views.picture.pointer import tooltip
from support.samples import as_lines, made_up_rows, reference_probabilities

REGIONS = ("training-title", "reading", "settings", "picture", "training", "headline")


def test_the_chapters_terms_are_one_press_away_and_in_view_in_a_lesson(open_lab):
    lab = open_lab()
    assert (lab.layout, lab.text("settings")) == ("plain", "Settings")
    assert (lab.press("Settings").layout, len(lab.find("input", "settings")) > 3) == ("", True)
    assert open_lab("lesson=too-sure").layout == "lesson"


def test_stacked_points_each_show_their_own_answer(lab):
    lab.type("a: red\na: red red\nb: blue\nc: green")
    said = lab.words(msgspec.json.decode(msgspec.json.encode(tooltip(lab.chart, [0, 2])))[1])
    ours = reference_probabilities(
        list(zip(lab.experiment.table.texts, lab.experiment.table.labels, strict=True)),
        ["red", "blue"],
    )
    assert re.findall(r"(\d+)%", said) == [str(round(100 * max(row.values()))) for row in ours]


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
