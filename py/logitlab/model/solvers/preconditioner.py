"""A cheap guess at Newton's step, which spares L-BFGS most of its iterations."""

from dataclasses import dataclass

import numpy as np

from logitlab.model.arrays import Matrix, Vector, dot


@dataclass(frozen=True)
class Preconditioner:
    """Treats the words as unrelated once each has had its mean count taken away.

    Without that centring a common word would act as a second bias, and the two would zigzag.
    """

    means: Matrix  # D x K
    inverse_curvature: Matrix  # D x K: so that a rare word's weight moves further.
    inverse_bias_curvature: Vector  # K

    @classmethod
    def of(cls, total: Vector, sums: Matrix, squares: Matrix, c: float) -> "Preconditioner":
        """From the rows' curvatures, added up alone, times X, and times X squared."""
        means = sums / total
        spreads = np.maximum(squares - means * sums, 1e-14 * squares)
        return cls(means, 1.0 / (spreads + 1.0 / c), 1.0 / total)

    def __call__(self, gradient: Matrix) -> Matrix:
        move = np.empty_like(gradient)
        weights, n_scores = move[:-1], move.shape[1]
        np.multiply(self._centred(gradient), self.inverse_curvature, out=weights)
        move[-1] = gradient[-1] * self.inverse_bias_curvature
        move[-1] -= np.einsum("dk,dk->k", self.means, weights)
        if n_scores > 1:  # Softmax ignores a common shift, so the best fit contains none.
            move -= (move @ np.full(n_scores, 1 / n_scores))[:, None]
        return move

    def squared_length(self, gradient: Matrix) -> float:
        """gradient . self(gradient), at half the cost."""
        centred, bias = self._centred(gradient), gradient[-1]
        of_bias = dot(bias * self.inverse_bias_curvature, bias)
        return dot(centred * self.inverse_curvature, centred) + of_bias

    def _centred(self, gradient: Matrix) -> Matrix:
        centred: Matrix = gradient[:-1] - self.means * gradient[-1]
        return centred
