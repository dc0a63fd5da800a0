"""Whoever comes next gets nobody else's work, and nobody loses their own."""

import base64
import hashlib
import hmac
import json

import pytest

from logitlab.workspace.drafts import index, sealing
from support.driver import Storage

SECRETS = ("quokka", "wombat", "Zebedee", "aardvark")


def stored(storage):
    return json.dumps(storage.index) + b"".join(storage.files.values()).decode()


def within_reach(tab):
    """All that the tab shows by Undo, Redo and each draft that it lists."""

    def shown():
        return tab.text() + repr(tab.lab.context.workspace.settled) + tab.address

    def through_history():
        return "".join(tab.do(step) and shown() for step in ["undo"] * 8 + ["redo"] * 16)

    seen = shown() + through_history()
    seen += tab.do("open_dialog", name="drafts").text("dialog")
    for name in list(tab.storage.index):
        seen += tab.do("open_draft", name=name) and shown() + through_history()
    return seen


def named(student, name):
    return student.change("Your name", name).press("That's me")


@pytest.fixture
def collected(room):
    room.paste(room.work("Zebedee", "sad: an aardvark\n"))
    return room


def away_and_back(_, tab):
    left = {"fragment": tab.address, "draft": tab.draft}
    return tab.do("open_address", fragment="lesson=aliens").do("open_address", **left)


