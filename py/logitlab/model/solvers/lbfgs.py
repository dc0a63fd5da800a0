"""L-BFGS: minimise the objective, learning its curvature from the last few moves."""

from collections import deque
from math import tanh
from typing import NamedTuple

import numpy as np

from logitlab.base.work import SoFar, Work
from logitlab.model.arrays import Matrix, dot

from .objective import Objective
from .preconditioner import Preconditioner

MEMORY = 5
MAX_ITERATIONS = 5_000
MAX_TRIES = 60


class Move(NamedTuple):
    shift: Matrix  # Of the point.
    change: Matrix  # Of the gradient.
    curvature: float  # shift . change


def minimising(objective: Objective, tolerance: float, so_far: SoFar | None) -> Work[Matrix]:
    """The minimum, to within about `tolerance` of its value; with 0, to many decimals."""
    value, _ = yield from objective.value_and_slope(0.0)
    gradient = yield from objective.take_step(0.0)
    values = [value]
    moves: deque[Move] = deque(maxlen=MEMORY)
    next_measurement = 0
    for iteration in range(MAX_ITERATIONS):
        if iteration == next_measurement:
            precondition = yield from objective.preconditioner(is_start=not iteration)
            next_measurement = 4 * iteration + 4  # It changes quickly at first, then hardly at all.
        direction = yield from _choosing_direction(gradient, moves, precondition)
        slope = dot(gradient, direction)
        # No score is further from its goal than about the square root of this, for each word.
        if -slope * max(objective.c, 1.0) < 1e-14:
            break
        yield from objective.set_direction(direction)
        step_size, value = yield from _line_search(objective, value, slope)
        if step_size == 0:  # Rounding hides whatever is left to gain.
            break
        values.append(value)
        if tolerance and _has_levelled_off(values, tolerance):
            return objective.point + step_size * direction
        new_gradient = yield from objective.take_step(step_size)
        direction *= step_size
        change = new_gradient - gradient
        curvature = dot(direction, change)
        if curvature > 0:
            moves.append(Move(direction, change, curvature))
        gradient = new_gradient
        yield tanh(iteration / 20)  # The number needed is not known, so this creeps toward 1.
        yield so_far
    return objective.point


def _has_levelled_off(values: list[float], tolerance: float) -> bool:
    """Whether the last fifth of the iterations gained less than `tolerance` of the value.

    The gains shrink about geometrically, by a factor of thousands from first to last, so the
    last fifth gained more than all that remains.
    """
    stretch = max(len(values) // 5, 3)
    return len(values) > stretch and values[-1 - stretch] - values[-1] < tolerance * values[-1]


def _choosing_direction(
    gradient: Matrix, moves: deque[Move], precondition: Preconditioner
) -> Work[Matrix]:
    """Downhill, corrected to agree with how the gradient changed along each remembered move."""
    direction = -gradient
    scratch = np.empty_like(direction)
    shares = []
    for move in reversed(moves):
        shares.append(dot(move.shift, direction) / move.curvature)
        direction -= np.multiply(move.change, shares[-1], out=scratch)
        yield None
    direction = precondition(direction)
    yield None
    if moves:
        direction *= moves[-1].curvature / precondition.squared_length(moves[-1].change)
    for move in moves:
        share = shares.pop() - dot(move.change, direction) / move.curvature
        direction += np.multiply(move.shift, share, out=scratch)
        yield None
    return direction


def _line_search(objective: Objective, value: float, slope: float) -> Work[tuple[float, float]]:
    """A step size that lowers the objective and at least halves its slope, and the value there.

    The objective is convex, so the slope along a line only rises: look for where it crosses 0.
    """
    ceiling = value + 1e-11 * (1.0 + value)  # Allow for rounding.
    short, short_slope = 0.0, slope
    long, long_slope = np.inf, 0.0
    step_size = 1.0
    for tries in range(MAX_TRIES):
        new_value, new_slope = yield from objective.value_and_slope(step_size)
        if abs(new_slope) <= -slope / 2 and new_value <= ceiling:
            return step_size, new_value
        if new_slope < 0:
            short, short_slope = step_size, new_slope
        else:
            long, long_slope = step_size, new_slope
        if long == np.inf:
            step_size /= max(1.0 - new_slope / slope, 0.1)
        elif tries > 3 and short > 0:  # A sharp corner, as a very long sentence makes.
            step_size = (short + long) / 2
        else:
            crossing = short_slope / (short_slope - long_slope)
            step_size = short + (long - short) * min(max(crossing, 0.1), 0.9)
    # Still downhill at the largest step size known to be safe, so that much is a gain.
    return short, (yield from objective.value_and_slope(short))[0]
