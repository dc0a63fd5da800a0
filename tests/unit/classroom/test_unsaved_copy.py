"""A teacher is asked before leaving while no file is known to hold their work."""

from logitlab.classroom.assignment import is_teachers_copy


def is_reminded(teacher):
    has_button = "Save my teacher's copy" in teacher.text("keeping")
    assert has_button == teacher.asks_first
    return has_button


def test_it_stands_until_the_file_is_saved(room):
    assert is_reminded(room.teacher)
    assert is_reminded(room.teacher.reload().unlock())
    room.teacher.use(room.teacher.find("button", "keeping")[0])
    assert room.teacher.downloads
    assert not is_reminded(room.teacher)
    assert not is_reminded(room.teacher.reload().unlock())


def test_nobody_else_is_asked(room, open_lab):
    assert not is_reminded(open_lab().type(room.starters))
    assert not is_reminded(room.student("happy: a warm cake\n").sign_in("Ana"))


def test_it_follows_what_the_file_holds(room):
    room.save()
    teacher = room.teacher.score("just trying it")
    assert not is_reminded(teacher)
    assert is_reminded(room.paste(room.work("Ana")))
    room.save()
    assert is_reminded(teacher.do("remove_row", work=room.row("Ana")))
    room.save()
    assert is_reminded(teacher.set("private.notes", "more notes"))


def test_opening_a_file_counts_for_as_much_as_it_holds(room):
    early, storage = room.save("early.json"), room.teacher.storage
    room.paste(room.work("Ana"))
    assert is_reminded(room.come_back(early, storage))
    late = room.save("late.json")
    assert not is_reminded(room.come_back(late))
    assert not is_reminded(room.come_back(early, storage))


def test_saving_with_the_pool_on_screen_saves_the_assignment(room):
    teacher, work = room.teacher, room.work("Ana", "happy: a warm cake\n")
    for title in ("Other", "Moods"):  # back to an edition that it has had before
        teacher.set("brief.title", title).link()
    assignment = teacher.experiment
    room.paste(work).press("Pool their sentences").press("Pool 5 sentences")
    assert is_reminded(teacher)
    path = room.save()
    assert not is_reminded(teacher)

    opened = room.come_back(path).experiment
    assert is_teachers_copy(opened)
    assert (opened.brief, opened.private) == (assignment.brief, assignment.private)
    assert opened.table.texts == assignment.table.texts
    assert room.names() == ["Ana"]
