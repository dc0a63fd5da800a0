"""A cheap guess at Newton's step, which spares L-BFGS most of its turns (a preconditioner)."""

from dataclasses import dataclass

import numpy as np

from .arrays import Matrix, Vector


@dataclass(frozen=True)
class Scaling:
    """Treats the words as unrelated once each has had its mean count taken away.

    Without that centring a common word would act as a second bias, and the two would zigzag.
    """

    means: Matrix  # D x K
    weight_reach: Matrix  # D x K: 1 / curvature, so a rare word's weight moves further.
    bias_reach: Vector  # K

    def __call__(self, gradient: Matrix) -> Matrix:
        move = np.empty_like(gradient)
        np.multiply(gradient[:-1] - self.means * gradient[-1], self.weight_reach, out=move[:-1])
        move[-1] = gradient[-1] * self.bias_reach - np.einsum("dk,dk->k", self.means, move[:-1])
        n_scores = move.shape[1]
        if n_scores > 1:  # Softmax ignores a common shift, so the best fit contains none.
            move -= np.einsum("dk->d", move)[:, None] / n_scores
        return move
