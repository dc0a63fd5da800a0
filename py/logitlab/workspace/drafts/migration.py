"""Drafts of format 1, which had no history, and kept every list of sentences as two parts."""

from collections.abc import Iterator
from typing import Any

import msgspec

from logitlab.base.work import Work
from logitlab.experiment.migration import from_format_1
from logitlab.workspace.drafts.parts import Parts
from logitlab.workspace.state import State


def entry_from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    return old | {"summary": _as_said(old["summary"]), "seen": 0} | _own_names(old["name"])


def state_from_format_1(name: str, origin: str, parts: Parts) -> Work[State]:
    head = yield from parts.read_part(name)
    columns = []
    for part in head["columns"]:
        column = (yield from parts.read_part(part)) if part else []
        columns.append(column)
    box, collected, *sentences = columns
    _fill_in(head["experiment"], iter(sentences))
    if collection := head["collection"]:
        submissions = map(_submission, collected)
        del collection["reading"]
        collection["awaited"] = {}  # each is tested again, or can be waited for again
        collection["submissions"] = dict(zip(head["submissions"], submissions, strict=True))
    state = {
        "experiment": from_format_1(head["experiment"]),
        "box": "".join(box),
        "source": _source(head["source"]),
        "test_source": _source({"skipped": head["test_skipped"]}),
        "score_box": head["experiment"]["to_score"],
        "problem": _problem(head["problem"]),
        "collection": collection,
        "opened": None,
        "origin": origin,
    }
    return msgspec.convert(state, State, str_keys=True)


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
        "experiment": old["experiment"] and from_format_1(old["experiment"]),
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
