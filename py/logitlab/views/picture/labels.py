"""Finds room for words and badges, so that nothing in a picture covers them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from logitlab.model import Matrix, Vector
from logitlab.views.kit.figure import Axis, Layer, Points, Text

# Words keep their size while the plot stretches, so room is found at every width between these.
NARROWEST = 280.0
_WIDTHS = np.array([NARROWEST, 560.0])[:, None, None]
_HALF_LINE = 7.0
_LETTER, _WIDE_LETTER = 6.8, 12.0
_FIRST_WIDE = "\N{CJK RADICAL REPEAT}"
_MOST_MARKERS = 300  # of a layer; a sample of a crowd shows where the crowd is
_MARKER_COST, _WORDS_COST, _EDGE_COST = 1.0, 1_000.0, 100_000.0
_SHIFTS = {"left": 1, "center": 0, "right": -1}


class Room:
    """What a plot holds so far.

    Each thing is a row: its place as shares of the plot, its shift and half its size in pixels,
    and what it costs to cover it.
    """

    def __init__(self, x: Axis, y: Axis, aspect: float) -> None:
        self._x, self._y = x, y
        self._lengths = _WIDTHS / [[1.0], [aspect]]  # width, axis, 1
        self._things: Matrix = np.empty((0, 7))
        self._markers: list[Points] = []  # not among the things until words need them to be

    def add(self, layers: list[Layer], *, keep_clear: bool = False) -> None:
        """Take note of markers and words. Words, and whatever is to `keep_clear`, come first."""
        markers = [layer for layer in layers if isinstance(layer, Points) and layer.x]
        if words := [layer for layer in layers if isinstance(layer, Text)]:
            self._note(self._words(words))
        if keep_clear:
            self._note_markers(markers, _WORDS_COST)
        else:
            self._markers += markers

    def write(self, choices: Sequence[Text]) -> Text:
        """The first of the choices that is clear, or else the one that covers least."""
        return self._written(choices, np.inf)[0]

    def write_if_clear(self, choices: Sequence[Text], *, over_markers: bool) -> list[Text]:
        """For words that can be done without. `over_markers` lets them lie on the fewest."""
        return self._written(choices, _WORDS_COST if over_markers else _MARKER_COST)

    def extents(self, texts: Sequence[Text]) -> Matrix:
        """For each text, where it begins and ends at each width, in the axes' units."""
        rows, x, y = self._words(texts)[:, None, None], self._x, self._y
        pixels = rows[..., 2:4] + rows[..., 4:5] * [[-1, 0], [1, 0]]
        shares = rows[..., :2] + pixels / self._lengths.transpose(0, 2, 1)
        ends: Matrix = shares.reshape(len(texts), -1, 2) * [x.span, y.span] + [x.low, y.low]
        return ends

    def put(self, spots: Matrix, radius: float) -> tuple[float, float]:
        """The first of the spots at which a badge covers no words and no other badge."""
        rows = self._discs(spots[:, 0], spots[:, 1], radius, _WORDS_COST)
        best = int(self._costs(rows, self._things[self._things[:, 6] > _MARKER_COST]).argmin())
        self._note(rows[best : best + 1])
        across, up = spots[best].tolist()
        return across, up

    def _written(self, choices: Sequence[Text], too_dear: float) -> list[Text]:
        self._note_markers(self._markers, _MARKER_COST)
        self._markers = []
        rows = self._words(choices)
        costs = self._costs(rows, self._things)
        if costs[best := int(costs.argmin())] >= too_dear:
            return []
        self._note(rows[best : best + 1])
        return [choices[best]]

    def _note(self, rows: Matrix) -> None:
        self._things = np.concatenate([self._things, rows])

    def _costs(self, rows: Matrix, things: Matrix) -> Vector:
        """What each row would cost; only the first's, if that is nothing."""
        first = self._covering(rows[:1], things)
        return self._covering(rows, things) if first[0] else first

    def _covering(self, rows: Matrix, things: Matrix) -> Vector:
        centres, halves = self._centres(rows), rows.T[4:6]
        low, high = centres - halves, centres + halves
        costs: Vector = _EDGE_COST * ((low < 0) | (high > self._lengths)).sum(axis=(0, 1))
        if not len(things):
            return costs
        others, sizes = self._centres(things), things.T[4:6]
        is_before = others + sizes <= low.min(axis=2, keepdims=True)
        is_after = others - sizes >= high.max(axis=2, keepdims=True)
        is_far = (is_before[0] & is_before[1]) | (is_after[0] & is_after[1])
        near = np.flatnonzero(~(is_far[0] | is_far[1]))
        if not len(near):
            return costs
        # From the narrowest plot (0) to the widest (1), the stretch over which two things meet.
        narrow, wide = centres[..., None] - others[:, :, None, near]
        drift = np.where(wide == narrow, 1e-9, wide - narrow)
        level, spread = -narrow / drift, (halves[..., None] + sizes[:, None, near]) / np.abs(drift)
        first, last = np.maximum(*(level - spread)), np.minimum(*(level + spread))
        meets = (first < last) & (first < 1) & (last > 0)
        costs += (meets * things[near, 6]).sum(axis=1)
        return costs

    def _centres(self, rows: Matrix) -> Matrix:
        """In pixels: width, axis, row."""
        centres: Matrix = np.ascontiguousarray(rows.T[:2]) * self._lengths + rows.T[2:4]
        return centres

    def _note_markers(self, layers: list[Points], cost: float) -> None:
        x: list[float] = []
        y: list[float] = []
        radii: list[float] = []
        for points in layers:
            stride = len(points.x) // _MOST_MARKERS + 1
            x += points.x[::stride]
            y += points.y[::stride]
            radii += [points.radius] * (len(x) - len(radii))
        if layers:
            self._note(self._discs(x, y, radii, cost))

    def _discs(
        self,
        x: Vector | list[float],
        y: Vector | list[float],
        radius: float | list[float],
        cost: float,
    ) -> Matrix:
        rows = np.zeros((len(x), 7))
        rows[:, 0] = np.subtract(x, self._x.low) / self._x.span
        rows[:, 1] = np.subtract(y, self._y.low) / self._y.span
        rows[:, 4] = rows[:, 5] = np.asarray(radius)
        rows[:, 6] = cost
        return rows

    def _words(self, texts: Sequence[Text]) -> Matrix:
        return _word_rows(tuple(texts), self._x, self._y)


