"""What a file brings with it, and what it leaves of the work before."""

from logitlab.reading import MAX_SENTENCE_CHARS
from support.samples import PETS


def test_a_sheet_chosen_under_new_project_owes_nothing_to_the_last_one(lab, tmp_path):
    sheet = tmp_path / "tickets.txt"
    sheet.write_text("my card was lost\nwhere is my money\nthe rate seems wrong\n")
    lab.type(PETS).score("It barks").do("open_dialog", name="project").open(sheet)
    assert (len(lab.experiment.table), lab.boxes["type_to_score"]) == (3, "")
    assert lab.do("undo").boxes == {"type_sentences": PETS, "type_to_score": "It barks"}


def test_a_label_lost_with_an_over_long_cell_is_refused_for_that_cause(lab, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text(f"text,label\nhello,a\n{'word ' * (MAX_SENTENCE_CHARS // 4)},b\nbye,a\n")
    (said,) = lab.open(path).alerts()
    assert "line 3 could not be used" in said
    assert "long" in said.partition("used")[2]


def test_a_wide_table_of_few_rows_is_kept_out_of_the_box(lab, tmp_path):
    path = tmp_path / "wide.csv"
    rows = [[f"{(7 * n + row * n * n) % 997 / 9:.5f}" for n in range(400)] for row in range(60)]
    lines = [",".join([*cells, "ab"[row % 2]]) for row, cells in enumerate(rows)]
    path.write_text("\n".join([",".join([*(f"c{n}" for n in range(400)), "label"]), *lines]))
    assert (len(lab.open(path).experiment.table), lab.boxes["type_sentences"]) == (60, "")
