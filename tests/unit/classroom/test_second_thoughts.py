"""Nothing comes back or goes missing, whatever a teacher or a student thinks better of."""

import csv
import io

import pytest


def next_day(room):
    room.teacher = room.open_lab(storage=room.teacher.storage).unlock().press("Collect work")
    return room.teacher


def downloaded(teacher):
    content = teacher.do("download_results").downloads.popitem()[1].decode("utf-8-sig")
    return [row[0] for row in list(csv.reader(io.StringIO(content)))[1:]]


@pytest.mark.parametrize("closes", [True, False])
def test_a_row_removed_and_brought_back_stays_back(room, closes):
    teacher = room.paste(room.work("Ana") + "\n" + room.work("Ben", "sad: two\n")).press("×")
    without_her = room.save()
    (teacher.press("Close") if closes else teacher).press("Undo")
    teacher.do("open_address", fragment="lesson=aliens")
    assert downloaded(next_day(room)) == ["Ana", "Ben"]
    assert downloaded(room.teacher.open(without_her)) == ["Ana", "Ben"]


def test_no_amount_of_undo_takes_a_student_out(room):
    teacher = room.paste(room.work("Ana")).do("undo")
    assert teacher.experiment.private.notes == "wombat notes"  # the dialog hides what it would undo
    teacher.press("Close")
    for _ in range(12):
        teacher.do("undo")
    assert downloaded(teacher) == downloaded(next_day(room)) == ["Ana"]


def test_a_test_that_was_cleared_and_brought_back_stays_back(room):
    room.teacher.do("type_private_test", value="").do("undo")
    room.teacher.do("open_address", fragment="lesson=aliens")
    assert len(next_day(room).experiment.private.test) == 6


@pytest.mark.parametrize("is_student", [True, False])
def test_what_was_undone_is_offered_last(room, is_student):
    tab = room.student().sign_in("Ana") if is_student else room.open_lab()
    tab.type(room.starters + "sad: my own\n").type(room.starters).do("undo")
    tab.do("open_address", fragment="lesson=aliens")
    if is_student:
        again = room.student(storage=tab.storage).sign_in("Ana")
    else:
        again = room.open_lab(storage=tab.storage).press("Open my draft")
    assert again.experiment.table.texts[-1] == "my own"
    assert "ending “awful rain” Undone" in again.do("open_dialog", name="drafts").text("dialog")


def test_test_rows_from_home_and_notes_from_school_both_survive(room):
    school = room.teacher
    room.come_back(room.save()).do("type_private_test", value=room.private_test + "sad: a\nsad: b")
    from_home = room.save()
    school.set("private.notes", "from school").score("trying").set("display.tab", "words")
    teacher = room.open_lab(storage=school.storage).unlock().open(from_home)
    own = teacher.experiment.private
    assert (len(own.test), own.notes) == (8, "from school")
    own = teacher.press("Go back to the file's version").experiment.private
    assert (len(own.test), own.notes) == (8, "wombat notes")


def test_an_older_draft_does_not_replace_the_assignment_unasked(room):
    stale = room.open_lab(storage=room.teacher.storage).unlock()
    room.teacher.do("type_private_test", value="sad: the new test\nhappy: and more")
    stale.score("typed in the other tab").set("c", 3).do("undo")
    assert next_day(room).experiment.private.test.texts == ("the new test", "and more")


def test_a_removed_row_stays_out_of_the_grown_sheet_until_it_is_put_back(room):
    sheet = f"Name\tLink\nMickey\t{room.work('Mickey')}\nGoofy\tlol\nAna\t{room.work('Ana')}\n"
    room.paste(sheet).press("×").press("×")
    teacher = room.paste(sheet + f"Ben\t{room.work('Ben')}\n")
    assert room.names() == ["Ana", "Ben"]
    assert "Removed earlier, and left out: 2." in teacher.text("dialog")
    teacher.press("Put back")
    assert room.names() == ["Mickey", "Ana", "Ben"]


def test_work_collected_in_a_second_tab_is_in_the_firsts_download(room):
    first = room.paste(room.work("Ana"))
    next_day(room)
    room.paste(room.work("Ben"))
    assert downloaded(first) == ["Ana", "Ben"]


@pytest.mark.parametrize("form", ["José Núñez\tj@school.example\t{}", "Jose Nunez: {}"])
@pytest.mark.parametrize("is_cut_first", [True, False])
def test_a_cut_link_and_the_whole_one_are_one_row(room, form, is_cut_first):
    work = room.work("José Núñez", "sad: one\n")
    for link in [work[:-20], work][:: 1 if is_cut_first else -1]:
        room.paste(form.format(link))
    note = "" if is_cut_first else "A link that they sent after this one could not be read."
    assert room.table("Added", "Notes") == [["José Núñez", "1", note]]


def test_a_cut_link_from_a_namesakes_address_keeps_its_own_row(room):
    work = room.work("Sam", "sad: one\n")
    room.paste(f"Sam\ta@school.example\t{work}\nSam\tb@school.example\t{work[:-20]}")
    assert room.table("Added") == [["Sam", "1"], ["Sam", ""]]


def test_a_corrected_name_is_one_row(room):
    student = room.student("sad: one\n")
    first = room.hand_in(student, "Dna Fox")
    student.press("Back").press("Correct the name").change("Your name", "Dan Fox")
    student.do("correct_name", pin="2468").do("close_dialog").do("undo")
    room.paste(room.hand_in(student, "") + "\n" + first)
    notes = "Signed earlier as Dna Fox.Replaces 1 earlier hand-in."
    assert room.table("Notes") == [["Dan Fox", notes]]
    assert room.student(storage=student.storage).sign_in("dan fox").experiment == student.experiment


def test_a_classmates_hand_in_under_a_new_name_does_not_take_their_row(room, tmp_path):
    ana = room.student("sad: one\n")
    first = room.hand_in(ana, "Ana")
    (path := tmp_path / "ana.json").write_bytes(ana.press("Save as a file").downloads.popitem()[1])
    ben = room.open_lab().open(path).sign_in("Ana", "1111").do("open_dialog", name="name")
    ben.change("Your name", "Ben").do("correct_name", pin="1111")
    room.paste(first + "\n" + room.hand_in(ben, ""))
    assert room.table("Notes") == [["Ana", "Identical to Ben."], ["Ben", "Identical to Ana."]]
