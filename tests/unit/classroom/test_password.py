"""A teacher whose file never arrived still has a way in, and nobody else has."""

import pytest

from logitlab.classroom.assignment import is_teachers_copy


def unlocking(room, password):
    tab = room.open_lab(storage=room.teacher.storage).do("open_dialog", name="teach")
    (button,) = (b for b in tab.find("button", "dialog") if tab.words(b) == "Unlock")
    return tab.use(button, password=password)


def test_the_password_brings_back_all_that_was_left_with_no_file(room):
    before = room.paste(room.work("Ana")).experiment
    room.teacher = unlocking(room, "  Blue  KETTLE ")
    assert room.teacher.experiment == before
    assert room.teacher.asks_first
    room.teacher.press("Collect work")
    assert room.names() == ["Ana"]
    room.come_back(room.save(), room.teacher.storage).set("private.notes", "day two")
    assert unlocking(room, room.password).experiment.private.notes == "day two"


@pytest.mark.parametrize("guess", ["", "blue kettles", "Moods"])
def test_another_password_gets_nothing(room, guess):
    tab = unlocking(room, guess)
    assert "opens nothing" in tab.alerts()[0]
    assert (tab.experiment.private, tab.held_keys) == (None, [])


def test_the_password_is_kept_nowhere(room):
    storage = room.teacher.storage
    kept = repr([storage.index, storage.files, room.save().read_text(), room.teacher.held_keys])
    assert "kettle" not in kept + repr(room.teacher.lab.context.workspace)


def test_one_password_for_two_classes_offers_both(room):
    teacher = room.teacher.do("open_dialog", name="teach").press("Set it for another class")
    teacher.do("choose_password", password=room.password).change("Title", "Class B")
    tab = unlocking(room, room.password)
    rows = [tab.words(row) for row in tab.find("li", "dialog")]
    assert ["Class B" in rows[0], "Moods" in rows[1], len(rows)] == [True, True, 2]
    tab.use([b for b in tab.find("button", "dialog") if tab.words(b) == "Open"][1])
    assert tab.experiment.brief.title == "Moods"


def test_an_assignment_with_no_secrets_is_given_out_and_kept_with_no_password(open_lab):
    lab = open_lab().do("set_assignment", with_sentences=True).change("Title", "Moods")
    lab.press("Next").press("Next").press("No test or notes for now")
    student = open_lab(lab.link().partition("#")[2]).change("Your name", "Ana").do("finish_hand_in")
    assert not lab.downloads
    later = open_lab(storage=lab.storage).do("open_dialog", name="drafts").press("Open")
    later.press("Collect work").do("choose_password", password="blue kettle")
    later.change("The class's links", student.find("input", "dialog")[0][1]["value"])
    assert "Unchanged" in later.press("Add to the table").text("dialog")


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("open_dialog", {"name": "assignment private"}),
        ("open_dialog", {"name": "collect"}),
        ("set_field", {"path": "private.notes", "value": "wombat"}),
        ("type_links", {"value": "wombat"}),
        ("save_teachers_copy", {}),
    ],
)
def test_nothing_is_locked_or_secret_before_there_is_a_password(open_lab, action, fields):
    lab = open_lab().do("set_assignment", with_sentences=True)
    before = lab.experiment
    assert "Choose a password" in lab.do(action, **fields).text("dialog")
    assert "at least 6" in lab.do("choose_password", password="abc").alerts()[0]
    assert (lab.press("Close").experiment, lab.downloads, lab.held_keys) == (before, {}, [])

    lab.do(action, **fields)
    for _ in range(2):
        lab.do("choose_password", password="blue kettle")
    assert "Choose a password" not in lab.text("dialog")
    assert (len(lab.downloads), len(lab.held_keys)) == (1, 1)
    assert lab.asks_first == (action != "save_teachers_copy")
    after = lab.experiment
    again = open_lab(storage=lab.storage).do("unlock", password="blue kettle").experiment
    assert is_teachers_copy(again)
    assert again == after


@pytest.mark.parametrize("way", ["class link", "own address", "reopened tab", "same tab"])
def test_the_students_page_says_where_the_teachers_copy_is(room, way):
    teacher, storage = room.teacher, room.teacher.storage
    before, draft = teacher.experiment, teacher.draft
    tab = {
        "class link": lambda: room.student(storage=storage),
        "own address": lambda: room.open_lab(teacher.address, storage=storage),
        "reopened tab": lambda: room.open_lab(teacher.address, storage=storage, draft=draft),
        "same tab": lambda: teacher.do("open_address", fragment=room.link.partition("#")[2]),
    }[way]()
    assert tab.layout == "student"  # which hides Teach
    assert "teacher's copy is under “Drafts”" in tab.text("notice")
    tab.do("open_dialog", name="drafts")
    (button,) = (b for b in tab.find("button", "dialog") if tab.words(b) == "Unlock")
    assert tab.use(button, password=room.password).experiment == before


def test_a_copy_is_spoken_of_only_with_its_own_assignment_in_its_own_browser(room, open_lab):
    other = open_lab().do("set_assignment", with_sentences=True)
    link = other.link()
    assert "under “Drafts”" in room.open(link, storage=other.storage).text("notice")
    assert room.open(link, storage=room.teacher.storage).text("notice") == ""
    assert room.open(link).text("notice") == ""
    assert open_lab(storage=room.teacher.storage).text("notice") == ""
