"""Which of the user's cells become numbers in a workbook, and what a range covers."""

import io

import openpyxl
import pytest

from logitlab.export.xlsx.markup import corners


def test_only_a_column_of_plain_numbers_becomes_numbers(lab):
    lab.type("size,cost,label\n1.5,007,a\n2,3,a\n3.5,4,b\n4,5,b\n")
    (content,) = lab.do("export_data", format="xlsx").downloads.values()
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert [[cell.value for cell in row] for row in sheet["A2:B3"]] == [[1.5, "007"], [2, "3"]]


@pytest.mark.parametrize(
    ("reference", "expected"), [("B2:D5", (2, 1, 5, 3)), ("C7", (7, 2, 7, 2)), ("", (0, 0, 0, 0))]
)
def test_a_ranges_corners(reference, expected):
    assert corners(reference) == expected
