"""The panels of the learning tab, in order."""

from logitlab.base.messages import message
from logitlab.views.panels.learning.compare import compare_panel
from logitlab.views.panels.learning.descent import descent_panel
from logitlab.views.panels.learning.losses import losses_panel
from logitlab.views.panels.learning.perceptron import perceptron_panel
from logitlab.views.panels.learning.sigmoid import sigmoid_panel, sigmoid_picture
from logitlab.views.panels.learning.softmax import softmax_panel
from logitlab.views.screen import Panel

__all__ = ["PANELS", "sigmoid_picture"]

PANELS: tuple[Panel, ...] = (
    Panel("descent", message("Gradient descent"), descent_panel),
    Panel("sigmoid", message("The sigmoid"), sigmoid_panel),
    Panel("perceptron", message("Beside a perceptron"), perceptron_panel),
    Panel("losses", message("Three ways to measure error"), losses_panel),
    Panel("compare", message("Compare two classifiers"), compare_panel),
    Panel("softmax", message("Softmax in stages"), softmax_panel),
)
