"""What the editor holds."""

import re

from logitlab.model.source import definitions

FUNCTIONS = ("sigmoid", "softmax", "log_losses", "logistic_errors", "logistic_trick")


def built_in() -> str:
    return "\n\n\n".join(definitions()[name].strip() for name in FUNCTIONS)


def from_scratch() -> str:
    """The same functions with empty bodies, and no annotations to puzzle over."""
    signatures = (definitions()[name].partition(" -> ")[0] for name in FUNCTIONS)
    return "\n\n".join(re.sub(r": \w+", "", line) + ":\n    pass" for line in signatures)


def stored(text: str) -> str:
    """As the experiment keeps it. The last line is ended, so an emptied editor is not ""."""
    return "" if text == built_in() else text + "\n"


def shown(code: str) -> str:
    """As the editor holds it, where every line ends in the same way."""
    return re.sub(r"\r\n?", "\n", code).removesuffix("\n") if code else built_in()
