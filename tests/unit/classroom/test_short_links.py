"""Hand-ins that hold only the changes, and assignments that come in parts."""

import itertools
import random

import msgspec
import pytest
from msgspec.structs import replace

from logitlab.classroom import changes, link_parts
from logitlab.classroom.assignment import as_received, given_out
from logitlab.experiment import edits, link
from logitlab.experiment.document import Brief, HandIn
from logitlab.reading.table import Column, Table
from support.driver import Storage
from support.sentences import sentences


def lines(count, seed):
    return "".join(f"{label}: {text}\n" for label, text in sentences(count, seed))


@pytest.mark.parametrize("size", [120, 1000])
def test_ten_sentences_take_under_a_thousand_characters(room, size):
    room.link = room.teacher.type(lines(size, 1)).link()
    answer = (
        "The word lovely matters most, because it is only ever in the happy sentences.\n"
        "When I added a sad one with it, the line moved and the probability fell to a half."
    )
    student = room.student(lines(10, 2))
    handed = room.hand_in(student, "Anastasia Papadopoulou", answer)
    assert len(handed) < 1000
    room.paste(handed)
    assert room.table("Answer", "Sentences", "Added") == [
        ["Anastasia Papadopoulou", answer, f"{size + 10:,}", "10"]
    ]


@pytest.mark.parametrize("seed", range(40))
def test_any_work_comes_back_exactly(seed):
    draw = random.Random(seed)

    def row():
        text = " ".join(draw.choices(["red", "fox", "hen"], k=2))
        return text, str(draw.randrange(2)), draw.choice(["a", "b", ""]), "secret"

    def table(rows, roles):
        columns = zip(roles, zip(*rows, strict=True) if rows else [()] * 4, strict=True)
        return Table(tuple(Column(role, role, cells) for role, cells in columns if role))

    roles = ["text", draw.choice(["number", ""]), "label", "carried"]
    given = [row() for _ in range(draw.randrange(12))]
    start = given_out(replace(edits.from_sentences(table(given, roles)), brief=Brief(), c=3))
    rows = [draw.choice([r, r, (*r[:2], "c", ""), row()]) for r in given if draw.random() < 0.8]
    rows += [row() for _ in range(draw.randrange(4))]
    if seed % 3 == 0:
        draw.shuffle(rows)
    roles[1] = draw.choice([roles[1], "number", ""])
    own = table(rows, roles).with_ids(draw.sample(range(40), len(rows)))
    work = replace(
        edits.with_sentences(as_received(start), own),
        c=draw.choice([1, 3]),
        code="print('mine')",
        hand_in=HandIn("Ana", "yes", "abc", 5),
    )
    fragment = changes.to_fragment(work)
    assert fragment[-1].isalnum()
    found = changes.from_fragment(fragment)
    assert b"secret" not in msgspec.json.encode(found)
    assert changes.applied(found, start) == replace(work, table=own.without_carried())


def test_work_collects_rightly_after_the_assignment_has_been_edited(room):
    teacher, first = room.teacher, room.work("Ana", "happy: one\n")
    teacher.type(room.starters.replace("awful rain", "awful hail") + "sad: a fifth\n")
    room.link = teacher.set("brief.title", "Feelings").link()
    second = room.work("Ben", "sad: two\n")
    teacher.do("undo").do("undo").type(room.starters.replace("I lost my keys", "I lost my hat"))
    room.come_back(room.save())
    room.paste(f"{first}\n{second}")
    assert room.table("Sentences", "Added", "Changed", "Notes") == [
        ["Ana", "5", "1", "0", ""],
        ["Ben", "6", "1", "0", ""],
    ]
    pooled = room.teacher.do("open_pool").experiment.table.texts
    assert pooled[2:] == ("I lost my hat", "awful rain", "one", "two")


def test_an_edition_that_the_file_lacks_is_mended_by_pasting_its_link(room):
    old = room.save()
    room.link = room.teacher.type(room.starters + "sad: a fifth\n").link()
    room.come_back(old)
    room.paste(room.work("Ana", "happy: one\n", "my answer"))
    ((_, answer, count, notes),) = room.table("Answer", "Sentences", "Notes")
    assert (answer, count, "paste the link that you gave" in notes) == ("my answer", "", True)
    room.paste(room.link)
    assert room.table("Sentences", "Notes") == [["Ana", "6", ""]]


