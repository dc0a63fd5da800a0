"""Logistic and softmax classifiers, on NumPy alone.

`logistic.py` is the whole idea. `solvers/` runs it to the best fit or a step at a time.
"""

from logitlab.base.work import Work, finish

from .arrays import Indices, Matrix, Vector
from .logistic import (
    Classifier,
    decide,
    gradient,
    log_losses,
    logistic_errors,
    logistic_trick,
    logit,
    objective,
    one_hot,
    perceptron_errors,
    perceptron_trick,
    probabilities,
    sigmoid,
    softmax,
)
from .measures import absolute_errors, balanced_weights, log_odds, square_errors, step
from .solvers.descent import Descent
from .solvers.fit import best_fit, fit_bytes, fitting
from .solvers.plan import MAX_STEPS, Plan
from .solvers.sparse import Features, SparseRows, compute_scores
from .starts import random_classifier, zero_classifier

__all__ = [
    "MAX_STEPS",
    "Classifier",
    "Descent",
    "Features",
    "Indices",
    "Matrix",
    "Plan",
    "SparseRows",
    "Vector",
    "Work",
    "absolute_errors",
    "balanced_weights",
    "best_fit",
    "compute_scores",
    "decide",
    "finish",
    "fit_bytes",
    "fitting",
    "gradient",
    "log_losses",
    "log_odds",
    "logistic_errors",
    "logistic_trick",
    "logit",
    "objective",
    "one_hot",
    "perceptron_errors",
    "perceptron_trick",
    "probabilities",
    "random_classifier",
    "sigmoid",
    "softmax",
    "square_errors",
    "step",
    "zero_classifier",
]
