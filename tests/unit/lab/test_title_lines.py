"""A title with a colon is passed over or named, and no row is lost to it."""

import pytest

ROWS = [
    ("kind", "You did really well today"),
    ("mean", "Nobody wants you here"),
    ("kind", "Thanks for helping me"),
    ("mean", "That was a stupid idea"),
]
LINES = "".join(f"{label}: {text}\n" for label, text in ROWS)
TABLE = "".join(f"{text}\t{label}\n" for label, text in ROWS)
TITLES = ["Homework 3: kind and mean", "Class: 7B"]


@pytest.mark.parametrize("count", [1, 2])
def test_titles_above_typed_lines_are_named(lab, count):
    said = lab.type("\n".join([*TITLES[:count], LINES])).text("reading")
    assert "Only line 1 has the label “Homework 3”" in said
    assert ("Only line 2 has the label “Class”" in said) == (count == 2)
    assert len(lab.experiment.table) == len(ROWS) + count


@pytest.mark.parametrize(
    "text", [LINES, LINES + "odd: Hm\n", "odd: Hm\nkind: Well done\nkind: Yes\n"]
)
def test_other_lines_are_not_called_titles(lab, text):
    assert "title" not in lab.type(text).text("reading")


@pytest.mark.parametrize("header", ["", "text\tlabel\n"])
@pytest.mark.parametrize("title", TITLES)
def test_a_title_above_a_table_is_shown_and_gives_no_label(lab, title, header):
    assert title in lab.type(f"{title}\n{header}{TABLE}").text("reading")
    assert sorted(filter(None, lab.experiment.table.labels)) == sorted(row[0] for row in ROWS)
