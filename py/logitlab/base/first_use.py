"""Functions that are imported when first called, so that the page need not wait for them."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def on_first_use(package: str, name: str) -> Callable[..., Any]:
    """Stands for `name`, a "module.function" in the package."""

    def call(*arguments: object) -> object:
        function = resolve_name(f"{package}.{name}")
        return function(*arguments)

    return call
