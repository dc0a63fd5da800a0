"""A teacher's key, made from a password so that either that or the file opens the work."""

import hashlib
import secrets

from logitlab.base.errors import InputError
from logitlab.classroom.assignment import plain
from logitlab.classroom.collection import TEACHERS_KEY

MIN_CHARS = 6
# The runtime has neither scrypt nor PBKDF2. Drawing so much from SHAKE-256 slows each guess.
_STRETCH_BYTES = 8_000_000


def new_key(password: str) -> str:
    if len(plain(password)) < MIN_CHARS:
        raise InputError("A password needs at least {limit} characters.", limit=MIN_CHARS)
    return key_for(password, secrets.token_hex(8))


def key_for(password: str, salt: str) -> str:
    """Capitals and spacing make no difference. The salt ends the key, and so its lock."""
    stream = hashlib.shake_256(f"{salt}{plain(password)}".encode()).digest(_STRETCH_BYTES)
    return f"{TEACHERS_KEY}{stream[-16:].hex()}_{salt}"
