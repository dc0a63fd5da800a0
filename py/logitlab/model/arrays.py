"""Names for the arrays of this package, and the letters that give their shapes.

N counts the sentences, D the words and C the classes. K counts the scores that a sentence gets:
one for a sigmoid classifier, C for a softmax classifier.
"""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Vector: TypeAlias = NDArray[np.float64]
    Matrix: TypeAlias = NDArray[np.float64]
    Indices: TypeAlias = NDArray[np.intp]
else:  # The browser's NumPy is shipped without numpy.typing.
    Vector = Matrix = Indices = np.ndarray
