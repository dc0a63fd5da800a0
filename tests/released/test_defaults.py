"""A link leaves out what has its default, so changing a default would change old links."""

import json
from pathlib import Path

import msgspec

from logitlab.experiment.document import Brief, Experiment, HandIn, Pin, Weights

KNOWN = Path(__file__).with_name("defaults.json")


def flattened(value, path):
    if isinstance(value, dict) and value:
        return {
            at: leaf
            for name in value
            for at, leaf in flattened(value[name], f"{path}.{name}").items()
        }
    return {path: value}


def defaults():
    values = (Experiment(), Brief(), HandIn(), Pin(Weights((), {})))
    spelled = {type(value).__name__: json.loads(msgspec.json.encode(value)) for value in values}
    return {at: leaf for name in spelled for at, leaf in flattened(spelled[name], name).items()}


def test_no_default_has_changed():
    known, now = json.loads(KNOWN.read_text()), defaults()
    assert {path: now[path] for path in known} == known
