"""Inputs to try each function on. The right answers are those of `model/logistic.py`."""

from math import isclose

import numpy as np
from msgspec import Struct

from logitlab.analysis.coding.exchange import Answer, Call, answer_of
from logitlab.model import logistic

_HUGE = 1000


class Miss(Struct, frozen=True):
    """A call that gave the wrong answer."""

    call: Call
    expected: Answer
    given: Answer

    @property
    def is_at_an_extreme(self) -> bool:
        """The textbook's formulas overflow there, and are no less right for that."""
        first = self.call.arguments[0]
        return not isinstance(first, dict) and bool(np.abs(np.array(first)).max() >= _HUGE)


def calls_for(n_scores: int) -> list[Call]:
    """Easy ones first. Code for two labels need not handle more, nor the other way round."""
    if n_scores == 1:
        scores, huge, labels = [[2.0], [-1.0]], [[1000.0], [-1000.0]], [0, 1]
        model = {"weights": [[1.0], [2.0]], "bias": [-4.0]}
    else:
        scores, huge = (
            [[3.0, 2.0, -1.0], [0.0, 1.0, 0.0]],
            [[0.0, 1000.0, 0.0], [9.0, -1000.0, 0.0]],
        )
        labels, model = (
            [0, 1],
            {"weights": [[1.0, 0.0, 0.5], [0.0, 2.0, 0.5]], "bias": [0.0, -1.0, 1.0]},
        )
    return [
        Call("sigmoid", ([0.0],)),
        Call("sigmoid", ([2.0, -1.0],)),
        Call("sigmoid", ([1000.0, -1000.0],)),
        Call("softmax", ([3.0, 2.0, -1.0],)),
        Call("softmax", ([[0.0, 0.0], [1.0, 3.0]],)),
        Call("softmax", ([1000.0, 999.0],)),
        Call("log_losses", (scores, labels)),
        Call("log_losses", (scores, [1, 0])),
        Call("log_losses", (huge, labels)),
        Call("logistic_errors", (scores[0], 0)),
        Call("logistic_errors", (scores[1], 1)),
        Call("logistic_trick", (model, [3.0, 2.0], 0, 0.05)),
        Call("logistic_trick", (model, [0.0, 1.0], 1, 0.5)),
    ]


def first_misses(calls: list[Call], answers: list[Answer]) -> dict[str, Miss | None]:
    """For each function, in order. None where every answer was right."""
    misses: dict[str, Miss | None] = {}
    for call, given in zip(calls, answers, strict=True):
        if not misses.get(call.function):
            expected = answer_of(call.made_on(getattr(logistic, call.function)))
            misses[call.function] = None if _agree(expected, given) else Miss(call, expected, given)
    return misses


def _agree(expected: Answer, given: Answer) -> bool:
    """A column will do for a row."""
    return (
        (given.kind, len(given.numbers)) == (expected.kind, len(expected.numbers))
        and [n for n in given.shape if n != 1] == [n for n in expected.shape if n != 1]
        and all(
            right is not None and theirs is not None and isclose(right, theirs, abs_tol=1e-6)
            for right, theirs in zip(expected.numbers, given.numbers, strict=True)
        )
    )
