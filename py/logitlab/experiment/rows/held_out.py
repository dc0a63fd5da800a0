"""Which sentences are kept back for testing."""

from itertools import compress, filterfalse, islice
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.features.combined import empty_rows, sources_of
from logitlab.features.copies import Copies, find_copies
from logitlab.features.parsed import Parsed
from logitlab.model import Indices
from logitlab.reading.labels import label_key
from logitlab.reading.table import Table

Mask = np.ndarray[Any, np.dtype[np.bool_]]


class Split(Struct, frozen=True, eq=False):
    """Places in the table. A row with no label, or no values, has the class -1 and no part."""

    labels: Indices
    copies: Copies
    train: Indices
    held: Indices


def split_rows(experiment: Experiment, parsed: Parsed) -> Split:
    """The table has at least one labelled row."""
    classes, held_out = experiment.classes, experiment.held_out
    labels = class_numbers(experiment.table, classes)
    labels[empty_rows(parsed, sources_of(parsed.table))] = -1
    rows = np.flatnonzero(labels >= 0)
    if len(np.flatnonzero(np.bincount(labels[rows]))) < len(classes):
        raise InputError("Each label needs at least one row with a value in the columns in use.")
    copies = find_copies(parsed.fingerprints[rows], held_out.seed)
    ranks = alphabetical_ranks(classes)[labels[rows]]
    ids = np.array(experiment.table.ids)[rows] if experiment.table.ids else rows
    if held_out.fixed and not experiment.test:
        is_held = _among(ids, held_out.fixed)
        # As below, every class keeps something to learn from.
        marks = parsed.fingerprints[rows]
        for lacking in np.flatnonzero(np.bincount(ranks[~is_held], minlength=len(classes)) == 0):
            is_held &= marks != marks[ranks == lacking][0]
    else:
        share = share_held_out(experiment)
        is_held = hold_out(copies, ranks, share, _among(ids, experiment.training_only))
    return Split(labels, replace(copies, rows=rows[copies.rows]), rows[~is_held], rows[is_held])


def share_held_out(experiment: Experiment) -> float:
    """Rows with no label, and those picked for being hard, do not count towards `from_rows`."""
    table, held_out = experiment.table, experiment.held_out
    labelled = compress(table.row_ids, table.labels)
    fair = filterfalse(set(experiment.training_only).__contains__, labelled)
    has_enough = len(list(islice(fair, held_out.from_rows))) == held_out.from_rows
    return float(held_out.share) if has_enough and not experiment.test else 0.0


def _among(ids: Indices, chosen: tuple[int, ...]) -> Mask:
    if not chosen:
        return np.zeros(len(ids), bool)
    return np.fromiter(map(set(chosen).__contains__, ids.tolist()), bool, len(ids))


def class_numbers(table: Table, classes: tuple[str, ...]) -> Indices:
    """Each row's class; -1 where it has no label, or none of these."""
    by_key = {label_key(label): number for number, label in enumerate(classes)}
    numbers = {label: by_key.get(label_key(label), -1) for label in set(table.labels)}
    numbers.update({label: number for number, label in enumerate(classes)} | {"": -1})
    return np.fromiter(map(numbers.__getitem__, table.labels), np.intp, len(table))


def alphabetical_ranks(classes: tuple[str, ...]) -> Indices:
    """Numbers for the classes that Swap does not change, so that it moves no row."""
    return np.array([sorted(classes).index(label) for label in classes])


def hold_out(copies: Copies, labels: Indices, share: float, is_barred: Mask | None = None) -> Mask:
    """True for the test sentences: `share` of each class, taken in the copies' seeded order.

    Copies move together, and every class keeps something to learn from. A new sentence only
    takes its place in that order, so it moves no more than the last few of its own class.
    Barred sentences and their copies are not held out, and do not count towards the share.
    """
    group_labels = np.minimum.reduceat(labels[copies.rows], copies.starts)
    is_held = np.zeros(len(copies.starts), dtype=bool)
    if is_barred is not None:
        group_labels[np.logical_or.reduceat(is_barred[copies.rows], copies.starts)] = -1
    for label in range(int(labels.max()) + 1):
        groups = np.flatnonzero(group_labels == label)
        sizes = copies.sizes[groups]
        total = int(sizes.sum())
        room = min(int(share * total + 0.5), total - 1)
        for group, size in zip(groups.tolist(), sizes.tolist(), strict=True):
            if room <= 0:
                break
            if size <= room:
                is_held[group] = True
                room -= size
    group_of_rows = copies.group_of_rows()
    # A group with several labels went by one of them, and may have taken all of another.
    learned = np.bincount(labels[~is_held[group_of_rows]], minlength=int(labels.max()) + 1)
    for missing in np.flatnonzero(learned == 0):
        is_held[np.sort(group_of_rows[labels == missing])[-1:]] = False
    return is_held[group_of_rows]
