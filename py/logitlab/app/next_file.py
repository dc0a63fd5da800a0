"""Telling next month's file, which is to be scored, from new data to train on."""

from pathlib import Path

from msgspec.structs import replace

from logitlab.app.sources import read_source
from logitlab.base.messages import message, shorten
from logitlab.base.work import Work
from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import fixed_labels
from logitlab.reading import Layout, NoLabelsError, Option, Reading, ReadingError, label_key
from logitlab.reading.clues import MOODS, hint_in
from logitlab.reading.table import Table
from logitlab.workspace.state import Source


def read_labelled(
    folder: Path, source: Source, experiment: Experiment, own: Source
) -> Work[Reading]:
    """In a file like the model's own but for its labels, no other column stands in for them.

    Nor does a mere guess at the labels take the user's own model away.
    `own` is where the experiment's table came from.
    """
    table, choices = experiment.table, source.choices
    is_picked = choices.label_column or "label" in dict(choices.roles).values()
    is_settled = is_picked or (source.path == own.path and own.layout and own.layout.label_column)
    try:
        reading = yield from read_source(folder, source, "train", fixed_labels(experiment))
    except ReadingError as error:
        names = [option.choices.label_column or "" for option in error.options]
        if (
            not is_settled
            and (layout := error.layout)
            and _are_stand_ins(names, layout, table)
            and not _shows_labels(names, layout, experiment)
        ):
            raise _no_labels(source, layout, names) from error
        raise
    names = [reading.layout.label_column]
    keys = set(map(label_key, set(reading.labels)))
    if is_settled or not keys.isdisjoint(map(label_key, experiment.classes)):
        return reading
    is_doubtful = _is_a_guess(reading.layout, keys, table) and _has_own_model(experiment)
    if is_doubtful or _are_stand_ins(names, reading.layout, table):
        raise _no_labels(source, reading.layout, names)
    return reading


def _shows_labels(names: list[str], layout: Layout, experiment: Experiment) -> bool:
    """Whether one of these columns begins with any of the model's labels."""
    rows = (zip(layout.columns, row, strict=False) for row in layout.preview)
    keys = {label_key(cell) for row in rows for name, cell in row if name in names}
    return not keys.isdisjoint(map(label_key, experiment.classes))


def _is_a_guess(layout: Layout, labels: set[str], table: Table) -> bool:
    """Whether neither its heading nor its values say that the column beside the text is labels."""
    name, own = layout.label_column, table.column("label")
    if not (layout.header == "yes" and layout.text_column and name):
        return False
    is_as_ours = own is not None and label_key(own.name) == label_key(name)
    return not is_as_ours and hint_in(name) not in ("label", "class") and MOODS.isdisjoint(labels)


def _has_own_model(experiment: Experiment) -> bool:
    """A model of sentences that the user would miss, unlike the example's or a lesson's."""
    lesson, table = lessons.starting_point(experiment), experiment.table
    has_model = len(experiment.classes) > 1 and table.column("text") is not None
    return has_model and not (lesson and lesson.table == table)


def _are_stand_ins(names: list[str], layout: Layout, table: Table) -> bool:
    """Whether the sentences have the heading of the table's, and these columns are not labels."""
    roles = {label_key(column.name): column.role for column in table.columns if column.name}
    if not (names and all(names)) or "text" not in map(roles.get, map(label_key, layout.columns)):
        return False
    return all(
        roles[key] != "label"
        if (key := label_key(name)) in roles
        else len(layout.columns) > 2 and hint_in(name) not in ("label", "class")
        for name in names
    )


def _no_labels(source: Source, layout: Layout, names: list[str]) -> NoLabelsError:
    options = (
        Option(
            message("Use “{name}”", name=shorten(name, 40)),
            replace(source.choices, label_column=name),
        )
        for name in names
    )
    return NoLabelsError(message("No row has both a sentence and a label."), layout, tuple(options))
