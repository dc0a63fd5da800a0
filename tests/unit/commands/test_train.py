import json

import pytest

from logitlab.cli import main
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return str(tmp_path / name)

    return write


def report(capsys, *arguments):
    assert main(["train", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_counts_the_skipped_lines_and_the_scores(capsys, write):
    data = write("pets.txt", PETS + "\nno label on this line")
    result = report(capsys, data, "--score", write("new.txt", "It’s a BALL\n\n"))
    assert (result["rows"], result["classes"], result["test"]) == (6, {"cat": 3, "dog": 3}, None)
    assert [entry["line"] for entry in result["skipped"]] == [7]
    (score,) = result["scores"]
    assert score["words"] == ["it's", "a", "ball"]
    rows = [line.split(": ")[::-1] for line in PETS.split("\n")]
    (expected,) = reference_probabilities(rows, ["It’s a BALL"])
    assert score["probabilities"] == pytest.approx(expected, abs=1e-6)


def test_a_test_file_replaces_the_held_out_share(capsys, write):
    rows, tests = made_up_rows(100, 3), made_up_rows(30, 3, seed=1)
    data = write("train.tsv", as_lines(rows))
    assert report(capsys, data)["test"]["rows"] == 21
    result = report(capsys, data, "--test", write("test.tsv", as_lines(tests)))
    expected = reference_probabilities(rows, [text for text, _ in tests])
    right = sum(max(p, key=p.get) == label for p, (_, label) in zip(expected, tests, strict=True))
    assert (result["rows"], result["test"]["rows"]) == (100, 30)
    assert result["test"]["accuracy"] == right / 30


def test_a_link_gives_the_pages_probabilities(capsys, lab):
    lab.type(as_lines(made_up_rows(300, 2))).set("c", 10).score("w1x w4x")
    scores = report(capsys, lab.link())["scores"]
    assert [score["probabilities"] for score in scores] == lab.probabilities()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("missing.csv", "No such file"),
        ("https://school.example/#v1=abc", "cut short"),
        ("https://school.example/data.csv", "holds no experiment"),
    ],
)
def test_bad_input_gives_one_line_and_a_failing_status(capsys, source, cause):
    assert main(["train", source]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_rows_of_numbers_are_scored_by_their_values(capsys, write):
    rows = write("penguins.csv", "flipper length (mm),bill length (mm)\n200,45\n")
    (score,) = report(capsys, "#lesson=penguins", "--score", rows)["scores"]
    expected = {"Adelie": 0.34843, "Chinstrap": 0.43941, "Gentoo": 0.21216}
    assert score["probabilities"] == pytest.approx(expected, abs=5e-5)
