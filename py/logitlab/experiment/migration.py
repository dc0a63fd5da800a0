"""Experiments of format 1, in today's. Fields that came later take their defaults."""

from typing import Any

import msgspec
from msgspec.structs import replace

from logitlab.base.work import finish
from logitlab.experiment import edits, lessons
from logitlab.experiment.checks import DamagedError, checked
from logitlab.experiment.document import Experiment, Pin
from logitlab.experiment.rows.held_out import split_rows
from logitlab.features.copies import Fingerprints, packed
from logitlab.features.parsed import parse
from logitlab.features.words import STOP_WORDS, WordOptions
from logitlab.reading.table import Table


def from_format_1(old: Any) -> Experiment:
    """`old` is a format-1 experiment as decoded JSON. Raises `DamagedError` if it is none."""
    try:
        return _completed(checked(msgspec.convert(_reshaped(old), Experiment)))
    except (msgspec.ValidationError, AttributeError, KeyError, TypeError) as error:
        raise DamagedError(str(error)[:200]) from error


def _reshaped(old: dict[str, Any]) -> dict[str, Any]:
    new = dict(old)
    new["table"] = _table(new.pop("sentences", {}))
    new["test"] = _table(old.get("test", {}))
    new["to_score"] = _to_score(old.get("to_score", ""))
    if words := old.get("words"):
        new["words"] = words | {"stop_list": "en" if words.get("stop_list") else ""}
    if private := old.get("private"):
        new["private"] = private | {"test": _table(private.get("test", {}))}
    if weights := old.get("pinned"):
        new["pinned"] = {"weights": weights}
    if old.get("brief") and old["brief"] == _lessons_brief(old.get("lesson", "")):
        new["brief"] = {name: old["brief"][name] for name in ("kind", "panels")}
    if start := old.get("start"):
        new["start"] = _reshaped(start)
    return new


def _to_score(typed: str) -> object:
    """Format 1 kept the box's text, and left out its empty lines."""
    lines = "\n".join(filter(str.strip, typed.split("\n")))
    return msgspec.to_builtins(Table.of_lines(lines))


def _lessons_brief(revision: str) -> object:
    is_ours = revision.partition(".")[0] in lessons.current_revisions() and "/" not in revision
    content = lessons.revision_bytes(revision, 1) if is_ours else None
    return content and msgspec.json.decode(content)["experiment"]["brief"]


def _table(old: dict[str, Any]) -> dict[str, Any]:
    cells = {"text": old.get("texts", []), "label": old.get("labels", [])}
    columns = [{"name": "", "role": role, "cells": cells[role]} for role in cells]
    return {"columns": columns if any(cells.values()) else []}


def _completed(experiment: Experiment) -> Experiment:
    """Spell out what format 1 left to be understood."""
    classes, pin, training = experiment.classes, experiment.pinned, experiment.training
    if classes and (pin or training.picks):
        parsed = finish(parse(experiment.table, experiment.words.rules))
        train = split_rows(experiment, parsed).train
        # A pick was a place among the training rows. A row's id is its place in the table.
        picks = tuple((step, int(train[at])) for step, at in training.picks if at < len(train))
        pin = pin and _whole(pin, experiment.words, parsed.fingerprints[train])
        experiment = replace(experiment, pinned=pin, training=replace(training, picks=picks))
    is_swapped = len(classes) == 2 and classes != edits.order_classes(classes)
    return replace(
        experiment,
        swapped=classes if is_swapped else (),
        start=experiment.start and _completed(experiment.start),
    )


def _whole(pin: Pin, words: WordOptions, learned: Fingerprints) -> Pin:
    """A pin was only weights. It went by the settings of the moment, where its words allowed."""
    terms = [term.split() for term in pin.weights.words]
    words = replace(
        words,
        pairs=words.pairs or any(len(term) > 1 for term in terms),
        stop_list=words.stop_list if all(map(STOP_WORDS["en"].isdisjoint, terms)) else "",
    )
    return Pin(replace(pin.weights, learned=packed(learned)), words)
