"""Adding the class's links and files to the table, and taking the table away."""

from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.guarding import asking_for_password
from logitlab.app.handlers.classroom.arriving import arrived, teachers_copy_in
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.classroom.assignment import assignment_of, identity
from logitlab.classroom.collecting.marking import awaited_mark
from logitlab.classroom.collecting.reading import MAX_FILE_BYTES, Intake
from logitlab.classroom.collecting.results import spreadsheet_headings, spreadsheet_row, tabulate
from logitlab.classroom.private import private_test
from logitlab.classroom.record.collection import collection_of, pair
from logitlab.classroom.record.log import Record, Topic
from logitlab.classroom.teachers_file import TeachersFile, file_stem
from logitlab.experiment import file
from logitlab.experiment.document import Experiment
from logitlab.export.sheet import Rows
from logitlab.reading import split_cells
from logitlab.workspace.actions import Action, OpenedFile
from logitlab.workspace.actions.classroom import (
    AddFiles,
    AddLinks,
    CountThis,
    DownloadResults,
    JoinRows,
    Look,
    PartRows,
    PutBack,
    RemoveRow,
    WaitForSubmission,
)
from logitlab.workspace.state import Looking, WayBack, Workspace


def deciding(
    context: Context, action: Action, topic: Topic, values: dict[str, str], said: str = ""
) -> Workspace:
    now = context.workspace
    before, record = now.record.decided(topic), now.record.deciding(topic, values)
    if record is now.record:
        return now
    back = WayBack(action.change, topic, {subject: before.get(subject, "") for subject in values})
    return replace(now, record=record, ways_back=(*now.ways_back, back), dialog_message=said)


@handles
def add_links(context: Context, action: AddLinks) -> Work[Workspace]:
    now = context.workspace
    if not now.pasted.strip():
        raise InputError("Paste the class's links into the box first.")
    intake = _intake(context)
    yield from intake.read_rows(split_cells(now.pasted))
    return (
        _after(replace(now, pasted=""), intake)
        if _can_keep(now)
        else asking_for_password(now, action)
    )


@handles
def add_files(context: Context, action: AddFiles) -> Work[Workspace]:
    others = []
    for opened in action.files:
        if copy := _as_teachers_copy(context, opened):
            context.workspace = yield from arrived(context, copy.record.assignment, copy)
        else:
            others.append(opened)
    if not _can_keep(context.workspace):
        return asking_for_password(context.workspace, AddFiles(files=tuple(others)))
    intake = _intake(context)
    yield from intake.read_files([(one.name, Path(one.path)) for one in others], context.folder)
    return _after(context.workspace, intake)


@handles
def remove_row(context: Context, action: RemoveRow) -> Workspace:
    table = collection_of(context.workspace.record)
    if not (row := table.row_of(action.work)):
        return context.workspace
    said = say("Removed {name}.", name=table.submissions[row[0]].name)
    return deciding(context, action, "removed", dict.fromkeys(row, "yes"), said)


@handles
def count_this(context: Context, action: CountThis) -> Workspace:
    row = collection_of(context.workspace.record).row_of(action.work)
    later = dict.fromkeys(takewhile(action.work.__ne__, row), "yes")
    said = say("This hand-in now counts. The later ones are among the removed rows.")
    return replace(deciding(context, action, "removed", later, said), dialog="collect")


@handles
def put_back(context: Context, action: PutBack) -> Workspace:
    table = collection_of(context.workspace.record)
    for row in (row for row in table.removed if action.work in row):
        said = say("Put back {name}.", name=table.submissions[row[0]].name)
        return deciding(context, action, "removed", dict.fromkeys(row, ""), said)
    return context.workspace


@handles
def join_rows(context: Context, action: JoinRows) -> Workspace:
    said = say("They are now one row, which shows the later work.")
    return deciding(context, action, "same student", {pair(action.work, action.other): "yes"}, said)


@handles
def part_rows(context: Context, action: PartRows) -> Workspace:
    joins = collection_of(context.workspace.record).joins_in(action.work)
    return replace(
        deciding(context, action, "same student", dict.fromkeys(joins, "")), dialog="collect"
    )


@handles
def look(context: Context, action: Look) -> Workspace:
    looking = Looking(action.work, action.first, action.at_disputes)
    return replace(context.workspace, dialog=action.dialog, dialog_message="", looking=looking)


@handles
def wait_for_submission(context: Context, action: WaitForSubmission) -> Work[Workspace]:
    now = context.workspace
    submission, test = (
        now.record.submissions.get(action.work),
        private_test(now.record.copy or Experiment()),
    )
    if submission and submission.experiment:
        yield from awaited_mark(action.work, submission.experiment, test, context.memo)
    return replace(now, awaited=now.awaited | {action.work: test})


@handles
def download_results(context: Context, action: DownloadResults) -> Work[Workspace]:
    from logitlab.export import spreadsheet, workbook

    record = context.workspace.record
    experiment = record.copy or context.experiment
    results = yield from tabulate(collection_of(record), context.workspace.awaited, context.memo)
    rows = [spreadsheet_row(result, len(private_test(experiment))) for result in results]
    stem = f"{file_stem(record.copy)}-class-results" if record.copy else "class-results"
    sheet = Rows(spreadsheet_headings(experiment), len(rows), rows)
    if action.as_workbook:
        content = yield from workbook.write_workbook(context.folder, sheet)
        context.download(f"{stem}.xlsx", workbook.MEDIA_TYPE, content)
    else:
        context.download(f"{stem}.csv", "text/csv", (yield from spreadsheet.write_csv(sheet)))
    return context.workspace


def _as_teachers_copy(context: Context, opened: OpenedFile) -> TeachersFile | None:
    """Any other file gets a row, which says what is wrong with it."""
    record, path = context.workspace.record, Path(opened.path)
    with suppress(InputError, OSError):
        if path.stat().st_size > MAX_FILE_BYTES or not file.is_experiment(path):
            return None
        brief = assignment_of(file.load(path))
        if record.is_bare or (brief and identity(brief) == record.assignment):
            return teachers_copy_in(context, opened)
    return None


def _can_keep(workspace: Workspace) -> bool:
    return workspace.is_teachers and workspace.has_way_in


def _intake(context: Context) -> Intake:
    record = context.workspace.record if context.workspace.teaching else Record.bare()
    return Intake(record.with_edition(record.copy) if record.copy else record, context.site)


def _after(workspace: Workspace, intake: Intake) -> Workspace:
    said = [say_n("Added {n} row.", "Added {n} rows.", intake.added)]
    if n := intake.replaced:
        said.append(
            say_n(
                "{n} student's work came again, and the later counts.",
                "{n} students' work came again, and the later counts.",
                n,
            )
        )
    if intake.repeated:
        said.append(say("Already in the table: {count}.", count=intake.repeated))
    if intake.removed:
        said.append(say("Removed earlier, and left out: {count}.", count=intake.removed))
    if n := intake.own_links:
        said.append(
            say_n("{n} link was the assignment's own.", "{n} links were the assignment's own.", n)
        )
    said += map(str, dict.fromkeys(intake.remarks))
    kept = replace(workspace, teaching=intake.record.assignment, record=intake.record)
    return replace(kept, dialog="collect", dialog_message=" ".join(said))
