"""Names for the arrays of this package, and the letters that give their shapes.

N counts the sentences, D the words and C the classes. K counts the scores that a sentence gets:
one for a sigmoid classifier, C for a softmax classifier.
"""

from random import Random
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from numpy.typing import NDArray

    Vector: TypeAlias = NDArray[np.float64]
    Matrix: TypeAlias = NDArray[np.float64]
    Indices: TypeAlias = NDArray[np.intp]

    class Multipliable(Protocol):
        def __matmul__(self, weights: Matrix, /) -> Matrix: ...

    Rate: TypeAlias = float | Matrix  # One for all the rows, or N x 1
    Rows: TypeAlias = Multipliable | Sequence[Sequence[float]]  # X, dense or sparse
else:  # The browser's NumPy is shipped without numpy.typing.
    Vector = Matrix = Indices = np.ndarray


def dot(first: Matrix, second: Matrix) -> float:
    """Multiply matching entries and add them all up."""
    if first.size <= 8192:
        return float(np.vdot(first, second))
    # Outside the browser, vdot would wake a pool of threads, which costs more than it saves.
    return float(np.einsum("i,i", first.ravel(), second.ravel()))


def lots(count: int, seed: int = 0) -> Vector:
    """Numbers drawn from 0 to 1. NumPy's own generators would add a tenth to the download."""
    return np.fromiter(iter(Random(seed).random, None), np.float64, count)


def sorting_order(keys: "NDArray[np.integer]") -> Indices:
    """A stable argsort of whole numbers from 0 up. In a browser only 16-bit keys sort quickly."""
    order = keys.astype(np.uint16).argsort(kind="stable")
    for shift in range(16, int(keys.max(initial=0)).bit_length(), 16):
        digits = (keys >> shift).astype(np.uint16).take(order, mode="clip")
        order = order.take(digits.argsort(kind="stable"), mode="clip")
    return order
