"""The sample inputs that lie beside the public data, read by the page and by the command."""

import json

import pytest

from logitlab.base.work import finish
from logitlab.cli import main
from logitlab.features.words import split_words
from logitlab.reading import read_file


@pytest.fixture
def inputs(data_folder):
    folder = data_folder.parent / "inputs"
    if not folder.is_dir():
        pytest.skip("there is no inputs folder beside LOGITLAB_DATA")
    return folder


def test_each_file_gives_its_stated_result(inputs, open_lab, capsys):
    for name, expected in json.loads((inputs / "expected.json").read_bytes()).items():
        status, printed = main(["train", str(inputs / name), "--json"]), capsys.readouterr()
        lab = open_lab().open(inputs / name)
        if "refuse" in expected:
            assert status == 1, name
            # The page goes on to say what it can still do with a file that has no labels.
            cause = printed.err.removeprefix("logitlab: ").strip().partition(", starting with")[0]
            assert cause in lab.alerts()[0], name
            continue
        sentences, result = lab.experiment.table, json.loads(printed.out)
        rows = [list(row) for row in zip(sentences.texts, sentences.labels, strict=True) if row[1]]
        assert sorted(rows) == sorted(expected["sentences"]), name
        assert result["rows"] == len(rows), name
        assert [s["line"] for s in result["skipped"]] == expected.get("skipped_lines", []), name


def test_each_hard_file_gives_its_stated_result_or_question(inputs, capsys):
    folder = inputs.with_name("hard-inputs")
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        status, printed = main(["train", str(folder / name), "--json"]), capsys.readouterr()
        if status and "or_message" in expected:
            assert expected["must_say"] in printed.err.lower(), name
            continue
        reading = finish(read_file(folder / name))
        rows = map(list, zip(reading.texts, reading.labels, strict=True))
        assert (status, sorted(rows)) == (0, sorted(expected["sentences"])), name
        # A sheet's blank label cells are listed too, but its stated result does not name them.
        listed = [
            s.line for s in reading.skipped if "skipped_lines" in expected or not s.unlabelled
        ]
        assert listed == expected.get("skipped_lines", []), name


def test_each_sentence_gives_its_stated_words(inputs):
    expected = json.loads((inputs / "words.json").read_bytes())
    assert {sentence: split_words(sentence) for sentence in expected} == expected
