"""From what the reader found to the experiment's table, and an account of the rest."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from logitlab.base.messages import Message, message, shorten
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import (
    fixed_labels,
    stray_rows,
    usable_labels,
    within_fixed_labels,
)
from logitlab.experiment.rows.row_ids import without_empty_rows
from logitlab.reading import (
    Choices,
    Layout,
    NoLabelsError,
    Reading,
    ReadingError,
    Skipped,
    by_place,
    read_text,
)
from logitlab.reading.table import Table
from logitlab.workspace.state import Source


def read_typed(box: str, choices: Choices, experiment: Experiment) -> Work[Reading]:
    """Text with no labels at all is rows that wait for them."""
    try:
        return (yield from read_text(box, choices, usable_labels(experiment)))
    except NoLabelsError as error:
        layout = error.layout
        if choices.label_column is None and layout and layout.roles:
            return (yield from read_text(box, choices_like(choices, layout)))
        with suppress(ReadingError):
            reading = yield from read_text(box, choices, purpose="score")
            return replace(
                reading, table=without_empty_rows(reading.table).with_ids(()), sheet=None
            )
        raise


def choices_like(choices: Choices, layout: Layout) -> Choices:
    """With every column's role, so that nothing about them is left to the reader."""
    header, sheet = layout.header or None, layout.sheet or None
    roles = by_place(layout.roles)
    return Choices(sheet=sheet, encoding=choices.encoding, header=header, roles=roles)


def described(source: Source, reading: Reading) -> Source:
    """The source, with how it was read."""
    return replace(
        source,
        layout=reading.layout,
        skipped=reading.skipped,
        notes=reading.notes,
        sheet=reading.sheet,
        rows_above=reading.lines[0] - 1 if reading.lines else 0,
    )


def understood(reading: Reading, source: Source, experiment: Experiment) -> tuple[Table, Source]:
    """A label that an assignment does not allow is reported, and its row waits for another."""
    fixed, table = fixed_labels(experiment), reading.table
    skipped = [entry for entry in reading.skipped if not entry.unlabelled]
    for row in stray_rows(table, fixed):
        reason = message(
            "“{label}” is not one of this assignment's labels: {labels}.",
            label=shorten(table.labels[row], 40),
            labels=fixed,
        )
        text = shorten(table.texts[row])
        skipped.append(Skipped(reading.lines[row], text, reason, unlabelled=True))
    skipped.sort(key=lambda entry: entry.line)
    notes = reading.notes if fixed else (*reading.notes, *_maybe_titles(reading))
    source = described(source, replace(reading, skipped=tuple(skipped), notes=notes))
    return within_fixed_labels(table, experiment), source


def _maybe_titles(reading: Reading) -> list[Message]:
    """A title like "Class: 7B" cannot be told from a row with a new label, so it stays one."""
    if reading.layout.roles:  # a table
        return []
    labels, uses = reading.table.labels, Counter(filter(None, reading.table.labels))
    top = next((row for row, label in enumerate(labels) if uses[label] > 1), 0)
    rows = [row for row in range(top) if labels[row]]
    repeated = sum(count > 1 for count in uses.values())
    # Without its titles, a text has labels to tell apart, and no fewer than it has titles.
    if repeated < max(2, len(rows)):
        return []
    return [
        message(
            "Only line {line} has the label “{label}”. If that line is a title, delete it.",
            line=reading.lines[row],
            label=shorten(labels[row], 40),
        )
        for row in rows
    ]
