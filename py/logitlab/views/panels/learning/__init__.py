"""The panels of the learning tab, in order."""

from functools import partial

from logitlab.base.first_use import on_first_use
from logitlab.base.messages import message
from logitlab.views.screen import Panel

_view = partial(on_first_use, __name__)

PANELS: tuple[Panel, ...] = (
    Panel("descent", message("Gradient descent"), _view("descent.descent_panel")),
    Panel("sigmoid", message("The sigmoid"), _view("sigmoid.sigmoid_panel")),
    Panel("perceptron", message("Beside a perceptron"), _view("perceptron.perceptron_panel")),
    Panel("losses", message("Three ways to measure error"), _view("losses.losses_panel")),
    Panel("compare", message("Compare two classifiers"), _view("compare.compare_panel")),
    Panel("softmax", message("Softmax in stages"), _view("softmax.softmax_panel")),
)
