"""Opening a file to train on, to test on or to score. One that is refused changes nothing."""

from pathlib import Path

from msgspec.structs import replace

from logitlab.analysis.judging.separate_test import require_known_label
from logitlab.analysis.waiting import waiting_rows
from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.arriving import open_saved
from logitlab.app.handlers.data.label_next import started_labelling
from logitlab.app.handlers.data.scoring import read_score_box, with_rows_read, with_rows_to_score
from logitlab.app.handlers.data.sentences import reread_box
from logitlab.app.sources import asking, problem_of, read_source, source_of
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment import edits, file
from logitlab.experiment.labelling import fixed_labels
from logitlab.experiment.rows.columns import as_test
from logitlab.experiment.rows.data_file import with_marks_taken
from logitlab.experiment.rows.own_sheet import reading_of, with_edits, with_edits_from
from logitlab.experiment.rows.row_ids import keeping_rows
from logitlab.reading import (
    Choices,
    NoLabelsError,
    Reading,
    ReadingError,
    require_two_labels,
)
from logitlab.reading.table import Table
from logitlab.workspace.actions.files import (
    DownloadSkipped,
    LabelRefused,
    OpenFiles,
    OpenFileToScore,
    OpenTestFile,
    Reread,
    RereadWith,
    ScoreRefused,
    Use,
    UseRoles,
)
from logitlab.workspace.box import showing, with_row_ids
from logitlab.workspace.state import Source, Workspace, noting
from logitlab.workspace.understanding import choices_like, described, understood


@handles
def open_files(context: Context, action: OpenFiles) -> Work[Workspace]:
    source = replace(source_of(action.files), starts_project=context.workspace.dialog == "project")
    if source.starts_project:
        context.workspace = replace(context.workspace, dialog="")
    opened = yield from _open(context, source, "train")
    refused = opened.refused
    if source.starts_project and refused and refused.lacks_labels and not refused.is_question:
        context.workspace = opened
        return (yield from label_refused(context, LabelRefused()))
    return opened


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
    choices = replace(refused.source.choices, label_column=None, roles=())
    opened = yield from _open(context, replace(refused.source, choices=choices), "score")
    return _closed(opened, "score")


@handles
def label_refused(context: Context, _: LabelRefused) -> Work[Workspace]:
    if not (refused := context.workspace.refused):
        return context.workspace
    source, layout = refused.source, refused.source.layout
    is_table = layout is not None and bool(layout.roles)
    if layout and is_table:
        if refused.is_question:  # the answer is that none does
            roles = tuple("carried" if role == "label" else role for role in layout.roles)
            layout = layout.with_roles(roles)
        source = replace(source, choices=choices_like(source.choices, layout))
    opened = yield from _to_train_on(context, source, has_labels=is_table)
    return (yield from started_labelling(context, replace(opened, refused=None)))


@handles
def use_roles(context: Context, action: UseRoles) -> Work[Workspace]:
    source = context.workspace.last_source(action.use)
    if not (source.layout and context.workspace.problem_for(action.use)):
        return context.workspace
    choices = choices_like(source.choices, source.layout)
    return _closed((yield from reread(context, Reread(choices, action.use))), action.use)


def _closed(workspace: Workspace, use: Use) -> Workspace:
    return asking(replace(workspace, dialog=""), use)


@handles
def reread(context: Context, action: Reread) -> Work[Workspace]:
    workspace = context.workspace
    source = replace(workspace.last_source(action.use), choices=action.choices)
    is_unread_box = workspace.problem_for(action.use) and not source.name
    if not (is_unread_box or workspace.can_reread(action.use)):
        raise InputError("Open the file again to read it another way.")
    if source.name:
        return (yield from _open(context, source, action.use))
    if action.use == "score":
        return (yield from read_score_box(context, workspace.score_text, action.choices))
    return (yield from reread_box(context, action.choices))


@handles
def reread_with(context: Context, action: RereadWith) -> Work[Workspace]:
    """Roles that were set hold, by their places, unless this is another sheet."""
    choices = context.workspace.last_source(action.use).choices
    choices = replace(choices, text_column=None, label_column=None)
    choices = Choices() if action.name == "sheet" else choices
    choices = replace(choices, **{action.name: action.value or None})
    return reread(context, Reread(choices, action.use))


