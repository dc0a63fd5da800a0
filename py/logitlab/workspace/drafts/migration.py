"""Drafts of earlier formats.

Format 1 had no history, and kept every list of sentences as two parts. Both it and format 2 kept a
class's table inside the draft.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from logitlab.base.work import Work
from logitlab.classroom.record.format_2 import OldCollection, as_copy
from logitlab.experiment import migration
from logitlab.experiment.spelling import without_dropped_fields
from logitlab.workspace.drafts.index import Entry
from logitlab.workspace.drafts.parts import Parts
from logitlab.workspace.state import State, Workspace


def upgraded_entry(old: dict[str, Any]) -> dict[str, Any]:
    if old["version"] == 1:
        return old | {"summary": _as_said(old["summary"])} | _own_names(old["name"])
    if old["version"] == 2:  # only what Redo would have brought back was stored after no action
        return old | {"is_undone": not old["seen"]}
    return old


def workspace_from(fields: dict[str, Any], entry: Entry | None) -> Workspace:
    """A state of any format. With its `entry`, an earlier format's table becomes a record."""
    if "collection" not in fields:
        return Workspace(**asdict(msgspec.convert(fields, State, str_keys=True)))
    state = msgspec.convert(without_dropped_fields(fields), State, str_keys=True)
    workspace = Workspace(**asdict(state))
    if fields["collection"] is None and state.experiment.private is None:
        return workspace
    old = OldCollection.read(fields["collection"])
    copy = as_copy(state.experiment, next(reversed(old.editions.values()), None))
    workspace = replace(workspace, experiment=copy, teaching=old.identity(copy))
    if entry is None:
        return workspace
    record = old.record(copy, entry.saved)
    if entry.is_undone:  # its hand-ins are real, but what it decided was taken back
        record = replace(old.record(copy, 0.0), decisions=())
    return replace(workspace, record=record, pasted=old.pasted)


def without_history(entry: Entry, parts: Parts) -> Work[Workspace | None]:
    """The draft, if it is of a format that kept no history."""
    if entry.version > 1:
        return None
    fields = yield from _from_format_1(entry.name, entry.origin, parts)
    return replace(workspace_from(fields, entry), piece=entry.piece)


def _from_format_1(name: str, origin: str, parts: Parts) -> Work[dict[str, Any]]:
    head = yield from parts.read_part(name)
    columns = []
    for part in head["columns"]:
        column = (yield from parts.read_part(part)) if part else []
        columns.append(column)
    box, collected, *sentences = columns
    _fill_in(head["experiment"], iter(sentences))
    if collection := head["collection"]:
        submissions = map(_submission, collected)
        collection["submissions"] = dict(zip(head["submissions"], submissions, strict=True))
    return {
        "experiment": migration.from_format_1(head["experiment"]),
        "box": "".join(box),
        "source": _source(head["source"]),
        "test_source": _source({"skipped": head["test_skipped"]}),
        "score_box": head["experiment"]["to_score"],
        "problem": _problem(head["problem"]),
        "collection": collection,
        "opened": None,
        "origin": origin,
    }


def _own_names(name: str) -> dict[str, str]:
    return {"piece": name, "state": name}


def _as_said(text: str) -> dict[str, object]:
    """Format 1 stored finished English."""
    return {"id": text}


def _source(old: dict[str, Any]) -> dict[str, Any]:
    skipped = [entry | {"reason": _as_said(entry["reason"])} for entry in old["skipped"]]
    notes, layout = list(map(_as_said, old.get("notes", ()))), old.get("layout")
    return old | {"skipped": skipped, "notes": notes, "layout": layout and _described(layout)}


def _described(old: dict[str, Any]) -> dict[str, Any]:
    return old | {"description": _as_said(old["description"])}


def _fill_in(experiment: dict[str, Any], columns: Iterator[list[str]]) -> None:
    private = experiment["private"]
    for pair in (experiment["sentences"], experiment["test"], private and private["test"]):
        if pair:
            pair.update(texts=next(columns), labels=next(columns))
    if experiment["start"]:
        _fill_in(experiment["start"], columns)


def _submission(json: str) -> dict[str, Any]:
    old: dict[str, Any] = msgspec.json.decode(json)
    return old | {
        "experiment": old["experiment"] and migration.from_format_1(old["experiment"]),
        "place": _as_said(old["place"]),
        "problem": _as_said(old["problem"]) if old["problem"] else None,
    }


def _problem(old: dict[str, Any] | None) -> dict[str, Any] | None:
    if old is None or old["about"] == "file":
        return None
    about = "box" if old["about"] == "stop" else old["about"]
    return old | {
        "about": about,
        "message": _as_said(old["message"]),
        "source": _source(old["source"]),
        "options": list(map(_described, old["options"])),
    }
