"""Choosing what goes into the pool, and opening it."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.collecting import collected, with_collection
from logitlab.base.work import Work
from logitlab.classroom.pooling import pool, pooled_experiment
from logitlab.views.kit.numbers import plural
from logitlab.workspace.actions.classroom import (
    IncludeStarters,
    IncludeSubmission,
    MergeLabel,
    OpenPool,
    PreviewPool,
    ReadSubmission,
)
from logitlab.workspace.box import showing
from logitlab.workspace.state import Workspace


@handles
def preview_pool(context: Context, _: PreviewPool) -> Workspace:
    return replace(with_collection(context, reading=None), dialog="pool", dialog_message="")


@handles
def include_submission(context: Context, action: IncludeSubmission) -> Workspace:
    return with_collection(
        context, in_pool=collected(context).in_pool | {action.number: action.value}
    )


@handles
def include_starters(context: Context, action: IncludeStarters) -> Workspace:
    return with_collection(context, pools_starters=action.value)


@handles
def read_submission(context: Context, action: ReadSubmission) -> Workspace:
    return with_collection(
        context, reading=None if action.number is None else (action.number, action.first)
    )


@handles
def merge_label(context: Context, action: MergeLabel) -> Workspace:
    return replace(
        context.workspace, collection=collected(context).merging(action.label, action.value)
    )


@handles
def open_pool(context: Context, _: OpenPool) -> Work[Workspace]:
    collection = collected(context)
    pooled = yield from pool(collection, context.experiment, context.memo)
    opened = showing(context.workspace, pooled_experiment(pooled, context.experiment))
    opened = replace(opened, collection=replace(collection, reading=None))
    return context.new_piece(opened, f"Pooled {plural(len(pooled.table), 'sentence')}.")
