"""Numbers as people type and paste them into a box."""

import re
import unicodedata

from logitlab.base.errors import InputError
from logitlab.base.language import current_language
from logitlab.base.messages import Message, message, shorten
from logitlab.views.kit.numbers import general

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,3})?", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([ .,']\d{3})+")


class NumberError(InputError):
    """`may_be_unfinished` where another key could mend it, as with "-" or "0.0"."""

    def __init__(self, said: Message, *, may_be_unfinished: bool = False) -> None:
        super().__init__(said)
        self.may_be_unfinished = may_be_unfinished


def read_number(typed: str, low: float, high: float, *, whole: bool = False) -> float:
    """The number, with either decimal mark and any minus sign, if it is in range."""
    text = unicodedata.normalize("NFKC", typed).translate(_MINUS_SIGNS).strip()
    shown = shorten(typed, 20)
    if _IN_THOUSANDS.fullmatch(text) and (whole or " " in text):
        text = re.sub(r"[ .,']", "", text)
    elif _IN_THOUSANDS.fullmatch(text) and current_language().thousands_mark in text:
        raise NumberError(
            message(
                "{typed} could be read in two ways, so nothing changed. "
                "Write it as {big} or as {small}.",
                big=re.sub("[.,]", "", text),
                small=re.sub("[.,]", current_language().decimal_mark, text, count=1),
                typed=shown,
            )
        )
    number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
    if number is None or (whole and not number.is_integer()):
        needs = message("That box needs a number, so nothing changed.")
        if whole:
            needs = message("That box needs a whole number, so nothing changed.")
        raise NumberError(needs, may_be_unfinished=True)
    if not low <= number <= high:
        raise NumberError(
            message(
                "{typed} is out of range, so nothing changed. Use a number from {low} to {high}.",
                typed=shown,
                low=general(low),
                high=general(high),
            ),
            may_be_unfinished=0 <= number < low,
        )
    return number
