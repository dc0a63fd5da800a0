"""Typing and pasting rows to score, and looking through their answers."""

import time

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.data.sentences import as_typed
from logitlab.app.sources import problem_of, read_source
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.rows.rows_to_score import for_scoring
from logitlab.reading import Choices, Reading
from logitlab.reading.table import Table
from logitlab.workspace.actions.scoring import (
    ClearToScore,
    OpenAnswer,
    OpenLabel,
    SearchAnswers,
    ShowAnswers,
    SortAnswers,
    TurnPage,
    TypeToScore,
)
from logitlab.workspace.state import Browsing, Source, Workspace, noting
from logitlab.workspace.understanding import described


@handles
def type_to_score(context: Context, action: TypeToScore) -> Work[Workspace]:
    workspace, source = context.workspace, context.workspace.last_source("score")
    old = workspace.score_text
    box = as_typed(workspace, old, action)
    if box == old:
        return workspace
    same_start = box.partition("\n")[0] == old.partition("\n")[0]
    choices = source.choices if same_start and not source.name else Choices()
    typed = yield from read_score_box(context, box, choices)
    if not old and workspace.experiment.to_score:  # they were not in the box
        return noting(
            typed, say("Your typing replaced the rows being scored. Undo brings them back.")
        )
    return typed


def read_score_box(context: Context, box: str, choices: Choices) -> Work[Workspace]:
    """The workspace with the box's rows to score, or with the reason why there are none."""
    workspace, source = replace(context.workspace, score_box=box), Source(choices=choices)
    if not box.strip():
        return with_rows_to_score(workspace, Table(), Source())
    try:
        reading = yield from read_source(
            context.folder, source, "score", context.experiment, typed=box
        )
        return with_rows_read(workspace, reading, source)
    except InputError as error:
        emptied = with_rows_to_score(workspace, Table(), Source())
        return replace(emptied, score_problem=problem_of(error, source, "score"))


def with_rows_read(workspace: Workspace, reading: Reading, source: Source) -> Workspace:
    reading = for_scoring(reading, source.choices, workspace.experiment.table)
    return with_rows_to_score(workspace, reading.table, described(source, reading))


def with_rows_to_score(workspace: Workspace, rows: Table, source: Source) -> Workspace:
    return replace(
        workspace,
        experiment=replace(workspace.experiment, to_score=rows),
        score_source=source,
        score_problem=None,
        browsing=Browsing(),
        selection=None,
    )


@handles
def clear_to_score(context: Context, _: ClearToScore) -> Workspace:
    return replace(with_rows_to_score(context.workspace, Table(), Source()), score_box="")


@handles
def show_answers(context: Context, action: ShowAnswers) -> Workspace:
    return _browsing(
        context, label=action.label, only_unsure=action.only_unsure, first=0, asked=time.monotonic()
    )


@handles
def search_answers(context: Context, action: SearchAnswers) -> Workspace:
    return _browsing(context, search=action.value, first=0)


@handles
def sort_answers(context: Context, action: SortAnswers) -> Workspace:
    return _browsing(
        context, order=action.order, is_reversed=action.is_reversed, first=0, asked=time.monotonic()
    )


@handles
def turn_page(context: Context, action: TurnPage) -> Workspace:
    return _browsing(context, first=max(action.first, 0))


@handles
def open_answer(context: Context, action: OpenAnswer) -> Workspace:
    return _browsing(context, opened=action.row, editing=None)


@handles
def open_label(context: Context, action: OpenLabel) -> Workspace:
    return _browsing(context, editing=action.row_id, opened=None)


def _browsing(context: Context, **changes: object) -> Workspace:
    return replace(context.workspace, browsing=replace(context.workspace.browsing, **changes))
