"""Undo, Redo and drafts, through the Python that the page talks to."""

import random

import pytest

from logitlab.workspace.history import MAX_CHANGES
from logitlab.workspace.typed_text import merged
from support.samples import PETS, as_lines, made_up_rows

TWELVE = as_lines(made_up_rows(12, 2))


def growing(text, start=""):
    return [start + text[:length] for length in range(1, len(text) + 1)]


def shrinking(text):
    return [text[:length] for length in reversed(range(len(text)))]


def box(lab):
    return lab.boxes["type_sentences"]


def drafts(lab):
    found = lab.do("open_dialog", name="drafts").find("li", "dialog")
    lab.do("close_dialog")
    return [entry[1]["key"] for entry in found]


def test_changes_are_undone_and_redone_in_order_across_reloads(lab):
    states = [lab.experiment]
    for number in range(2, 42):
        change = (
            lambda n=number: lab.type(f"{PETS}\ncat: It has {n} lives"),
            lambda n=number: lab.set("c", n),
            lambda n=number: lab.score(f"It barks {n} times"),
        )[number % 3]
        states.append(change().experiment)
    for direction, expected in (("Undo", states[-2::-1]), ("Redo", states[1:])):
        for number, state in enumerate(expected):
            lab = lab.reload() if number % 17 == 0 else lab
            assert lab.press(direction).experiment == state


def test_the_history_has_a_limit(lab):
    for number in range(2, MAX_CHANGES + 12):
        lab.send("set_field", path="c" if number % 2 else "words.max_words", value=number)
    assert len(lab.do("pause").lab.context.workspace.history.past) == MAX_CHANGES


def test_undo_names_what_it_undoes(lab):
    lab.type(PETS).do("relabel", row=0, label="dog")
    assert lab.find("button", "history")[0][1]["title"] == "Undo: relabelling a sentence"
    assert "Undone: relabelling a sentence." in lab.press("Undo").text("notice")
    assert box(lab) == PETS


def test_looking_around_is_no_change_and_keeps_redo(lab):
    lab.type(PETS).set("c", 3).press("Undo").set("display.tab", "words").press("Redo")
    assert (lab.experiment.c, lab.experiment.display.tab) == (3, "words")


def test_typing_with_slips_is_one_change(lab):
    lab.type(PETS).keys(growing("\ncat: It hisess", PETS))
    lab.keys(shrinking(box(lab))[:4]).keys(growing("sses", box(lab)))
    assert box(lab.press("Undo")) == PETS


@pytest.mark.parametrize("erasing", [[""], shrinking(PETS)], ids=["select all", "backspace"])
def test_what_was_typed_and_erased_in_one_go_comes_back(lab, erasing):
    lab.keys(["", *growing(PETS), *erasing, *growing("up: a\ndown: b")])
    assert box(lab.reload().press("Undo")) == PETS


def test_sentences_that_were_typed_over_keep_their_draft(lab, open_lab):
    lab.type(TWELVE).keys(growing("cat: purrs\ndog: barks"))
    later = open_lab(storage=lab.storage)
    assert [box(later.do("open_draft", name=name)) for name in drafts(later)] == [box(lab), TWELVE]


def test_cutting_everything_and_pasting_it_back_changes_nothing(open_lab):
    lab = open_lab("lesson=compare")
    before, text = lab.experiment, box(lab)
    assert lab.keys([""]).keys(growing("x: y")).type(text).experiment == before


def test_what_redo_held_is_a_draft_once_something_else_is_changed(lab):
    lab.type(PETS).keys(growing("\ncat: It hisses at the vet", PETS)).press("Undo").set("c", 3)
    (name,) = drafts(lab)
    assert box(lab.do("open_draft", name=name)).endswith("at the vet")
    assert drafts(lab.set("c", 5).press("Undo").set("c", 10)) == drafts(lab)


def test_lessons_leave_no_notice_and_undo_leads_back_to_own_work(lab):
    lab.type(PETS)
    for name in ("sigmoid", "compare", "aliens"):
        assert lab.do("open_address", fragment=f"lesson={name}").text("notice") == ""
    assert box(lab.reload().press("Undo")) == PETS


def test_reloads_between_changes_leave_one_draft(lab, open_lab):
    lab.type(PETS)
    for number in range(2, 6):
        lab = lab.reload().set("c", number).reload().set("display.tab", "words")
    assert len(drafts(open_lab(storage=lab.storage))) == 1


def test_two_tabs_on_one_draft_never_overwrite_each_other(lab, open_lab):
    lab.type(PETS)
    other = open_lab(storage=lab.storage).press("Open my draft").type(PETS + "\ncat: It hisses")
    lab.type(PETS + "\ndog: It howls")
    assert box(lab.reload()).endswith("howls")
    assert box(other.reload()).endswith("hisses")
    assert len(drafts(open_lab(storage=lab.storage))) == 2


def test_a_draft_opened_next_day_brings_its_history(lab, open_lab):
    lab.type(PETS).do("relabel", row=0, label="dog")
    assert box(open_lab(storage=lab.storage).press("Open my draft").press("Undo")) == PETS


def test_an_action_resent_after_a_reload_is_done_once(lab):
    lab.type(PETS).set("c", 3).do("undo")
    again = lab.reload().do("undo", resent=lab.count).do("redo", resent=lab.count + 1)
    assert again.experiment == lab.do("redo").experiment


def test_keys_resent_after_a_reload_belong_to_the_typing_before_it(lab):
    lab.type(PETS).keys(growing("up: a\ndown: b"))
    key = {"before": box(lab), "value": box(lab) + "c", "is_final": False, "resent": lab.count + 1}
    assert box(lab.reload().do("type_sentences", **key).press("Undo")) == PETS


def test_typing_that_reloads_broke_into_leaves_no_half_typed_drafts(lab):
    lab.type(PETS).keys(growing("up: a\ndown: b"))
    for letter in "cd":
        key = {"before": box(lab), "value": box(lab) + letter, "is_final": False}
        lab = lab.reload().do("type_sentences", **key, resent=1000 + ord(letter))
    assert [box(lab.reload().do("open_draft", name=name)) for name in drafts(lab)] == [PETS]


def test_the_warning_of_full_storage_stands_until_a_draft_is_kept(lab):
    lab.storage.is_full = True
    lab.type(PETS).do("relabel", row=0, label="dog")
    assert lab.text("notice")
    assert lab.text("keeping")
    assert lab.reload().experiment == lab.experiment
    lab.storage.is_full = False
    assert lab.set("c", 3).text("keeping") == ""
    assert box(lab.reload().press("Undo").press("Undo")) == PETS


@pytest.mark.parametrize("seed", range(20))
def test_typing_ahead_of_the_text_keeps_both(seed):
    draw, text, shown = random.Random(seed), PETS, ""
    for _ in range(40):
        place = draw.randint(0, len(shown))
        after = (
            shown[:place] + draw.choice(["a", "b", "\n", ""]) + shown[place + draw.randrange(2) :]
        )
        text, shown = merged(text, shown, after), after
        assert text.startswith(PETS)
        assert text.removeprefix(PETS).split() == shown.split()


def test_typing_ahead_of_a_relabelling_keeps_both():
    relabelled = PETS.replace("cat", "dog", 1)
    assert merged(relabelled, PETS, PETS + "!") == relabelled + "!"
