"""Choosing what goes into the pool, and opening it."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.collecting import collected, with_collection
from logitlab.base.messages import say_n
from logitlab.base.work import Work
from logitlab.classroom.collecting.pooling import pool, pooled_experiment
from logitlab.workspace.actions.classroom import (
    IncludeStarters,
    IncludeSubmission,
    MergeLabel,
    OpenPool,
)
from logitlab.workspace.box import showing
from logitlab.workspace.state import Workspace


@handles
def include_submission(context: Context, action: IncludeSubmission) -> Workspace:
    return with_collection(
        context, in_pool=collected(context).in_pool | {action.number: action.value}
    )


@handles
def include_starters(context: Context, action: IncludeStarters) -> Workspace:
    return with_collection(context, pools_starters=action.value)


@handles
def merge_label(context: Context, action: MergeLabel) -> Workspace:
    return replace(
        context.workspace, collection=collected(context).merging(action.label, action.value)
    )


@handles
def open_pool(context: Context, _: OpenPool) -> Work[Workspace]:
    pooled = yield from pool(collected(context), context.experiment, context.memo)
    left = replace(
        context.workspace, collection=collected(context).with_edition(context.experiment)
    )
    opened = showing(left, pooled_experiment(pooled, context.experiment))
    said = say_n("Pooled {n} row.", "Pooled {n} rows.", len(pooled.table))
    return context.new_piece(opened, said)
