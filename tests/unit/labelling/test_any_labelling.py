"""Whatever buttons are pressed, the box spells the table, and Undo leads back."""

import json
import random

import pytest

ROWS = [
    ("It purrs, then naps", "cat"),
    ("It barks at vans", "dog"),
    ("It climbs the curtains", "cat"),
    ("It fetches sticks", "dog"),
    ("It sleeps in the sun", ""),
    ("Who ate my lunch?", ""),
]
LABELLED = ROWS[:4]
FORMS = {
    "colon": "\n".join(f"{label}: {text}" if label else text for text, label in ROWS),
    "tabs": "\n".join(f"{text}\t{label}" for text, label in ROWS),
    "csv": "ticket,text,label\n" + "\n".join(f'T{n},"{t}",{k}' for n, (t, k) in enumerate(ROWS)),
    "headings": "cat:\nIt purrs\nIt climbs\n\ndog:\nIt barks\nIt fetches",
    "json": json.dumps([{"text": text, "label": label} for text, label in LABELLED]),
    "markdown": "| text | label |\n|---|---|\n" + "\n".join(f"| {t} | {k} |" for t, k in ROWS),
    "no labels": "\n".join(text for text, _ in ROWS),
    "no label column": "ticket\ttext\n" + "\n".join(f"T{n}\t{t}" for n, (t, _) in enumerate(ROWS)),
}
LABELS = ("cat", "dog", "Bird", "not sure", "1", "a, b")
TEXTS = ("It sings", "Note: it bites", 'It said "no"', "dog", "One\tTwo", "- a dash | bar")


def pairs(lab):
    return sorted(zip(lab.experiment.table.texts, lab.experiment.table.labels, strict=True))


def press_any(lab, draw):
    label, experiment = draw.choice(LABELS), lab.experiment
    offer = lab.do("start_labelling").lab.context.workspace.round.offer
    presses = [
        ("relabel", {"row": draw.randrange(len(experiment.table))}),
        ("add_sentence", {"text": draw.choice(TEXTS)}),
        ("teach", {"text": draw.choice(TEXTS)}),
        ("label_row", {"row_id": draw.choice(experiment.table.row_ids)}),
        ("edit_sentence", {"row_id": draw.choice(experiment.table.row_ids), "text": "It is new"}),
        *(("rename_label", {"old": old}) for old in experiment.classes[:1]),
        *([("label_offered", {"row_id": offer.row_id})] if offer else []),
    ]
    action, fields = draw.choice(presses)
    lab.do(action, label=label, **fields).do("close_dialog")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", FORMS)
def test_the_box_spells_the_table_after_any_buttons(lab, form, seed):
    draw = random.Random(f"{form} {seed}")
    start = lab.type(FORMS[form]).experiment.table
    for _ in range(6):
        press_any(lab, draw)
        wanted, box = pairs(lab), lab.boxes["type_sentences"]
        assert pairs(lab.keys([box + "\n", box])) == wanted, box
        assert not lab.lab.context.workspace.problem, box
        assert set(start.cells("carried")) <= set(lab.experiment.table.cells("carried"))
    while lab.boxes["type_sentences"] != FORMS[form]:
        assert lab.lab.context.workspace.history.past
        lab.do("undo")
    assert lab.experiment.table == start
