import pytest
from msgspec.structs import replace

from logitlab.experiment import edits
from logitlab.experiment.edits import order_classes
from logitlab.reading.table import Table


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


def labelled(experiment, *labels):
    return edits.with_sentences(experiment, Table.of("abcd", labels))


@pytest.mark.parametrize(
    "between", [("sad", "sad", "hap", "happy"), ("sad", "sad", "", ""), ("", "", "", "")]
)
def test_swap_and_the_threshold_wait_for_their_labels(between):
    labels = ("sad", "sad", "happy", "happy")
    start = edits.from_sentences(Table.of("abcd", labels))
    swapped = replace(edits.with_classes_swapped(start), threshold=0.3)
    assert "" not in labelled(swapped, *between).classes
    assert labelled(labelled(swapped, *between), *labels) == swapped
    assert labelled(swapped, "Sad", "Sad", "HAPPY", "HAPPY").classes == ("HAPPY", "Sad")
