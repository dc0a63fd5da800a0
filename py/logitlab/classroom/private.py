"""The teacher's private test: as typed, and as read."""

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, say
from logitlab.base.work import Work
from logitlab.classroom.assignment import known_labels, plain
from logitlab.experiment.document import Experiment, Private
from logitlab.reading import Choices, Reading, read_text, respelled, write_lines
from logitlab.reading.table import Table

# It is kept in a text box, and every submission is tested on all of it.
MAX_TEST_ROWS = 5_000
MAX_TEST_CHARS = 1_000_000


def private_test(experiment: Experiment) -> Table:
    return experiment.private.test if experiment.private else Table()


def box_text(private: Private) -> str:
    """What the test's box holds."""
    return private.typed or write_lines(private.test)


def read_box(typed: str, experiment: Experiment, memo: Memo) -> Work[Reading | Message | None]:
    """The reading of the box, or why there is none. A blank box needs no reason."""
    known = known_labels(experiment)

    def reading() -> Work[Reading | Message | None]:
        try:
            found = yield from read_text(typed, Choices(), known)
            _require_room(found.texts)
        except InputError as error:
            return error.message if typed.strip() else None
        return replace(found, table=respelled(found.table, known))

    return memo.run("private test", (typed, known), say("Reading"), reading)


def with_typed_test(experiment: Experiment, typed: str, memo: Memo) -> Work[Experiment]:
    """The text is kept whatever it holds; the test is what can be read of it."""
    reading = yield from read_box(typed, experiment, memo)
    test = Table.of(reading.texts, reading.labels) if isinstance(reading, Reading) else Table()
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
    old = list(zip(private.test.texts, private.test.labels, strict=True))
    held = set(old)
    added = replace(added, table=respelled(added.table, known_labels(experiment)))
    rows = old + [row for row in zip(added.texts, added.labels, strict=True) if row not in held]
    texts, labels = zip(*rows, strict=True)
    _require_room(texts)
    typed = write_lines(Table.of(texts, labels)) + "\n".join(unread)
    return (yield from with_typed_test(experiment, typed, memo))


def given_away(experiment: Experiment) -> list[str]:
    """The test sentences that students also get, among the experiment's own."""
    shared = (*experiment.table.texts, *experiment.test.texts, *experiment.lines_to_score)
    known = set(map(plain, shared))
    return [sentence for sentence in private_test(experiment).texts if plain(sentence) in known]


def _require_room(texts: tuple[str, ...]) -> None:
    if len(texts) > MAX_TEST_ROWS or sum(map(len, texts)) > MAX_TEST_CHARS:
        raise InputError(
            "A private test can have up to {rows} sentences and {size} characters. "
            "Keep fewer: a few dozen are enough.",
            rows=MAX_TEST_ROWS,
            size=MAX_TEST_CHARS,
        )
