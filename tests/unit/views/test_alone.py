"""One picture or panel by itself, and the code that embeds it."""

import html
import re

import pytest

from logitlab.views.page.tabs import PANELS
from support.samples import PETS


def embedded(lab):
    (box,) = lab.do("open_dialog", name="share").find("textarea", "dialog")
    return html.unescape(re.search(r'src="[^#]*#([^"]*)"', box[1]["value"])[1])


@pytest.mark.parametrize("name", [name for name in PANELS if name != "meaning"])
def test_each_panel_opens_alone_from_its_code_and_outlives_a_reload(open_lab, name):
    lab = open_lab().type(PETS + "\nbird: It sings" * (name == "softmax"))
    lab.do("open_dialog", name="share").do("choose_embedded", value=name)
    frame = open_lab(embedded(lab)).do("step").do("undo").reload()
    assert (frame.alone, frame.alerts(), frame.text("tabs")) == ("panel", [], "")
    assert frame.regions[f"panel-{name}"]
    assert frame.find(having="region", region="lone-panel")[0][1]["region"] == f"panel-{name}"
    assert "&show=" not in frame.press("Whole page").address


def test_only_a_lesson_as_it_opened_is_embedded_by_name(open_lab):
    assert embedded(open_lab()) == "lesson=example&show=picture"
    lab = open_lab("lesson=aliens")
    assert embedded(lab) == "lesson=aliens&show=picture"
    frame = open_lab(embedded(lab.do("close_dialog").do("step")))
    assert (frame.alone, frame.study.stepping.step) == ("picture", 1)


def test_a_link_that_is_cut_shows_the_whole_page_with_its_message(open_lab):
    lab = open_lab("v3=cut&show=picture")
    assert (lab.alone, "cut short" in lab.alerts()[0]) == ("", True)
