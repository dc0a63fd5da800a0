"""L-BFGS: walk downhill, learning the shape of the landscape from the last few moves."""

from collections import deque
from typing import NamedTuple

import numpy as np

from .arrays import Matrix, dot
from .landscape import Landscape
from .scaling import Scaling
from .work import Chore

MEMORY = 5
MAX_TURNS = 5_000
MAX_TRIES = 60


class Move(NamedTuple):
    shift: Matrix  # Of the point.
    change: Matrix  # Of the gradient.
    bend: float  # shift . change


def minimising(landscape: Landscape, tolerance: float) -> Chore[Matrix]:
    """The lowest point, to within about `tolerance` of its height; with 0, to many decimals."""
    height, _ = yield from landscape.try_stride(0.0)
    gradient = yield from landscape.take_stride(0.0)
    heights = [height]
    moves: deque[Move] = deque(maxlen=MEMORY)
    next_survey = 0
    for turn in range(MAX_TURNS):
        if turn == next_survey:  # The curvature changes quickly at first, then hardly at all.
            scaling = yield from landscape.measuring_curvature()
            next_survey = 2 * turn + 3
        direction = yield from _choosing_direction(gradient, moves, scaling)
        slope = dot(gradient, direction)
        # No score is further from its goal than about the square root of this, for each word.
        if -slope * max(landscape.c, 1.0) < 1e-14:
            break
        yield from landscape.face(direction)
        stride, height = yield from _choosing_stride(landscape, height, slope)
        if stride == 0:  # Rounding hides whatever is left to gain.
            break
        new_gradient = yield from landscape.take_stride(stride)
        direction *= stride
        change = new_gradient - gradient
        bend = dot(direction, change)
        if bend > 0:
            moves.append(Move(direction, change, bend))
        gradient = new_gradient
        heights.append(height)
        yield 3 * gradient.size
        if tolerance and _has_levelled_off(heights, tolerance):
            break
    return landscape.point


def _has_levelled_off(heights: list[float], tolerance: float) -> bool:
    """Whether the last fifth of the walk gained less than `tolerance` of the height.

    The gains shrink about geometrically, by a factor of thousands over the whole walk, so the
    last fifth gained more than all that remains.
    """
    stretch = max(len(heights) // 5, 3)
    return len(heights) > stretch and heights[-1 - stretch] - heights[-1] < tolerance * heights[-1]


def _choosing_direction(gradient: Matrix, moves: deque[Move], scaling: Scaling) -> Chore[Matrix]:
    """Downhill, bent to agree with how the gradient changed along each remembered move."""
    direction = -gradient
    scratch = np.empty_like(direction)
    shares = []
    for move in reversed(moves):
        shares.append(dot(move.shift, direction) / move.bend)
        direction -= np.multiply(move.change, shares[-1], out=scratch)
        yield 3 * direction.size
    direction = scaling(direction)
    yield 40_000 + 10 * direction.size
    if moves:
        direction *= moves[-1].bend / dot(moves[-1].change, scaling(moves[-1].change))
        yield 40_000 + 10 * direction.size
    for move in moves:
        share = shares.pop() - dot(move.change, direction) / move.bend
        direction += np.multiply(move.shift, share, out=scratch)
        yield 3 * direction.size
    return direction


def _choosing_stride(
    landscape: Landscape, height: float, slope: float
) -> Chore[tuple[float, float]]:
    """A stride to lower ground where the slope has at least halved, and the height there.

    The landscape is a bowl, so the slope along a line only rises: look for where it crosses 0.
    """
    ceiling = height + 1e-11 * (1.0 + height)  # Allow for rounding.
    short, short_slope = 0.0, slope
    long, long_slope = np.inf, 0.0
    stride = 1.0
    for tries in range(MAX_TRIES):
        new_height, new_slope = yield from landscape.try_stride(stride)
        if abs(new_slope) <= -slope / 2 and new_height <= ceiling:
            return stride, new_height
        if new_slope < 0:
            short, short_slope = stride, new_slope
        else:
            long, long_slope = stride, new_slope
        if long == np.inf:
            stride /= max(1.0 - new_slope / slope, 0.1)
        elif tries > 3 and short > 0:  # A sharp corner, as a very long sentence makes.
            stride = (short + long) / 2
        else:
            crossing = short_slope / (short_slope - long_slope)
            stride = short + (long - short) * min(max(crossing, 0.1), 0.9)
    # Still downhill at the longest stride known to be safe, so that much is a gain.
    return short, (yield from landscape.try_stride(short))[0]
