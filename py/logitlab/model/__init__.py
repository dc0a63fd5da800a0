"""Logistic and softmax classifiers, on NumPy alone.

Read in this order: functions, classifier, losses, tricks, fit. The other files make those fast.
"""

from logitlab.base.work import Work, finish

from .arrays import Indices, Matrix, Vector
from .classifier import Classifier, compute_scores
from .descent import Descent
from .fit import best_fit, fit_bytes, fitting, objective
from .functions import decide, logit, one_hot, probabilities, sigmoid, softmax, step
from .losses import absolute_errors, log_losses, square_errors
from .plan import MAX_STEPS, Plan
from .sparse import Features, SparseRows
from .starts import random_classifier, zero_classifier
from .tricks import logistic_errors, logistic_trick, perceptron_errors, perceptron_trick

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
    "best_fit",
    "compute_scores",
    "decide",
    "finish",
    "fit_bytes",
    "fitting",
    "log_losses",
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
