import random

from msgspec.structs import replace

from logitlab.experiment import edits, link
from logitlab.experiment.document import Brief, HandIn
from logitlab.reading.table import Table


def rows(sentences):
    return sorted(zip(sentences.labels, sentences.texts, strict=True))


def preview(room, *links):
    return room.paste("\n".join(links)).press("Pool their sentences")


def with_rows(experiment, added, name):
    labels, texts = zip(*rows(experiment.table), *added, strict=True)
    changed = edits.with_sentences(experiment, Table.of(texts, labels))
    return "#" + link.to_fragment(replace(changed, hand_in=HandIn(name)))


def test_pooling_merges_drops_repeats_and_can_be_undone(room):
    ben = room.student().type("HAPPY: Warm  cake!\nglad: we won\nSad: warm cake\n")
    teacher = preview(
        room,
        room.work("Ana", "happy: warm cake\n"),
        room.hand_in(ben, "Ben"),
        room.work("Cy", "sad: something rude\n"),
    )
    before = teacher.experiment
    assert "rude" not in teacher.text()
    assert "sad: something rude" in teacher.do("look", dialog="pool", work=room.row("Cy")).text(
        "dialog"
    )
    teacher.change("Cy", False).do("merge_label", label="glad", value="happy")
    assert "The pool has 7 rows. 1 repeat is dropped." in teacher.text("dialog")
    assert "disagrees about 1 row" in teacher.text("dialog")
    teacher.press("Pool 7 sentences")
    added = [("happy", "warm cake"), ("happy", "we won"), ("sad", "warm cake")]
    assert rows(teacher.experiment.table) == sorted(rows(before.table) + added)
    assert (teacher.experiment.hand_in, teacher.experiment.start) == (None, None)
    assert teacher.state == "ready"
    assert teacher.press("Undo").experiment == before
    assert len(teacher.lab.context.workspace.record.submissions) == 3


def test_work_added_while_the_pool_is_shown_is_there_on_the_way_back(room):
    teacher = preview(room, room.work("Ana", "happy: one\n"))
    before = teacher.experiment
    for name, way_back in (("Ben", "Back to the assignment"), ("Cy", "Undo")):
        teacher.do("open_pool")
        room.paste(room.work(name, room.private_test)).press("Close").press(way_back)
        assert teacher.experiment == before
        teacher.press("Collect work")
        assert room.table("Right")[-1] == [name, "6 of 6"]


def test_the_starting_sentences_can_be_left_out(room):
    teacher = preview(room, room.work("Ana", "happy: one\n"), room.work("Ben", "sad: two\n"))
    teacher.change("Keep one copy", False).press("Pool 2 sentences")
    assert rows(teacher.experiment.table) == [("happy", "one"), ("sad", "two")]


def test_another_assignments_work_stays_out_until_ticked(room):
    other = replace(room.student("sad: two\n").experiment, brief=Brief(), hand_in=HandIn("Ben"))
    teacher = preview(room, room.work("Ana", "happy: one\n"), "#" + link.to_fragment(other))
    assert "Pool 5 sentences" in teacher.text("dialog")
    assert "Pool 6 sentences" in teacher.change("Ben", True).text("dialog")


def test_merges_follow_their_label_and_one_label_is_no_pool(room):
    teacher = preview(room, room.work("Ana", "glad: one\njolly: two\n"))
    teacher.do("merge_label", label="jolly", value="glad")
    teacher.do("merge_label", label="glad", value="happy")
    assert teacher.press("Pool 6 sentences").experiment.classes == ("sad", "happy")
    teacher.do("undo").do("look", dialog="pool")
    teacher.do("merge_label", label="happy", value="sad")
    assert "at least two labels" in teacher.text("dialog")
    assert "Pool 6" not in teacher.text("dialog")
    teacher.do("merge_label", label="happy", value="")
    assert teacher.press("Pool 6 sentences").experiment.classes == ("sad", "happy")


def test_every_sentence_of_a_long_submission_can_be_read(room):
    teacher = preview(room, room.work("Ana", "".join(f"sad: word{n}x\n" for n in range(250))))
    read = teacher.press("Read").text("dialog") + teacher.press("Next rows").text("dialog")
    assert all(f"word{n}x" in read for n in range(250))


def test_the_pool_is_the_set_of_everyones_sentences(room):
    draw, blank = random.Random(3), room.student().experiment
    labels, words = ["happy", "Happy", "SAD", "cross", "Cross"], ["red", "Red", "fox", "hen"]
    added = [
        [(draw.choice(labels), " ".join(draw.choices(words, k=2))) for _ in range(6)]
        for _ in range(10)
    ]
    everything = [row for own in added for row in own] + rows(room.teacher.experiment.table)
    expected = sorted({(label.lower(), text.lower()) for label, text in everything})
    teacher = preview(room, *(with_rows(blank, own, f"S{n}") for n, own in enumerate(added)))
    assert f"{64 - len(expected)} repeats are dropped" in teacher.text("dialog")
    pooled = rows(teacher.do("open_pool").experiment.table)
    assert sorted((label.lower(), text.lower()) for label, text in pooled) == expected
    assert len(teacher.experiment.classes) == 3
