"""A class that began with an earlier release goes on. `table` is what that release showed."""

import json
from pathlib import Path

import pytest

from support.driver import Storage

FOLDER = Path(__file__).parent / "v1" / "class"
SAMPLE = json.loads((FOLDER / "class.json").read_text(encoding="utf-8"))
COPY = FOLDER / "teachers-copy.logitlab.json"


def table(lab):
    """Each row's name, answer, sentences, count right and notes."""
    rows = lab.do("open_dialog", name="collect").find("tr", "dialog")[1:]
    return [[lab.words(row[2][place]) for place in (0, 1, 2, 6, 7)] for row in rows]


def paste(lab, text):
    return lab.do("type_links", value=text).do("add_links")


def stored(whose):
    storage, draft = Storage(), SAMPLE[whose]
    storage.index = {draft["entry"]["name"]: draft["entry"]}
    storage.files = {path: text.encode() for path, text in draft["files"].items()}
    return storage


@pytest.mark.parametrize("title", ["Moods", "Renamed"])
def test_its_hand_ins_collect_as_they_did(open_lab, title):
    ana, ben = SAMPLE["hand-ins"].values()
    lab = open_lab().open(COPY).press("Choose a password").lock().set("brief.title", title)
    paste(lab, f"{ana}\n{ben}\nDee: {ana[:-20]}")
    lab.open(FOLDER / "cy.logitlab.json", action="add_files")
    assert table(lab) == SAMPLE["table"]
    assert table(paste(lab, ana)) == SAMPLE["table"]
    assert (
        table(open_lab(storage=lab.storage).open(COPY).press("Choose a password").lock())
        == SAMPLE["table"]
    )


def test_its_link_is_worked_on_and_handed_in_today(open_lab):
    student = open_lab(SAMPLE["assignment"].partition("#")[2])
    student.type(student.boxes["type_sentences"] + "happy: a warm cake\nsad: a cold dinner\n")
    student.do("open_dialog", name="hand-in").sign_in("Eve")
    work = student.press("Get my link or file").find("input", "dialog")[0][1]["value"]
    lab = paste(
        open_lab().open(COPY).type("happy: all\nsad: changed\nsad: awful rain"), work
    ).lock()
    assert table(lab)[0][2:] == SAMPLE["table"][0][2:]


def test_its_collected_table_opens_whole_and_is_then_sealed(open_lab, tmp_path):
    storage = stored("teacher's draft")
    lab = open_lab(storage=storage)
    assert not lab.text("notice")
    lab.do("open_dialog", name="drafts").press("Open")
    lab.press("Collect work").lock()
    assert table(lab) == SAMPLE["table"]
    assert lab.find("textarea", "dialog")[0][1]["value"] == "half a messa"
    assert "Pool 9 sentences" in lab.press("Pool their sentences").text("dialog")
    assert b"quokka" not in b"".join(storage.files.values())
    (path := tmp_path / "new.json").write_bytes(lab.do("save_teachers_copy").downloads.popitem()[1])
    assert table(open_lab().open(path).unlock()) == SAMPLE["table"]


def test_its_students_draft_opens_but_is_not_offered(open_lab):
    lab = open_lab(SAMPLE["assignment"].partition("#")[2], storage=stored("student's draft"))
    assert not lab.text("notice")
    work = lab.do("open_dialog", name="drafts").press("Open").experiment
    assert (work.hand_in.name, work.table.texts[-1]) == ("Cy", "my team lost")


def test_a_class_of_format_2_goes_on_from_its_file_and_from_its_locked_draft(open_lab):
    folder = FOLDER.parents[1] / "v2" / "class"
    sample = json.loads((folder / "class.json").read_text(encoding="utf-8"))
    copy, storage = folder / "teachers-copy.logitlab.json", Storage()
    storage.index = sample["index"]
    storage.files = {path: text.encode() for path, text in sample["files"].items()}
    elsewhere = paste(open_lab().open(copy), sample["hand-ins"]["Ben"]).lock()
    for lab in (elsewhere, open_lab(storage=storage).open(copy).press("Collect work").lock()):
        assert [row[1:] for row in table(lab)] == sample["table"]
    assert len(open_lab(sample["assignment"].partition("#")[2]).experiment.table) == 4


@pytest.fixture
def shared_computer():
    """The teacher removed Mickey, undid removing Ana and clearing the test, and left."""
    path = FOLDER.parents[1] / "v2" / "class" / "shared-computer.json"
    sample, storage = json.loads(path.read_text(encoding="utf-8")), Storage()
    storage.index = sample["index"]
    storage.files = {name: text.encode() for name, text in sample["files"].items()}
    return sample, storage


def old_locks(storage):
    return {entry["lock"][0] for entry in storage.index.values() if entry["lock"].islower()}


def test_a_format_2_password_opens_the_work_as_it_was_left_and_it_is_locked_anew(
    open_lab, shared_computer, tmp_path
):
    sample, storage = shared_computer
    lab = open_lab(storage=storage).unlock("kettle")
    assert (len(lab.experiment.private.test), old_locks(storage)) == (2, {"s", "t"})
    lab.lock()
    assert old_locks(storage) == {"s"}
    assert not lab.do("redo").experiment.private.test  # its history came along
    lab.do("undo")
    assert "does not fit" in open_lab(storage=storage).unlock("kettle").alerts()[0]
    (path := tmp_path / "old.json").write_text(sample["file"], encoding="utf-8")
    assert open_lab(storage=storage).open(path).press("Unlock").unlock().kept["draft"]

    lab = paste(open_lab(storage=storage).unlock(), "\n".join(sample["hand-ins"].values()))
    assert [(row[0][:3], row[3][1:], row[4]) for row in table(lab)] == [
        (name, " of 2", "") for name in ("Ana", "Ben", "Jos")
    ]
    assert open_lab(lab.link().partition("#")[2]).experiment.lines_to_score == ["what a song"]


def test_a_format_2_students_name_opens_their_work_once_and_a_pin_then_locks_it(
    open_lab, shared_computer
):
    sample, storage = shared_computer

    def student():
        return open_lab(sample["assignment"].partition("#")[2], storage=storage)

    work = student().sign_in("josé").press("Go on with it").experiment
    assert (work.table.texts[-1], old_locks(storage)) == ("after handing in", {"t"})
    assert "another PIN" in student().sign_in("José", "1111").text("dialog")
    again = student().sign_in("Jose")
    assert again.experiment == work
    link = again.do("finish_hand_in").find("input", "dialog")[0][1]["value"]
    teacher = open_lab(storage=storage).unlock("kettle").lock()
    assert table(paste(teacher, f"{link}\n{sample['hand-ins']['José']}"))[2][4].startswith("Repl")
    assert len(again.do("close_dialog").do("undo").do("undo").experiment.table) == 5

    nameless = student().do("open_dialog", name="drafts").press("Open").sign_in("Cy")
    assert nameless.experiment.table.texts[-1] == "nameless"
    assert b"nameless" not in b"".join(storage.files.values())