@handles
def download_skipped(context: Context, action: DownloadSkipped) -> Workspace:
    workspace = context.workspace
    source = (workspace.sheet_source if workspace.dialog else workspace.source_for)(action.use)
    lines = (
        say("Line {line}: {reason} ({text})", line=e.line, reason=e.reason, text=e.text) + "\n"
        for e in source.skipped
    )
    name = "test-lines-not-used.txt" if action.use == "test" else "lines-not-used.txt"
    context.download(name, "text/plain", "".join(lines).encode())
    return workspace


def _open(context: Context, source: Source, use: Use) -> Work[Workspace]:
    opening = {"train": _to_train_on, "test": _to_test_on, "score": _to_score}[use]
    try:
        if use != "train" and _is_experiment(source):
            raise InputError("It is a saved experiment. Open it with “Open a file”.")
        opened = yield from opening(context, source)
    except InputError as error:
        refused = problem_of(error, source, use)
        return asking(replace(context.workspace, refused=refused, notice=None), use)
    return replace(opened, refused=None)


def _is_experiment(source: Source) -> bool:
    """After a reload the path leads nowhere, and what the draft has kept is data."""
    return Path(source.path).exists() and file.is_experiment(Path(source.path))


def _to_train_on(context: Context, source: Source, *, has_labels: bool = True) -> Work[Workspace]:
    workspace, old = context.workspace, context.experiment
    before = workspace.sheet_source("train")
    is_again = source.path == before.path
    if _is_experiment(source):
        return (yield from open_saved(context, source.name, Path(source.path)))
    is_unlabelled = not has_labels or (is_again and before.layout and len(before.layout.roles) == 1)
    use: Use = "score" if is_unlabelled else "train"
    reading = yield from read_source(context.folder, source, use, old, fixed_labels(old))
    if not waiting_rows(reading.table):
        try:
            require_two_labels(reading.labels, reading.skipped)
        except InputError as error:
            raise _with_layout(error, reading) from error
    is_same_sheet = is_again and before.layout and before.layout.sheet == reading.layout.sheet
    if is_same_sheet and reading.sheet and before.sheet:
        sheet = with_edits_from((yield from with_edits(before.sheet, old)), reading.sheet)
        edited = yield from reading_of(sheet, old)
        shown = replace(
            reading.layout, columns=edited.layout.columns, preview=edited.layout.preview
        )
        layout = shown.with_roles(sheet.roles)
        reading = replace(edited, skipped=reading.skipped, notes=reading.notes, layout=layout)
    elif is_again:
        reading = replace(reading, table=keeping_rows(old.table, reading.table))
    sentences, source = understood(reading, source, old)
    source = with_row_ids(source, sentences.row_ids)
    experiment = (edits.with_sentences if is_again else edits.with_new_data)(old, sentences)
    experiment = yield from with_marks_taken(experiment)
    if len(experiment.table) < len(sentences):  # a test file's rows were in it
        source = replace(source, sheet=None, content=b"", layout=None)
    opened = showing(workspace, experiment, source)
    if is_again:
        return opened
    if source.starts_project:
        opened = replace(with_rows_to_score(opened, Table(), Source()), score_box=None)
    return context.new_piece(opened, say("Opened {name}.", name=shorten(source.name, 50)))


def _to_test_on(context: Context, source: Source) -> Work[Workspace]:
    reading = yield from _read_test(context, source)
    test = yield from as_test(reading.table, context.experiment.table, context.experiment.classes)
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
    experiment = context.experiment
    reading = yield from read_source(context.folder, source, "test", experiment, experiment.classes)
    try:
        require_known_label(reading.labels, experiment.classes)
    except InputError as error:
        raise _with_layout(error, reading) from error
    return reading


def _to_score(context: Context, source: Source) -> Work[Workspace]:
    reading = yield from read_source(context.folder, source, "score", context.experiment)
    scoring = with_rows_read(context.workspace, reading, source)
    return replace(scoring, score_box="")


def _with_layout(error: InputError, reading: Reading) -> ReadingError:
    """Another column may be the right one, so the refusal offers them."""
    return (ReadingError if reading.labels else NoLabelsError)(error.message, reading.layout)
