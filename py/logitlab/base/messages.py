"""Everything that a user reads is a whole sentence from the gettext catalogue.

A message's id is its English text, with named slots: `say("Opened {name}.", name=name)`. The id
must be a literal, so that Babel finds it. `say` gives the words at once. `message` gives a value to
be put into words later, for whatever is stored, or is made before the language is known.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from logitlab.base.language import current_language


class Message(Struct, frozen=True, omit_defaults=True):
    """An id and what fills its slots. With a `plural` id, the slot `n` chooses the form."""

    id: str
    slots: dict[str, Slot] = {}
    plural: str = ""

    def __str__(self) -> str:
        n = self.slots.get("n")
        text = template_n(self.id, self.plural, n) if isinstance(n, int) else template(self.id)
        return _filled(text, self.slots)

    def __hash__(self) -> int:
        return hash((self.id, *self.slots.values()))


# A whole number is printed with its thousands apart, and a tuple as a list: "a, b and c".
Slot: TypeAlias = str | int | tuple[str, ...] | Message


def say(text: str, /, **slots: Slot) -> str:
    """The message in the user's language."""
    return _filled(template(text), slots)


def say_n(one: str, many: str, n: int, /, **slots: Slot) -> str:
    """The form of the message that goes with the number `n`, which fills the slot `{n}`."""
    return _filled(template_n(one, many, n), {"n": n, **slots})


def message(text: str, /, **slots: Slot) -> Message:
    """Like `say`, but put into words only by `str`."""
    return Message(text, slots)


def message_n(one: str, many: str, n: int, /, **slots: Slot) -> Message:
    """Like `say_n`, but put into words only by `str`."""
    return Message(one, {"n": n, **slots}, many)


def template(text: str) -> str:
    """The message with its slots still open."""
    return current_language().text(text)


def template_n(one: str, many: str, n: int) -> str:
    return current_language().text_n(one, many, n) if many else template(one)


def listed(names: Iterable[str], most: int = 8) -> str:
    """Names in running text: "a, b and c", or "a, b and 5 more"."""
    shown = list(names)
    if len(shown) > most:
        shown[most:] = [say_n("{n} more", "{n} more", len(shown) - most)]
    if len(shown) < 2:
        return "".join(shown)
    # Translators: what stands between the items of a list.
    return say("{some} and {last}", some=say(", ").join(shown[:-1]), last=shown[-1])


def spelled(slot: Slot) -> str:
    """What a slot's value looks like in a sentence."""
    if isinstance(slot, tuple):
        return listed(slot)
    if isinstance(slot, int):
        return f"{slot:,}".replace(",", current_language().thousands_mark)
    return str(slot)


def shorten(text: str, limit: int = 80) -> str:
    """The start of a user's text, on one line, to quote in a message."""
    start = " ".join(text[: 4 * limit].split())
    return start if len(start) <= limit else start[: limit - 1].rstrip() + "…"


def _filled(text: str, slots: Mapping[str, Slot]) -> str:
    return text.format_map({name: spelled(slot) for name, slot in slots.items()}) if slots else text
