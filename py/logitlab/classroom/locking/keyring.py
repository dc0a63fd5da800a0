"""The keys that a tab holds. They are in its memory, and a teacher's are nowhere else."""

import base64

from logitlab.classroom.locking import format_2
from logitlab.classroom.locking.ciphers import Ciphers, LockedError
from logitlab.classroom.locking.locks import Owner


class Keyring:
    """Content under the lock "" is not sealed. Sealed content is one line of ASCII."""

    def __init__(self) -> None:
        self.ciphers = Ciphers()
        self.keep_only(None)

    def take(self, owner: Owner | None) -> None:
        if owner:
            self._people[owner.name] = owner = owner.reaching(self._people.get(owner.name))
            self.owners |= owner.everyone

    def keep_only(self, owner: Owner | None) -> None:
        self._people: dict[str, Owner] = {}
        self.owners: dict[str, Owner] = {}  # of every lock that they reach
        self.take(owner)

    def opens(self, lock: str) -> bool:
        return not lock or lock in self.owners

    def owner_for(self, lock: str) -> Owner | None:
        """Whoever holds this lock, or the newest that has replaced it."""
        people = [person for person in self._people.values() if lock in person.everyone]
        owners = [one for person in people for one in person.everyone.values()]
        heirs = (one for one in owners if lock in (one.name, *one.lock.replaces))
        owner = max(
            heirs, key=lambda one: (len(one.lock.replaces), len(one.lock.ways)), default=None
        )
        return owner and owner.reaching(*people)

    def sealed(self, lock: str, content: bytes) -> bytes:
        if not lock:
            return content
        return base64.b64encode(self.ciphers.encrypted(self._key(lock), content))

    def unsealed(self, lock: str, line: bytes) -> bytes:
        if not lock:
            return line
        decrypted = format_2.decrypted if format_2.is_own(lock) else self.ciphers.decrypted
        return decrypted(self._key(lock), base64.b64decode(line))

    def _key(self, lock: str) -> bytes:
        if lock not in self.owners:
            raise LockedError
        return self.owners[lock].key
