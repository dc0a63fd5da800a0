from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.experiment.rows.row_ids import keeping_columns, keeping_rows
from logitlab.reading.table import Column, Table


def read(*lines):
    """Each line is a label's letter and then the text."""
    return Table.of([line[1:] for line in lines], [line[0] for line in lines])


OLD = Table(
    (*read("+up", "-down", "+same", "+same").columns, Column("Who", "carried", tuple("ABCD"))),
    (7, 3, 4, 9),
)


def kept(*lines):
    table = keeping_columns(OLD, read(*lines))
    return list(zip(table.row_ids, table.cells("carried"), strict=True))


def test_edited_relabelled_and_moved_rows_are_themselves():
    assert keeping_columns(OLD, OLD.without_carried().with_ids(range(4))) == OLD
    assert kept("+upp", "+down", "+sam", "+same") == [(7, "A"), (3, "B"), (4, "C"), (9, "D")]
    assert kept("+same", "+down", "+same", "+up") == [(4, "C"), (3, "B"), (9, "D"), (7, "A")]


def test_a_new_row_takes_nobodys_id_or_cells():
    assert kept("+up", "-down", "-new", "+same", "+same")[1:4] == [(3, "B"), (10, ""), (4, "C")]


def test_a_line_that_is_gone_for_a_moment_gets_its_id_back():
    whole = read("+a", "-b", "+c")
    without = keeping_rows(whole, read("+a", "+c"))
    assert without.row_ids == (0, 2)
    assert keeping_rows(without, whole) == whole


LINES = st.lists(st.sampled_from([label + text for label in "+-" for text in "abcde"]), max_size=7)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(LINES, LINES, LINES)
def test_any_edit_keeps_the_fresh_rows_and_the_ids_of_untouched_ones(first, second, third):
    old = keeping_rows(read(*first), read(*second))
    new = keeping_rows(old, read(*third))
    assert new.columns == read(*third).columns
    for line in second:
        if second.count(line) == third.count(line) == 1:
            assert new.row_ids[third.index(line)] == old.row_ids[second.index(line)]
