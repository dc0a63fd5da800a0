"""Reading what format 2 locked, so that it can be locked anew. Nothing is written this way.

Its keys are text that starts with "t" for a teacher or "s" for a student, as their locks do.
"""

import hashlib
import hmac

import numpy as np

from logitlab.classroom.assignment import digest, plain
from logitlab.classroom.locking.ciphers import LockedError
from logitlab.classroom.locking.locks import Lock, Owner

_TAG_BYTES = 32
_STRETCH_BYTES = 8_000_000


def is_own(lock: str) -> bool:
    return lock[:1].islower()


def owner_of(key: str) -> Owner:
    _, mark, salt = key.partition("_")
    name = key[0] + _derived(key.encode(), b"lock").hex()[:16] + mark + salt
    return Owner(Lock(name), key.encode())


def student(assignment: str, name: str) -> Owner:
    return owner_of("s" + digest([assignment, plain(name)]))


def teacher(lock: str, password: str) -> Owner | None:
    """None unless the password is this lock's."""
    if not (salt := lock.partition("_")[2]):
        return None
    stream = hashlib.shake_256(f"{salt}{plain(password)}".encode()).digest(_STRETCH_BYTES)
    owner = owner_of(f"t{stream[-16:].hex()}_{salt}")
    return owner if owner.name == lock else None


def decrypted(key: bytes, sealed: bytes) -> bytes:
    tag, data = sealed[:_TAG_BYTES], sealed[_TAG_BYTES:]
    stream = hashlib.shake_256(_derived(key, b"cipher") + tag).digest(len(data))
    content = (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
    if not hmac.compare_digest(tag, _derived(_derived(key, b"tag"), content)):
        raise LockedError
    return content


def _derived(key: bytes, purpose: bytes) -> bytes:
    return hmac.digest(key, purpose, hashlib.sha256)
