"""Choosing the test sentences: a held-out share, or a file of their own."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.analysis.judging.separate_test import require_known_label
from logitlab.app.context import Context, handles
from logitlab.app.handlers.sentences import read_sentences, relabelled
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment import edits, file
from logitlab.reading import Choices, Reading, Skipped
from logitlab.reading.result import ReadingError
from logitlab.reading.table import Table
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.judging import (
    HoldOutShare,
    OpenTestFile,
    RelabelTest,
    RemoveTestFile,
    ShowCell,
)
from logitlab.workspace.state import Notice, Source, Workspace, noting


@handles
def hold_out_share(context: Context, action: HoldOutShare) -> Workspace:
    experiment = edits.with_setting(context.experiment, "held_out.share", action.value)
    return context.edited(edits.with_setting(experiment, "held_out.from_rows", 0))


@handles
def show_cell(context: Context, action: ShowCell) -> Workspace:
    cell = [action.true or action.value, action.given or action.value]
    return context.edited(edits.with_setting(context.experiment, "display.cell", cell))


@handles
def open_test_file(context: Context, action: OpenTestFile) -> Work[Workspace]:
    if len(action.files) != 1:
        raise InputError("Open one file at a time.")
    source = Source(
        action.files[0].name, action.files[0].path, msgspec.convert(action.choices or {}, Choices)
    )
    name = shorten(source.name, 50)
    try:
        reading = yield from _read_test(context, source)
    except InputError as error:
        answers: tuple[tuple[str, Action], ...] = tuple(
            (
                str(option.description),
                OpenTestFile(action.files, asdict(option.choices)),
            )
            for option in (error.options if isinstance(error, ReadingError) else ())
        )
        notice = Notice(
            say("{name} was not opened. {reason}", name=name, reason=error.message),
            answers,
            is_error=True,
        )
        return replace(context.workspace, notice=notice)
    tested = _with_test(context, Table.of(reading.texts, reading.labels), reading.skipped)
    size = len(reading.texts)
    said = say_n(
        "Read {n} test sentence from {name}.",
        "Read {n} test sentences from {name}.",
        size,
        name=name,
    )
    if unused := len(reading.skipped):
        said += " " + say_n("{n} line was not used.", "{n} lines were not used.", unused)
    return noting(tested, said)


@handles
def remove_test_file(context: Context, _: RemoveTestFile) -> Workspace:
    if not context.experiment.test:
        return context.workspace
    return noting(_with_test(context, Table()), say("Removed the test file."))


@handles
def relabel_test(context: Context, action: RelabelTest) -> Workspace:
    test = context.experiment.test
    if action.row >= len(test):
        return context.workspace
    changed, message = relabelled(test, action.row, action.label or action.value)
    return noting(context.edited(replace(context.experiment, test=changed)), message)


def _read_test(context: Context, source: Source) -> Work[Reading]:
    if file.is_experiment(Path(source.path)):
        raise InputError("It is a saved experiment. A test file holds labelled sentences.")
    classes, picked = context.experiment.classes, context.workspace.source.choices
    columns = Choices(picked.text_column, picked.label_column)

    def read(choices: Choices) -> Work[Reading]:
        reading = yield from read_sentences(
            context.folder, replace(source, choices=choices), classes
        )
        require_known_label(reading.labels, classes)
        return reading

    if source.choices == Choices() != columns:
        # Columns picked for the training file hold for a test file that has them too.
        with suppress(InputError):
            return (yield from read(columns))
    return (yield from read(source.choices))


def _with_test(context: Context, test: Table, skipped: tuple[Skipped, ...] = ()) -> Workspace:
    edited = context.edited(replace(context.experiment, test=test))
    return replace(edited, test_skipped=skipped, selection=None, playing=False)
