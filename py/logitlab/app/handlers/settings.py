"""Changing an experiment's settings."""

from functools import cache

from msgspec import inspect
from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.numbers import read_number
from logitlab.base.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.workspace.actions.settings import ResetSettings, SetField
from logitlab.workspace.state import Workspace

_NO_LIMIT = 1e15


@handles
def set_field(context: Context, action: SetField) -> Workspace:
    value = action.stops[int(str(action.value))] if action.stops else action.value
    if isinstance(value, str):
        value = _understood(value, _field_type(action.path))
    return context.edited(edits.with_setting(context.experiment, action.path, value))


@handles
def reset_settings(context: Context, _: ResetSettings) -> Workspace:
    fresh = Experiment()
    words = replace(fresh.words, encoder=context.experiment.words.encoder)
    return context.edited(
        replace(context.experiment, words=words, c=fresh.c, balanced=fresh.balanced)
    )


@cache
def _field_type(path: str) -> inspect.Type:
    kind = inspect.type_info(Experiment)
    for name in path.split("."):
        options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
        (struct,) = (option for option in options if isinstance(option, inspect.StructType))
        (kind,) = (field.type for field in struct.fields if field.name == name)
    return kind


def _understood(typed: str, kind: inspect.Type) -> str | float:
    """What was typed, checked against the field's own range."""
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        low = -_NO_LIMIT if kind.ge is None else kind.ge
        high = _NO_LIMIT if kind.le is None else kind.le
        return read_number(typed, low, high, whole=isinstance(kind, inspect.IntType))
    if isinstance(kind, inspect.StrType) and kind.max_length and len(typed) > kind.max_length:
        raise InputError(
            "That text is too long, so it was not kept. The limit is {limit} characters.",
            limit=kind.max_length,
        )
    return typed
