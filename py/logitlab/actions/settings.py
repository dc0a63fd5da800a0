"""Changing an experiment's settings."""

import re

import msgspec
from msgspec.structs import replace

from logitlab.actions.context import Context, action
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.text import InputError
from logitlab.workspace.state import Workspace

_BOUND = re.compile(r"(>=|<=) ([\d.e+-]+)")


@action
def set_field(
    context: Context, path: str, value: object, stops: list[float] | None = None
) -> Workspace:
    """Set the field at `path`. With `stops`, the value is a slider's position among them."""
    try:
        chosen = stops[int(str(value))] if stops else value
        experiment = edits.with_setting(context.experiment, path, chosen)
    except msgspec.ValidationError as error:
        raise InputError(_range_message(value, error)) from error
    workspace = context.edited(experiment)
    was_stopped = workspace.problem and workspace.problem.about == "stop"
    if was_stopped and workspace.source.layout is not None:
        return replace(workspace, problem=None)
    return workspace


@action
def reset_settings(context: Context) -> Workspace:
    """The word settings and C, as they are for new data."""
    fresh = Experiment()
    return context.edited(replace(context.experiment, words=fresh.words, c=fresh.c))


@action
def swap_classes(context: Context) -> Workspace:
    """Have the sigmoid give the other label's probability."""
    if len(context.experiment.classes) != 2:
        return context.workspace
    return context.edited(edits.with_classes_swapped(context.experiment))


def _range_message(value: object, error: msgspec.ValidationError) -> str:
    bound = _BOUND.search(str(error))
    if bound and isinstance(value, str) and "length" in str(error):
        return f"That text is too long, so it was not kept. The limit is {bound[2]} characters."
    if bound:
        side = "least" if bound[1] == ">=" else "most"
        return f"{value} is out of range, so nothing changed. Use at {side} {float(bound[2]):g}."
    kind = "a whole number" if "`int`" in str(error) else "a number"
    return f"That setting needs {kind}, so nothing changed."
