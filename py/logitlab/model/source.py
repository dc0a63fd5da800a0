"""The text of `logistic.py`, for the notebook and the Code panel."""

import pkgutil
import re
from functools import cache


@cache
def definitions() -> dict[str, str]:
    """Each class and function by its name, in the file's order."""
    content = pkgutil.get_data("logitlab.model", "logistic.py") or b""
    blocks = "\n".join(content.decode().splitlines()).split("\n\n\n")
    found = (re.match(r"(?:def|class) (\w+)", block) for block in blocks)
    return {match[1]: match.string for match in found if match}
