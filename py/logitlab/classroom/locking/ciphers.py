"""scrypt and AES-SIV, which the worker fetches on first use: see static/keeping/ciphers.js."""

from typing import Protocol

from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work

KEY_BYTES = 64  # AES-256-SIV takes two keys
# OWASP's N, r and p for 64 MB, which a phone can spare. Stored locks depend on them.
SCRYPT_COST = (2**16, 8, 2)


class LockedError(Exception):
    """The key is not at hand, or does not fit."""


class Library(Protocol):
    def scrypt(self, secret: bytes, salt: bytes, n: int, r: int, p: int, size: int) -> bytes: ...
    def encrypt(self, key: bytes, content: bytes) -> bytes: ...
    def decrypt(self, key: bytes, sealed: bytes) -> bytes | None: ...


class Ciphers:
    """Equal contents encrypt alike, so a draft's files can still be named by what they hold."""

    library: Library

    def load(self) -> Work[None]:
        if not hasattr(self, "library"):
            yield Fetch("ciphers")
        if not hasattr(self, "library"):
            raise InputError(
                "A part of Logit Lab that this needs could not be loaded. Check your connection, "
                "or reload the page."
            )

    def stretched(self, secret: str, salt: bytes) -> bytes:
        return bytes(self.library.scrypt(secret.encode(), salt, *SCRYPT_COST, KEY_BYTES))

    def encrypted(self, key: bytes, content: bytes) -> bytes:
        return bytes(self.library.encrypt(key, content))

    def decrypted(self, key: bytes, sealed: bytes) -> bytes:
        content = self.library.decrypt(key, sealed)
        if content is None:
            raise LockedError
        return bytes(content)
