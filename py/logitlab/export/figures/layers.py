"""Paints a picture's layers, as `static/picture/paint.js` does."""

import math
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.transforms import Bbox, TransformedBbox
from msgspec import Struct
from numpy.typing import ArrayLike

from logitlab.export.figures.fonts import SANS, text_width
from logitlab.export.figures.sheet import POINT, Sheet, colour
from logitlab.model import Vector
from logitlab.views.kit.figure import Axis, Box, Layer, Line, Points, Shading, Text

TEXT_SIZE = 11  # DejaVu Sans at 11 pixels is as wide as the page's type at 12
_HALO = {"boxstyle": "round,pad=0.12", "facecolor": "white", "edgecolor": "none", "alpha": 0.6}


class Plot(Struct, frozen=True):
    """A rectangle of a sheet, and the axes that it shows."""

    sheet: Sheet
    left: float
    top: float
    width: float
    height: float
    x_axis: Axis
    y_axis: Axis

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def x(self, values: ArrayLike) -> Vector:
        shares: Vector = (np.asarray(values, dtype=float) - self.x_axis.low) / self.x_axis.span
        return self.left + shares * self.width

    def y(self, values: ArrayLike) -> Vector:
        shares: Vector = (self.y_axis.high - np.asarray(values, dtype=float)) / self.y_axis.span
        return self.top + shares * self.height


def paint_layers(plot: Plot, layers: list[Layer]) -> None:
    """Each over the one before, and cut off at the plot's edge."""
    frame = Bbox.from_bounds(plot.left, plot.top, plot.width, plot.height)
    artists: list[Artist] = []
    for _, run in groupby(layers, type):
        alike = list(run)
        # A confusion matrix can have thousands of boxes, so neighbours are painted together.
        artists += _boxes(plot, [layer for layer in alike if isinstance(layer, Box)])
        for layer in alike:
            artists += _paint(plot, layer)
    for artist in artists:
        artist.set(zorder=1, clip_on=True, clip_path=None)
        artist.set_clip_box(TransformedBbox(frame.frozen(), plot.sheet.pen.transData))


def _paint(plot: Plot, layer: Layer) -> list[Artist]:
    match layer:
        case Shading():
            return [_shading(plot, layer)]
        case Line():
            return _line(plot, layer)
        case Points():
            return [_points(plot, layer)]
        case Text():
            return [_text(plot, layer)]
    return []


def _shading(plot: Plot, shading: Shading) -> Artist:
    cells = np.frombuffer(shading.rgba, np.uint8).reshape(shading.rows, shading.columns, 4) / 255
    # Laid on white here, because printers and PDF viewers differ over transparent images.
    on_paper = 1 - (1 - cells[..., :3]) * cells[..., 3:]
    extent = (plot.left, plot.right, plot.bottom, plot.top)
    return plot.sheet.pen.imshow(on_paper, extent=extent, aspect="auto", interpolation="bilinear")


def _line(plot: Plot, line: Line) -> list[Artist]:
    x, y = plot.x(np.array(line.x, dtype=float)), plot.y(np.array(line.y, dtype=float))
    ink, pen = to_rgba(colour(line.ink), line.opacity), plot.sheet.pen
    dashes = (0, (4 * POINT, 4 * POINT)) if line.dashed else "solid"
    artists: list[Artist] = [
        *pen.plot(x, y, color=ink, lw=line.width * POINT, ls=dashes, solid_capstyle="butt")
    ]
    if line.arrow and len(x) > 1 and np.isfinite([x[-2:], y[-2:]]).all():
        size, angle = 5 + 2 * line.width, math.atan2(y[-1] - y[-2], x[-1] - x[-2])
        corners = np.array([3, complex(-size, size / 2), complex(-size, -size / 2)])
        head = corners * np.exp(1j * angle) + complex(x[-1], y[-1])
        artists.append(
            pen.add_artist(Polygon(np.column_stack([head.real, head.imag]), color=ink, lw=0))
        )
    return artists


def _points(plot: Plot, points: Points) -> Artist:
    ink = to_rgba(colour(points.ink), points.opacity)
    is_outlined = points.radius >= 5 and bool(points.shape)
    outline = min(1.6, points.radius / 3) if points.hollow else float(is_outlined)
    # matplotlib stretches a marker until its furthest corner touches the marker's box.
    reach = float(np.abs(points.shape).max()) if points.shape else 1.0
    (markers,) = plot.sheet.pen.plot(
        plot.x(points.x),
        plot.y(points.y),
        linestyle="none",
        marker=Path([*points.shape, points.shape[0]], closed=True) if points.shape else "o",
        markersize=2 * reach * points.radius * POINT,
        markerfacecolor="none" if points.hollow else ink,
        markeredgecolor=ink if points.hollow else to_rgba("white", points.opacity),
        markeredgewidth=outline * POINT,
    )
    return markers


def _boxes(plot: Plot, boxes: list[Box]) -> list[Artist]:
    if not boxes:
        return []
    x = plot.x([(box.left, box.right, box.right, box.left) for box in boxes])
    y = plot.y([(box.bottom, box.bottom, box.top, box.top) for box in boxes])
    inks = [to_rgba(colour(box.ink), box.opacity) for box in boxes]
    filled = PolyCollection(list(np.stack([x, y], axis=-1)), facecolors=inks, linewidths=0)
    return [plot.sheet.pen.add_collection(filled, autolim=False)]


def _text(plot: Plot, text: Text) -> Artist:
    x, y = float(plot.x(text.x)) + text.dx, float(plot.y(text.y)) - text.dy
    if text.align == "center" and plot.left <= x <= plot.right:  # keep it inside the frame
        half = min(text_width(text.text, SANS, TEXT_SIZE, bold=text.bold) + 6, plot.width) / 2
        x = min(max(x, plot.left + half), plot.right - half)
    halo = None if text.ink == "paper" else _HALO
    return plot.sheet.write(
        x, y, text.text, TEXT_SIZE, text.ink, bold=text.bold, ha=text.align, bbox=halo
    )
