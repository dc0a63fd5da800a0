"""However the keys are pressed, a line in the box stays in its row of the user's sheet."""

import csv
import io
import random

import pytest

MESSAGES = [
    ("The soup was a real treat", "glad"),
    ("Our bus let me down again", "cross"),
    ("What a lovely quiet room", "glad"),
    ("Nobody answers the phone", "cross"),
    ("The soup was a real treat", "glad"),
    ("My parcel came a week late", "cross"),
    ("Thanks for mending it so fast", "glad"),
    ("I was charged twice", "cross"),
    ("Friendly staff at the desk", "glad"),
    ("This film is far too long", "cross"),
]
NEW = "glad: Top marks from every one of us, and see you next year"


class Editor:
    """The box's lines, beside the sheet that should come back."""

    def __init__(self, lab, folder):
        self.sheet = [[f"{n:03}", f"Name{n}", *message] for n, message in enumerate(MESSAGES)]
        lines = map(",".join, [["Id", "Name", "Message", "Label"], *self.sheet])
        (folder / "sheet.csv").write_text("\n".join(lines), "utf-8")
        self.lab, self.rows = lab.open(folder / "sheet.csv"), list(self.sheet)
        assert lab.boxes["type_sentences"] == self._above(None)

    def _above(self, at):
        return "".join(f"{label}: {text}\n" for *_, text, label in self.rows[:at])

    def _type(self, offset, keys):
        box = self.lab.boxes["type_sentences"]
        self.lab.keys(box[:offset] + keys[:n] + box[offset:] for n in range(1, len(keys) + 1))

    def show(self):
        self.lab.keys([self._above(None)])

    def insert(self, at, line=NEW):
        """At the start of a line, with Enter last."""
        self._type(len(self._above(at)), line + "\n")
        self.sheet.append(["", "", *line.split(": ")[::-1]])
        self.rows.insert(at, self.sheet[-1])

    def extend(self, at, keys=" now"):
        self._type(len(self._above(at + 1)) - 1, keys)
        self.rows[at][2] += keys

    def rewrite(self, at, text):
        self.rows[at][2] = text
        self.show()

    def join_and_part(self, at):
        box, end = self._above(None), len(self._above(at + 1))
        self.lab.keys([box[: end - 1] + box[end:], box])

    def cut_and_paste(self, at, to):
        row = self.rows.pop(at)
        self.show()
        self.rows.insert(to, row)
        self.show()

    def copy_and_delete(self, at, to):
        self.rows.insert(to, self.rows[at])
        self.show()
        del self.rows[at + (to <= at)]
        self.show()

    def delete(self, at):
        self.rows.pop(at)[2:] = "", ""
        self.show()

    def check(self):
        content = self.lab.do("export_data", format="csv").downloads.popitem()[1]
        _, *rows = (row[:4] for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))))
        own = len(MESSAGES)
        assert (rows[:own], sorted(rows[own:])) == (self.sheet[:own], sorted(self.sheet[own:]))


@pytest.fixture
def editor(lab, tmp_path):
    return Editor(lab, tmp_path)


@pytest.mark.parametrize("at", [0, 3])
@pytest.mark.parametrize("edit", ["", " now"])
def test_a_line_typed_at_the_start_of_another_is_a_new_row(editor, at, edit):
    editor.extend(at, edit)
    editor.insert(at)
    editor.check()


@pytest.mark.parametrize("edit", ["", " now"])
def test_lines_that_are_joined_and_parted_keep_their_rows(editor, edit):
    editor.extend(0, edit)
    editor.extend(1, edit)
    editor.join_and_part(0)
    editor.check()


def test_a_line_does_not_take_the_row_of_its_deleted_twin(editor):
    editor.delete(0)
    editor.join_and_part(3)
    editor.check()


def test_a_line_does_not_take_the_row_of_its_edited_twin(editor):
    editor.extend(0)
    editor.cut_and_paste(4, 7)
    editor.check()


def test_a_line_that_is_cut_takes_its_row_back_from_one_typed_in_its_place(editor):
    editor.rewrite(1, "Something else")
    editor.rows.insert(6, ["", "", *MESSAGES[1]])
    editor.show()
    editor.sheet[1][2] = MESSAGES[1][0]
    editor.sheet.append(["", "", "Something else", "cross"])
    editor.check()


def test_a_line_that_is_edited_and_then_moved_stays_in_its_row(editor):
    editor.extend(1)
    editor.cut_and_paste(1, 6)
    editor.check()


def test_a_rewritten_line_stays_in_its_row(editor):
    editor.delete(1)
    editor.rewrite(1, "Something else")
    editor.copy_and_delete(1, 6)
    editor.check()


def test_a_rewritten_line_that_is_joined_and_parted_stays_in_its_row(editor):
    editor.rewrite(2, "Else")
    editor.join_and_part(1)
    editor.check()


def test_a_new_line_does_not_take_a_row_that_was_deleted_elsewhere(editor):
    editor.delete(1)
    editor.insert(6)
    editor.check()
    editor.delete(5)
    editor.check()


def test_a_new_line_that_is_dragged_to_a_deleted_row_does_not_take_it(editor):
    editor.delete(1)
    editor.insert(6)
    editor.rows.insert(1, editor.rows.pop(6))
    editor.show()
    editor.check()


@pytest.mark.parametrize("seed", range(6))
def test_any_keys_leave_every_other_cell_in_its_place(editor, seed):
    draw = random.Random(seed)
    for step in range(8):
        at, to = draw.sample(range(len(editor.rows) - 1), 2)
        edit, *arguments = draw.choice(
            [
                (editor.insert, f"cross: No {step}"),
                (editor.extend, f" {step}"),
                (editor.join_and_part,),
                (editor.cut_and_paste, to),
                (editor.copy_and_delete, to),
            ]
        )
        has_twin = [row[2:] for row in editor.rows].count(editor.rows[at][2:]) > 1
        if has_twin and arguments == [to]:
            continue  # put beside its twin, it could be either
        edit(at, *arguments)
        editor.check()
