"""Whoever comes next gets nobody else's work, and nobody loses their own."""

import json

import pytest

from logitlab.workspace.drafts import index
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
    reached = within_reach(tab) + stored(storage) + tab.kept["owner"]
    assert [secret for secret in SECRETS if secret in reached] == []
    tab.do("delete_drafts", is_sure=True)
    assert room.come_back(path, storage).experiment == before
    assert room.names() == ["Zebedee"]


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_students_work_is_out_of_reach_and_their_name_and_pin_bring_it_back(room, way):
    storage = Storage()
    first = room.student("happy: before the name\n", storage=storage).reload()
    first.sign_in("Zebedee").type(first.boxes["type_sentences"] + "sad: an aardvark\n")
    room.hand_in(first, "Zebedee", "wombat")
    before = first.experiment
    reached = within_reach(WAYS_IN[way](room, first))
    assert [word for word in (*SECRETS, "before the name") if word in reached] == []
    assert [word for word in SECRETS if word in stored(storage)] == []
    assert room.student(storage=storage).sign_in(" zebedee ").experiment == before


def test_a_reload_keeps_a_student_in(room):
    for student in (room.student(), room.student().sign_in("Zeb")):
        again = student.type(room.starters + "sad: an aardvark\n").reload().reload()
        assert again.experiment == student.experiment
        assert again.do("undo").experiment == student.do("undo").experiment
    assert student.do("undo").experiment.hand_in.name == "Zeb"


def test_two_students_take_turns(room):
    student = room.student()
    for name in ("José Núñez", "Ben"):
        student.sign_in(name).type(room.starters + f"happy: by {name}\n")
        student.press("Not you? Start afresh")
        assert (student.experiment.hand_in, len(student.experiment.table)) == (None, 4)
    assert "Working as José Núñez" in student.sign_in("Jose Nunez", "２４６８").text("student")
    assert student.experiment.table.texts[4:] == ("by José Núñez",)


def test_a_classmates_name_opens_changes_and_deletes_nothing(room):
    ana = room.student("happy: an aardvark\n").sign_in("Ana")
    other = room.student(storage=ana.storage).sign_in("Ana", "1111")
    assert "with another PIN" in other.text("dialog")
    assert "aardvark" not in within_reach(other)
    other.sign_in("Ana", "1111", is_new=True).type("happy: a\nsad: b\n")
    assert "aardvark" not in within_reach(other)
    for name in list(ana.storage.index):
        other.do("delete_draft", name=name, is_sure=True)
    other.do("delete_drafts", is_sure=True).do("delete_my_work")
    assert room.student(storage=ana.storage).sign_in("Ana").experiment == ana.experiment


def test_the_name_on_open_work_is_changed_only_with_its_pin(room):
    student = room.student().sign_in("Ana").do("open_dialog", name="name")
    student.change("Your name", "Ben").do("correct_name", pin="1111")
    assert (student.experiment.hand_in.name, "not the PIN" in student.alerts()[0]) == ("Ana", True)


@pytest.mark.parametrize("is_file", [True, False])
def test_their_own_hand_in_is_the_way_back_without_the_pin(room, tmp_path, is_file):
    ana = room.student("happy: handed in\n")
    first = room.hand_in(ana, "Ana")
    (path := tmp_path / "ana.json").write_bytes(ana.press("Save as a file").downloads.popitem()[1])
    ana.type(room.starters + "sad: an aardvark\n")
    again = room.student(storage=ana.storage).sign_in("Ana", "1111")
    assert "not the link" in again.do("open_hand_in", link=room.link).alerts()[0]
    again.open(path) if is_file else again.do("open_hand_in", link=f"here: {first}.")
    again.do("give_name", pin="1111")
    assert again.experiment.table.texts[4:] == ("handed in",)
    assert "aardvark" not in within_reach(again)
    room.paste(first + "\n" + room.hand_in(again, "", "second"))
    assert room.table("Answer") == [["Ana", "second"]]
    assert "reopened under a new PIN" in room.table("Notes")[0][1]

    room.teacher.press("Open")
    earlier = room.teacher.find("button", "dialog", having="aria-pressed")[1]
    room.teacher.use(earlier).press("Count this one instead")
    assert room.table("Answer", "Notes") == [["Ana", "lovely", ""]]
    room.teacher.do("undo")
    assert room.table("Answer") == [["Ana", "second"]]


