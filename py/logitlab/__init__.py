"""Logit Lab: train a logistic or softmax classifier on your own sentences."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logitlab.loading import Model


def load(path: str | os.PathLike[str]) -> "Model":
    """The model in a saved model, a saved experiment or a link. An experiment is trained first."""
    from logitlab.loading import Model

    return Model(os.fspath(path))
