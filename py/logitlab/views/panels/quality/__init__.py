"""The panels of the quality tab, in order."""

from logitlab.views.screen import Panel

PANELS: tuple[Panel, ...] = ()
