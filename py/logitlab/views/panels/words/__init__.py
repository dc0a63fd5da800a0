"""The panels of the words tab, in order."""

from logitlab.views.screen import Panel

PANELS: tuple[Panel, ...] = ()
