"""Gather labelled rows within the limits, and account for those that are not learned from."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from logitlab.base.messages import Message, message, shorten
from logitlab.reading.labels import label_key
from logitlab.reading.limits import (
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_LABEL_CHARS,
    MAX_ROWS,
    MAX_SENTENCE_CHARS,
)
from logitlab.reading.result import Layout, Reading, ReadingError, Skipped, shortened
from logitlab.reading.table import Table

ROWS_A_STEP = 1000
NO_LABEL = message("It has no label.")
NO_SENTENCE = message("It has a label but no sentence.")
SEVERAL_LABELS = message("It has several labels. Keep one.")


class Cut(Struct, frozen=True, gc=False):
    """A line taken apart. With a `fault`, it could not be used."""

    label: str
    text: str
    fault: Message | None = None


class Collector(Struct):
    """The rows of a table as they were found, before their labels are checked."""

    table: Table
    lines: Sequence[int]
    faults: dict[int, Message] = {}  # by row
    exact: set[str] = set()  # labels that are meant just as they are written

    def reading(self, layout: Layout) -> Reading:
        """The result, with each label in one spelling."""
        table, texts, written = self.table, self.table.texts, self.table.labels
        uses = Counter(written)
        del uses[""]
        refused = self._refused(uses)
        spellings, notes = self._spellings(uses, refused)
        if len(distinct := dict.fromkeys(spellings.values())) > MAX_CLASSES:
            raise ReadingError(_too_many_labels(list(distinct)), layout)
        roles = {column.role for column in table.columns}
        needs_text = roles.isdisjoint(("number", "category"))
        skipped, dropped = [], set()
        labels = [spellings.get(label, "") for label in written]
        doubtful = [
            row
            for row, text in enumerate(texts)
            if not labels[row] or (needs_text and not text) or len(text) > MAX_SENTENCE_CHARS
        ]
        for row in sorted({*doubtful, *self.faults}):
            text, label = texts[row], written[row]
            fault = self.faults.get(row) or refused.get(label)
            if len(text) > MAX_SENTENCE_CHARS:
                fault = message("It is longer than {n} characters.", n=MAX_SENTENCE_CHARS)
            elif not text and needs_text and label not in self.exact:
                fault = fault or (NO_SENTENCE if label else message("It has no sentence."))
            labels[row] = "" if fault else spellings.get(label, "")
            if labels[row]:
                continue
            cells = (column.cells[row] for column in table.columns)
            shown = shorten(text or " ".join(cells))
            skipped.append(Skipped(self.lines[row], shown, fault or NO_LABEL, not fault))
            # A row that only lacks its sentence still belongs to the user's table.
            if (
                fault
                and fault != SEVERAL_LABELS
                and (text or not needs_text or "carried" not in roles)
            ):
                dropped.add(row)
        table = table.with_cells("label", labels) if "label" in roles else table
        if len(table) - len(dropped) > MAX_ROWS:
            raise too_many_rows()
        lines = self.lines
        if dropped:
            kept = [row for row in range(len(table)) if row not in dropped]
            table, lines = Table(table.take(kept).columns), [lines[row] for row in kept]
        return Reading(table, tuple(lines), tuple(skipped), notes, layout)

    def _refused(self, uses: Counter[str]) -> dict[str, Message]:
        """Why some labels are none. "happy;food" is two labels if those also stand alone."""
        keys, refused = set(map(label_key, uses)), {}
        for label in uses:
            alone = [label_key(piece) in keys for piece in re.split("[,;|]", label)]
            is_joined = len(alone) > 1 and (all(alone) or (any(alone) and uses[label] < 3))
            if len(label) > MAX_LABEL_CHARS:
                refused[label] = message(
                    "Its label is over {n} characters long.", n=MAX_LABEL_CHARS
                )
            elif (
                is_joined or re.match(r"""\[['"].*['"], ?['"]""", label)
            ) and label not in self.exact:
                refused[label] = SEVERAL_LABELS
        return refused

    def _spellings(
        self, uses: Counter[str], refused: dict[str, Message]
    ) -> tuple[dict[str, str], tuple[Message, ...]]:
        keys = {label: label_key(label) for label in uses if label not in refused}
        bare, groups = set(keys.values()), defaultdict(list)
        for label, key in keys.items():
            # "happy." is the label "happy" at the end of a sentence.
            is_loose = key.endswith(".") and key[:-1] in bare and label not in self.exact
            groups[key[:-1] if is_loose else key].append(label)
        spellings, notes = {}, []
        for key, group in groups.items():
            # Ties go to the shorter, then the lower-case one, so that row order does not matter.
            chosen = max(group, key=lambda one: (keys[one] == key, uses[one], -len(one), one))
            spellings.update(dict.fromkeys(group, chosen))
            if others := shortened(label for label in group if label != chosen):
                notes.append(
                    message("Counted as “{label}”: {others}.", label=chosen, others=others)
                )
        return spellings, tuple(notes)


def collected(cuts: dict[int, Cut], exact: set[str], layout: Layout) -> Reading:
    """The reading of typed lines, given by their numbers."""
    table = Table.of([cut.text for cut in cuts.values()], [cut.label for cut in cuts.values()])
    faults = {row: cut.fault for row, cut in enumerate(cuts.values()) if cut.fault}
    return Collector(table, list(cuts), faults, exact).reading(layout)


def too_many_rows() -> ReadingError:
    return ReadingError(
        message("This has more than the limit of {limit} rows. Keep fewer rows.", limit=MAX_ROWS)
    )


def check_size(rows: int, columns: int, most_cells: int) -> None:
    """Stop early. Some of the rows may turn out to be empty, so there is room for those."""
    if rows > 2 * MAX_ROWS + ROWS_A_STEP:
        raise too_many_rows()
    if rows * columns > most_cells or columns > MAX_COLUMNS:
        raise ReadingError(
            message(
                "This is past the limit of {cells} cells or {columns} columns. Keep fewer columns.",
                cells=most_cells,
                columns=MAX_COLUMNS,
            )
        )


def _too_many_labels(labels: list[str]) -> Message:
    return message(
        "There are more than {limit} different labels, such as {labels}. If these are identifiers "
        "or names, pick the column that holds the labels; otherwise merge or remove some labels.",
        limit=MAX_CLASSES,
        labels=shortened(labels[:3]),
    )
