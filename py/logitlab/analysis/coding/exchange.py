"""All that goes into the sandbox, and all that may come out of it."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from logitlab.experiment.document import MAX_CODE, MAX_WEIGHT
from logitlab.model import Classifier

MAX_PRINTED = 5_000
MAX_ERROR = 300
MAX_ANSWER = 12
MAX_REPORT = 2_000_000

# None stands for what is not finite, or too large to draw.
Number = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)] | None


class Call(Struct, frozen=True):
    """A function to try. Lists become arrays, and a dict becomes a Classifier."""

    function: str
    arguments: tuple[Any, ...]

    def made_on(self, function: Callable[..., object]) -> object:
        return function(*map(_argument, self.arguments))


def _argument(given: Any) -> object:
    if isinstance(given, dict):
        return Classifier(**given)
    return np.array(given) if isinstance(given, list) else given


class Job(Struct, frozen=True):
    """Numbers only: no sentence, word or label's name is in it."""

    code: str
    calls: list[Call]
    starts: list[int]  # These three are the training rows, as in SparseRows.
    columns: list[int]
    values: list[float]
    labels: list[int]
    rates: list[float]  # for each row
    weights: list[float]  # to start from, flat
    bias: list[float]
    order: list[int]  # the row of each step
    samples: list[int]  # the steps at which to measure the loss


class Fault(Struct, frozen=True):
    """An exception in Python's own words. Line 0 is none of the student's."""

    line: Annotated[int, Meta(ge=0, le=MAX_CODE + 1)]
    text: Annotated[str, Meta(max_length=MAX_ERROR)]


class Answer(Struct, frozen=True):
    """What a call gave. A Classifier is its weights, with the bias as a last row."""

    kind: Annotated[str, Meta(max_length=MAX_ERROR)] = ""  # "numbers", "missing" or a type's name
    shape: Annotated[tuple[Annotated[int, Meta(ge=0, le=2**31)], ...], Meta(max_length=64)] = ()
    numbers: Annotated[tuple[Number, ...], Meta(max_length=MAX_ANSWER)] = ()
    fault: Fault | None = None


class Report(Struct):
    """Student code can forge every part of it."""

    printed: Annotated[str, Meta(max_length=MAX_PRINTED)] = ""
    fault: Fault | None = None
    answers: list[Answer] = []
    losses: list[Number] = []
    trained: list[Number] | None = None  # the weights, flat, and then the bias


def answer_of(result: object) -> Answer:
    if isinstance(result, Classifier):
        kind, array = "Classifier", np.vstack([result.weights, result.bias])
    elif isinstance(result, np.ndarray | np.number | float | int | list):
        kind, array = "numbers", np.asarray(result, dtype=float)
    else:
        return Answer(type(result).__name__[:MAX_ERROR])
    return Answer(kind, array.shape, tuple(numbers_of(array.ravel()[:MAX_ANSWER])))


def numbers_of(array: Any) -> list[float | None]:
    return [number if abs(number) <= MAX_WEIGHT else None for number in np.ravel(array).tolist()]
