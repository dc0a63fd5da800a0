"""The panels of the words tab, in order."""

from logitlab.base.messages import message
from logitlab.views.panels.words.matrices import matrices_panel
from logitlab.views.panels.words.strongest import words_panel
from logitlab.views.panels.words.top_words import top_words_picture
from logitlab.views.panels.words.weights import weights_panel
from logitlab.views.screen import Panel

__all__ = ["PANELS", "top_words_picture"]

PANELS: tuple[Panel, ...] = (
    Panel("words", message("The strongest words"), words_panel),
    Panel("weights", message("Set the weights yourself"), weights_panel),
    Panel("matrices", message("The matrices"), matrices_panel),
)
