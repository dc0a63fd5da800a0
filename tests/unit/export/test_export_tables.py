import csv
import io
import math

import pandas as pd
import pytest
from msgspec.structs import replace

from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.export.spreadsheet import csv_lines, join_csv
from logitlab.export.tables import scores_csv
from logitlab.reading.table import Table


def rows_of(content):
    """Quoted cells are read as text, and the others as numbers."""
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC))


def download(lab, label):
    lab.downloads.clear()
    lab.do("open_dialog", name="export").press(label)
    (content,) = lab.downloads.values()
    return pd.read_csv(io.BytesIO(content), keep_default_na=False)


def test_accents_line_breaks_and_numbers_survive():
    row = ['café, "so"; good\nand more', -1.5, 3, 1e-300, "a-b=c"]
    content = join_csv([csv_lines([row])])
    assert content.startswith(b"\xef\xbb\xbf")
    assert rows_of(content) == [row]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-_-", "@you", "  =A1", "\t1", "＝1"])
def test_text_that_looks_like_a_formula_is_marked_as_text(text):
    assert rows_of(join_csv([csv_lines([[text]])])) == [["'" + text]]


@pytest.mark.parametrize("labels", [("no", "yes"), ("a", "b", "c")])
def test_scores_hold_every_sentence_in_its_own_order(lab, made_up, save, labels):
    experiment = made_up(labels, 900)
    table = download(lab.open(save(experiment)), "Scores (CSV)")
    scored, labelled = table[:3], table[3:]
    assert list(scored["sentence"]) == experiment.lines_to_score
    assert list(labelled["sentence"]) == list(experiment.table.texts)
    assert list(labelled["label"]) == list(experiment.table.labels)
    test_rows = labelled.index[labelled["used for"] == "test"] - 3
    assert list(test_rows) == lab.study.data.test.rows.tolist()
    assert (labelled["right or wrong"] == "wrong").sum() == lab.lab.chart.is_wrong.sum()
    for label in labels:
        on_page = [card[label] for card in lab.probabilities()]
        assert list(scored[f"probability of {label}"]) == pytest.approx(on_page, abs=1e-12)


def test_scores_leave_out_the_rows_that_have_no_label(lab):
    lab.type("happy: Sun again\n[]: Who knows\nsad: Lost my keys\nhappy: A lovely day\n").score("")
    table = download(lab, "Scores (CSV)")
    assert list(table["sentence"]) == ["Sun again", "Lost my keys", "A lovely day"]
    assert list(table["label"]) == ["happy", "sad", "happy"]


def test_scores_name_a_row_of_numbers_by_its_values(lab):
    lab.type("x1,x2,y\n1,0,0\n0,2,0\n1,3,1\n2,2,1\n").score("4, 5")
    table = download(lab, "Scores (CSV)")
    assert list(table["sentence"]) == ["4; 5", "1; 0", "0; 2", "1; 3", "2; 2"]


def test_a_test_file_follows_the_training_sentences(lab, made_up, save):
    test = Table.of(("w0x1", "w1x1"), ("no", "yes"))
    table = download(lab.open(save(made_up(("no", "yes"), 6, test=test))), "Scores (CSV)")
    assert list(table["used for"]) == ["scoring"] * 3 + ["training"] * 6 + ["test"] * 2
    assert tuple(table["sentence"][-2:]) == test.texts


def test_the_weights_add_up_to_the_probability(lab):
    weights = download(lab.score("great great day"), "Word weights (CSV)")
    weight = dict(zip(weights["word"], weights["weight for happy"], strict=True))
    score = weight["(bias)"] + 2 * weight["great"] + weight["day"]
    assert lab.probabilities()[0]["happy"] == pytest.approx(1 / (1 + math.exp(-score)))
    assert len(weights) == len(lab.study.data.featurizer) + 1


def test_formulas_in_sentences_labels_and_words_stay_text(lab, save):
    experiment = edits.from_sentences(Table.of(("=SUM(A1) =)", "-_- hm"), ("+up", "-down")))
    lab.open(save(replace(experiment, to_score=Table.of_lines("@unknown"))))
    lab.do("export_scores").do("export_weights")
    cells = [cell for file in lab.downloads.values() for row in rows_of(file) for cell in row]
    assert {"'=SUM(A1) =)", "'+up", "'@unknown", "'-_-", "'=)"} <= set(cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells if isinstance(cell, str))


def test_a_long_table_is_written_with_pauses(lab, made_up, save):
    study = lab.open(save(made_up(("no", "yes"), 3000))).study
    work = scores_csv(study, [], study.fit.train_scores[:0])
    assert [next(work) for _ in range(5)][-1] < 0.5
    assert len(rows_of(finish(work))) == 3001


@pytest.mark.parametrize(
    ("text", "written"),
    [("\n=1", "\n'=1"), ("a; =1", "a;' =1"), ("a\r\n@b", "a\r\n'@b"), ("+1", "+1"), ("a-b", "a-b")],
)
def test_a_formula_inside_a_cell_is_marked_too_and_a_number_is_not(text, written):
    assert rows_of(join_csv([csv_lines([[text]])])) == [[written]]


def test_without_a_model_the_dialog_says_why(lab):
    lab.type("happy: one label only").do("open_dialog", name="export")
    assert "no model to export" in lab.text("dialog")
    assert lab.alerts()[0][:30] in lab.text("dialog")
    assert [lab.words(button) for button in lab.find("button", "dialog")] == [
        "Close",
        "Download the sheet",
        "Data (workbook)",
        "Data (CSV)",
    ]


def test_only_a_lesson_offers_a_handout(open_lab, made_up, save):
    def handouts(lab):
        return [a[1]["site-file"] for a in lab.do("open_dialog", name="export").find("a", "dialog")]

    own = {"lessons/mine.logitlab.json": save(made_up(("no", "yes"), 6)).read_bytes()}
    assert handouts(open_lab("lesson=aliens").press("Step")) == ["lessons/aliens.pdf"]
    assert handouts(open_lab("lesson=mine", site_files=own)) == ["lessons/mine.pdf"]
    assert handouts(open_lab("lesson=missing")) == []
    assert handouts(open_lab()) == []
