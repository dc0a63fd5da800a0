"""Making a draft unreadable without its key.

The construction is SIV (Rogaway and Shrimpton): HMAC-SHA-256 of the content is both its tag and the
nonce of a stream cipher, which here is SHAKE-256. Equal contents seal alike, so files can still be
named by content. It needs only the standard library: plain HTTP has no `crypto.subtle`.
"""

import base64
import hashlib
import hmac

import numpy as np

_TAG_BYTES = 32


class LockedError(Exception):
    """The key is not at hand, or does not fit."""


def lock_of(key: str) -> str:
    """The name under which a key's files are stored. It keeps the key's first letter and salt."""
    _, mark, salt = key.partition("_")
    return key and key[0] + _derived(key, b"lock").hex()[:16] + mark + salt


def salt_of(lock: str) -> str:
    """Empty unless a password made its key."""
    return lock.partition("_")[2]


def sealed(key: str, content: bytes) -> bytes:
    """One line of ASCII. With no key, the content itself."""
    if not key:
        return content
    tag = _tag(key, content)
    return base64.b64encode(tag + _enciphered(key, tag, content))


def unsealed(key: str, line: bytes) -> bytes:
    if not key:
        return line
    data = base64.b64decode(line)
    tag = data[:_TAG_BYTES]
    content = _enciphered(key, tag, data[_TAG_BYTES:])
    if not hmac.compare_digest(tag, _tag(key, content)):
        raise LockedError
    return content


def _derived(key: str, purpose: bytes) -> bytes:
    return hmac.digest(key.encode(), purpose, hashlib.sha256)


def _tag(key: str, content: bytes) -> bytes:
    return hmac.digest(_derived(key, b"tag"), content, hashlib.sha256)


def _enciphered(key: str, tag: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_256(_derived(key, b"cipher") + tag).digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
