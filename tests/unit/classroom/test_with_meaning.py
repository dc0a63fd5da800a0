"""An assignment that reads for meaning, from the teacher to the students and back."""

from functools import partial

import pytest

from logitlab.features.meaning.encoders import FIRST_PARTS
from support.driver import Driver
from support.meaning import expected, vectors

ADDED = "sad: nobody came to my party\n"


@pytest.fixture
def open_lab(tmp_path, encoder):
    return partial(Driver, tmp_path, encoder=encoder)


@pytest.fixture
def room(room):
    room.link = room.teacher.choose("Meaning").link()
    return room


def rows_in(lines):
    return [line.split(": ")[::-1] for line in lines.splitlines()]


def test_a_student_gets_meaning_at_once(room):
    student = room.student()
    assert student.experiment.reads_meaning
    assert (student.state, student.network.asked) == ("ready", list(FIRST_PARTS))


def test_a_hand_in_is_marked_by_meaning(room, encoder):
    room.paste(room.work("Ana", ADDED))
    texts, labels = zip(*rows_in(room.private_test), strict=True)
    cards = expected(encoder, rows_in(room.starters + ADDED), texts)
    right = sum(card[label] > 0.5 for card, label in zip(cards, labels, strict=True))
    ((_, mark),) = room.table("Right")
    assert f"{right} of 6" in mark


def test_a_student_who_switches_is_pointed_out(room):
    room.link = room.teacher.do("offer_panels", names=None).link()
    room.paste(room.hand_in(room.student(ADDED).choose("Words"), "Ben"))
    assert room.table("Notes") == [["Ben", "Switched from Meaning to Words."]]


def test_a_failed_download_costs_only_the_marks_and_only_for_now(room):
    work = room.work("Ana", ADDED)
    room.teacher.choose("Words").network.failing = {"network": "unreachable"}
    assert "Meaning could not be loaded" in room.paste(work).text("dialog")
    room.teacher.network.failing = {}
    room.teacher.do("close_dialog").do("open_dialog", name="collect")
    assert "of 6" in room.table("Right")[0][1]


def test_no_vector_of_locked_work_is_stored_in_the_open(room, encoder):
    room.paste(room.work("Ana", ADDED))
    secret = vectors(encoder, ["lovely sunshine quokka", "nobody came to my party"])
    storage = room.teacher.storage
    assert any(name.startswith("vectors") for name in storage.index)
    stranger = room.open_lab(storage=storage).choose("Meaning")
    known = stranger.lab.context.encoding.encoder.known.values()
    assert known
    assert max((secret @ vector).max() for vector in known) < 15.9  # the same sentence gives 16
