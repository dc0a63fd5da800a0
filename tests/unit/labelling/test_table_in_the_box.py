"""The box and the buttons are two editors of one table."""

import pytest
from msgspec.structs import replace

from logitlab.experiment import edits, link
from logitlab.experiment.document import Brief
from logitlab.reading.table import Table
from support.samples import PETS

HEADED = "cat:\nIt purrs on the sofa\nIt naps all day\n\ndog:\nIt barks at vans\nIt fetches sticks"
SHEET = (
    "sentence\tnote\tmood\nA fine day out\twe had sun\tglad\nSoaked to the skin\tit was wet\tglum\n"
    "Dancing in puddles\twe had fun\tglad\nBurnt on the beach\tit was hot\tglum\n"
)


def box(lab):
    return lab.boxes["type_sentences"]


def typing(lab, text):
    start = box(lab)
    return lab.keys(start + text[:end] for end in range(1, len(text) + 1))


def retyping(lab, old, new):
    """Backspace over the first `old`, then type `new` in its place."""
    head, _, tail = box(lab).partition(old)
    between = [old[:end] for end in range(len(old))][::-1] + [new[: n + 1] for n in range(len(new))]
    return lab.keys(head + part + tail for part in between)


def pairs(lab):
    return list(zip(lab.experiment.table.texts, lab.experiment.table.labels, strict=True))


def waiting(lab):
    return sum(node[1]["data-waiting"] for node in lab.find(having="data-waiting"))


def test_a_line_with_no_label_waits_and_is_no_error(lab):
    typing(lab.type(PETS), "\nIt hisses at the vet")
    assert pairs(lab)[-1] == ("It hisses at the vet", "")
    assert (waiting(lab), lab.find(having="data-rows")[0][1]["data-rows"]) == (1, 6)
    assert not lab.alerts()
    assert "not used" not in lab.text("reading")
    assert link.from_link(lab.link()).table == lab.reload().experiment.table == lab.experiment.table


def test_rows_keep_their_ids_while_a_line_is_typed_above_them(lab):
    table = lab.type(PETS).set("c", 3).experiment.table
    line = "cat: It hisses"
    lab.keys(line[:end] + "\n" + PETS for end in range(len(line) + 1))
    assert list(lab.experiment.table.row_ids[1:]) == list(table.row_ids)


def test_a_box_under_headings_keeps_its_form_its_account_and_the_chosen_sentence(lab):
    lab.type(HEADED).do("seek", value=0).do("pick_next", value="3")
    lab.do("relabel", row=0, label="dog")
    cats, dogs = box(lab).split("dog:")
    assert (cats.split("\n")[:2], "It purrs on the sofa\n" in dogs) == (
        ["cat:", "It naps all day"],
        True,
    )
    assert "How the text was read" in lab.text("reading")
    typing(lab, " for me").press("Step")
    assert lab.study.data.train.text(lab.study.stepping.rows[0]) == "It fetches sticks for me"


def test_buttons_change_one_line_of_a_pasted_sheet(lab):
    lab.type(SHEET).role("sentence", "text").do("relabel", row=1, label="glad")
    assert box(lab) == SHEET.replace("wet\tglum", "wet\tglad")
    lab.do("add_sentence", text="Cold feet", label="glum")
    assert pairs(typing(lab, "\n"))[-1] == ("Cold feet", "glum")


def test_one_label_among_unlabelled_lines_leaves_the_others_as_they_were(lab):
    lab.type("It purrs\nIt barks\nIt naps").do("relabel", row=1, label="dog")
    assert box(lab).split("\n")[:3:2] == ["It purrs", "It naps"]
    assert pairs(typing(lab, "cat: It hisses"))[1::2] == [("It barks", "dog"), ("It hisses", "cat")]


def test_labels_given_by_buttons_outlive_another_text_column(lab, tmp_path):
    path = tmp_path / "sheet.tsv"
    path.write_text(SHEET)
    lab.open(path).role("sentence", "text").do("relabel", row=0, label="glum")
    assert pairs(lab.role("note", "text"))[0] == ("we had sun", "glum")


def test_capitals_can_be_corrected_in_the_box(lab):
    lab.type(PETS.replace("cat", "CAT")).press("Swap").do("pin_classifier")
    for _ in range(3):
        retyping(lab, "CAT", "Cat")
    assert lab.experiment.classes == ("dog", "Cat")
    assert not lab.experiment.pinned.weights.waiting_for


@pytest.mark.parametrize("is_file", [False, True])
def test_another_text_column_keeps_the_test_file_and_the_threshold(lab, tmp_path, is_file):
    sheet, test = tmp_path / "sheet.tsv", tmp_path / "test.txt"
    sheet.write_text(SHEET)
    test.write_text("glad: we had a fine day\nglum: it was soaked")
    (lab.open(sheet) if is_file else lab.type(SHEET)).role("sentence", "text")
    lab.open(test, action="open_test_file").set("threshold", 0.7).role("note", "text")
    assert pairs(lab)[0] == ("we had sun", "glad")
    assert (len(lab.experiment.test), lab.experiment.threshold) == (2, 0.7)


def test_a_files_other_columns_stay_out_of_the_box_and_with_their_rows(lab, tmp_path):
    path = tmp_path / "sheet.tsv"
    path.write_text(SHEET)
    lab.open(path).role("sentence", "text").do("relabel", row=0, label="glum")
    assert "we had" not in box(lab)
    assert "How sheet.tsv was read" in lab.press("Columns").text("dialog")
    typing(retyping(lab, "puddles", "rain"), "glad: Ice cream")
    notes = ("we had sun", "it was wet", "we had fun", "it was hot", "")
    assert lab.experiment.table.cells("carried") == notes
    assert link.from_link(lab.link()).table.column("carried") is None


def test_a_stray_label_costs_one_line_and_stays_as_typed(open_lab):
    table = Table.of(["It purrs", "It barks"], ["cat", "dog"])
    task = replace(edits.from_sentences(table), brief=Brief(fixed_labels=("cat", "dog")))
    lab = typing(open_lab(link.to_fragment(task)), "CAT: It naps\ndgo: It digs")
    assert (lab.state, lab.experiment.classes) == ("ready", ("cat", "dog"))
    assert pairs(lab)[2:] == [("It naps", "cat"), ("It digs", "")]
    assert "Line 4" in lab.text("reading")
    assert "dgo: It digs" in box(lab.do("add_sentence", text="It howls", label="dog"))
    assert "fish" in lab.do("add_sentence", text="It swims", label="fish").alerts()[0]
    assert pairs(retyping(lab, "dgo", "dog"))[3] == ("It digs", "dog")
    assert "Line 4" not in lab.text("reading")


def test_a_button_does_not_overwrite_a_box_that_cannot_be_read(lab):
    broken = '[{"text": "It purrs", "label": "cat"'
    lab.type(PETS).type(broken).do("teach", text="It naps", label="cat")
    assert box(lab) == broken
