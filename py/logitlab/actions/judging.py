"""Choosing the test sentences: a held-out share, or a file of their own."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.actions.context import Context, OpenedFile, action
from logitlab.actions.sentences import read_sentences, relabelled
from logitlab.actions.undo import amending, replacing
from logitlab.analysis.separate_test import require_known_label
from logitlab.analysis.tasks import Task
from logitlab.experiment import edits, file
from logitlab.experiment.document import Sentences
from logitlab.text import Choices, InputError, Reading, Skipped
from logitlab.views.elements import shorten
from logitlab.views.numbers import plural
from logitlab.workspace.state import Action, Notice, Source, Workspace


@action
def hold_out_share(context: Context, value: str | float) -> Workspace:
    """A share that the user picks applies however few the sentences are."""
    experiment = edits.with_setting(context.experiment, "held_out.share", value)
    return context.edited(edits.with_setting(experiment, "held_out.from_rows", 0))


@action
def show_cell(context: Context, true: str = "", given: str = "", value: str = "") -> Workspace:
    """Open a cell of the confusion matrix. A drop-down's `value` is the label not named."""
    cell = [true or value, given or value]
    return context.edited(edits.with_setting(context.experiment, "display.cell", cell))


@action
def open_test_file(
    context: Context, files: list[OpenedFile], choices: dict[str, str | None] | None = None
) -> Task[Workspace]:
    """Test on a file in place of the held-out share. `choices` answer the reader's question."""
    if len(files) != 1:
        raise InputError(f"That was {len(files)} files. Open one test file at a time.")
    source = Source(files[0]["name"], files[0]["path"], msgspec.convert(choices or {}, Choices))
    name = shorten(source.name, 50)
    try:
        reading = yield from _read_test(context, source)
    except InputError as error:
        answers: tuple[tuple[str, Action], ...] = tuple(
            (
                option.description,
                {"do": "open_test_file", "files": files, "choices": asdict(option.choices)},
            )
            for option in error.options
        )
        notice = Notice(f"{name} was not opened. {error}", answers, is_error=True)
        return replace(context.workspace, notice=notice)
    tested = _with_test(context, Sentences(reading.texts, reading.labels), reading.skipped)
    message = f"Read {plural(len(reading.texts), 'test sentence')} from {name}."
    if reading.skipped:
        message += f" {plural(len(reading.skipped), 'line')} not used."
    return replacing(context, tested, message)


@action
def remove_test_file(context: Context) -> Workspace:
    """Go back to the held-out share."""
    if not context.experiment.test:
        return context.workspace
    return replacing(context, _with_test(context, Sentences()), "Removed the test file.")


@action
def relabel_test(context: Context, row: int, label: str = "", value: str = "") -> Workspace:
    """Like `relabel`, for a sentence of the test file."""
    test = context.experiment.test
    if row >= len(test):
        return context.workspace
    changed, message = relabelled(test, row, label or value)
    return amending(context, context.edited(replace(context.experiment, test=changed)), message)


def _read_test(context: Context, source: Source) -> Task[Reading]:
    if file.is_experiment(Path(source.path)):
        raise InputError("It is a saved experiment. A test file holds labelled sentences.")
    classes, picked = context.experiment.classes, context.workspace.source.choices
    columns = Choices(picked.text_column, picked.label_column)

    def read(choices: Choices) -> Task[Reading]:
        reading = yield from read_sentences(
            context.folder, replace(source, choices=choices), classes
        )
        require_known_label("It", reading.labels, classes)
        return reading

    if source.choices == Choices() != columns:
        # Columns picked for the training file hold for a test file that has them too.
        with suppress(InputError):
            return (yield from read(columns))
    return (yield from read(source.choices))


def _with_test(context: Context, test: Sentences, skipped: tuple[Skipped, ...] = ()) -> Workspace:
    experiment = context.experiment
    # A pick names a training row, and those change when the held-out share comes or goes.
    keeps_rows = bool(test) == bool(experiment.test)
    training = experiment.training if keeps_rows else replace(experiment.training, picks=())
    edited = context.edited(replace(experiment, test=test, training=training))
    return replace(edited, test_skipped=skipped, selection=None, playing=False)
