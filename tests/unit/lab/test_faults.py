"""An exception that nobody expected gives a message, and costs no work."""

import pytest
from msgspec.structs import replace

from logitlab.app.context import HANDLERS
from logitlab.views.page import regions
from logitlab.workspace.actions.settings import SwapClasses
from support.samples import PETS


def broken(*_):
    raise ZeroDivisionError


@pytest.fixture
def working(lab):
    lab.faults = []
    return lab.type(PETS)


def test_in_an_action_that_had_begun_to_change_things(working, monkeypatch):
    def half_done(context, _):
        context.workspace = replace(context.workspace, box="")
        broken()

    monkeypatch.setitem(HANDLERS, SwapClasses, half_done)
    assert "ZeroDivisionError" in working.do("swap_classes").alerts()[0]
    assert (working.boxes["type_sentences"], working.state) == (PETS, "ready")
    assert "half_done" in working.faults[0]
    assert working.set("c", 3).alerts() == []


def test_in_a_region(working, monkeypatch):
    monkeypatch.setattr(regions, "settings", broken)
    assert "ZeroDivisionError" in working.set("c", 3).text("settings")
    assert (len(working.alerts()), working.state) == (1, "ready")


def test_in_training(working, monkeypatch):
    monkeypatch.setattr("logitlab.app.context.study_experiment", broken)
    assert "ZeroDivisionError" in working.set("c", 3).alerts()[0]
    monkeypatch.undo()
    assert working.reload().experiment.c == 3


@pytest.mark.parametrize("action", ["no_such_action", "relabel", "hover"])
def test_an_action_that_is_unknown_or_lacks_its_fields(working, action):
    assert len(working.do(action).alerts()) == 1
    assert (working.boxes["type_sentences"], working.state) == (PETS, "ready")
