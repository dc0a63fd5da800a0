"""A cheap guess at Newton's step, which spares L-BFGS most of its iterations."""

from dataclasses import dataclass

import numpy as np

from logitlab.model.arrays import Matrix, Vector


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
        np.multiply(
            gradient[:-1] - self.means * gradient[-1], self.inverse_curvature, out=move[:-1]
        )
        move[-1] = gradient[-1] * self.inverse_bias_curvature - np.einsum(
            "dk,dk->k", self.means, move[:-1]
        )
        n_scores = move.shape[1]
        if n_scores > 1:  # Softmax ignores a common shift, so the best fit contains none.
            move -= np.einsum("dk->d", move)[:, None] / n_scores
        return move
