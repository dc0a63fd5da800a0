"""The plane of two columns whose products and squares are features too."""

import numpy as np

from logitlab.features.columns import Products
from logitlab.model import Classifier, Matrix, Vector, logit
from logitlab.views.kit.figure import Axis

_STEPS = 120  # along each axis


def scores_on_grid(field: Classifier, across: Vector, up: Vector) -> Matrix:
    """A row for each place, `across` running fastest."""
    places = np.column_stack([along.ravel() for along in np.meshgrid(across, up)])
    return field.scores(np.hstack([places, Products.multiplied(places)]))


def curved_boundary(
    field: Classifier, threshold: float, x: Axis, y: Axis
) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """Short pieces of line round the places where a class leads."""
    across, up = (np.linspace(along.low, along.high, _STEPS) for along in (x, y))
    scores = scores_on_grid(field, across, up)
    if scores.shape[1] == 1:
        leads = [scores[:, 0] - logit(threshold)]
    else:
        runner_up, best = np.sort(scores, axis=1)[:, -2:].T
        leads = [own - np.where(own == best, runner_up, best) for own in scores.T]
    pieces = np.concatenate([_where_zero(lead.reshape(_STEPS, -1), across, up) for lead in leads])
    return [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in pieces.tolist()]


def _where_zero(heights: Matrix, across: Vector, up: Vector) -> Matrix:
    """Each cell is cut into two triangles, and zero crosses two sides of a triangle or none."""
    grid = np.dstack([*np.meshgrid(across, up), heights])
    corners = (grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:])
    is_crossed = sum((corner[..., 2] > 0).astype(int) for corner in corners) % 4 > 0
    a, b, c, d = (corner[is_crossed] for corner in corners)
    starts = np.concatenate([np.stack([a, b, d], axis=1), np.stack([a, c, d], axis=1)])
    ends = np.roll(starts, 1, axis=1)
    crosses = (starts[..., 2] > 0) != (ends[..., 2] > 0)
    here, there = starts[crosses], ends[crosses]
    spots = here + here[:, 2:] / (here[:, 2:] - there[:, 2:]) * (there - here)
    return np.asarray(spots[:, :2].reshape(-1, 4))
