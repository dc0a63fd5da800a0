"""The commands ask by refusing, take any column's role, and say which roles they used."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from logitlab.cli import main

SHOP = "region,balance,left\n" + "".join(
    f"{('hill', 'coast', 'town')[n % 3]},{n * 7 % 10}.5,{n % 2}\n" for n in range(20)
)


def train(capsys, *arguments):
    status, printed = main(["train", *map(str, arguments), "--json"]), capsys.readouterr()
    return printed.err if status else json.loads(printed.out)


def roles(report):
    return {column["name"]: column["role"] for column in report["columns"]}


def test_a_question_names_the_option_that_answers_it(capsys, tmp_path):
    (path := tmp_path / "shop.csv").write_text(SHOP)
    asked = train(capsys, path)
    assert "?" in asked
    assert asked.endswith("--label-column left\n")
    report = train(capsys, path, "--label-column", "left", "--test", path)
    assert roles(report) == {"region": "category", "balance": "number", "left": "label"}
    assert report["test"]["rows"] == 20
    chosen = train(capsys, path, "--role", "left=label", "--role", "1=carried")
    assert roles(chosen) == {"region": "carried", "balance": "number", "left": "label"}
    assert "one of these" in train(capsys, path, "--role", "left=answer")


@pytest.mark.parametrize(
    ("depths", "flows", "values"),
    [
        (["4.254", "4,7", "3.867", "2.5"], ["1.5"] * 4, [4.254, 4.7, 3.867, 2.5]),
        (["4.254", "4,7", "3.867", "2.125"], ["1.5"] * 4, [4.254, 4.7, 3.867, 2.125]),
        (["4,254", "1,250", "3,867", "2,125"], ["1.5"] * 4, [4254, 1250, 3867, 2125]),
        (["4,254", "1,250", "3,867", "2,125"], ["1,5"] * 4, [4.254, 1.25, 3.867, 2.125]),
        (["４", "٣٤", "２．５", "1"], ["1"] * 4, [4, 34, 2.5, 1]),
    ],
)
def test_a_number_is_never_silently_another(capsys, tmp_path, depths, flows, values):
    frame = pd.DataFrame({"depth": depths, "flow": flows, "label": list("abab")})
    frame.to_csv(path := tmp_path / "wells.csv", index=False)
    scores = train(capsys, path, "--score", path)["scores"]
    X = np.array(values)[:, None]
    X = (X - X.mean()) / X.std() if X.max() > 10 else X
    expected = LogisticRegression(tol=1e-10).fit(X, frame["label"]).predict_proba(X)[:, 0]
    assert [score["probabilities"]["a"] for score in scores] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("depths", [["4,254", "1,250"], ["4.254", "4,7"]])
def test_a_number_that_nothing_settles_is_refused(capsys, tmp_path, depths):
    frame = pd.DataFrame({"depth": depths * 2, "flow": [1, 2, 3, 5], "label": list("abba")})
    frame.to_csv(path := tmp_path / "wells.csv", index=False)
    assert "unclear whether “4" in train(capsys, path)


def test_each_hard_table_trains_as_its_clean_twin(data_folder, capsys):
    folder = data_folder.with_name("tables")
    if not folder.is_dir():
        pytest.skip("there is no tables folder beside LOGITLAB_DATA")
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        reports = []
        for path in (folder / name, folder / f"{name.partition('.')[0]}.clean.csv"):
            answer = []
            if isinstance(asked := train(capsys, path), str):
                answer = ["--label-column", asked.rpartition("--label-column ")[2].strip("'\n")]
            reports.append(train(capsys, path, "--score", path, *answer))
        report, clean = reports
        used = [c for c in report["columns"] if c["role"] not in ("label", "carried")]
        assert (report["rows"], report["classes"]) == (expected["rows"], expected["classes"]), name
        assert [c["name"] for c in used if c["role"] == "number"] == expected["numeric"], name
        assert len(used) == len(expected["features"]), name
        if expected["features"] != ["sentence"]:
            ours, theirs = (
                [max(s["probabilities"].values()) for s in r["scores"]] for r in reports
            )
            assert all(min(abs(one - other) for other in ours) < 1e-6 for one in theirs), name
        assert report["vocabulary"] == clean["vocabulary"], name
