"""A password or a recovery phrase opens a teacher's work, and nothing else does."""

import base64
import json

import pytest

from logitlab.classroom.locking import typed
from logitlab.classroom.locking.ciphers import SCRYPT_COST

OWASP = [(2**17, 8, 1), (2**16, 8, 2), (2**15, 8, 3), (2**14, 8, 5), (2**13, 8, 10)]


def unlocking(room, password):
    tab = room.open_lab(storage=room.teacher.storage).do("open_dialog", name="teach")
    (button,) = (b for b in tab.find("button", "dialog") if tab.words(b) == "Unlock")
    return tab.use(button, password=password)


def notes(tab):
    return tab.experiment.private and tab.experiment.private.notes


def changed(teacher, new, old="blue kettle"):
    teacher.do("open_dialog", name="teach").press("Change my password")
    return teacher.unlock(old).lock(new)


def test_the_password_brings_back_all_that_was_left_with_no_file(room):
    before = room.paste(room.work("Ana")).experiment
    room.teacher = unlocking(room, "  blue kettle ")
    assert room.teacher.experiment == before
    room.teacher.press("Collect work")
    assert room.names() == ["Ana"]


@pytest.mark.parametrize("guess", ["", "blue kettles", "Blue Kettle", typed.new_phrase()], ids=len)
def test_another_password_gets_nothing(room, guess):
    by_file = room.open_lab().open(room.save())
    assert notes(by_file) is None
    for tab in (unlocking(room, guess), by_file.unlock(guess)):
        assert "does not fit" in tab.alerts()[0]
        assert (notes(tab), tab.kept["owner"]) == (None, "")
    assert notes(by_file.unlock()) == "wombat notes"


def test_neither_password_nor_phrase_nor_key_is_stored_or_saved(room):
    teacher, path = room.teacher, room.save()
    kept = repr([teacher.storage.index, teacher.storage.files, path.read_text()])
    key = json.loads(teacher.kept["owner"])["key"]
    for secret in ("kettle", teacher.phrase[:11], key[:20], base64.b64decode(key).hex()[:20]):
        assert secret not in kept
    assert "kettle" not in repr(teacher.lab.context.workspace)


def test_the_lock_meets_owasps_parameters(room):
    assert SCRYPT_COST in OWASP
    salts = [way["salt"] for way in json.loads(room.save().read_text())["lock"]["ways"]]
    assert [len(base64.b64decode(salt)) for salt in set(salts)] == [16, 16]


def test_a_reload_asks_for_the_password_and_then_has_everything(room):
    before = room.teacher.score("just trying").experiment
    tab = room.teacher.reload()
    assert (notes(tab), "Give your password" in tab.text("dialog")) == (None, True)
    assert tab.unlock().experiment == before
    assert not tab.do("undo").experiment.to_score


@pytest.mark.parametrize("is_file", [True, False])
def test_the_phrase_stands_in_for_it_and_leads_to_a_new_one(room, is_file):
    phrase = room.teacher.phrase.upper().replace(" ", " - ")
    tab = room.open_lab().open(room.save()).unlock(phrase) if is_file else unlocking(room, phrase)
    assert (notes(tab), "Choose a password" in tab.text("dialog")) == ("wombat notes", True)
    room.teacher = tab.lock("green teapot")
    assert notes(unlocking(room, "green teapot")) == "wombat notes"


def test_changing_it_takes_the_present_one(room):
    teacher = changed(room.teacher, "green teapot", old="a guess")
    assert "Give your present password" in teacher.text("dialog")
    assert notes(unlocking(room, "green teapot")) is None


def test_after_a_change_the_old_password_and_file_open_nothing_new(room):
    old_file, old_phrase, teacher = room.save(), room.teacher.phrase, room.teacher
    changed(teacher, "green teapot").set("private.notes", "since the change")
    assert teacher.asks_first
    assert [notes(unlocking(room, old)) for old in ("blue kettle", old_phrase)] == [None, None]
    assert notes(teacher.do("close_dialog").do("undo").do("undo")) == ""  # its history came along
    teacher.do("redo").do("redo")
    snoop = room.open_lab(storage=teacher.storage).open(old_file).unlock()
    assert notes(snoop) == "wombat notes"
    assert notes(snoop.press("Unlock").unlock("green teapot")) == "since the change"
    assert notes(unlocking(room, "blue kettle")) is None


