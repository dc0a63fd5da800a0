"""The panels of the words tab, in order."""

from functools import partial

from logitlab.base.first_use import on_first_use
from logitlab.base.messages import message
from logitlab.views.screen import Panel

_view = partial(on_first_use, __name__)

PANELS: tuple[Panel, ...] = (
    Panel("words", message("The strongest words"), _view("strongest.words_panel")),
    Panel("weights", message("Set the weights yourself"), _view("weights.weights_panel")),
    Panel("matrices", message("The matrices"), _view("matrices.matrices_panel")),
)
