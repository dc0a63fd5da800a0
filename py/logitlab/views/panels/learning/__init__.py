"""The panels of the learning tab, in order."""

from logitlab.views.screen import Panel

PANELS: tuple[Panel, ...] = ()
