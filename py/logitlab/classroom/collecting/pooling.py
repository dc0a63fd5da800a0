"""Everyone's sentences as one experiment: the starting ones once, then each student's own."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Work
from logitlab.classroom.assignment import known_labels
from logitlab.classroom.collecting.flags import expected_assignment
from logitlab.classroom.own_work import contents, table_like
from logitlab.classroom.record.collection import Collection
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment, Private
from logitlab.features.words import split_sentences
from logitlab.reading import MAX_CLASSES, MAX_ROWS, label_key
from logitlab.reading.table import Column, Table

_ROWS_BETWEEN_PAUSES = 2_000
_SENTENCES = Table((Column("", "text", ()), Column("", "label", ())))

Cells = tuple[str, ...]  # a row's, but for its label


class Contribution(Struct, frozen=True, eq=False):
    """One person's labelled rows. Rows with the same words and values have the same key."""

    rows: list[tuple[Hashable, Cells, str]]


class Dispute(Struct, frozen=True):
    """A row, and how many people gave it each label, the commonest first."""

    cells: Cells
    votes: list[tuple[str, int]]


class Pool(Struct, frozen=True):
    """The pooled sentences, and an account of the others."""

    table: Table
    labels: dict[str, int]  # before the teacher's merges, commonest first
    repeats: int
    disputes: list[Dispute]  # the closest first
    unlabelled: int  # starting sentences that nobody labelled

    @property
    def obstacle(self) -> Message | None:
        """Why this cannot become an experiment."""
        classes = len(set(self.table.labels))
        if classes < 2:
            return message("A pool needs at least two labels. Tick more, or merge fewer.")
        if classes > MAX_CLASSES:
            return message(
                "The limit is {limit} labels. Merge some, or leave out a submission.",
                limit=MAX_CLASSES,
            )
        if len(self.table) > MAX_ROWS:
            return message("The limit is {limit} rows. Leave out a submission.", limit=MAX_ROWS)
        return None


def included(collection: Collection) -> dict[str, bool]:
    """For each student's latest work, whether it is pooled. That for another assignment is not."""
    expected, pooled, found = (
        expected_assignment(collection),
        collection.record.decided("pooled"),
        {},
    )
    for row in collection.rows:
        submission = collection.submissions[row[0]]
        said = (pooled[key] == "yes" for key in row if key in pooled)
        if submission.experiment:
            found[row[0]] = next(said, submission.assignment == expected)
    return found


def pools_starters(collection: Collection) -> bool:
    return collection.record.decided("pooled").get("") != "no"


def pool(collection: Collection, memo: Memo) -> Work[Pool]:
    """The included students' sentences, with labels merged and repeats dropped."""
    doing, chosen = say("Pooling"), [n for n, is_in in included(collection).items() if is_in]
    given, record = _starting_table(collection), collection.record
    work = {n: e for n in chosen if (e := collection.submissions[n].experiment)}
    like = given or next((e.table for e in work.values() if e.table), _SENTENCES)
    like = like.without_carried().take([])
    start = partial(_contribution, given, range(len(given)), like)
    starters = yield from memo.run("pool starters", (given, like), doing, start)
    parts = []
    for key, experiment in work.items():
        own = partial(_contribution, experiment.table, collection.submissions[key].own.rows, like)
        parts.append((yield from memo.run(f"pool {key}", (experiment, like), doing, own)))
    if pools_starters(collection):
        parts.insert(0, starters)
    inputs = (parts, like, known_labels(record.copy or Experiment()), record.decided("counts as"))
    return (yield from memo.run("pool", inputs, doing, partial(_pooling, *inputs)))


def pooled_experiment(pooled: Pool, on_screen: Experiment) -> Experiment:
    """With the teacher's settings, and no student's name. What is tried stays private."""
    if pooled.obstacle:
        raise InputError(pooled.obstacle)
    return replace(
        edits.from_sentences(pooled.table),
        words=replace(on_screen.words, only=()),
        c=on_screen.c,
        standardise=on_screen.standardise,
        curved=on_screen.curved,
        balanced=on_screen.balanced,
        private=Private(),
    )


def _starting_table(collection: Collection) -> Table:
    """As the teacher has them now, whichever edition each student had."""
    if copy := collection.record.copy:
        return copy.table
    expected = expected_assignment(collection)
    own = [e for e in collection.record.editions.values() if e.brief and e.brief.id == expected]
    claimed = [s.experiment for s in collection.latest().values() if s.assignment == expected]
    starts = own or [e.start for e in claimed if e and e.start]
    return starts[-1].table if starts else Table()


def _contribution(table: Table, places: Iterable[int], like: Table) -> Work[Contribution]:
    own = table.take(list(places))
    corpus = yield from split_sentences(own.texts)
    is_value = [column.role != "text" for column in like.columns if column.role != "label"]
    rows = zip(corpus.fingerprints.tolist(), contents(own, like), own.labels, strict=True)
    return Contribution(
        [
            ((words, *(c for c, kept in zip(cells, is_value, strict=True) if kept)), cells, label)
            for words, cells, label in rows
        ]
    )


def _pooling(
    parts: list[Contribution], like: Table, known: tuple[str, ...], merges: dict[str, str]
) -> Work[Pool]:
    spelled = _spellings(parts, known)
    kept: dict[tuple[Hashable, str], Cells] = {}
    votes: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
    unmerged: set[tuple[Hashable, str]] = set()
    blank, seen = set(), 0
    for done, part in enumerate(parts):
        own = {}
        for row, cells, label in part.rows:
            if not label:
                blank.add(row)
                continue
            seen += 1
            if seen % _ROWS_BETWEEN_PAUSES == 0:
                yield done / len(parts)
            key = label_key(label)
            target = merges.get(key, spelled[key])
            unmerged.add((row, spelled[key]))
            own[row, spelled.get(label_key(target), target)] = cells
        for (row, label), cells in own.items():
            kept.setdefault((row, label), cells)
            votes[row][label] += 1
    counts = Counter(label for _, label in unmerged)
    disputes = [
        Dispute(kept[row, next(iter(given))], given.most_common())
        for row, given in votes.items()
        if len(given) > 1
    ]
    return Pool(
        table_like(like, list(kept.values()), [label for _, label in kept]),
        labels=dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))),
        repeats=seen - len(kept),
        disputes=sorted(disputes, key=lambda d: d.votes[0][1] / sum(n for _, n in d.votes)),
        unlabelled=len(blank - votes.keys()),
    )


def _spellings(parts: list[Contribution], known: tuple[str, ...]) -> dict[str, str]:
    """Each label by its key, as the teacher spells it, or else as most students do."""
    used = (dict.fromkeys(label for _, _, label in part.rows) for part in parts)
    votes = Counter(label for labels in used for label in labels)
    preferred = [*known, *(label for label, _ in votes.most_common())]
    return {label_key(label): label for label in reversed(preferred)}
