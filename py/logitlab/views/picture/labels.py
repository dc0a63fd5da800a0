"""Finds room for words and badges, so that nothing in a picture covers them."""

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
        self._x, self._y, self._aspect = x, y, aspect
        self._things: Matrix = np.empty((0, 7))

    def add(self, layers: list[Layer], *, keep_clear: bool = False) -> None:
        """Take note of markers and words. Words, and whatever is to `keep_clear`, come first."""
        cost = _WORDS_COST if keep_clear else _MARKER_COST
        rows = [self._markers(layer, cost) for layer in layers if isinstance(layer, Points)]
        rows += [np.array([self._words(layer)]) for layer in layers if isinstance(layer, Text)]
        self._things = np.concatenate([self._things, *rows])

    def write(self, choices: list[Text]) -> Text:
        """The first of the choices that is clear, or else the one that covers least."""
        rows = np.array([self._words(text) for text in choices])
        return choices[self._take(rows, self._costs(rows))]

    def write_if_clear(self, choices: list[Text], *, over_markers: bool) -> list[Text]:
        """For words that can be done without. `over_markers` lets them lie on the fewest."""
        rows = np.array([self._words(text) for text in choices])
        too_dear = _WORDS_COST if over_markers else _MARKER_COST
        if not choices or (costs := self._costs(rows)).min() >= too_dear:
            return []
        return [choices[self._take(rows, costs)]]

    def extents(self, texts: list[Text]) -> Matrix:
        """For each text, where it begins and ends at each width, in the axes' units."""
        pixels = [
            [[shift - half, rise], [shift + half, rise]]
            for _, _, shift, rise, half, *_ in map(self._words, texts)
        ]
        units = [self._x.span, self._y.span * self._aspect]
        places = (np.array(pixels)[:, None] / _WIDTHS * units).reshape(len(texts), -1, 2)
        ends: Matrix = np.add(places, [[(text.x, text.y)] for text in texts])
        return ends

    def put(self, spots: Matrix, radius: float) -> tuple[float, float]:
        """The first of the spots at which a badge covers no words and no other badge."""
        rows = self._discs(spots[:, 0], spots[:, 1], radius, _WORDS_COST)
        across, up = spots[self._take(rows, self._costs(rows, ignored=_MARKER_COST))].tolist()
        return across, up

    def _take(self, rows: Matrix, costs: Vector) -> int:
        best = int(costs.argmin())
        self._things = np.concatenate([self._things, rows[best : best + 1]])
        return best

    def _costs(self, rows: Matrix, ignored: float = 0) -> Vector:
        things = self._things[self._things[:, 6] > ignored]
        # From the narrowest plot (0) to the widest (1), the stretch over which two things meet.
        first, last = np.zeros((len(rows), len(things))), np.ones((len(rows), len(things)))
        outside = np.zeros(len(rows))
        for axis, lengths in enumerate((_WIDTHS, _WIDTHS / self._aspect)):
            centres = rows[:, axis, None] * lengths + rows[:, 2 + axis, None]
            others, halves = (
                things[:, axis] * lengths + things[:, 2 + axis],
                rows[:, 4 + axis, None],
            )
            (narrow, wide), reach = centres - others, halves + things[:, 4 + axis]
            drift = np.where(wide == narrow, 1e-9, wide - narrow)
            level, spread = -narrow / drift, reach / np.abs(drift)
            first, last = np.maximum(first, level - spread), np.minimum(last, level + spread)
            outside += ((centres < halves) | (centres > lengths - halves)).sum(axis=(0, 2))
        return np.asarray(((first < last) * things[:, 6]).sum(axis=1) + _EDGE_COST * outside)

    def _shares(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._x.low) / self._x.span, (y - self._y.low) / self._y.span

    def _markers(self, points: Points, cost: float) -> Matrix:
        stride = len(points.x) // _MOST_MARKERS + 1
        return self._discs(points.x[::stride], points.y[::stride], points.radius, cost)

    def _discs(
        self, x: Vector | list[float], y: Vector | list[float], radius: float, cost: float
    ) -> Matrix:
        rows = np.empty((len(x), 7))
        rows[:, 0], rows[:, 1], rows[:, 2:] = x, y, (0, 0, radius, radius, cost)
        rows[:, 0] = (rows[:, 0] - self._x.low) / self._x.span
        rows[:, 1] = (rows[:, 1] - self._y.low) / self._y.span
        return rows

    def _words(self, text: Text) -> list[float]:
        half = _width(text.text) / 2
        shift = text.dx + _SHIFTS[text.align] * half
        return [*self._shares(text.x, text.y), shift, text.dy, half, _HALF_LINE, _WORDS_COST]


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
