"""What the user can do. Importing a module here registers its handlers.

The page starts with those that open it. The rest wait for a spare moment, or until one is needed.
"""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from logitlab.app.context import HANDLERS
from logitlab.app.handlers import display, opening  # noqa: F401
from logitlab.base.work import Work, finish
from logitlab.workspace.actions import Action


def registering() -> Work[None]:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
        yield None


@cache
def kind_of(tag: str) -> type[Action]:
    """The type of action that is spelled so, with its handler registered if it needs one."""
    if tag not in known_kinds():
        finish(registering())
    return known_kinds()[tag]


def known_kinds(base: type[Action] = Action) -> dict[str, type[Action]]:
    kinds = {}
    for kind in base.__subclasses__():
        if kind in HANDLERS or "applied" in vars(kind):
            kinds[str(kind.__struct_config__.tag)] = kind
        kinds |= known_kinds(kind)
    return kinds
