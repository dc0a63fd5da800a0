"""Choosing what goes into the pool, and opening it."""

from msgspec.structs import replace

from logitlab.actions.classroom.collecting import collected, with_collection
from logitlab.actions.context import Context, action
from logitlab.actions.undo import replacing
from logitlab.analysis.tasks import Task
from logitlab.classroom.pooling import pool, pooled_experiment
from logitlab.views.numbers import plural
from logitlab.workspace.box import showing
from logitlab.workspace.state import Workspace


@action
def preview_pool(context: Context) -> Workspace:
    """Nobody's sentences are on screen until the teacher asks to read them."""
    return replace(with_collection(context, reading=None), dialog="pool", dialog_message="")


@action
def include_submission(context: Context, number: int, value: bool) -> Workspace:
    return with_collection(context, in_pool=collected(context).in_pool | {number: value})


@action
def include_starters(context: Context, value: bool) -> Workspace:
    return with_collection(context, pools_starters=value)


@action
def read_submission(context: Context, number: int | None, first: int = 0) -> Workspace:
    """Show one submission's sentences from the `first` on, or nobody's."""
    return with_collection(context, reading=None if number is None else (number, first))


@action
def merge_label(context: Context, label: str, value: str) -> Workspace:
    """Count `label` as the label `value`, or as itself if that is empty."""
    return replace(context.workspace, collection=collected(context).merging(label, value))


@action
def open_pool(context: Context) -> Task[Workspace]:
    """Put everyone's sentences on screen as one experiment."""
    collection = collected(context)
    pooled = yield from pool(collection, context.experiment, context.memo)
    opened = showing(context.workspace, pooled_experiment(pooled, context.experiment))
    opened = replace(opened, collection=replace(collection, reading=None))
    return replacing(context, opened, f"Pooled {plural(len(pooled.sentences), 'sentence')}.")
