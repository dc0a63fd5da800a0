import pytest

from logitlab.experiment.edits import order_classes


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("0", "1"),
        ("-1", "1"),
        ("sad", "happy"),
        ("Negative", "Positive"),
        ("ham", "spam"),
        ("no", "YES"),
        ("false", "True"),
        ("not funny", "funny"),
        ("unhappy", "happy"),
        ("cat", "dog"),
    ],
)
def test_class_one_reads_as_a_yes_whatever_the_row_order(no, yes):
    assert order_classes([no, yes, no]) == order_classes([yes, no]) == (no, yes)


def test_numbered_classes_are_in_numerical_order():
    assert order_classes(["10", "2", "1"]) == ("1", "2", "10")
