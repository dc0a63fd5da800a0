"""Check rows' labels and limits, and account for the rows that are not learned from."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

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
from logitlab.reading.tables.numbers import ERRORS, MISSING, is_number

ROWS_A_STEP = 1000
NO_LABEL = message("It has no label.")
NO_SENTENCE = message("It has a label but no sentence.")
SEVERAL_LABELS = message("It has several labels. Keep one.")


class Cut(Struct, frozen=True, gc=False):
    """A line taken apart. With a `fault`, it could not be used."""

    label: str
    text: str
    fault: Message | None = None


def checked(
    table: Table, lines: Sequence[int], faults: dict[int, Message], exact: set[str], layout: Layout
) -> Reading:
    """Every row, with each label in one spelling, and none where the row cannot be used.

    `faults` are by row, in place of a label. The `exact` labels are meant just as they are written.
    """
    texts, written = list(table.texts), table.labels
    uses = Counter(filter(None, written))
    refused = _refused(uses, exact)
    spellings, notes = _spellings({k: n for k, n in uses.items() if k not in refused}, exact)
    if len(distinct := list(dict.fromkeys(spellings.values()))) > MAX_CLASSES:
        raise ReadingError(
            "There are more than {limit} different labels, such as {labels}. If these are "
            "identifiers or names, pick the column that holds the labels; otherwise merge or "
            "remove some labels.",
            layout,
            limit=MAX_CLASSES,
            labels=shortened(distinct[:3]),
        )
    needs_text = {column.role for column in table.columns} - {"label", "carried"} == {"text"}
    skipped, labels = [], [spellings.get(label, "") for label in written]
    is_whole = all(labels) and (all(texts) or not needs_text)
    is_whole = is_whole and max(map(len, texts), default=0) <= MAX_SENTENCE_CHARS
    for row, text in enumerate(() if is_whole else texts):
        if labels[row] and needs_text <= len(text) <= MAX_SENTENCE_CHARS:
            continue
        fault = faults.get(row) or refused.get(written[row])
        if len(text) > MAX_SENTENCE_CHARS:
            texts[row] = ""
            fault = message("It is longer than {n} characters.", n=MAX_SENTENCE_CHARS)
        elif not text and needs_text and written[row] not in exact:
            fault = fault or (NO_SENTENCE if written[row] else message("It has no sentence."))
        labels[row] = "" if fault else labels[row]
        shown = shorten(text or " ".join(column.cells[row] for column in table.columns))
        if shown and not labels[row]:
            skipped.append(Skipped(lines[row], shown, fault or NO_LABEL, not fault))
    table = table.with_cells("text", texts) if table.column("text") else table
    table = table.with_cells("label", labels) if table.column("label") else table
    return Reading(table, tuple(lines), tuple(skipped), notes, layout)


def _refused(uses: Counter[str], exact: set[str]) -> dict[str, Message | None]:
    """Why some labels are none. "happy;food" is two labels if those also stand alone."""
    keys, refused = set(map(label_key, uses)), dict[str, Message | None]()
    # NA is a word like any other, except among numbers.
    missing = MISSING if len(keys - MISSING) > 1 and all(map(is_number, keys - MISSING)) else ERRORS
    for label in uses:
        alone = [label_key(piece) in keys for piece in re.split("[,;|]", label)]
        is_joined = len(alone) > 1 and (all(alone) or (any(alone) and uses[label] < 3))
        if len(label) > MAX_LABEL_CHARS:
            refused[label] = message("Its label is over {n} characters long.", n=MAX_LABEL_CHARS)
        elif label in exact:
            continue
        elif label_key(label) in missing:
            refused[label] = None
        elif is_joined or re.match(r"""\[['"].*['"], ?['"]""", label):
            refused[label] = SEVERAL_LABELS
    return refused


def _spellings(uses: dict[str, int], exact: set[str]) -> tuple[dict[str, str], tuple[Message, ...]]:
    keys = {label: label_key(label) for label in uses}
    bare, groups = set(keys.values()), defaultdict(list)
    for label, key in keys.items():
        # "happy." is the label "happy" at the end of a sentence.
        is_loose = key.endswith(".") and key[:-1] in bare and label not in exact
        groups[key[:-1] if is_loose else key].append(label)
    spellings, notes = {}, []
    for key, group in groups.items():
        # Ties go to the shorter, then the lower-case one, so that row order does not matter.
        chosen = max(group, key=lambda one: (keys[one] == key, uses[one], -len(one), one))
        spellings.update(dict.fromkeys(group, key if "e+00" in chosen else chosen))
        if others := shortened(label for label in group if label != chosen):
            notes.append(counted_as(chosen, others))
    return spellings, tuple(notes)


def counted_as(label: str, others: tuple[str, ...]) -> Message:
    return message("Counted as “{label}”: {others}.", label=label, others=others)


def collected(cuts: dict[int, Cut], exact: set[str], layout: Layout) -> Reading:
    """The reading of typed lines, given by their numbers. One that cannot be used is no row."""
    table = Table.of([cut.text for cut in cuts.values()], [cut.label for cut in cuts.values()])
    faults = {row: cut.fault for row, cut in enumerate(cuts.values()) if cut.fault}
    reading = checked(table, list(cuts), faults, exact, layout)
    unused = {s.line for s in reading.skipped if not s.unlabelled and s.reason != SEVERAL_LABELS}
    kept = {row: line for row, line in enumerate(cuts) if line not in unused}
    if len(kept) > MAX_ROWS:
        raise too_many_rows()
    rows = reading.table.take(list(kept)).with_ids(()) if unused else reading.table
    return replace(reading, table=rows, lines=tuple(kept.values()))


def too_many_rows() -> ReadingError:
    return ReadingError(
        "This has more than the limit of {limit} rows. Keep fewer rows.", limit=MAX_ROWS
    )


def check_size(rows: int, columns: int, most_cells: int) -> None:
    """Stop early. Some of the rows may turn out to be empty, so there is room for those."""
    if rows > 2 * MAX_ROWS + ROWS_A_STEP:
        raise too_many_rows()
    if rows * columns > most_cells or columns > MAX_COLUMNS:
        raise ReadingError(
            "This is past the limit of {cells} cells or {columns} columns. Keep fewer columns.",
            cells=most_cells,
            columns=MAX_COLUMNS,
        )
