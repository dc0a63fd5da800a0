"""Changing an experiment's settings."""

import re

import msgspec
from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.workspace.actions.settings import ResetSettings, SetField, SwapClasses
from logitlab.workspace.state import Workspace

_BOUND = re.compile(r"(>=|<=) ([\d.e+-]+)")


@handles
def set_field(context: Context, action: SetField) -> Workspace:
    try:
        chosen = action.stops[int(str(action.value))] if action.stops else action.value
        experiment = edits.with_setting(context.experiment, action.path, chosen)
    except msgspec.ValidationError as error:
        raise InputError(_range_message(action.value, error)) from error
    workspace = context.edited(experiment)
    was_stopped = workspace.problem and workspace.problem.about == "stop"
    if was_stopped and workspace.source.layout is not None:
        return replace(workspace, problem=None)
    return workspace


@handles
def reset_settings(context: Context, _: ResetSettings) -> Workspace:
    fresh = Experiment()
    return context.edited(replace(context.experiment, words=fresh.words, c=fresh.c))


@handles
def swap_classes(context: Context, _: SwapClasses) -> Workspace:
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
