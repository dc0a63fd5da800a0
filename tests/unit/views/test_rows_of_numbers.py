"""With columns of numbers on screen, nothing calls them sentences."""

import re

import pytest

from logitlab.reading import write_lines
from logitlab.views.page.tabs import TABS

# True whatever is on screen: what an empty assignment is for, and a measure of a link's length.
ALLOWED = re.compile(r"Start with no sentences|some 50 sentences")


def of_sentences(lab, region):
    """The texts, names and placeholders that speak of sentences."""
    said = []
    for _, props, children in lab.find(region=region):
        said += [child for child in children if isinstance(child, str)]
        said += [props.get(name, "") for name in ("aria-label", "placeholder", "title")]
    assert any(said)
    return [text for text in said if "sentence" in ALLOWED.sub("", text or "").lower()]


@pytest.fixture
def penguins(open_lab):
    return open_lab("lesson=penguins").set("display.all_panels", True)


@pytest.mark.parametrize("name", ["export", "share", "teach"])
def test_dialogs(penguins, name):
    assert of_sentences(penguins.do("open_dialog", name=name), "dialog") == []


@pytest.mark.parametrize("name", ["words", "learning"])
def test_panels(penguins, name):
    (tab,) = (tab for tab in TABS if tab.name == name)
    penguins.set("display.tab", name).set("display.unfolded", [panel.name for panel in tab.panels])
    if name == "learning":
        penguins.do("pin_classifier").do("set_role", place=0, value="carried")
    assert of_sentences(penguins, "tabs") == []


def test_setting_collecting_and_pooling(penguins, open_lab):
    lines = write_lines(penguins.experiment.table.without_carried()).splitlines(keepends=True)
    teacher = open_lab().type("".join(lines[::10])).do("open_dialog", name="teach")
    assert of_sentences(teacher.press("Start from my 34 rows").lock(), "dialog") == []
    for _ in range(2):
        assert of_sentences(teacher.press("Next"), "dialog") == []
    assert teacher.find("textarea", "dialog")[0][1]["placeholder"] == lines[0].strip()
    teacher.change("Private test rows", "".join(lines[::25]))
    assert of_sentences(teacher, "dialog") == of_sentences(teacher.press("Done"), "dialog") == []
    assert of_sentences(teacher.do("open_dialog", name="share"), "dialog") == []
    student = open_lab(teacher.link().partition("#")[2]).sign_in("Ana")
    work = student.do("finish_hand_in").find("input", "dialog")[0][1]["value"]
    teacher.do("open_dialog", name="collect").change("The class's links", work)
    for step in ("Add to the table", "Open", "Back to the table", "Pool their rows"):
        assert of_sentences(teacher.press(step), "dialog") == []
    assert "Pooled 34 rows." in teacher.press("Pool 34 rows").text("notice")