def test_a_change_reaches_another_computer_with_the_file(room):
    school, path = room.teacher.storage, room.save()
    room.paste(room.work("Ana"))
    changed(room.come_back(path), "green teapot")
    room.teacher = room.open_lab(storage=school).open(room.save()).unlock("green teapot")
    room.teacher.press("Collect work")
    assert room.names() == ["Ana"]
    assert notes(unlocking(room, "blue kettle")) is None


def test_another_tab_is_asked_for_the_new_password(room):
    other = unlocking(room, "blue kettle")
    room.paste(room.work("Ana"))
    changed(room.teacher, "green teapot")
    assert "Give your password" in other.do("refresh").text("dialog")
    room.teacher = other.unlock("green teapot").press("Collect work")
    assert room.names() == ["Ana"]


def test_one_password_serves_all_of_a_teachers_classes_and_they_can_be_told_apart(room):
    room.paste(room.work("Ana")).set("private.group", "7a")
    teacher = room.teacher.do("open_dialog", name="teach").press("Set it for another class")
    teacher.change("Class, to", "7b")
    assert room.save().name
    assert "moods-7b" in teacher.text("dialog")
    third = room.open_lab(storage=teacher.storage).set_assignment().change("Title", "Spam")
    assert not third.phrase
    tab = unlocking(room, room.password)
    rows = [tab.words(row) for row in tab.find("li", "dialog")[3:]]
    assert [row.partition(" work")[0] for row in rows] == [
        "Moods (7b): 0 students'",
        "Moods (7a): 1 student's",
    ]
    tab.use([b for b in tab.find("button", "dialog") if tab.words(b) == "Open"][1])
    assert tab.experiment.private.group == "7a"


def test_another_teachers_open_work_does_not_pass_to_ones_own_password(room, tmp_path):
    other = room.open_lab().do("set_assignment", with_sentences=True).lock("other teacher")
    (path := tmp_path / "other").write_bytes(other.do("save_teachers_copy").downloads.popitem()[1])
    changed(room.teacher.open(path).unlock("other teacher"), "green teapot", "other teacher")
    assert "Moods" not in room.teacher.do("open_dialog", name="drafts").text("dialog")
    assert notes(unlocking(room, room.password)) == "wombat notes"


def test_nothing_is_set_before_there_is_a_password(lab):
    before = lab.experiment
    assert "Choose a password" in lab.do("set_assignment", with_sentences=True).text("dialog")
    assert "at least 8" in lab.do("choose_password", password="abcdefg").alerts()[0]
    assert (lab.press("Close").experiment, lab.storage.index) == (before, {})
    lab.do("set_assignment", with_sentences=True)
    for _ in range(2):
        lab.do("choose_password", password="blue kettle")
    assert len(lab.find("p", "dialog")[1][2][0].split()) == 6
    assert lab.press("I have kept it").text("dialog").startswith("The task")
    assert sum("ways" in entry and bool(entry["ways"]) for entry in lab.storage.index.values()) == 1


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
    link = open_lab().set_assignment().link()
    assert room.open(link, storage=room.teacher.storage).text("notice") == ""
    assert open_lab(storage=room.teacher.storage).text("notice") == ""


def test_collect_takes_the_password_too(room):
    later = room.open_lab(storage=room.teacher.storage).do("open_dialog", name="collect")
    assert "Unlock" in later.text("dialog")
    assert later.unlock().experiment == room.teacher.experiment


def test_a_file_that_was_altered_is_refused(room):
    path = room.save()
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"locked": saved["locked"][8:]}))
    assert "damaged" in room.open_lab().open(path).unlock().alerts()[0]


def test_deleting_an_assignment_is_asked_about_and_leaves_the_others(room):
    teacher = room.teacher.do("open_dialog", name="teach").press("Set it for another class")
    teacher.set("private.notes", "second").do("open_dialog", name="teach").press("Delete it")
    assert notes(teacher.press("Cancel")) == "second"
    teacher.do("open_dialog", name="teach").press("Delete it").press("Delete")
    assert notes(teacher.do("undo")) is None
    assert notes(unlocking(room, room.password)) == "wombat notes"
