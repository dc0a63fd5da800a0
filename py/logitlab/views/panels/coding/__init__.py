"""The panel of the code tab."""

from logitlab.base.messages import message
from logitlab.views.panels.coding.editor import code_panel
from logitlab.views.screen import Panel

PANELS: tuple[Panel, ...] = (Panel("code", message("The Python that trains it"), code_panel),)
