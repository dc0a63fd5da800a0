"""Opening a file to train on, to test on or to score. One that is refused changes nothing."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from logitlab.analysis.judging.separate_test import require_known_label
from logitlab.analysis.waiting import waiting_rows
from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.arriving import open_saved
from logitlab.app.handlers.data.label_next import started_labelling
from logitlab.app.handlers.data.scoring import read_score_box, with_rows_read
from logitlab.app.handlers.data.sentences import reread_box
from logitlab.app.next_file import read_labelled
from logitlab.app.sources import problem_of, read_source, source_of
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment import edits, file
from logitlab.experiment.rows.columns import matched
from logitlab.experiment.rows.data_file import with_marks_taken
from logitlab.experiment.rows.row_ids import keeping_edits, keeping_rows
from logitlab.reading import (
    Choices,
    Layout,
    NoLabelsError,
    Reading,
    ReadingError,
    require_two_labels,
    respelled,
)
from logitlab.reading.table import Table
from logitlab.workspace.actions.files import (
    DismissRefusal,
    DownloadSkipped,
    LabelRefused,
    OpenFiles,
    OpenFileToScore,
    OpenTestFile,
    Reread,
    RereadWith,
    ScoreRefused,
    Use,
)
from logitlab.workspace.box import showing
from logitlab.workspace.state import Source, Workspace, noting
from logitlab.workspace.understanding import described, understood


@handles
def open_files(context: Context, action: OpenFiles) -> Work[Workspace]:
    return _open(context, source_of(action.files), "train")


@handles
def open_test_file(context: Context, action: OpenTestFile) -> Work[Workspace]:
    return _open(context, source_of(action.files), "test")


@handles
def open_file_to_score(context: Context, action: OpenFileToScore) -> Work[Workspace]:
    return _open(context, source_of(action.files), "score")


@handles
def score_refused(context: Context, _: ScoreRefused) -> Work[Workspace]:
    if not (refused := context.workspace.refused):
        return context.workspace
    choices = replace(refused.source.choices, label_column=None)
    return (yield from _open(context, replace(refused.source, choices=choices), "score"))


@handles
def label_refused(context: Context, _: LabelRefused) -> Work[Workspace]:
    if not (refused := context.workspace.refused):
        return context.workspace
    choices = replace(refused.source.choices, label_column=None)
    source = replace(refused.source, choices=choices)
    opened = yield from _to_train_on(context, source, has_labels=False)
    return (yield from started_labelling(context, replace(opened, refused=None)))


@handles
def dismiss_refusal(context: Context, _: DismissRefusal) -> Workspace:
    return replace(context.workspace, refused=None)


@handles
def reread(context: Context, action: Reread) -> Work[Workspace]:
    workspace = context.workspace
    source = replace(workspace.last_source(action.use), choices=action.choices)
    if not source.can_be_reread:
        raise InputError("Open the file again to read it another way.")
    if source.name:
        return (yield from _open(context, source, action.use))
    if action.use == "score":
        return (yield from read_score_box(context, workspace.score_text, action.choices))
    if action.use == "train":
        return (yield from reread_box(context, action.choices))
    return workspace  # the test file was removed meanwhile


@handles
def reread_with(context: Context, action: RereadWith) -> Work[Workspace]:
    source = context.workspace.last_source(action.use)
    choices = replace(source.choices, **{action.name: action.value or None})
    layout = source.layout
    if layout and action.name in ("encoding", "header"):  # these change the columns' names
        choices = _by_place(choices, layout)
    elif action.name in ("sheet", "encoding", "header"):
        choices = replace(choices, text_column=None, label_column=None, roles=())
    elif layout and action.name == "text_column" and action.value == layout.label_column:
        choices = replace(choices, label_column=layout.text_column or None)
    elif layout and action.name == "label_column" and action.value == layout.text_column:
        choices = replace(choices, text_column=layout.label_column or None)
    return reread(context, Reread(choices, action.use))


def _by_place(choices: Choices, layout: Layout) -> Choices:
    """The same picks, by the columns' numbers."""
    numbers = {name: f"Column {number}" for number, name in enumerate(layout.columns, 1)}
    numbers |= {number: number for number in numbers.values()}
    return replace(
        choices,
        text_column=numbers.get(choices.text_column or ""),
        label_column=numbers.get(choices.label_column or ""),
        roles=tuple((numbers[name], role) for name, role in choices.roles if name in numbers),
    )


@handles
def download_skipped(context: Context, action: DownloadSkipped) -> Workspace:
    lines = (
        say("Line {line}: {reason} ({text})", line=e.line, reason=e.reason, text=e.text) + "\n"
        for e in context.workspace.source_for(action.use).skipped
    )
    name = "test-lines-not-used.txt" if action.use == "test" else "lines-not-used.txt"
    context.download(name, "text/plain", "".join(lines).encode())
    return context.workspace


