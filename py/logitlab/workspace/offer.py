"""Where "Label next" stands."""

from msgspec import Struct

from logitlab.reading.table import Table


class Offer(Struct, frozen=True):
    """The row on screen. It stays, whatever the model comes to think, until it is answered."""

    row_id: int
    is_hard: bool = False
    guesses: tuple[tuple[str, float], ...] = ()  # labels and probabilities, likeliest first
    is_test: bool = False

    def place(self, table: Table) -> int | None:
        """None where the row has gone, or has been labelled some other way."""
        ids = table.row_ids
        row = ids.index(self.row_id) if self.row_id in ids else None
        return None if row is None or table.labels[row] else row


class Round(Struct, frozen=True):
    """One sitting. Each label keeps its place in `labels`, and so its key."""

    labels: tuple[str, ...] = ()
    skipped: tuple[int, ...] = ()  # row ids
    offer: Offer | None = None

    def in_order(self, usable: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(label for label in dict.fromkeys((*self.labels, *usable)) if label in usable)
