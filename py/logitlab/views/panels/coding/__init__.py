"""The panel of the code tab."""

from functools import partial

from logitlab.base.first_use import on_first_use
from logitlab.base.messages import message
from logitlab.views.screen import Panel

_view = partial(on_first_use, __name__)

PANELS: tuple[Panel, ...] = (
    Panel("code", message("The Python that trains it"), _view("editor.code_panel")),
)
