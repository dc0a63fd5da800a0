"""The corrected data exports, and opens again as exactly the same data."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from logitlab.base.defusing import defused, undefused
from logitlab.commands.source import Source, load_source
from logitlab.experiment import edits, file
from logitlab.export.spreadsheet import csv_lines, join_csv
from logitlab.reading import Choices
from logitlab.reading.table import Column, Table
from support.samples import made_up_rows

AWKWARD = ["=1+1", "'=quoted", "- a list\n- of two", "a;=b", 'say "hi", ok', "@you", "-5", "'tis"]
BUTTONS = ["Data (CSV)", "Data (workbook)"]


def tickets(count=70, seed=0):
    rows = made_up_rows(count, 2, seed=seed)
    texts = [*(text for text, _ in rows), *AWKWARD]
    labels = ["" if n % 9 == 4 else ("+1", "-1")[n % 2] for n in range(len(texts))]
    return Table(
        (
            Column("Ticket", "carried", tuple(f"{n:04}" for n in range(len(texts)))),
            Column("Ours", "label", tuple(labels)),
            Column(
                "category", "carried", tuple(("web", "=mail")[n % 3 > 0] for n in range(len(texts)))
            ),
            Column("What they said; in full", "text", tuple(texts)),
        )
    )


def plain():
    return Table.of(tickets().texts, tickets().labels)


def measurements():
    return Table(
        (
            Column("length", "number", tuple(str(n % 7 - 3.5) for n in range(60))),
            Column("width", "carried", tuple(str(n % 5) for n in range(60))),
            Column("deck", "category", tuple(str(n % 3) for n in range(60))),
            Column("kind", "label", tuple("ab"[n % 7 > 3] for n in range(60))),
        )
    )


def chosen(table, **fields):
    experiment = edits.from_sentences(table)
    held_out = replace(experiment.held_out, **fields.pop("held_out", {}))
    return replace(experiment, held_out=held_out, **fields)


EXPERIMENTS = {
    "plain": lambda: chosen(plain()),
    "columns": lambda: chosen(tickets()),
    "measurements": lambda: chosen(measurements()),
    "another split": lambda: chosen(tickets(), held_out={"share": 0.4, "seed": 5}),
    "nothing held out": lambda: chosen(plain(), held_out={"share": 0.0}),
    "training only": lambda: chosen(plain(), training_only=(0, 1, 2, 3, 5, 6, 7, 8)),
    "test file": lambda: chosen(tickets(), test=tickets(10, seed=3)),
}


def exported(lab, experiment, button, folder):
    (folder / "it.logitlab.json").write_bytes(file.to_bytes(experiment))
    lab.open(folder / "it.logitlab.json").do("open_dialog", name="export").press(button)
    ((name, content),) = lab.downloads.items()
    (folder / name).write_bytes(content)
    return folder / name


@pytest.mark.parametrize("button", BUTTONS)
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_it_opens_as_the_same_data(open_lab, tmp_path, name, button):
    first, experiment = open_lab(), EXPERIMENTS[name]()
    path = exported(first, experiment, button, tmp_path)
    second = open_lab().open(path)
    assert not second.alerts()
    for opened in (second.experiment, load_source(Source(str(path), Choices()))[0]):
        for field in ("table", "test", "classes", "training_only"):
            assert getattr(opened, field) == getattr(experiment, field)
        assert opened.held_out == second.experiment.held_out
    assert second.study.data.test.rows.tolist() == first.study.data.test.rows.tolist()
    assert (second.study.classifier.weights == first.study.classifier.weights).all()


def test_a_files_test_rows_give_way_to_a_share(open_lab, tmp_path):
    path = exported(open_lab(), EXPERIMENTS["another split"](), BUTTONS[0], tmp_path)
    lab = open_lab().open(path)
    assert len(lab.study.data.test) == 28
    assert len(lab.do("hold_out_share", value="0.1").study.data.test) < 10


def test_carried_columns_stay_on_the_device(lab, tmp_path):
    for action in ("open_files", "open_test_file", "open_file_to_score"):
        rows = made_up_rows(30, 2)
        lines = [f"secret{n}@example.org,{text},{label}" for n, (text, label) in enumerate(rows)]
        (tmp_path / f"{action}.csv").write_text("\n".join(["email,text,label", *lines]))
        lab.open(tmp_path / f"{action}.csv", action=action)
    assert repr(lab.reload().experiment).count("secret7@") == 3
    lab.do("save_file").do("export_notebook").do("export_scores")
    assert len(lab.downloads) == 3
    assert not any(b"secret" in content for content in lab.downloads.values())
    assert "secret" not in repr(load_source(Source(lab.link(), Choices()))[0])


cells = st.text("=+-@;,\t\r\n \"'a1\uff1d", max_size=8)


@settings(max_examples=400, derandomize=True)
@given(cells)
def test_defusing_can_be_undone(cell):
    assert undefused(defused(cell)) == cell


@settings(max_examples=300, derandomize=True)
@given(cells, st.sampled_from(",;\t"))
def test_no_separator_lays_a_formula_bare(cell, separator):
    """With another separator, a spreadsheet takes no notice of our quotation marks."""
    text = join_csv([csv_lines([["a", cell]])]).decode("utf-8-sig")
    if separator == ",":
        pieces = next(csv.reader(io.StringIO(text, newline="")))
    else:
        pieces = [piece.lstrip('"') for piece in re.split(f"[{separator}\r\n]", text)]
    for piece in pieces:
        is_number = re.fullmatch(r"[-+](\d+(,\d+)?)?", piece)
        assert is_number or not piece.lstrip(" ").startswith(tuple("=+-@\uff1d"))