def _open(context: Context, source: Source, use: Use) -> Work[Workspace]:
    opening = {"train": _to_train_on, "test": _to_test_on, "score": _to_score}[use]
    try:
        if use != "train" and _is_experiment(source):
            raise InputError("It is a saved experiment. Open it with “Open a file”.")
        opened = yield from opening(context, source)
    except InputError as error:
        return replace(context.workspace, refused=problem_of(error, source, use), notice=None)
    return replace(opened, refused=None)


def _is_experiment(source: Source) -> bool:
    """After a reload the path leads nowhere, and what the draft has kept is data."""
    return Path(source.path).exists() and file.is_experiment(Path(source.path))


def _to_train_on(context: Context, source: Source, *, has_labels: bool = True) -> Work[Workspace]:
    workspace, old = context.workspace, context.experiment
    is_again = source.path == workspace.source.path
    if _is_experiment(source):
        return (yield from open_saved(context, source.name, Path(source.path)))
    may_lack_labels = is_again and source.choices.label_column is None
    reading = yield from (
        _read_training(context, source, may_lack_labels)
        if has_labels
        else read_source(context.folder, source, "score")
    )
    sentences, source = understood(reading, source, old)
    if is_again:
        sentences = yield from _read_again(context, replace(reading, table=sentences))
        experiment = edits.with_sentences(old, sentences)
    else:
        experiment = edits.with_new_data(old, sentences)
    experiment = yield from with_marks_taken(experiment)
    opened = showing(workspace, experiment, source)
    if is_again:
        return opened
    return context.new_piece(opened, say("Opened {name}.", name=shorten(source.name, 50)))


def _read_training(context: Context, source: Source, may_lack_labels: bool) -> Work[Reading]:
    try:
        reading = yield from read_labelled(
            context.folder, source, context.experiment, context.workspace.source
        )
        if not (reading.labels and waiting_rows(reading.table)):
            try:
                require_two_labels(reading.labels)
            except InputError as error:
                raise _with_layout(error, reading) from error
    except NoLabelsError:
        if not may_lack_labels:
            raise
        return (yield from read_source(context.folder, source, "score"))
    return reading


def _read_again(context: Context, now: Reading) -> Work[Table]:
    """Labels given by buttons and added sentences stay, unless other labels were asked for."""
    old, source = context.experiment, context.workspace.source
    if source.layout and _label_place(source.layout) == _label_place(now.layout):
        with suppress(InputError):
            before = yield from _read_training(context, source, may_lack_labels=True)
            before = replace(before, table=understood(before, source, old)[0])
            return keeping_edits(old.table, before, now)
    return now.table.with_ids(keeping_rows(old.table, now.table).row_ids)


def _label_place(layout: Layout) -> tuple[str, int | None]:
    return layout.sheet, layout.roles.index("label") if "label" in layout.roles else None


def _to_test_on(context: Context, source: Source) -> Work[Workspace]:
    reading = yield from _read_test(context, source)
    test = respelled(matched(reading.table, context.experiment.table), context.experiment.classes)
    tested = context.edited(replace(context.experiment, test=test))
    said = say_n(
        "Read {n} test row from {name}.",
        "Read {n} test rows from {name}.",
        len(reading.labels),
        name=shorten(source.name, 50),
    )
    if unused := len(reading.skipped):
        said += " " + say_n("{n} line was not used.", "{n} lines were not used.", unused)
    source = described(source, reading)
    return noting(replace(tested, test_source=source, selection=None, playing=False), said)


def _read_test(context: Context, source: Source) -> Work[Reading]:
    classes, picked = context.experiment.classes, context.workspace.source.choices
    columns = Choices(picked.text_column, picked.label_column)

    def read(choices: Choices) -> Work[Reading]:
        chosen = replace(source, choices=choices)
        reading = yield from read_source(context.folder, chosen, "test", classes)
        try:
            require_known_label(reading.labels, classes)
        except InputError as error:
            raise _with_layout(error, reading) from error
        return reading

    if source.choices == Choices() != columns:
        # Columns picked for the training file hold for a test file that has them too.
        with suppress(InputError):
            return (yield from read(columns))
    return (yield from read(source.choices))


def _to_score(context: Context, source: Source) -> Work[Workspace]:
    reading = yield from read_source(context.folder, source, "score")
    scoring = with_rows_read(context.workspace, reading, source)
    return replace(scoring, score_box="")


def _with_layout(error: InputError, reading: Reading) -> ReadingError:
    """Another column may be the right one, so the refusal offers them."""
    return (ReadingError if reading.labels else NoLabelsError)(error.message, reading.layout)
