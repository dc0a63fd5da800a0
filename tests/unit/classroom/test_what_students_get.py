"""Nothing goes out with an assignment that its teacher did not mean to send."""

import pytest

from support.samples import PETS


@pytest.mark.parametrize(
    "tried",
    ["Lovely sunshine quokka!", "happy: lovely sunshine quokka", "12) lovely sunshine quokka"],
)
def test_a_private_sentence_that_the_teacher_tried_stays_private(room, tried):
    teacher = room.teacher.score(f"{tried}\nwhat a song")
    for link in (teacher.link(), "#" + teacher.address):
        student = room.open(link)
        assert student.experiment.lines_to_score == ["what a song"]
    assert "quokka" in teacher.text("scores")


def test_nor_does_it_go_out_in_a_test_file(room, tmp_path):
    (tmp_path / "test.txt").write_text(room.private_test + "sad: no secret\n", "utf-8")
    teacher = room.teacher.open(tmp_path / "test.txt", action="open_test_file")
    assert room.open(teacher.link()).experiment.test.texts == ("no secret",)


def test_a_scored_file_stays_behind_and_undo_brings_it_back(lab, tmp_path):
    (tmp_path / "inbox.txt").write_text("my parcel is late\nplease call me back\n", "utf-8")
    lab.type(PETS).open(tmp_path / "inbox.txt", action="open_file_to_score")
    assert not lab.do("set_assignment", with_sentences=True).experiment.to_score
    assert len(lab.do("undo").experiment.to_score) == 2


@pytest.mark.parametrize("is_file", [True, False])
def test_nor_does_a_job_that_is_scored_afterwards_go_out(room, tmp_path, is_file):
    text = "".join(f"numbat number{n} is late\n" for n in range(3 if is_file else 21))
    (path := tmp_path / "inbox.txt").write_text(text, "utf-8")
    teacher = room.teacher
    teacher.open(path, action="open_file_to_score") if is_file else teacher.score(text)
    teacher = teacher.reload()
    assert "numbat" in teacher.text()
    for link in (teacher.link(), "#" + teacher.address):
        assert not room.open(link).experiment.to_score
    assert b"numbat" not in teacher.do("save_file").downloads.popitem()[1]
    assert "being scored are left out" in teacher.do("open_dialog", name="share").text("dialog")

    teacher.do("close_dialog").score("what a song")
    assert room.open(teacher.link()).experiment.lines_to_score == ["what a song"]
    assert not room.open(teacher.do("undo").link()).experiment.to_score


@pytest.mark.parametrize("action", ["teach", "add_sentence"])
def test_a_press_does_not_add_a_private_sentence_to_the_data(room, action):
    teacher, table = room.teacher, room.teacher.experiment.table
    teacher.do(action, text="Lovely sunshine quokka!", label="happy")
    assert teacher.experiment.table == table
    assert "in your private test" in " ".join(teacher.alerts())


def test_share_names_a_private_sentence_that_was_typed_into_the_data(room):
    teacher = room.teacher.type(room.starters + "happy: a warm cake")
    said = teacher.do("open_dialog", name="share").text("dialog")
    assert "a warm cake" in said
    assert "private test and notes are left out" not in said


def test_an_assignment_starts_at_the_best_fit_and_the_overview_lists_what_is_added(lab):
    lab.type(PETS).do("seek", value=16).do("set_assignment", with_sentences=True)
    assert not lab.experiment.training.stepwise
    said = lab.score("it purrs").do("seek", value=3).do("open_dialog", name="teach").text("dialog")
    assert "1 to try, training stopped at step 3" in said


def test_collect_takes_the_password_too(room):
    later = room.open_lab(storage=room.teacher.storage).do("open_dialog", name="collect")
    assert "Unlock" in later.text("dialog")
    assert later.do("unlock", password=room.password).experiment == room.teacher.experiment


def test_a_name_alone_is_not_offered_as_earlier_work(room):
    def returning(storage):
        return room.student(storage=storage).change("Your name", "Leo").press("That's me")

    first = room.student("happy: by Leo\n").change("Your name", "Leo").press("That's me")
    returning(first.storage)
    assert len(returning(first.storage).find("li", "dialog")) == 1
