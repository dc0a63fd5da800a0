"""A spreadsheet goes in, and the same spreadsheet comes out with the answers beside it."""

import csv
import datetime
import io
import random

import numpy as np
import openpyxl
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from logitlab.analysis.scoring.answers import cut_off
from logitlab.cli import main
from logitlab.features.words import split_words
from support.samples import PETS, as_lines, made_up_rows


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


def as_copied(column):
    """A spreadsheet quotes a cell only for a line break or a tab."""
    quoted = ('"' + c.replace('"', '""') + '"' if "\n" in c or "\t" in c else c for c in column)
    return "".join(f"{cell}\n" for cell in quoted)


def read_back(name, content):
    if name.endswith(".csv"):
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows())
    assert not any(cell.data_type == "f" for row in rows for cell in row)
    return [["" if cell.value is None else cell.value for cell in row] for row in rows]


def exported(lab, button="Answers (workbook)"):
    lab.downloads.clear()
    lab.do("open_dialog", name="export").press(button)
    ((name, content),) = lab.downloads.items()
    return read_back(name, content)


def copied(lab):
    lab.do("open_dialog", name="export")
    (box,) = lab.find("textarea", "dialog")
    return box[1]["value"].split("\n")[:-1]


def with_blanks(texts):
    column, rng = list(texts), random.Random(0)
    for _ in range(len(texts) // 20):
        column.insert(rng.randrange(len(column)), "")
    return ["", *column, "", ""]


def assert_answers(rows, own, texts, study):
    """Against scikit-learn, trained on the same rows."""
    train = study.data.train
    words = CountVectorizer(analyzer=split_words)
    counts = words.fit_transform(map(train.text, range(len(train))))
    reference = LogisticRegression(tol=1e-9, max_iter=5000, solver="newton-cg")
    reference.fit(counts, [study.classes[label] for label in train.labels])
    expected = reference.predict_proba(words.transform(texts))
    head, *body = rows
    assert [row[: len(own[0])] for row in body] == own
    places = [head.index(f"probability of {label}") for label in reference.classes_]
    for row, text, shares in zip(body, texts, expected, strict=True):
        if not text:
            assert not any(row[len(own[0]) :])
            continue
        assert np.abs([float(row[place]) for place in places] - shares).max() < 1e-4
        given = list(reference.classes_).index(row[head.index("model says")])
        assert shares[given] > shares.max() - 1e-4
        if abs(shares.max() - cut_off(study)) > 1e-3:
            assert bool(row[head.index("unsure")]) == (shares.max() < cut_off(study))


@pytest.fixture(params=["made up", "banking77"])
def task(request, tmp_path):
    """A training file, and a column of texts with line breaks and blanks in it."""
    if request.param == "made up":
        rows = [(text, label) for text, label in made_up_rows(80, 3)]
        odd = ["\nw1x\nw2x", 'a "w3x", w4x', " w5x  ", "w1x\tw2x"]
        texts = [text for text, _ in made_up_rows(40, 3, seed=1)] + odd
    else:
        folder = request.getfixturevalue("data_folder") / "banking77"
        train, test = (
            read_back(".csv", (folder / f"{n}.csv").read_bytes()) for n in ("train", "test")
        )
        rows, texts = train[1::16], [text for text, _ in test[1:1001]]
        assert any("\n" in text for text in texts)
    path = tmp_path / "train.csv"
    path.write_text(as_csv([("text", "category"), *rows]), encoding="utf-8")
    return path, with_blanks(texts)


def test_by_paste(lab, task):
    path, texts = task
    lab.open(path).score(as_copied(texts))
    assert lab.find(having="data-rows-to-score")[0][1]["data-rows-to-score"] == len(texts)
    rows = exported(lab)
    assert_answers(rows, [[text] for text in texts], texts, lab.study)
    assert copied(lab) == [row[1] for row in rows[1:]]


@pytest.fixture
def tickets(task, tmp_path):
    own = [[f"{n:05}", text, f"0{n % 9 + 1}/02/2024"] for n, text in enumerate(task[1])]
    path = tmp_path / "tickets.csv"
    path.write_text(as_csv([["ticket", "text", "opened"], *own]), encoding="utf-8")
    return path, own


def test_by_file(lab, task, tickets):
    lab.open(task[0]).open(tickets[0], action="open_file_to_score")
    for button in ("Answers (workbook)", "Answers (CSV)"):
        rows = exported(lab, button)
        assert rows[0][:4] == ["ticket", "text", "opened", "model says"]
        assert_answers(rows, tickets[1], task[1], lab.study)
    assert copied(lab) == [row[3] for row in rows]


def test_by_command(lab, task, tickets, tmp_path):
    lab.open(task[0]).do("save_file")
    ((name, content),) = lab.downloads.items()
    (tmp_path / name).write_bytes(content)
    for source, out in [(task[0], tmp_path / "out.csv"), (tmp_path / name, tmp_path / "out.xlsx")]:
        assert main(["score", str(source), str(tickets[0]), "--out", str(out)]) == 0
        assert_answers(read_back(out.name, out.read_bytes()), tickets[1], task[1], lab.study)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_deciding_words_pull_hardest_towards_the_answer(lab, n_classes):
    texts = [text for text, _ in made_up_rows(30, n_classes, seed=1)] + ["nothing known"]
    lab.type(as_lines(made_up_rows(45, n_classes))).score("\n".join(texts))
    index, weights = lab.study.data.featurizer.index, lab.study.classifier.weights
    _, *rows, blind = exported(lab)
    assert blind[2:4] == ["unsure", "(no known word)"]
    for text, says, _, deciding, *_ in rows:
        given = lab.study.classes.index(says)
        towards = weights[:, given] if n_classes > 2 else weights[:, 0] * (1 if given else -1)
        words = split_words(text)
        pulls = {w: towards[index[w]] * words.count(w) for w in words if w in index}
        strongest = sorted((pull for pull in pulls.values() if pull > 0), reverse=True)[:3]
        assert [pulls[word] for word in deciding.split(", ") if word] == pytest.approx(strongest)


def test_a_workbooks_numbers_and_dates_go_back_as_they_came(lab, tmp_path):
    rows = [
        ["zip", "comment", "paid", "day", "at"],
        ["007", "It barks at night", 12.5, datetime.datetime(2024, 2, 1), datetime.time(9, 30)],
        ["010", "It purrs all day", -3, datetime.datetime(2024, 2, 2, 8, 15), ""],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    lab.type(PETS).open(tmp_path / "in.xlsx", action="open_file_to_score")
    assert [row[:5] for row in exported(lab)] == rows


@pytest.mark.parametrize(
    ("action", "button"),
    [("open_file_to_score", "Answers (workbook)"), ("open_files", "Data (workbook)")],
)
def test_each_cell_of_a_workbook_keeps_its_kind(lab, tmp_path, action, button):
    rows = [
        ["text", "label", "paid", "code"],
        ["It barks at night", True, False, 12],
        ["It purrs all day", False, "TRUE", "34"],
        ["It barks at the postman", True, False, "2024-02-01"],
        [1984, False, "", 56],
        ["It purrs on my lap", False, 1, "none"],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    lab.type(PETS).open(tmp_path / "in.xlsx", action=action)
    assert repr([row[:4] for row in exported(lab.reload(), button)]) == repr(rows)  # as True == 1


def test_text_stays_text_in_a_workbook(lab):
    texts = ["=1+1", "{=SUM(A1)}", "<r><t>x</t></r>", "https://example.org", "+44 20", "1e5"]
    assert [row[0] for row in exported(lab.type(PETS).score("\n".join(texts)))[1:]] == texts


def test_a_cell_too_long_for_a_workbook_is_refused_not_cut(lab):
    text = "It barks. " * 4000
    lab.type(PETS).score(text).do("open_dialog", name="export").press("Answers (workbook)")
    assert "Row 2 has a cell of more than" in lab.text("dialog")
    assert not lab.downloads
    assert exported(lab, "Answers (CSV)")[1][0] == text


def test_answers_that_are_scored_again_keep_their_old_columns(lab):
    lab.type(PETS).score("comment\tmodel says\nIt barks all night\tcat\n")
    head, row = exported(lab)
    assert dict(zip(head[1:3], row[1:3], strict=True)) == {
        "model says": "cat",
        "model says (2)": "dog",
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "out.txt"], "must end in .xlsx or .csv"),
        (["--out", "rows.csv"], "being read"),
        (["--out", "train.csv"], "being read"),
        (["--out", "no/such/folder.csv"], "No such file"),
        (["--out", "out.csv", "--file-column", "nope"], "nope"),
    ],
)
def test_the_command_refuses_with_one_message(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    files = {"train.csv": PETS, "rows.csv": "id,comment\n1,It barks\n"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert main(["score", *files, *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path.name: path.read_text() for path in tmp_path.glob("*.*")} == files


def test_the_command_spares_its_source_however_that_is_named(tmp_path, monkeypatch, capsys):
    (tmp_path / "train.csv").write_text(PETS)
    (tmp_path / "rows.csv").write_text("id,comment\n1,It barks\n")
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    assert main(["score", "../train.csv", "../rows.csv", "--out", "../train.csv"]) == 1
    assert "being read" in capsys.readouterr().err
    assert (tmp_path / "train.csv").read_text() == PETS


def test_each_workbook_cell_keeps_its_type(lab, tmp_path):
    rows = [["account", "paid", "due", "comment"]]
    rows += [[str(4400 + n), n or "n/a", f"2026-03-1{n}", "It barks at night"] for n in range(6)]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "bills.xlsx")
    lab.type(PETS).open(tmp_path / "bills.xlsx", action="open_file_to_score")
    lab.do("export_answers", format="xlsx")
    back = read_back("bills-answers.xlsx", lab.downloads["bills-answers.xlsx"])
    assert [row[:4] for row in back] == rows
