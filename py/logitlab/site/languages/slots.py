"""The named slots of a message."""

import re

SLOT = re.compile(r"\{([A-Za-z_]\w*)\}")


def slots_in(*texts: str) -> set[str]:
    """The names between braces. Any other use of a brace counts as a slot called "{"."""
    strays = {"{" for text in texts if re.search("[{}]", SLOT.sub("", text))}
    return {name for text in texts for name in SLOT.findall(text)} | strays