WAYS_IN = {
    "the bare address": lambda room, tab: room.open_lab(storage=tab.storage),
    "the class's link": lambda room, tab: room.student(storage=tab.storage),
    "a reopened tab": lambda room, tab: room.open_lab(
        tab.address, storage=tab.storage, draft=tab.draft
    ),
    "the link in the same tab": lambda room, tab: tab.do(
        "open_address", fragment=room.link.partition("#")[2]
    ),
    "a lesson, then a reload": lambda _, tab: tab.do(
        "open_address", fragment="lesson=aliens"
    ).reload(),
    "Back": away_and_back,
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_the_teachers_work_is_out_of_reach_and_its_file_brings_it_back(collected, way):
    room, path = collected, collected.save()
    before = room.teacher.set("private.notes", "wombat notes, changed since saving").experiment
    storage = room.teacher.storage
    tab = WAYS_IN[way](room, room.teacher)
    assert "You have a draft" not in tab.text()
    reached = within_reach(tab) + stored(storage) + str(tab.held_keys)
    assert [secret for secret in SECRETS if secret in reached] == []
    tab.do("delete_drafts")
    assert room.come_back(path, storage).experiment == before
    assert room.names() == ["Zebedee"]


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_students_work_is_out_of_reach_and_their_name_brings_it_back(room, way):
    storage = Storage()
    first = room.student("happy: before the name\n", storage=storage).reload()
    named(first, "Zebedee").type(first.boxes["type_sentences"] + "sad: an aardvark\n")
    room.hand_in(first, "Zebedee", "wombat")
    before = first.experiment
    reached = within_reach(WAYS_IN[way](room, first))
    assert [word for word in (*SECRETS, "before the name") if word in reached] == []
    assert [word for word in SECRETS if word in stored(storage)] == []
    again = named(room.student(storage=storage), " zebedee ").press("Go on with it")
    assert again.experiment == before


def test_a_reload_loses_nothing(collected):
    room = collected
    student = room.student("sad: an aardvark\n").change("Your name", "Zeb")
    for tab in (room.teacher, student):
        again = tab.reload().reload()
        assert again.experiment == tab.experiment
        assert again.do("undo").experiment == tab.do("undo").experiment
    assert student.experiment.hand_in is None


def test_two_students_take_turns(room):
    storage = Storage()
    for name in ("Ana", "Ben"):
        student = named(room.student(storage=storage), name)
        student.type(student.boxes["type_sentences"] + f"happy: by {name}\n")
    student.press("Not you? Start afresh")
    assert (student.experiment.hand_in, len(student.experiment.table)) == (None, 4)
    named(student, "Ana").press("Go on with it")
    assert "Working as Ana" in student.text("student")
    assert student.experiment.table.texts[4:] == ("by Ana",)


def test_typing_another_name_over_somebodys_work_does_not_take_it_from_them(room):
    student = named(room.student("happy: by Ana\n"), "Ana").do("open_dialog", name="hand-in")
    room.hand_in(student.press("Correct the name"), "Ben")
    again = named(room.student(storage=student.storage), "Ana").press("Go on with it")
    assert again.experiment.table.texts[4:] == ("by Ana",)


def test_work_with_no_name_is_never_offered_but_is_not_lost(room):
    first = room.student("happy: nameless\n")
    second = room.student(storage=first.storage)
    assert "nameless" not in second.text() + second.boxes["type_sentences"]
    assert not second.text("notice")
    assert (
        "nameless" in second.do("open_dialog", name="drafts").press("Open").experiment.table.texts
    )


def test_work_with_no_name_is_listed_only_with_its_own_assignment(room, open_lab):
    storage = room.student("happy: nameless\n").storage
    other = open_lab().do("set_assignment", with_sentences=True).link()
    for tab in (open_lab(storage=storage), room.open(other, storage=storage)):
        tab.do("open_dialog", name="drafts")
        assert "Open" not in map(tab.words, tab.find("button", "dialog"))
        assert "Moods" not in tab.text("dialog")


def test_leaving_nothing_behind_spares_the_others(room):
    storage = Storage()
    named(room.student("happy: by Ana\n", storage=storage), "Ana")
    others = dict(storage.index), dict(storage.files)
    ben = named(room.student("happy: by Ben\n", storage=storage).reload(), "Ben")
    ben = ben.press("Back to the start").reload()
    assert ben.experiment.hand_in.name == "Ben"
    ben.press("Leave nothing behind").press("Delete my work")
    assert (storage.index, storage.files) == others
    assert (ben.address, ben.held_keys) == (room.link.partition("#")[2], [])
    assert ben.do("undo").experiment.hand_in is None


def test_the_file_is_saved_before_anything_private_is_stored(open_lab, tmp_path):
    lab = open_lab().do("set_assignment", with_sentences=True).change("Title", "Moods")
    assert not lab.downloads
    lab.press("Next").press("Next").do("choose_password", password="blue kettle")
    (path := tmp_path / "early.json").write_bytes(lab.downloads.popitem()[1])
    before = lab.change("Notes", "wombat").experiment
    lab.do("undo").do("undo").do("redo").do("redo")
    assert not lab.downloads
    assert "wombat" not in stored(lab.storage)
    assert open_lab(storage=lab.storage).open(path).experiment == before


def test_a_class_cannot_crowd_out_the_teachers_draft(collected, monkeypatch):
    room, path = collected, collected.save()
    room.paste(room.work("Ben"))
    monkeypatch.setattr(index, "MAX_DRAFTS", 2)
    for number in range(4):
        named(room.student(storage=room.teacher.storage), f"S{number}")
    room.come_back(path, room.teacher.storage)
    assert room.names() == ["Zebedee", "Ben"]


def test_with_no_storage_a_reload_keeps_the_student_and_leaving_saves_the_teacher(collected):
    room, storage = collected, Storage()
    storage.is_full = room.teacher.storage.is_full = True
    student = named(room.student("happy: by Ana\n", storage=storage), "Ana")
    assert student.reload().experiment == student.experiment
    room.teacher.set("private.notes", "never stored").do("open_address", fragment="lesson=aliens")
    assert b"never stored" in room.teacher.downloads.popitem()[1]


def test_sealing_is_the_construction_that_the_docs_state():
    key, content = "t" + "0f" * 16, b"the private test"
    tag_key, cipher_key = (
        hmac.new(key.encode(), p, "sha256").digest() for p in (b"tag", b"cipher")
    )
    tag = hmac.new(tag_key, content, "sha256").digest()
    stream = hashlib.shake_256(cipher_key + tag).digest(len(content))
    line = base64.b64encode(tag + bytes(a ^ b for a, b in zip(content, stream, strict=True)))
    assert (sealing.sealed(key, content), sealing.unsealed(key, line)) == (line, content)
    with pytest.raises(sealing.LockedError):
        sealing.unsealed("t" + "1f" * 16, line)


def test_leaving_nothing_behind_spares_a_namesake_but_none_of_ones_own_days(room):
    storage = (
        room.student("happy: aardvark\n").change("Your name", "Sam").press("That's me").storage
    )

    def sam():
        return room.student(storage=storage).change("Your name", "Sam").press("That's me")

    other = sam().press("No, keep what is on screen").score("mine").do("delete_my_work")
    assert "Other work under the same name" in other.text()
    assert "aardvark" in sam().press("Go on with it").score("day two").boxes["type_sentences"]
    last = sam().press("Go on with it").do("delete_my_work")
    assert "are gone from this device" in last.text()
    assert not storage.index
