"""Choosing what goes into the pool, and opening it."""

from logitlab.app.context import Context, handles
from logitlab.app.handlers.classroom.collecting import deciding
from logitlab.base.messages import say_n
from logitlab.base.work import Work
from logitlab.classroom.collecting.pooling import pool, pooled_experiment
from logitlab.classroom.record.collection import collection_of, merging
from logitlab.workspace.actions.classroom import IncludeInPool, MergeLabel, OpenPool
from logitlab.workspace.box import showing
from logitlab.workspace.state import Workspace


@handles
def include_in_pool(context: Context, action: IncludeInPool) -> Workspace:
    return deciding(context, action, "pooled", {action.work: "yes" if action.value else "no"})


@handles
def merge_label(context: Context, action: MergeLabel) -> Workspace:
    merges = merging(context.workspace.record.decided("counts as"), action.label, action.value)
    return deciding(context, action, "counts as", merges)


@handles
def open_pool(context: Context, _: OpenPool) -> Work[Workspace]:
    pooled = yield from pool(collection_of(context.workspace.record), context.memo)
    opened = showing(context.workspace, pooled_experiment(pooled, context.experiment))
    said = say_n("Pooled {n} row.", "Pooled {n} rows.", len(pooled.table))
    return context.new_piece(opened, said)
