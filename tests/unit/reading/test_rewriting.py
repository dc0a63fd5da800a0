"""An edit by button changes the typed text as little as it can."""

import random

import pytest

from logitlab.base.work import finish
from logitlab.reading import Choices, read_text, rewritten

ROWS = [
    ("Nice hat", "glad"),
    ("Wet socks, again", "cross"),
    ("A glad day", "glad"),
    ("Cold tea", "cross"),
]
FORMS = [
    "{l}: {t}",
    "{t}, {l}",
    "- {t} ({l})",
    "__label__{l} {t}",
    "**{l}**: {t}",
]
LISTS = "glad:\n- Nice hat\n- A glad day\n\ncross:\n- Wet socks\n- Cold tea\n"


def box_of(form, rows):
    return "".join(form.format(t=text, l=label) + "\n" for text, label in rows)


def table_of(box):
    return finish(read_text(box)).table


def relabelled(box, labels):
    return rewritten(box, Choices(), table_of(box).with_cells("label", labels))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("label", ["cross", "sleepy"])
def test_relabelling_changes_one_line(form, label):
    expected = box_of(form, [*ROWS[:2], ("A glad day", label), ROWS[3]])
    assert relabelled(box_of(form, ROWS), ["glad", "cross", label, "cross"]) == expected


@pytest.mark.parametrize("form", FORMS)
def test_an_added_row_follows_the_form(form):
    box, row = box_of(form, ROWS), ("Warm bun", "glad")
    assert rewritten(box, Choices(), table_of(box).with_row(*row)) == box_of(form, [*ROWS, row])


def test_a_label_is_given_and_unusable_lines_stay():
    box = "glad: Nice hat\nglad:\n\nWarm bun\ncross: Cold tea"
    assert relabelled(box, ["glad", "glad", "cross"]) == box.replace("Warm", "glad: Warm")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (
            "cross glad cross cross",
            "glad:\n- A glad day\n\ncross:\n- Wet socks\n- Nice hat\n- Cold tea\n",
        ),
        ("odd glad cross cross", LISTS.replace("- Nice hat\n", "") + "\nodd:\n- Nice hat\n"),
        ("Merry Merry cross cross", LISTS.replace("glad:", "Merry:")),
    ],
)
def test_under_headings_a_line_moves(labels, expected):
    assert relabelled(LISTS, labels.split()) == expected


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("start", [LISTS, *(box_of(form, ROWS) for form in FORMS)])
def test_any_edits_read_back(start, seed):
    chance, box = random.Random(seed), start
    for step in range(6):
        table, label = table_of(box), chance.choice(["glad", "cross", "", "10:30", "is it, then"])
        row = chance.randrange(len(table))
        edited = chance.choice(
            [
                table.with_row(
                    chance.choice(["Well, no", "Two\nlines", "glad: yes"]) + str(step), label
                ),
                table.with_cells("label", [*table.labels[:row], label, *table.labels[row + 1 :]]),
                table.take([other for other in range(len(table)) if other != row] or [0]),
            ]
        )
        box = rewritten(box, Choices(), edited)
        found, wanted = (
            sorted(zip(t.texts, t.labels, strict=True)) for t in (table_of(box), edited)
        )
        assert found == wanted