def test_work_from_the_teachers_address_bar_comes_whole(room):
    room.teacher.type(room.starters + "sad: a fifth\n")
    room.link = "#" + room.teacher.address
    room.teacher.type(room.starters)
    room.paste(room.work("Ana", "happy: one\n"))
    assert room.table("Sentences", "Added", "Notes") == [["Ana", "6", "1", ""]]


def test_a_hand_in_opened_alone_leads_to_the_table(room):
    tab = room.open(room.work("Ana", "happy: one\n"))
    assert "the work of Ana for “Moods”" in tab.alerts()[0]
    path = room.save()
    room.teacher = (
        tab.do("open_dialog", name="teach").open(path, action="open_teachers_copy").unlock()
    )
    assert room.table("Added") == [["Ana", "1"]]


def test_two_hundred_sentences_come_in_parts_that_join_in_any_order(room):
    teacher = room.teacher.type(lines(200, 3)).do("open_dialog", name="share")
    *parts, whole = (box[1]["value"] for box in teacher.find("input", "dialog"))
    assert len(whole) > 2000 > max(map(len, parts))
    assert all(part[-1].isalnum() for part in parts)
    expected = room.open(whole).experiment
    orders = list(itertools.permutations(parts))
    for order in random.Random(1).sample(orders, 2):
        storage = Storage()
        for count, part in enumerate(order[:-1], start=1):
            tab = room.open(part, storage=storage)
            assert (tab.alerts(), tab.layout) == ([], "part")
            said = tab.text("reading").partition("Now")[2]
            assert [p for n, p in enumerate(parts, 1) if str(n) in said] == sorted(order[count:])
        assert "cut short" in room.open(order[-1][:-3], storage=storage).alerts()[0]
        assert room.open(order[-1], storage=storage).reload().experiment == expected


def test_parts_of_two_links_are_not_mixed():
    fragments = [f"v3.aliens.1={letter * 50}" for letter in "ab"]
    one, two = ([link_parts.read_part(p) for p in link_parts.split(f, 70)] for f in fragments)
    assert link_parts.missing(one[0], two) == list(range(2, len(one) + 1)) != []
    assert link_parts.joined(one[0], [*two, *one]) == fragments[0]


HOSTILE = {
    "rows repeated": {"order": [[0, 4]] * 3},
    "rows without end": {"order": [[0, 10**12]]},
    "rows that are not there": {"order": [[90, 2]]},
    "a setting out of range": {"settings": {"c": -1}},
    "labels that disagree": {"labels": ["x"]},
    "deep": {"settings": {"c": msgspec.Raw(b"[" * 5000 + b"]" * 5000)}},
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_link_costs_its_own_row(room, kind):
    good = room.work("Ana", "happy: one\n")
    fields = msgspec.to_builtins(changes.from_fragment(good.partition("#")[2]))
    bad = link.spelled(changes.OPENING, fields | {"hand_in": {"name": "Mal"}} | HOSTILE[kind])
    room.paste(f"#{bad}\n{good}")
    (_, count, notes), ana = room.table("Sentences", "Notes")
    assert (count, bool(notes), ana) == ("", True, ["Ana", "5", ""])
    assert len(room.teacher.do("open_pool").experiment.table) == 5


@pytest.mark.parametrize(
    "where", ["collecting.marking.study_experiment", "record.submission.own_work"]
)
def test_work_that_makes_anything_throw_costs_its_own_row(room, monkeypatch, where):
    module, _, name = f"logitlab.classroom.{where}".rpartition(".")
    original = getattr(__import__(module, fromlist=[name]), name)

    def failing(experiment, *rest):
        if "poison" in experiment.table.texts:
            raise RecursionError
        return original(experiment, *rest)

    monkeypatch.setattr(f"{module}.{name}", failing)
    room.paste(room.work("Mal", "sad: poison\n") + "\n" + room.work("Ana", room.private_test))
    mal, ana = room.table("Right", "Notes")
    assert (mal[1], "RecursionError" in mal[2], ana) == ("", True, ["Ana", "6 of 6", ""])
