"""The fields of an experiment and their ranges. Everything on screen is a function of them.

A link leaves out the fields that have their defaults, so a released default never changes. To add
a field, give it the default that means "as before". `edits.from_sentences` sets up new data.
"""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from logitlab.features.combined import Sources
from logitlab.features.words import WordOptions
from logitlab.model import MAX_STEPS
from logitlab.reading.limits import MAX_CLASSES, MAX_COLUMNS, MAX_LABEL_CHARS, MAX_ROWS
from logitlab.reading.table import RowId, Table

MAX_WEIGHT = 1e15
MAX_PROSE = 20_000
MAX_SEED = 999_999
MAX_EPOCHS = 100_000
MAX_PICKS = 10_000
MAX_CODE = 20_000

Words = WordOptions
Label = Annotated[str, Meta(min_length=1, max_length=MAX_LABEL_CHARS)]
Name = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_CLASSES)]
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Row = Annotated[int, Meta(ge=0, le=MAX_ROWS)]
Step = Annotated[int, Meta(ge=0, le=MAX_STEPS)]
Rate = Annotated[float, Meta(ge=0.0001, le=1000)]
Weight = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
Threshold = Annotated[float, Meta(ge=0.001, le=0.999)]
Looks = tuple[tuple[Label, Annotated[int, Meta(ge=0, le=MAX_CLASSES)]], ...]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, and strict about what it reads."""


class HeldOut(Value, frozen=True):
    """The share of each class kept back for testing, once there are `from_rows` sentences."""

    share: Annotated[float, Meta(ge=0, le=0.5)] = 0.2
    from_rows: Row = 50
    seed: Seed = 0
    fixed: tuple[RowId, ...] = ()  # in place of the share: picked in labelling, or marked in a file


class Weights(Value, frozen=True):
    """Weights by each feature's name, so that they outlive edits to the table.

    Each tuple has one number for two classes, and one per class for more. They are for the
    experiment's classes; when those change, they take their own along in `waiting_for`.
    """

    bias: tuple[Weight, ...]
    words: dict[str, tuple[Weight, ...]]
    waiting_for: Annotated[tuple[Label, ...], Meta(max_length=MAX_CLASSES)] = ()
    learned: Annotated[bytes, Meta(max_length=8 * MAX_ROWS)] = b""  # rows; see `copies.packed`


class Pin(Value, frozen=True):
    """A whole classifier: no later change to the settings changes what it says."""

    weights: Weights
    words: Words = Words()
    statistics: dict[str, tuple[Weight, ...]] = {}  # its featurizer's
    sources: Annotated[Sources, Meta(max_length=MAX_COLUMNS)] = ()
    threshold: Threshold | None = None  # None follows the experiment's


class Trained(Value, frozen=True):
    """A saved model's classifier, in full precision. `weights` has a row for each feature."""

    features: tuple[str, ...]
    weights: tuple[tuple[Weight, ...], ...]
    bias: tuple[Weight, ...]
    statistics: dict[str, tuple[Weight, ...]] = {}  # its featurizer's


class Training(Value, frozen=True):
    """Step-by-step descent; the best fit is shown instead while `stepwise` is off."""

    stepwise: bool = False
    step: Step = 0
    batch: Row = 1  # 0 is every sentence
    rate: Rate = 0.1
    epochs: Annotated[int, Meta(ge=1, le=MAX_EPOCHS)] = 30
    penalised: bool = False
    start: Literal["zeros", "random", "best"] = "zeros"
    start_seed: Seed = 0
    by_hand: Weights | None = None  # laid over the start
    order_seed: Seed = 0
    picks: Annotated[tuple[tuple[Step, RowId], ...], Meta(max_length=MAX_PICKS)] = ()


class Display(Value, frozen=True):
    """What is open and chosen on the page. A choice that no longer exists is ignored."""

    tab: Name = ""
    unfolded: Names = ()
    all_panels: bool = False
    speed: Literal["slow", "normal", "fast"] = "normal"
    focus: Name = ""  # the class that pictures and lists are about
    sentence: Row = 0  # the training sentence that worked examples use
    probe: Annotated[float, Meta(ge=-100, le=100)] = 1.0  # the score tried on the sigmoid
    nudges: Annotated[tuple[Weight, ...], Meta(max_length=MAX_CLASSES)] = ()  # tried on softmax
    search: Name = ""
    word: str = ""
    cell: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()  # true label, given label
    hill: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # features; "" is the bias
    kept_rates: Annotated[tuple[Rate, ...], Meta(max_length=4)] = ()
    over: Literal["c", "steps", "size"] = "c"
    editor: Literal["", "text", "cards", "sheet"] = ""  # "" is cards for a student, and else text


