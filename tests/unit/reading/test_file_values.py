"""What a workbook's cells read as, and JSON whose columns are declared apart from its rows."""

import io
import json

import pytest
import xlsxwriter

from logitlab.base.work import finish
from logitlab.reading.files.json_grids import json_grids
from logitlab.reading.files.workbook import Workbook

GROUPS = {"oak": [[9, "rough"], [12.5, "rough"]], "birch": [[4, "smooth"]]}


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (1234567890123456, "0", "1234567890123456"),
        (1234567890123457, "0", "1234567890123457"),
        (0.1234567890123456, "General", "0.1234567890123456"),
        (9.3, "General", "9.3"),
        (1e20, "General", "1e+20"),
        (0.0625, "[h]:mm:ss", "1:30:00"),
        (1.5, "[h]:mm", "36:00:00"),
        (-0.0625, "[h]:mm", "-1:30:00"),
        (1e10, "[h]:mm", "10000000000"),
        (True, "General", "TRUE"),
        ("=1/0", "General", "#DIV/0!"),
        ("=NA()", "General", "#N/A"),
    ],
)
def test_a_cell_reads_as_it_shows(value, code, text):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        result = [text] if isinstance(value, str) else []
        book.add_worksheet("S").write(0, 0, value, book.add_format({"num_format": code}), *result)
    assert finish(Workbook(out.getvalue()).grid("S")).rows == [[text]]


def tables(value):
    return {name: grid.rows for name, grid in finish(json_grids([json.dumps(value)])).items()}


@pytest.mark.parametrize(
    "value",
    [
        {"about": {"fields": [{"name": "height"}, {"name": "bark", "of": ["a"]}]}, "data": GROUPS},
        {"trees": GROUPS | {"elm": []}, "Columns": ["height", "bark"]},
        {"feature_names": ["height", "bark"], **GROUPS},
        {"result": {"schema": {"attributes": ["height", "bark"]}, "by": {"kind": GROUPS}}},
    ],
)
def test_rows_under_their_labels_are_one_table(value):
    (rows,) = tables(value).values()
    assert rows == [
        ["height", "bark", "label"],
        ["9", "rough", "oak"],
        ["12.5", "rough", "oak"],
        ["4", "smooth", "birch"],
    ]


def test_a_column_named_y_may_be_a_measurement():
    assert tables({"fields": ["x", "y"], "data": GROUPS})["data"][0] == ["x", "y", "label"]


def test_splits_are_not_labels():
    value = {"columns": ["height", "bark"], "train": GROUPS["oak"], "test": GROUPS["birch"]}
    assert tables(value)["test"] == [["height", "bark"], ["4", "smooth"]]
    assert list(tables({"columns": ["height", "label"], **GROUPS})) == ["oak", "birch"]


def test_a_cell_with_no_declared_name_is_kept():
    (rows,) = tables({"columns": ["height"], "data": GROUPS["birch"]}).values()
    assert rows == [["height", "2"], ["4", "smooth"]]