@lru_cache(maxsize=32)  # axes, and the places for a region's name, outlast many pictures
def _word_rows(texts: tuple[Text, ...], x: Axis, y: Axis) -> Matrix:
    rows = []
    for text in texts:
        half = _width(text.text) / 2
        shares = (text.x - x.low) / x.span, (text.y - y.low) / y.span
        shift = text.dx + _SHIFTS[text.align] * half
        rows.append([*shares, shift, text.dy, half, _HALF_LINE, _WORDS_COST])
    return np.array(rows)


@lru_cache(maxsize=64)
def _width(words: str) -> float:
    return sum(_LETTER if letter < _FIRST_WIDE else _WIDE_LETTER for letter in words)


def around(x: float, y: float, words: str, gap: float, ink: str = "ink") -> list[Text]:
    """The places for words beside a marker, `gap` pixels from its middle."""
    rise = gap + _HALF_LINE
    return [
        Text(x, y, words, ink, "left", gap, 0),
        Text(x, y, words, ink, "right", -gap, 0),
        *(Text(x, y, words, ink, "center", 0, dy) for dy in (rise, -rise)),
        *(Text(x, y, words, ink, "left", 0, dy) for dy in (rise, -rise)),
        *(Text(x, y, words, ink, "right", 0, dy) for dy in (rise, -rise)),
    ]
