"""The teacher's private test: as typed, and as read."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from logitlab.analysis.typos import likely_typos
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, say
from logitlab.base.work import Work, finish
from logitlab.classroom.assignment import known_labels, plain
from logitlab.classroom.own_work import contents, table_like
from logitlab.experiment.document import Experiment, Private
from logitlab.experiment.labelling import renamed_in
from logitlab.experiment.rows.columns import matched
from logitlab.experiment.rows.own_sheet import repasted, with_edits
from logitlab.experiment.spelling import for_sharing
from logitlab.features.parsed import measured_columns
from logitlab.reading import (
    Choices,
    Reading,
    label_key,
    read_text,
    respelled,
    rewritten,
    write_lines,
)
from logitlab.reading.table import Table

# It is kept in a text box, and every submission is tested on all of it.
MAX_TEST_ROWS = 5_000
MAX_TEST_CHARS = 1_000_000


def private_test(experiment: Experiment) -> Table:
    return experiment.private.test if experiment.private else Table()


def box_text(private: Private) -> str:
    """What the test's box holds."""
    return private.typed or write_lines(private.test)


def choices_for_test(experiment: Experiment) -> Choices:
    """Among columns of numbers, only its heading tells which is the label."""
    label = experiment.table.column("label")
    is_named = label and label.name and measured_columns(experiment.table)
    return Choices(label_column=label.name) if label and is_named else Choices()


def read_box(typed: str, experiment: Experiment, memo: Memo) -> Work[Reading | Message | None]:
    """The reading of the box, or why there is none. A blank box needs no reason."""
    known, choices = known_labels(experiment), choices_for_test(experiment)

    def reading() -> Work[Reading | Message | None]:
        try:
            found = yield from read_text(typed, choices, known)
            _require_room(found.texts)
        except InputError as error:
            return error.message if typed.strip() else None
        return replace(found, table=respelled(found.table, known))

    return memo.run("private test", (typed, known, choices), say("Reading"), reading)


def with_typed_test(experiment: Experiment, typed: str, memo: Memo) -> Work[Experiment]:
    """The text is kept whatever it holds; the test is what can be read of it."""
    reading = yield from read_box(typed, experiment, memo)
    test = _labelled_rows(reading, experiment) if isinstance(reading, Reading) else Table()
    private = replace(experiment.private or Private(), test=test, typed=typed)
    return replace(experiment, private=private)


def with_added_test(experiment: Experiment, added: Reading, memo: Memo) -> Work[Experiment]:
    """A file's sentences after the typed ones. Lines that could not be read stay, at the end."""
    private = experiment.private or Private()
    typed = box_text(private)
    reading = yield from read_box(typed, experiment, memo)
    if isinstance(reading, Message):
        raise InputError("The text in the box cannot be read yet. Mend it or clear it first.")
    lines = typed.split("\n")
    unread = [lines[s.line - 1] for s in reading.skipped] if reading else []
    new = respelled(_labelled_rows(added, experiment), known_labels(experiment))
    like = private.test or new
    old, fresh = (list(zip(contents(t, like), t.labels, strict=True)) for t in (private.test, new))
    held = set(old)
    rows = old + [row for row in fresh if row not in held]
    test = table_like(like, [cells for cells, _ in rows], [label for _, label in rows])
    _require_room(test.texts)
    typed = write_lines(test) + "\n".join(unread)
    return (yield from with_typed_test(experiment, typed, memo))


def box_with_label_renamed(experiment: Experiment, old: str, new: str) -> str:
    """The rest of the box stays as it was typed, lines with no label included."""
    typed = box_text(experiment.private or Private())
    reading = finish(read_box(typed, experiment, Memo()))
    if not isinstance(reading, Reading):
        return typed
    table = renamed_in(reading.table, old, new)
    if reading.sheet and reading.sheet.separator:
        return repasted(typed, finish(with_edits(reading.sheet, Experiment(table=table))))
    return rewritten(typed, choices_for_test(experiment), table, known_labels(experiment))


def typos_in_test(experiment: Experiment) -> dict[str, str]:
    """What each mistyped label was meant to be. The assignment's own count as common."""
    counts = Counter(private_test(experiment).labels)
    counts.update(dict.fromkeys(known_labels(experiment), MAX_TEST_ROWS))
    return likely_typos(counts)


def unknown_labels(test: Table, labels: Iterable[str]) -> list[str]:
    """The test's labels that are not among `labels`."""
    keys = set(map(label_key, labels))
    return [label for label in dict.fromkeys(test.labels) if label_key(label) not in keys]


def given_away(experiment: Experiment) -> list[str]:
    """The test sentences that the teacher has also put among those that students get."""
    if not (test := private_test(experiment)):
        return []
    shared = for_sharing(experiment)
    known = {
        plain(text) for rows in (shared.table, shared.test, shared.to_score) for text in rows.texts
    } - {""}
    return [sentence for sentence in test.texts if plain(sentence) in known]


def _labelled_rows(reading: Reading, experiment: Experiment) -> Table:
    if not measured_columns(experiment.table):
        return Table.of(reading.texts, reading.labels)
    table = matched(reading.table, experiment.table).without_carried()
    return Table(table.take([row for row, label in enumerate(table.labels) if label]).columns)


def _require_room(texts: tuple[str, ...]) -> None:
    if len(texts) > MAX_TEST_ROWS or sum(map(len, texts)) > MAX_TEST_CHARS:
        raise InputError(
            "A private test can have up to {rows} rows and {size} characters. Keep fewer: a few "
            "dozen are enough.",
            rows=MAX_TEST_ROWS,
            size=MAX_TEST_CHARS,
        )
