"""Draws any picture with its axes and legend, as `static/picture/canvas.js` does."""

import math
from itertools import pairwise

from logitlab.export.figures.fonts import SANS, cut_to_fit, text_width
from logitlab.export.figures.layers import TEXT_SIZE, Plot, paint_layers
from logitlab.export.figures.sheet import Sheet, house_style
from logitlab.views.kit.figure import Axis, Key, Layer, Line, Picture, Points
from logitlab.views.kit.palette import SHAPES

WIDTH = 680
_MARGIN = 12
_TICK_SIZE = 10
_LONGEST_TICK = 220
_SLANT = math.sqrt(0.5)  # how far a label at 45 degrees reaches across, and down
_KEY_HEIGHT, _KEY_SYMBOL, _KEY_GAP = 19, 21, 14


def picture_file(picture: Picture, file_format: str) -> bytes:
    """The picture as an "svg", "pdf" or "png" file."""
    with house_style():
        sheet = Sheet(WIDTH, WIDTH, keeps_emoji=file_format == "svg")
        bottom = draw_picture(sheet, picture, _MARGIN, _MARGIN, WIDTH - 2 * _MARGIN)
        sheet.set_height(math.ceil(bottom + _MARGIN))
        return sheet.to_bytes(file_format, picture.name)


def draw_picture(sheet: Sheet, picture: Picture, left: float, top: float, width: float) -> float:
    """Draw in a column of the sheet, and return how far down the drawing reaches."""
    x, y = picture.x, picture.y
    tick_room = max((_width(words) + 8 for _, words in _ticks(y)), default=0)
    inset = 2 + (20 if y.label else 0) + tick_room
    plot_width = width - inset - (12 if x.ticks else 2)
    plot = Plot(sheet, left + inset, top + 6, plot_width, plot_width / picture.aspect, x, y)
    paint_layers(plot, picture.layers)
    sheet.rule(
        [plot.left, plot.right, plot.right, plot.left, plot.left],
        [plot.top, plot.top, plot.bottom, plot.bottom, plot.top],
    )
    _y_ticks(plot)
    bottom = _x_ticks(plot, left)
    if y.label:
        label = cut_to_fit(y.label, plot.height + 14, SANS, TEXT_SIZE)
        middle = plot.top + plot.height / 2
        sheet.write(left + 8, middle, label, TEXT_SIZE, rotation=90, ha="center", va="center")
    if x.label:
        label = cut_to_fit(x.label, plot.width, SANS, TEXT_SIZE)
        sheet.write(plot.left + plot.width / 2, bottom + 10, label, TEXT_SIZE, ha="center")
        bottom += 20
    return _legend(sheet, picture.legend, left, bottom + 4, width)


def _width(tick: str) -> float:
    return text_width(tick, SANS, _TICK_SIZE)


def _ticks(axis: Axis) -> list[tuple[float, str]]:
    return [(at, cut_to_fit(words, _LONGEST_TICK, SANS, _TICK_SIZE)) for at, words in axis.ticks]


def _spaced(ticks: list[tuple[float, str]], gap: float) -> list[tuple[float, str]]:
    """Leave out any tick that is nearer than `gap` to the one before."""
    kept: list[tuple[float, str]] = []
    for tick in sorted(ticks):
        if not kept or tick[0] - kept[-1][0] >= gap:
            kept.append(tick)
    return kept


def _y_ticks(plot: Plot) -> None:
    ticks = [(float(plot.y(at)), words) for at, words in _ticks(plot.y_axis)]
    for y, words in _spaced(ticks, 1.2 * _TICK_SIZE):
        plot.sheet.rule([plot.left - 4, plot.left], [y, y])
        plot.sheet.write(plot.left - 7, y, words, _TICK_SIZE, "muted", ha="right")


def _x_ticks(plot: Plot, edge: float) -> float:
    """Level where they fit, else slanted and cut short of `edge`. Returns where they end."""
    sheet, top = plot.sheet, plot.bottom
    ticks = sorted((float(plot.x(at)), words) for at, words in _ticks(plot.x_axis))
    fit = all((_width(a) + _width(b)) / 2 + 6 <= x1 - x0 for (x0, a), (x1, b) in pairwise(ticks))
    depth = 20.0 if ticks else 0.0
    for x, words in ticks if fit else _spaced(ticks, 1.2 * _TICK_SIZE / _SLANT):
        sheet.rule([x, x], [top, top + 4])
        if fit:
            sheet.write(x, top + 12, words, _TICK_SIZE, "muted", ha="center")
            continue
        cut = cut_to_fit(words, (x - edge) / _SLANT, SANS, _TICK_SIZE)
        sheet.write(
            x, top + 9, cut, _TICK_SIZE, "muted", ha="right", rotation=45, rotation_mode="anchor"
        )
        depth = max(depth, 16 + _width(cut) * _SLANT)
    return top + depth


def _legend(sheet: Sheet, keys: list[Key], left: float, top: float, width: float) -> float:
    """Centred rows of keys. Returns where they end."""
    rows: list[list[tuple[Key, str, float]]] = []
    for key in keys:
        words = cut_to_fit(key.text, width - _KEY_SYMBOL - _KEY_GAP, SANS, TEXT_SIZE)
        room = _KEY_SYMBOL + text_width(words, SANS, TEXT_SIZE) + _KEY_GAP
        if not rows or sum(taken for *_, taken in rows[-1]) + room > width:
            rows.append([])
        rows[-1].append((key, words, room))
    for row in rows:
        x = left + (width + _KEY_GAP - sum(room for *_, room in row)) / 2
        for key, words, room in row:
            unit = Axis("", -1, 1)
            paint_layers(Plot(sheet, x, top, 16, _KEY_HEIGHT, unit, unit), [_symbol(key)])
            sheet.write(x + _KEY_SYMBOL, top + _KEY_HEIGHT / 2, words, TEXT_SIZE)
            x += room
        top += _KEY_HEIGHT
    return top


def _symbol(key: Key) -> Layer:
    if key.kind in ("line", "dashed"):
        return Line([-1.0, 1.0], [0.0, 0.0], key.ink, dashed=key.kind == "dashed")
    square = SHAPES[0] if key.kind == "hollow" else ()  # so that it differs from a ring
    hollow = key.kind in ("ring", "hollow")
    return Points([0.0], [0.0], key.ink, key.shape or square, hollow=hollow)
