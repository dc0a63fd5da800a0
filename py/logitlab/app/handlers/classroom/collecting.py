"""Adding the class's links and files to the table, and taking the table away."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.setting import load_teachers_copy, open_teachers_copy
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.classroom.collection import Collection
from logitlab.classroom.marking import awaited_mark
from logitlab.classroom.private import private_test
from logitlab.classroom.reading import MAX_FILE_BYTES, Intake
from logitlab.classroom.results import spreadsheet_rows, tabulate
from logitlab.experiment import file
from logitlab.export.spreadsheet import to_csv
from logitlab.reading import split_cells
from logitlab.views.kit.numbers import plural
from logitlab.workspace.actions.classroom import (
    AddFiles,
    AddLinks,
    DownloadResults,
    OpenTeachersCopy,
    RemoveSubmission,
    TypeLinks,
    WaitForSubmission,
)
from logitlab.workspace.state import Workspace


def collected(context: Context) -> Collection:
    return context.workspace.collection or Collection()


def with_collection(context: Context, **changes: Any) -> Workspace:
    return replace(context.workspace, collection=replace(collected(context), **changes))


@handles
def type_links(context: Context, action: TypeLinks) -> Workspace:
    return with_collection(context, pasted=action.value)


@handles
def add_links(context: Context, _: AddLinks) -> Work[Workspace]:
    collection = collected(context)
    if not collection.pasted.strip():
        raise InputError("Paste the class's links into the box first.")
    intake = Intake(replace(collection, pasted=""), context.site)
    yield from intake.read_rows(split_cells(collection.pasted))
    return _after(context, intake)


@handles
def add_files(context: Context, action: AddFiles) -> Work[Workspace]:
    named = [(opened.name, Path(opened.path)) for opened in action.files]
    path = named[0][1]
    if (
        len(action.files) == 1
        and not context.experiment.private
        and path.stat().st_size <= MAX_FILE_BYTES
    ):
        with suppress(InputError):  # a damaged file gets its row below
            if load_teachers_copy(path):
                return open_teachers_copy(context, OpenTeachersCopy(action.files))
    intake = Intake(collected(context), context.site)
    yield from intake.read_files(named, context.folder)
    return _after(context, intake)


@handles
def remove_submission(context: Context, action: RemoveSubmission) -> Workspace:
    collection = collected(context)
    if action.number not in collection.submissions:
        return context.workspace
    message = (
        f"Removed {collection.submissions[action.number].name}. Add it again to bring it back."
    )
    return replace(
        context.workspace, collection=collection.without(action.number), dialog_message=message
    )


@handles
def wait_for_submission(context: Context, action: WaitForSubmission) -> Work[Workspace]:
    collection, test = collected(context), private_test(context.experiment)
    submission = collection.submissions.get(action.number)
    if submission and submission.experiment:
        yield from awaited_mark(action.number, submission.experiment, test, context.memo)
    return with_collection(context, awaited=collection.awaited | {action.number: test})


@handles
def download_results(context: Context, _: DownloadResults) -> Work[Workspace]:
    experiment = context.experiment
    results = yield from tabulate(collected(context), experiment, context.memo)
    rows = spreadsheet_rows(results, len(private_test(experiment)))
    stem = file.file_stem(replace(experiment, hand_in=None)) + "-" if experiment.brief else ""
    context.download(f"{stem}class-results.csv", "text/csv", to_csv(rows))
    return context.workspace


def _after(context: Context, intake: Intake) -> Workspace:
    said = [f"Added {plural(intake.added, 'row')}."]
    if intake.repeated:
        said.append(f"Already in the table: {intake.repeated:,}.")
    message = " ".join([*said, *dict.fromkeys(intake.remarks)])
    return replace(context.workspace, collection=intake.collection, dialog_message=message)
