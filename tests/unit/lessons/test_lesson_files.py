"""What every built-in lesson must be, whatever it teaches."""

import re

import pytest

from logitlab.experiment import lessons, link
from logitlab.experiment.checks import checked
from logitlab.views.kit.formulas import formulas
from logitlab.views.lessons import written_out
from logitlab.views.page.brief import lesson_names
from logitlab.views.page.tabs import PANELS

NAMES = [
    "sigmoid",
    "compare",
    "aliens",
    "descent",
    "reviews",
    "threshold",
    "softmax",
    "fool",
    "penguins",
    "too-sure",
    "code",
    "meaning",
    "curves",
]
FROM_THE_BOOK = ("compare", "aliens", "code")
# Deflate looks back 32 KiB; the rest is room for what a student adds.
MAX_DICTIONARY_BYTES = 28_000

each_lesson = pytest.mark.parametrize("name", lesson_names())


def test_the_lessons_come_in_teaching_order():
    assert lesson_names() == NAMES


@pytest.mark.parametrize("revision", lessons.current_revisions().values())
def test_a_revision_is_a_good_dictionary_for_its_own_link(revision):
    lesson = lessons.load_revision(revision)
    assert checked(lesson).lesson == revision
    assert len(lessons.revision_bytes(revision)) < MAX_DICTIONARY_BYTES
    assert len(link.to_fragment(lesson)) < 300


@each_lesson
def test_a_lesson_has_all_its_parts(name):
    lesson = lessons.load_lesson(name)
    assert not lesson.brief.title + lesson.brief.text
    brief = written_out(lesson).brief
    assert lesson.lesson == lessons.current_revisions()[name]
    assert brief.kind == "lesson"
    assert all([brief.title, brief.text, brief.try_this, brief.question, brief.answer])
    assert len(brief.text.split()) <= 130
    if text := lesson.table.column("text"):
        assert len(set(text.cells)) == len(lesson.table)


@each_lesson
def test_the_last_line_says_where_the_sentences_came_from(name):
    credit = written_out(lessons.load_lesson(name)).brief.text.splitlines()[-1].lower()
    expected = ["serrano"] if name in FROM_THE_BOOK else ["model-written", "model-labelled"]
    expected = ["gorman", "horst", "cc0"] if name == "penguins" else expected
    expected = ["made up"] if name == "curves" else expected
    assert all(words in credit for words in expected)


@each_lesson
def test_its_panels_and_formulas_exist_and_are_shown(open_lab, name):
    lab = open_lab(f"lesson={name}")
    brief = written_out(lab.experiment).brief
    assert not lab.alerts()
    assert 1 <= len(brief.panels) <= 2
    for panel in set(brief.panels) - {"settings", "training"}:
        assert str(PANELS[panel].title) in lab.text("side").replace("features", "words")
        assert lab.text(f"panel-{panel}")
    named = re.findall(r"\[formula: (.*)\]", f"{brief.text}\n{brief.answer}")
    assert set(named) <= set(formulas())
    assert len(lab.find("math", "brief")) == len(named)


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"penguins", "curves"}))
def test_its_sentences_survive_an_edit_and_there_is_a_way_back(open_lab, name):
    lab = open_lab(f"lesson={name}")
    start, box = lab.experiment, lab.boxes["type_sentences"]
    lab.type(f"{box.rstrip()}\n{start.classes[0]}: aack and one more")
    assert lab.experiment.table.texts == (*start.table.texts, "aack and one more")
    assert lab.experiment.table.labels == (*start.table.labels, start.classes[0])
    assert lab.experiment.brief == start.brief
    assert lab.press("Back to the start").experiment == start


def test_a_link_to_edited_reviews_is_short(open_lab):
    lab = open_lab("lesson=reviews")
    assert len(lab.experiment.table) >= 200
    box = lab.boxes["type_sentences"].replace("Two hours flew by", "Three hours flew by")
    lab.type(f"{box.rstrip()}\npositive: I would see it again just for the otters")
    link = lab.link()
    assert len(link) < 600
    assert open_lab(link.partition("#")[2]).experiment == lab.experiment
