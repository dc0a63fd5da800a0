"""The sample inputs that lie beside the public data, read by the page and by the command."""

import json

import pytest

from logitlab.cli import main
from logitlab.features.words import split_words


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
            assert printed.err.removeprefix("logitlab: ").strip() in lab.alerts()[0], name
            continue
        sentences, result = lab.experiment.table, json.loads(printed.out)
        rows = map(list, zip(sentences.texts, sentences.labels, strict=True))
        assert sorted(rows) == sorted(expected["sentences"]), name
        assert result["rows"] == len(sentences), name
        assert [s["line"] for s in result["skipped"]] == expected.get("skipped_lines", []), name


def test_each_sentence_gives_its_stated_words(inputs):
    expected = json.loads((inputs / "words.json").read_bytes())
    assert {sentence: split_words(sentence) for sentence in expected} == expected