def test_a_name_that_is_new_on_a_shared_computer_is_pointed_out(room):
    ana = room.student().sign_in("Ana Lopez")
    assert "new here" not in ana.text()
    ana.type(room.starters + "sad: an aardvark\n")
    assert "“Ana Lopz” is new here" in room.student(storage=ana.storage).sign_in("Ana Lopz").text()


def test_work_with_no_name_passes_to_nobody_and_is_asked_about(room):
    assert "Who is working?" in room.student().text("signing")
    first = room.student("happy: an aardvark\n")
    assert first.asks_first
    assert "aardvark" not in within_reach(room.student(storage=first.storage)) + stored(
        first.storage
    )


def test_text_left_on_a_card_goes_with_its_box(room):
    student = room.student().sign_in("Ana")
    key = student.regions["cards"][0][1]["key"]
    assert student.press("Not you? Start afresh").regions["cards"][0][1]["key"] != key


def test_leaving_nothing_behind_spares_the_others(room):
    storage = room.student("happy: by Ana\n").sign_in("Ana").storage
    others = dict(storage.index), dict(storage.files)
    room.student("happy: by Ben\n", storage=storage).reload().sign_in("Ben")
    ben = room.student(storage=storage).sign_in("Ben").press("Back to the start").reload()
    ben.press("Leave nothing behind").press("Delete my work")
    assert (storage.index, storage.files) == others
    assert ben.address == room.link.partition("#")[2]
    assert ben.do("undo").experiment.hand_in is None


def test_deleting_all_drafts_is_asked_about_where_a_class_works(room):
    storage = room.student("happy: by Ana\n").sign_in("Ana").storage
    tab = room.open_lab(storage=storage).type(room.starters + "sad: an aardvark")
    tab.do("open_dialog", name="drafts").press("Delete all drafts")
    assert "aardvark" in stored(storage)
    tab.press("Delete")
    assert "aardvark" not in stored(storage)
    assert len(room.student(storage=storage).sign_in("Ana").experiment.table) == 5


def test_no_work_is_crowded_out_but_what_holds_none_is(collected, monkeypatch):
    room, storage = collected, collected.teacher.storage
    monkeypatch.setattr(index, "MAX_SPARES", 2)
    for number in range(5):
        room.student(f"sad: by S{number}\n", storage=storage).sign_in(f"S{number}")
        room.open_lab(storage=storage).type(f"happy: a\nsad: plain {number}\n")
        room.student(storage=storage).sign_in(f"Idle {number}")
    assert len(room.student(storage=storage).sign_in("S0").experiment.table) == 5
    tab = room.open_lab(storage=storage).do("open_dialog", name="drafts")
    assert [f"ending “plain {number}”" in tab.text("dialog") for number in range(5)] == [True] * 5
    assert sum(not (e["has_work"] or e["ways"] or e["copy_of"]) for e in storage.index.values()) < 4
    room.teacher = tab.unlock().press("Collect work")
    assert room.names() == ["Zebedee"]


def test_one_draft_can_be_deleted(open_lab):
    first = open_lab().type("happy: a\nsad: an aardvark\n").reload().score("a")
    open_lab(storage=first.storage).type("happy: a\nsad: a wombat\n")
    tab = (
        open_lab(storage=first.storage)
        .do("dismiss_notice")
        .do("open_dialog", name="drafts")
        .press("×")
    )
    assert "ending “a wombat”" in tab.text("dialog")
    tab.press("Delete")
    assert [word in stored(tab.storage) for word in ("aardvark", "wombat")] == [True, False]


def test_with_no_storage_a_reload_keeps_the_student_and_leaving_saves_the_teacher(collected):
    room, storage = collected, Storage()
    storage.is_full = room.teacher.storage.is_full = True
    student = room.student("happy: by Ana\n", storage=storage).sign_in("Ana")
    assert student.reload().experiment == student.experiment
    room.teacher.set("private.notes", "never stored").do("open_address", fragment="lesson=aliens")
    (path := room.folder / "saved").write_bytes(room.teacher.downloads.popitem()[1])
    assert room.come_back(path).experiment.private.notes == "never stored"


def test_a_name_alone_is_not_earlier_work(room):
    storage = room.student().sign_in("Leo", "1111").storage
    assert "Working as Leo" in room.student(storage=storage).sign_in("Leo").text("student")
