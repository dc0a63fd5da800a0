"""Adding the class's links and files to the table, and taking the table away."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.arriving import opened_copy, teachers_copy_in
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.classroom.collecting.marking import awaited_mark
from logitlab.classroom.collecting.reading import MAX_FILE_BYTES, Intake
from logitlab.classroom.collecting.results import spreadsheet_headings, spreadsheet_row, tabulate
from logitlab.classroom.collection import Collection
from logitlab.classroom.private import private_test
from logitlab.classroom.teachers_file import TeachersFile
from logitlab.experiment import file
from logitlab.export.sheet import Rows
from logitlab.reading import split_cells
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import (
    AddFiles,
    AddLinks,
    DownloadResults,
    JoinRows,
    Look,
    RemoveSubmission,
    TryOnSubmission,
    TypeLinks,
    WaitForSubmission,
)
from logitlab.workspace.state import Looking, Workspace


def collected(context: Context) -> Collection:
    return context.workspace.collection or Collection()


def with_collection(context: Context, **changes: Any) -> Workspace:
    return replace(context.workspace, collection=replace(collected(context), **changes))


@handles
def type_links(context: Context, action: TypeLinks) -> Workspace:
    return with_collection(context, pasted=action.value)


@handles
def add_links(context: Context, _: AddLinks) -> Work[Workspace]:
    pasted = collected(context).pasted
    if not pasted.strip():
        raise InputError("Paste the class's links into the box first.")
    intake = _intake(context, with_collection(context, pasted=""))
    yield from intake.read_rows(split_cells(pasted))
    return _after(context.workspace, intake)


@handles
def add_files(context: Context, action: AddFiles) -> Work[Workspace]:
    workspace, others = context.workspace, []
    for opened in action.files:
        copy, table = _as_teachers_copy(opened), workspace.collection or Collection()
        if copy and not table.assignment:
            context.workspace = workspace = yield from opened_copy(context, opened.name, copy)
        elif copy and copy.collection.assignment == table.assignment:
            workspace = replace(workspace, collection=table.joining(copy.collection))
        else:
            others.append((opened.name, Path(opened.path)))
    intake = _intake(context, workspace)
    yield from intake.read_files(others, context.folder)
    return replace(_after(workspace, intake), dialog="collect")


@handles
def remove_submission(context: Context, action: RemoveSubmission) -> Workspace:
    collection = collected(context)
    if not (row := collection.row_of(action.number)):
        return context.workspace
    said = say("Removed {name}.", name=collection.submissions[row[0]].name)
    return replace(context.workspace, collection=collection.without(row), dialog_message=said)


@handles
def join_rows(context: Context, action: JoinRows) -> Workspace:
    collection = collected(context)
    if not {action.number, action.other} <= collection.submissions.keys():
        return context.workspace
    joined = collection.as_one_student(action.number, action.other)
    said = say("They are now one row, which shows the later work.")
    return replace(context.workspace, collection=joined, dialog_message=said)


@handles
def look(context: Context, action: Look) -> Workspace:
    looking = Looking(action.number, action.first, action.at_disputes)
    return replace(context.workspace, dialog=action.dialog, dialog_message="", looking=looking)


@handles
def try_on_submission(context: Context, action: TryOnSubmission) -> Workspace:
    workspace = context.workspace
    return replace(workspace, looking=replace(workspace.looking, tried=action.value))


@handles
def wait_for_submission(context: Context, action: WaitForSubmission) -> Work[Workspace]:
    collection, test = collected(context), private_test(context.experiment)
    submission = collection.submissions.get(action.number)
    if submission and submission.experiment:
        yield from awaited_mark(action.number, submission.experiment, test, context.memo)
    return with_collection(context, awaited=collection.awaited | {action.number: test})


@handles
def download_results(context: Context, action: DownloadResults) -> Work[Workspace]:
    from logitlab.export import spreadsheet, workbook

    experiment = context.experiment
    results = yield from tabulate(collected(context), experiment, context.memo)
    rows = [spreadsheet_row(result, len(private_test(experiment))) for result in results]
    stem = f"{file.file_stem(experiment)}-class-results" if experiment.brief else "class-results"
    sheet = Rows(spreadsheet_headings(experiment), len(rows), rows)
    if action.as_workbook:
        content = yield from workbook.write_workbook(context.folder, sheet)
        context.download(f"{stem}.xlsx", workbook.MEDIA_TYPE, content)
    else:
        context.download(f"{stem}.csv", "text/csv", (yield from spreadsheet.write_csv(sheet)))
    return context.workspace


def _as_teachers_copy(opened: OpenedFile) -> TeachersFile | None:
    with suppress(Exception):  # it is read again as a student's, and then gets a row that says why
        if Path(opened.path).stat().st_size <= MAX_FILE_BYTES:
            return teachers_copy_in(opened)
    return None


def _intake(context: Context, workspace: Workspace) -> Intake:
    collection = workspace.collection or Collection()
    if is_teachers_copy(workspace.experiment):
        collection = collection.with_edition(workspace.experiment)
    return Intake(collection, context.site)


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
    if n := intake.own_links:
        said.append(
            say_n("{n} link was the assignment's own.", "{n} links were the assignment's own.", n)
        )
    said += map(str, dict.fromkeys(intake.remarks))
    return replace(workspace, collection=intake.collection, dialog_message=" ".join(said))
