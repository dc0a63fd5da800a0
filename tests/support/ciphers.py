"""What static/keeping/ciphers.js lends the lab, from OpenSSL instead."""

import hashlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV


def real_scrypt(secret, salt, n, r, p, size):
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, dklen=size, maxmem=2**28)


def scrypt(secret, salt, n, r, p, size):
    """At a thousandth of the cost. The browser's tests check the real one."""
    return real_scrypt(secret, salt, n // 1024, r, p, size)


def encrypt(key, content):
    return AESSIV(key).encrypt(content, None)


def decrypt(key, sealed):
    try:
        return AESSIV(key).decrypt(sealed, None)
    except InvalidTag:
        return None
