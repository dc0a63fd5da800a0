"""Setting weights by hand, choosing two words, pinning a classifier and nudging scores."""

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.judging.pinned import can_take_over, pin_of, pinned_threshold
from logitlab.analysis.study import Study
from logitlab.analysis.weights import by_name
from logitlab.app.context import Context, handles
from logitlab.app.handlers.training import with_training
from logitlab.app.numbers import read_number
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment import edits
from logitlab.experiment.document import MAX_WEIGHT, Weights
from logitlab.workspace.actions.weights import (
    NudgeScore,
    PinClassifier,
    SetWeight,
    SwapWithPinned,
)
from logitlab.workspace.state import Workspace

MAX_KEPT_WEIGHTS = 300_000  # each is written out in the draft and the saved file


@handles
def set_weight(context: Context, action: SetWeight) -> Work[Workspace]:
    weight, study = _as_number(action.value), (yield from context.study())
    column = None if action.word is None else study.data.featurizer.index.get(action.word)
    if action.score >= len(study.classifier.bias) or (action.word is not None and column is None):
        return context.workspace  # the sentences changed while the slider was held
    start, by_hand = _as_a_start(study)
    if action.word is None:
        by_hand = replace(by_hand, bias=_with_entry(by_hand.bias, action.score, weight))
    else:
        row = _with_entry(_rounded(study.classifier.weights[column].tolist()), action.score, weight)
        by_hand = replace(by_hand, words=by_hand.words | {action.word: row})
    changed = with_training(context, start=start, by_hand=by_hand, stepwise=True, step=0)
    return replace(changed, playing=False)


@handles
def pin_classifier(context: Context, _: PinClassifier) -> Work[Workspace]:
    study = yield from context.study()
    return context.edited(replace(context.experiment, pinned=pin_of(study, _kept(study))))


@handles
def swap_with_pinned(context: Context, _: SwapWithPinned) -> Work[Workspace]:
    pinned, study = context.experiment.pinned, (yield from context.study())
    if pinned is None or not can_take_over(study, pinned):
        return context.workspace
    changed = with_training(context, start="zeros", by_hand=pinned.weights, stepwise=True, step=0)
    threshold, pin = pinned_threshold(context.experiment), pin_of(study, _kept(study))
    experiment = replace(changed.experiment, pinned=pin, threshold=threshold)
    return replace(changed, experiment=experiment, playing=False)


@handles
def nudge_score(context: Context, action: NudgeScore) -> Workspace:
    old = context.experiment.display.nudges
    nudges = _with_entry(
        old + (0.0,) * (action.number + 1 - len(old)), action.number, _as_number(action.value)
    )
    return context.edited(edits.with_setting(context.experiment, "display.nudges", nudges))


def _as_a_start(study: Study) -> tuple[str, Weights]:
    """The classifier on screen as a start with weights laid over it, as few as will do."""
    training = study.experiment.training
    bias_alone = Weights(_rounded(study.classifier.bias.tolist()), {})
    if study.stepping is None:
        return "best", bias_alone
    if study.stepping.step == 0:
        return training.start, study.experiment.by_hand or bias_alone
    return "zeros", _kept(study)


def _kept(study: Study) -> Weights:
    weights = study.classifier.weights
    count = np.count_nonzero(weights.any(axis=1)) * weights.shape[1]
    if count > MAX_KEPT_WEIGHTS:
        raise InputError(
            "That needs a copy of this classifier's {count} weights, and the limit is {limit}. "
            "Under Settings, choose a smaller largest vocabulary.",
            count=int(count),
            limit=MAX_KEPT_WEIGHTS,
        )
    return by_name(study.classifier, study.data.featurizer)


def _as_number(value: str) -> float:
    return read_number(value, -MAX_WEIGHT, MAX_WEIGHT)


def _rounded(values: list[float]) -> tuple[float, ...]:
    """To six decimals or, for a small one, six figures."""
    kept = (min(max(value, -MAX_WEIGHT), MAX_WEIGHT) for value in values)
    return tuple(round(value, 6) if abs(value) > 0.1 else float(f"{value:.6g}") for value in kept)


def _with_entry(values: tuple[float, ...], place: int, value: float) -> tuple[float, ...]:
    return (*values[:place], value, *values[place + 1 :])
