"""Passwords, recovery phrases and PINs, as people type them."""

import re
import secrets
import unicodedata

from logitlab.base.errors import InputError
from logitlab.classroom.locking.locks import Kind

MIN_PASSWORD_CHARS = 8
MIN_PIN_DIGITS = 4
# Words that can be said aloud, with no two letters that look alike. Six of them are 88 bits.
_CONSONANTS, _VOWELS = "bdfghkmprstz", "aeio"
_WORD = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS)
_WORDS = 6
_PHRASE = re.compile("(?:" + "".join(f"[{letters}]" for letters in _WORD) + f"){{{_WORDS}}}")


def new_password(typed: str) -> str:
    password = tries(typed)["password"]
    if len(password) < MIN_PASSWORD_CHARS:
        raise InputError("A password needs at least {limit} characters.", limit=MIN_PASSWORD_CHARS)
    return password


def new_phrase() -> str:
    return " ".join("".join(map(secrets.choice, _WORD)) for _ in range(_WORDS))


def tries(typed: str) -> dict[Kind, str]:
    """One box takes either. In a phrase, only the letters count."""
    text = unicodedata.normalize("NFKC", typed).strip()
    letters = re.sub("[^a-z]", "", text.lower())
    return (
        {"password": text, "phrase": letters} if _PHRASE.fullmatch(letters) else {"password": text}
    )


def pin(typed: str) -> str:
    """Its digits, from any keyboard."""
    digits = "".join(typed.split())
    if len(digits) < MIN_PIN_DIGITS or not digits.isdecimal():
        raise InputError("A PIN has {limit} or more digits.", limit=MIN_PIN_DIGITS)
    return "".join(str(unicodedata.decimal(digit)) for digit in digits)
