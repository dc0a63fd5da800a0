import json

import pytest

from logitlab.experiment import link
from support.samples import PETS, as_lines, made_up_rows


def fragment(address):
    return address.partition("#")[2]


def test_the_address_follows_every_edit(lab):
    assert lab.address == ""
    for edit in (lambda: lab.type(PETS), lambda: lab.score("It barks"), lambda: lab.set("c", 3)):
        edit()
        assert link.from_link(lab.address) == lab.experiment
    assert lab.type('[{"text": "cut sh').address == ""


def test_a_link_gives_the_same_in_another_browser(lab, open_lab):
    lab.type(as_lines(made_up_rows(80, 3))).set("words.pairs", True).score("w1x w2x\nw3x")
    other = open_lab(fragment(lab.link()))
    assert other.experiment == lab.experiment
    assert other.probabilities() == lab.probabilities()
    assert other.picture() == lab.picture()


def test_a_saved_file_opens_as_it_was(lab, open_lab, tmp_path):
    lab.type(PETS).set("c", 10).score("It naps").do("open_dialog", name="share")
    ((name, content),) = lab.press("Save as a file").downloads.items()
    (tmp_path / name).write_bytes(content)
    assert open_lab().open(tmp_path / name).experiment == lab.experiment


def test_a_reload_keeps_the_text_as_typed(lab):
    typed = "It purrs, cat\n\nIt barks,   dog\nstill thinking about this"
    again = lab.type(typed).score("It purrs").reload()
    assert again.boxes == {"type_sentences": typed, "type_to_score": "It purrs"}
    assert again.probabilities() == lab.probabilities()


def test_a_link_shows_what_it_carries_and_offers_the_draft(lab, open_lab):
    shared = fragment(lab.type(PETS).link())
    student = open_lab(shared).type(PETS + "\ncat: It hisses")
    later = open_lab(shared, storage=student.storage)
    assert len(later.experiment.table) == 6
    assert len(later.press("Open my draft").experiment.table) == 7


def test_only_looking_around_leaves_no_draft_to_offer(open_lab):
    visitor = open_lab().set("display.tab", "words")
    assert open_lab(storage=visitor.storage).text("notice") == ""


def test_sentences_are_stored_once(lab):
    lab.type(as_lines(made_up_rows(300, 2)))
    lab.score("w1x").set("c", 3).reload().set("c", 10)
    sentence = lab.experiment.table.texts[-1].encode()
    assert sum(sentence in content for content in lab.storage.files.values()) == 2  # rows, and box


def test_drafts_can_be_deleted(lab):
    lab.type(PETS).do("open_dialog", name="drafts").press("Delete all drafts")
    assert lab.storage.index == {}


@pytest.mark.parametrize(
    ("broken", "cause"),
    [("v1=abc", "cut short"), ("v7=abc", "newer version"), ("lesson=nope", "no lesson called")],
)
def test_a_broken_link_says_so_and_shows_nothing_else(lab, open_lab, broken, cause):
    lab.type(PETS)
    for tab in (
        open_lab(broken, storage=lab.storage),
        lab.do("open_address", fragment=broken),
    ):
        assert cause in tab.alerts()[0]
        assert (tab.boxes["type_sentences"], tab.find("canvas"), tab.address) == ("", [], broken)
    assert lab.press("Undo").boxes["type_sentences"] == PETS


def test_the_dialog_gives_the_length_and_leads_with_the_file_when_long(lab):
    address = lab.link()
    short = lab.do("open_dialog", name="share").text("dialog")
    assert f"{len(address)} characters" in short
    assert "Anyone who has the link" in short
    assert "localhost" not in short
    long = lab.type(as_lines(made_up_rows(400, 2))).do("open_dialog", name="share").text("dialog")
    assert "too long for most chat" in long
    assert long.index("Open a file") < long.index("Link to this experiment")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:80", "0.0.0.0:8000"])
def test_a_local_address_is_said_to_be_out_of_reach(open_lab, host):
    lab = open_lab(site=f"http://{host}/").do("open_dialog", name="share")
    assert "Students cannot reach this address" in lab.text("dialog")


@pytest.mark.parametrize("is_done", [True, False])
def test_drawing_does_not_wait_for_the_draft_but_ready_does(lab, is_done):
    def updates_until(order):
        while True:
            orders, update = map(json.loads, lab.lab.advance().split(b"\n"))
            yield update
            if orders.get(order) or not orders.get("busy"):
                return

    lab.send("type_to_score", value="a lovely day")
    before = list(updates_until("awaits_drafts"))
    assert any("scores-cards" in update.get("regions", {}) for update in before)
    assert not any("state" in update or "kept" in update for update in before)
    lab.lab.stored(is_done)
    after = list(updates_until("nothing"))
    assert (after[0]["kept"]["is_refused"], after[-1]["state"]) == (not is_done, "ready")
    assert any("keeping" in update.get("regions", {}) for update in after) != is_done
