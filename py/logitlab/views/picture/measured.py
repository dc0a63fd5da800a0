"""The plane of two columns of numbers. Points stand at their x; the axes read in real units."""

import math

from logitlab.base.messages import shorten
from logitlab.features.columns import Measure
from logitlab.model import Vector
from logitlab.views.kit.figure import Axis, axis, is_apart, tick_step

_MARGIN = 0.1


def measured_axis(measure: Measure, positions: Vector) -> Axis:
    low, high = (measure.real(float(x)) for x in (positions.min(), positions.max()))
    margin = _MARGIN * (high - low) if is_apart(low, high) else max(1.0, 1e-6 * abs(low))
    real = axis(shorten(measure.column, 40), low - margin, high + margin)
    ticks = tuple((measure.x(value), words) for value, words in real.ticks)
    return Axis(real.label, measure.x(real.low), measure.x(real.high), ticks)


def rounded_value(measure: Measure, along: Axis, x: float) -> float:
    """The real value at a place on the axis, to as many digits as a pointer can mean."""
    places = 1 - math.floor(math.log10(tick_step(along.span * measure.spread)))
    return round(measure.real(x), places)
