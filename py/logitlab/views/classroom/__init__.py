"""The dialogs for setting, handing in and collecting work."""

from collections.abc import Callable

from logitlab.views.screen import Content, Page

DIALOGS: dict[str, Callable[[Page], Content]] = {}
