"""A picture as plain data, in its axes' units. The canvas and matplotlib both draw these.

An ink is "#rrggbb", or "ink", "muted" or "paper", which follow the theme. Sizes are CSS pixels.
"""

import math
from typing import Literal, TypeAlias

from msgspec import Struct

from logitlab.base.messages import say
from logitlab.experiment.looks import Classes
from logitlab.views.kit import numbers, palette
from logitlab.views.kit.elements import Child, Element, h
from logitlab.views.kit.numbers import to_nearest
from logitlab.views.kit.palette import Shape


class Axis(Struct, frozen=True):
    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()

    @property
    def span(self) -> float:
        return self.high - self.low


class Shading(Struct, tag="shading"):
    """RGBA cells that cover the plot, top row first, to be smoothed."""

    columns: int
    rows: int
    rgba: bytes


class Line(Struct, tag="line"):
    """Joined points; None lifts the pen."""

    x: list[float | None] | list[float]
    y: list[float | None] | list[float]
    ink: str = "ink"
    width: float = 2.0
    opacity: float = 1.0
    dashed: bool = False
    arrow: bool = False  # a head at the last point


class Points(Struct, tag="points"):
    """Markers; circles where no shape is given."""

    x: list[float]
    y: list[float]
    ink: str = "ink"
    shape: Shape = ()
    radius: float = 6.0
    hollow: bool = False
    opacity: float = 1.0


class Box(Struct, tag="box"):
    """A filled rectangle, for bars and the cells of a table."""

    left: float
    bottom: float
    right: float
    top: float
    ink: str = "ink"
    opacity: float = 1.0


class Text(Struct, tag="text", frozen=True):
    """Words at a point, then moved right by `dx` and up by `dy` pixels."""

    x: float
    y: float
    text: str
    ink: str = "ink"
    align: Literal["left", "center", "right"] = "center"
    dx: float = 0.0
    dy: float = 0.0
    bold: bool = False


Layer: TypeAlias = Shading | Line | Points | Box | Text


class Key(Struct):
    """An entry of the legend. `number` gives it a class's colour, and as a marker its shape."""

    text: str
    kind: Literal["marker", "hollow", "ring", "dot", "line", "dashed"]
    ink: str = "ink"
    shape: Shape = ()
    number: int | None = None


class Picture(Struct):
    """`summary` says in words what it shows. The plot keeps `aspect`, its width over its height."""

    title: str
    summary: str
    x: Axis
    y: Axis
    layers: list[Layer]
    legend: list[Key] = []
    aspect: float = 1.6

    @property
    def name(self) -> str:
        """What a screen reader says of it."""
        return say("{title}: {summary}", title=self.title, summary=self.summary)


def class_key(classes: Classes, number: int) -> Key:
    """A class's entry in a legend."""
    mark = classes.marks[number]
    return Key(classes[number], "marker", palette.colour(mark), palette.shape(mark), mark)


def tick_step(span: float, ticks: int = 5) -> float:
    """1, 2 or 5 times a power of ten, to cut `span` into about `ticks` pieces."""
    power = 10.0 ** math.floor(math.log10(span / ticks))
    return next(power * size for size in (1, 2, 5, 10) if span / (power * size) <= ticks * 1.4)


def is_apart(low: float, high: float) -> bool:
    """By more than rounding, however large or small the two are."""
    return high - low > 1e-14 * max(abs(low), abs(high)) + 1e-30


def axis(label: str, low: float, high: float, *, whole: bool = False) -> Axis:
    """An axis with round ticks; `whole` keeps them to counts."""
    if not is_apart(low, high):
        high = low + max(1, 1e-6 * abs(low))
    step = max(tick_step(high - low), 1 if whole else 0)
    first = max(math.ceil(low / step - 1e-9), 0) if whole else math.ceil(low / step - 1e-9)
    values = [i * step for i in range(first, math.floor(high / step + 1e-9) + 1)]
    ticks = ((v, numbers.whole(v) if whole else to_nearest(v, step)) for v in values)
    return Axis(label, low, high, tuple(ticks))


def share_axis(label: str) -> Axis:
    """From 0% to 100%, with room for a marker at either end."""
    return Axis(label, -0.04, 1.04, tuple((n / 4, numbers.exact_percent(n / 4)) for n in range(5)))


def round_up(value: float) -> float:
    """The next of a few round sizes, so that axes hold still while points move a little."""
    if value <= 1e-9:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * s for s in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10) if power * s >= value)


def figure(
    picture: Picture, *caption: Child, over: Child = None, can_save: bool = True, **canvas: object
) -> Element:
    """The picture on a canvas, with its legend and caption. `over` floats above the plot."""
    drawing = h("canvas", picture=picture, aria_label=picture.name, **({"role": "img"} | canvas))
    about = say("Save as a PNG picture: {title}", title=picture.title)
    save = h("button.png", "PNG", type="button", png=picture.title, aria_label=about)
    keys = [
        h(
            f"li.key-{key.kind}.{_key_classes(key)}",
            h("bdi", key.text),
            style={"--class": key.ink} if key.ink.startswith("#") else None,
        )
        for key in picture.legend
    ]
    return h(
        "figure",
        h("div.plot", drawing, save if can_save else None, over),
        h("ul.legend", keys, aria_label=say("Legend")) if keys else None,
        h("figcaption", *caption) if caption else None,
    )


def _key_classes(key: Key) -> str:
    if key.number is not None:
        return palette.mark_classes(key.number)
    return "ink-muted" if key.ink == "muted" else "ink-plain"
