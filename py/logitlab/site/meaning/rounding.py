"""Round weights to small whole numbers, to the same ones on every machine.

Sums are of integers, since a sum of floats depends on its order. The rest is single operations,
whose results IEEE 754 fixes. The numbers cluster around zero, so gzip stores each in a few bits.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_UNIT = 2.0**-20


def column_means(rows: Floats) -> Floats:
    means: Floats = (_in_units(rows).sum(axis=0) / len(rows) * _UNIT).astype(np.float32)
    return means


def round_rows(rows: Floats, share: float, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers within ±`largest`, and for each row the step by which to multiply them.

    The step is `share` of the row's root mean square, or as much more as its extremes need.
    """
    spread = np.sqrt(np.square(_in_units(rows)).sum(axis=1) / rows.shape[1]) * _UNIT
    needed = np.abs(rows).max(axis=1).astype(np.float64) / largest
    steps = np.maximum(spread * share, needed).astype(np.float32)
    steps = (steps.view(np.uint32) & 0xFFFF0000).view(np.float32)  # gzip drops the zeros
    return np.rint(rows / steps[:, None]).clip(-largest, largest).astype(np.int8), steps


def _in_units(values: Floats) -> NDArray[np.int64]:
    return np.rint(values.astype(np.float64) / _UNIT).astype(np.int64)