class Brief(Value, frozen=True):
    """The text of an assignment. A built-in lesson leaves its prose empty; see `lessons`."""

    kind: Literal["lesson", "assignment"] = "assignment"
    title: Name = ""
    text: Prose = ""
    try_this: Prose = ""
    question: Prose = ""
    answer: Prose = ""
    panels: Names | None = None  # None shows them all
    fixed_labels: Names = ()
    id: Name = ""  # an assignment's identity, whatever is changed in it
    edition: Name = ""  # set as it is given out, where the teacher's copy keeps it as it was then
    language: Name = ""  # the code of the one that students must see it in, if any


class Private(Value, frozen=True):
    """The teacher's own material. It is in the teacher's file and drafts, and nowhere else."""

    test: Table = Table()
    typed: str = ""  # the test as it was typed, unreadable lines included
    notes: Prose = ""
    group: Name = ""  # the class that it is set for
    # What students get as `to_score` and `test`. The teacher's own rows there never go out.
    examples: Table = Table()
    shared_test: Table = Table()


class HandIn(Value, frozen=True):
    """What a student adds to an assignment."""

    name: Name = ""
    answer: Prose = ""
    student: Name = ""  # made when the name is given, to tell a second hand-in from a namesake's
    time: Annotated[int, Meta(ge=0, lt=2**33)] = 0  # of Hand in, in seconds since 1970
    is_reopened: bool = False  # from an earlier hand-in, by someone who then chose another PIN


class Experiment(Value, frozen=True):
    """Sentences, settings and training position.

    With two classes, `classes[1]` is the one whose probability the sigmoid gives. `classes`
    follows the table. Whatever else names labels, words or rows waits while they are not there.
    """

    lesson: Annotated[str, Meta(pattern=r"^([a-z-]{1,40}\.[0-9]{1,4})?$")] = ""  # name.revision
    brief: Brief | None = None
    classes: Annotated[tuple[Label, ...], Meta(max_length=MAX_CLASSES)] = ()
    swapped: Annotated[tuple[Label, ...], Meta(max_length=2)] = ()  # their order, after Swap
    looks: Annotated[Looks, Meta(max_length=MAX_CLASSES)] = ()  # where edits have left them unusual
    table: Table = Table()
    test: Table = Table()  # replaces the held-out share
    to_score: Table = Table()  # every row in its place, empty ones too
    training_only: tuple[RowId, ...] = ()  # rows picked for being hard, which are never held out
    # The answer's probability. None follows the model; see `answers.cut_off`.
    unsure_below: Annotated[float, Meta(ge=0, le=1)] | None = 0.6
    words: Words = Words()
    c: Annotated[float, Meta(ge=0.001, le=1000)] = 1.0
    standardise: bool | None = None  # None: if any number is beyond `combined.SMALL`
    balanced: bool = False
    threshold: Threshold = 0.5
    held_out: HeldOut = HeldOut()
    training: Training = Training()
    pinned: Pin | None = None
    display: Display = Display()
    code: Annotated[str, Meta(max_length=MAX_CODE)] = ""  # a student's; "" is untouched
    hand_in: HandIn | None = None
    private: Private | None = None
    start: Experiment | None = None  # an assignment as it was set
    labels: Annotated[tuple[Label, ...], Meta(max_length=MAX_CLASSES)] = ()  # cards, empty or not
    guesses: tuple[tuple[RowId, Name], ...] = ()  # what it said of a row before it was taught it
    curved: bool = False  # the numbers' squares and products are features too
    trained: Trained | None = None  # makes it a saved model, whose table is only its headings

    @property
    def by_hand(self) -> Weights | None:
        """The hand-set weights, unless they are waiting for their labels."""
        weights = self.training.by_hand
        return None if weights is None or weights.waiting_for else weights

    @property
    def reads_meaning(self) -> bool:
        """The choice of Meaning waits while the table has no text."""
        has_text = not self.table.columns or self.table.column("text") is not None
        return bool(self.words.encoder) and has_text

    @property
    def kept_weights(self) -> list[Weights]:
        """The pinned and the hand-set ones, waiting or not."""
        pinned = self.pinned.weights if self.pinned else None
        return [weights for weights in (pinned, self.training.by_hand) if weights]

    @property
    def score_count(self) -> int:
        """How many scores a sentence gets: one for the sigmoid, one per class for softmax."""
        return 1 if len(self.classes) == 2 else len(self.classes)

    @property
    def lines_to_score(self) -> list[str]:
        """The sentences to score, without the empty rows."""
        return list(filter(None, map(str.strip, self.to_score.texts)))
