"""A random key encrypts a person's work, and each way in wraps that key."""

from __future__ import annotations

import secrets
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.base.work import Progress, Work
from logitlab.classroom.locking.ciphers import KEY_BYTES, Ciphers, LockedError

Kind = Literal["password", "phrase", "pin"]
TEACHER, STUDENT = "T", "S"  # how a lock's name starts
_SALT_BYTES = 16


class Way(Struct, frozen=True):
    kind: Kind
    salt: bytes
    wrapped: bytes  # the `Owner`, without its ways


class Lock(Struct, frozen=True):
    """What anybody may see. With no way in, it opens only in the tab that holds its key."""

    name: Annotated[str, Meta(pattern=r"^[TSts][0-9a-f_]{1,40}$")]
    ways: Annotated[tuple[Way, ...], Meta(max_length=2)] = ()
    hint: str = ""  # a student's: finds it by their assignment and name
    replaces: tuple[str, ...] = ()  # the locks that an earlier password opened


class Owner(Struct, frozen=True):
    """A lock that is open. `also` are the others that the same person has opened, or had before."""

    lock: Lock
    key: bytes
    also: tuple[Owner, ...] = ()

    @property
    def name(self) -> str:
        return self.lock.name

    @property
    def is_teacher(self) -> bool:
        return is_teachers(self.name)

    @property
    def everyone(self) -> dict[str, Owner]:
        """This one and all that it reaches, by name."""
        return {other.name: other for other in self.also} | {self.name: self}

    @property
    def former(self) -> list[str]:
        """The locks whose work belongs under this one now."""
        return [o.name for o in self.also if o.name in self.lock.replaces or not o.lock.ways]

    def reaching(self, *others: Owner | None) -> Owner:
        """Able to read the others' work too."""
        reached = {n: one for o in (*others, self) if o for n, one in o.everyone.items()}
        reached = {name: replace(one, also=()) for name, one in reached.items()}
        return replace(self, also=tuple(one for name, one in reached.items() if name != self.name))


def is_teachers(lock: str) -> bool:
    return lock.upper().startswith(TEACHER)


def new_owner(kind: str) -> Owner:
    return Owner(Lock(kind + secrets.token_hex(8)), secrets.token_bytes(KEY_BYTES))


def with_ways(ciphers: Ciphers, owner: Owner, ways_in: dict[Kind, str]) -> Work[Owner]:
    """Each secret opens this lock, and those that it replaces."""
    yield from ciphers.load()
    former = (Owner(Lock(o.name), o.key) for o in owner.also if o.name in owner.lock.replaces)
    content = msgspec.json.encode(Owner(Lock(owner.name), owner.key, tuple(former)))
    ways: list[Way] = []
    for kind, secret in ways_in.items():
        yield Progress(say("Locking"), len(ways) / len(ways_in))
        salt = secrets.token_bytes(_SALT_BYTES)
        ways.append(Way(kind, salt, ciphers.encrypted(ciphers.stretched(secret, salt), content)))
    return replace(owner, lock=replace(owner.lock, ways=tuple(ways)))


def opened(ciphers: Ciphers, lock: Lock, tries: dict[Kind, str]) -> Work[Owner | None]:
    """None unless one of these secrets fits."""
    yield from ciphers.load()
    for way in (way for way in lock.ways if way.kind in tries):
        yield Progress(say("Unlocking"), 0.0)
        with suppress(LockedError, msgspec.DecodeError):
            content = ciphers.decrypted(ciphers.stretched(tries[way.kind], way.salt), way.wrapped)
            owner = msgspec.json.decode(content, type=Owner)
            return replace(owner, lock=lock) if owner.name == lock.name else None
    return None
