"""Everyone's sentences as one experiment."""

from collections import Counter
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.classroom.assignment import known_labels
from logitlab.classroom.collection import Collection
from logitlab.classroom.flags import expected_assignment, is_for
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.features.words import split_sentences
from logitlab.reading import MAX_CLASSES, MAX_ROWS, label_key
from logitlab.reading.table import Table

_ROWS_BETWEEN_PAUSES = 2_000


class Contribution(Struct, frozen=True, eq=False):
    """A submission's sentences. Sentences with the same words have the same fingerprint."""

    table: Table
    fingerprints: list[int]
    is_starter: list[bool]  # given out with the assignment


class Pool(Struct, frozen=True):
    """The pooled sentences, and an account of the others."""

    table: Table
    labels: dict[str, int]  # before the teacher's merges, commonest first
    repeats: int
    starters_left_out: int
    disputed: int  # sentences that are in the pool under more than one label

    @property
    def obstacle(self) -> str:
        """Why this cannot become an experiment; empty if it can."""
        classes = len(set(self.table.labels))
        if classes < 2:
            return "A pool needs sentences with at least two labels. Tick more, or merge fewer."
        if classes > MAX_CLASSES:
            return f"The limit is {MAX_CLASSES} labels. Merge some, or leave out a submission."
        if len(self.table) > MAX_ROWS:
            return f"The limit is {MAX_ROWS:,} sentences. Leave out a submission."
        return ""


def included(collection: Collection, on_screen: Experiment) -> dict[int, bool]:
    """For each readable submission, whether it is pooled. One for another assignment is not."""
    assignment = expected_assignment(collection, on_screen)
    return {
        number: collection.in_pool.get(number, is_for(assignment, submission.experiment))
        for number, submission in collection.submissions.items()
        if submission.experiment
    }


def starters(experiment: Experiment, on_screen: Experiment) -> set[tuple[str, str]]:
    """The (text, label) rows that the teacher gave out.

    A student's link can claim any start, so the teacher's own copy counts where it is open.
    """
    start = on_screen if on_screen.private and on_screen.brief else experiment.start
    return set(zip(start.table.texts, start.table.labels, strict=True)) if start else set()


def pool(collection: Collection, on_screen: Experiment, memo: Memo) -> Work[Pool]:
    """The included submissions' sentences, with labels merged and repeats dropped."""
    parts = []
    for number, is_in in included(collection, on_screen).items():
        experiment = collection.submissions[number].experiment
        if is_in and experiment:
            start = partial(_contribution, experiment, on_screen)
            part = yield from memo.run(f"pool {number}", (experiment, on_screen), "Pooling", start)
            parts.append(part)
    inputs = (parts, known_labels(on_screen), collection.merges, collection.pools_starters)
    return (yield from memo.run("pool", inputs, "Pooling", partial(_pooling, *inputs)))


def pooled_experiment(pooled: Pool, on_screen: Experiment) -> Experiment:
    """With the teacher's settings, and no student's name. The private test stays private."""
    if pooled.obstacle:
        raise InputError(pooled.obstacle)
    return replace(
        edits.from_sentences(pooled.table),
        words=replace(on_screen.words, only=()),
        c=on_screen.c,
        private=on_screen.private,
    )


def _contribution(experiment: Experiment, on_screen: Experiment) -> Work[Contribution]:
    sentences, given = experiment.table, starters(experiment, on_screen)
    corpus = yield from split_sentences(sentences.texts)
    is_starter = [row in given for row in zip(sentences.texts, sentences.labels, strict=True)]
    return Contribution(sentences, corpus.fingerprints.tolist(), is_starter)


def _pooling(
    parts: list[Contribution], known: tuple[str, ...], merges: dict[str, str], with_starters: bool
) -> Work[Pool]:
    spelled = _spellings(parts, known)
    kept: dict[tuple[int, str], str] = {}
    unmerged: set[tuple[int, str]] = set()
    seen = left_out = 0
    for done, part in enumerate(parts):
        sentences = part.table
        rows = zip(
            sentences.texts, sentences.labels, part.fingerprints, part.is_starter, strict=True
        )
        for sentence, label, fingerprint, is_starter in rows:
            seen += 1
            if seen % _ROWS_BETWEEN_PAUSES == 0:
                yield done / len(parts)
            if is_starter and not with_starters:
                left_out += 1
                continue
            key = label_key(label)
            target = merges.get(key, spelled[key])
            unmerged.add((fingerprint, spelled[key]))
            kept.setdefault((fingerprint, spelled.get(label_key(target), target)), sentence)
    counts = Counter(label for _, label in unmerged)
    copies = Counter(fingerprint for fingerprint, _ in kept)
    return Pool(
        Table.of(tuple(kept.values()), tuple(label for _, label in kept)),
        labels=dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))),
        repeats=seen - left_out - len(kept),
        starters_left_out=left_out,
        disputed=sum(count > 1 for count in copies.values()),
    )


def _spellings(parts: list[Contribution], known: tuple[str, ...]) -> dict[str, str]:
    """Each label by its key, as the teacher spells it, or else as most students do."""
    votes = Counter(label for part in parts for label in dict.fromkeys(part.table.labels))
    preferred = [*known, *(label for label, _ in votes.most_common())]
    return {label_key(label): label for label in reversed(preferred)}
