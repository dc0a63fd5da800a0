"""Rows to score or test on take their roles from the model's headings."""

from logitlab.base.work import finish
from logitlab.experiment.rows.columns import matched
from logitlab.experiment.rows.rows_to_score import for_scoring
from logitlab.reading import Choices, read_text
from logitlab.reading.table import Column, Table

TRAINED_ON = Table((Column("Reply", "text", ("hi",)), Column("Kind", "label", ("a",))))


def roles(table):
    return {column.name: column.role for column in table.columns}


def test_the_labels_keep_their_role_and_another_text_is_carried():
    given = {"Note": "text", "reply": "carried", "Tag": "label"}
    rows = Table(tuple(Column(name, role, ("x",)) for name, role in given.items()))
    assert roles(matched(rows, TRAINED_ON)) == {"Note": "carried", "reply": "text", "Tag": "label"}


def test_the_column_with_the_models_heading_is_scored_though_another_has_more_words():
    pasted = "Comment\tReply\tTag\n" + "".join(
        f"a far longer remark, the {n}th, in words\tfine {n}\t{'ab'[n % 2]}\n" for n in range(6)
    )
    reading = for_scoring(finish(read_text(pasted)), Choices(), TRAINED_ON)
    assert reading.table.column("text").name == "Reply"
