"""Experiments of format 1, in today's. Fields that came later take their defaults."""

from typing import Any

import msgspec
from msgspec.structs import replace

from logitlab.experiment import edits
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment


def from_format_1(old: Any) -> Experiment:
    """`old` is a format-1 experiment as decoded JSON. Raises `DamagedError` if it is none."""
    try:
        return _completed(msgspec.convert(_reshaped(old), Experiment))
    except (msgspec.ValidationError, AttributeError, KeyError, TypeError) as error:
        raise DamagedError(str(error)[:200]) from error


def _reshaped(old: dict[str, Any]) -> dict[str, Any]:
    new = dict(old)
    new["table"] = _table(new.pop("sentences", {}))
    new["test"] = _table(old.get("test", {}))
    if private := old.get("private"):
        new["private"] = private | {"test": _table(private.get("test", {}))}
    if start := old.get("start"):
        new["start"] = _reshaped(start)
    return new


def _table(old: dict[str, Any]) -> dict[str, Any]:
    cells = {"text": old.get("texts", []), "label": old.get("labels", [])}
    columns = [{"name": "", "role": role, "cells": cells[role]} for role in cells]
    return {"columns": columns if any(cells.values()) else []}


def _completed(experiment: Experiment) -> Experiment:
    """Spell out what format 1 left to be understood."""
    classes = experiment.classes
    is_swapped = len(classes) == 2 and classes != edits.order_classes(classes)
    return replace(
        experiment,
        swapped=classes if is_swapped else (),
        start=experiment.start and _completed(experiment.start),
    )
