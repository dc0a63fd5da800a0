"""What the page holds besides the experiment. None of it goes into a link."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from logitlab.analysis.coding.trial import Trial
from logitlab.base.messages import Message
from logitlab.classroom.assignment import assignment_of, identity, students_key
from logitlab.classroom.collection import Collection
from logitlab.experiment.document import Display, Experiment
from logitlab.reading import Choices, Layout, Option, Skipped
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Table
from logitlab.reading.writing import cells_line, write_lines
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.files import Use
from logitlab.workspace.actions.labelling import ChooseLabel
from logitlab.workspace.actions.scoring import Order
from logitlab.workspace.drafts.sealing import lock_of
from logitlab.workspace.history import History
from logitlab.workspace.offer import Round

# More than this makes a box slow to lay out and to read again on every key.
BOX_ROWS = 1_200
BOX_CHARS = 120_000


class Source(Struct, frozen=True):
    """Where the sentences came from, and how they were read."""

    name: str = ""  # a file's name; empty for the box
    path: str = ""  # where that file can be read again, until the page is closed
    content: bytes = b""  # that file, unless it is large, to be read again after a reload
    choices: Choices = Choices()
    layout: Layout | None = None
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Message, ...] = ()
    rows_above: int = 0  # headings and titles, before the first row
    sheet: Sheet | None = None  # as it was given; typed lines have none
    is_own_rows: bool = False  # rows to score that are the training table's, and follow it
    in_box: bool = True  # False when they are too many to show there

    @property
    def can_be_reread(self) -> bool:
        """A large file is out of reach after a reload."""
        return not self.name or bool(self.content or (self.path and Path(self.path).exists()))

    @property
    def is_own_workbook(self) -> bool:
        """Whether an exported workbook can be this very file, with cells added."""
        return bool(self.sheet and self.layout and self.layout.workbook and self.can_be_reread)


class Problem(Struct, frozen=True):
    """Why something could not be read. The experiment is still the last one that could."""

    about: Literal["box", "file", "link"]
    message: Message
    source: Source = Source()
    options: tuple[Option, ...] = ()
    use: Use = "train"
    lacks_labels: bool = False
    is_question: bool = False  # about columns, whose likeliest roles are in the source's layout
    awaits_parts: bool = False  # of a long link, so nothing is wrong yet


class Notice(Struct, frozen=True):
    """A line above the page, with buttons given as (label, action). The next change clears it."""

    text: str
    buttons: tuple[tuple[str, Action], ...] = ()
    is_error: bool = False


class Selection(Struct, frozen=True):
    """What was clicked in the picture: a sentence (by its point), a spot, or both."""

    point: int | None
    spot: tuple[float, float] | None  # two features' values


class Grip(Struct, frozen=True):
    """The boundary being dragged to `pointer`: turned about `pivot`, or else slid."""

    pointer: tuple[float, float]
    pivot: tuple[float, float] | None


class Browsing(Struct, frozen=True):
    """Which answers the table shows. It may name a search, so it stays out of links."""

    label: str = ""
    only_unsure: bool = False
    search: str = ""
    order: Order = "row"
    is_reversed: bool = False
    first: int = 0  # of those rows, the one at the top of the page
    opened: int | None = None  # the row whose card is open


class Looking(Struct, frozen=True):
    """What a dialog has been asked to show."""

    number: int | None = None  # a submission's
    first: int = 0  # the sentence, or the QR code, to begin with
    at_disputes: bool = False
    tried: str = ""  # on that submission's model


class State(Struct, frozen=True):
    """What Undo brings back and a draft keeps. A field added here is in both."""

    experiment: Experiment = Experiment()
    box: str = ""
    source: Source = Source()
    left_source: Source | None = None  # the sheet's, once the box holds its rows in another form
    problem: Problem | None = None  # with the box or the link; there is no model to show
    test_source: Source = Source()
    score_box: str | None = None  # None until it is typed in
    score_source: Source = Source()
    score_problem: Problem | None = None
    round: Round = Round()  # of "Label next"
    collection: Collection | None = None  # a class's submissions
    opened: Experiment | None = Experiment()  # as its link carried it
    fragment: str = ""  # that link
    origin: str = ""  # its digest, which drafts are filed under

    @property
    def score_text(self) -> str:
        """What the box of sentences to score shows."""
        return _in_a_box(self.experiment.to_score) if self.score_box is None else self.score_box

    def source_for(self, use: Use) -> Source:
        return {"train": self.source, "test": self.test_source, "score": self.score_source}[use]

    def sheet_source(self, use: Use) -> Source:
        """Where the rows first came from, whatever has been typed since."""
        return (self.left_source if use == "train" else None) or self.source_for(use)

    def table_for(self, use: Use) -> Table:
        own = self.experiment
        return {"train": own.table, "test": own.test, "score": own.to_score}[use]

    @property
    def is_teachers(self) -> bool:
        return self.experiment.private is not None or self.collection is not None

    @property
    def is_students(self) -> bool:
        return assignment_of(self.experiment) is not None and not self.is_teachers

    @property
    def working_on(self) -> str:
        """The identity of a student's assignment; empty for anybody else."""
        brief = assignment_of(self.experiment)
        return identity(brief) if brief and self.is_students else ""

    @property
    def is_personal(self) -> bool:
        """Whether the next person at this computer must not be given it."""
        return self.is_teachers or self.is_students

    @property
    def key(self) -> str:
        """What its drafts are sealed with, if anything."""
        return self.collection.key if self.collection else students_key(self.experiment)

    @property
    def lock(self) -> str:
        return lock_of(self.key)

    @property
    def lacks_file(self) -> bool:
        """Whether a teacher has locked work that no file is known to hold."""
        kept = self.collection
        return bool(kept and kept.key and kept.filed != kept.holdings(self.experiment.private))

    @property
    def is_blank_task(self) -> bool:
        """An assignment may start with no sentences, and that is no error."""
        experiment = self.experiment
        return experiment.brief is not None and not experiment.table and not self.problem

    @property
    def is_untouched(self) -> bool:
        """Whether opening its link again would give the same."""
        return (
            self.experiment == self.opened
            and self.source.layout is None
            and self.score_problem is None
            and self.collection is None
            and (self.problem is None or self.problem.about == "link")
        )

    @property
    def has_work(self) -> bool:
        """Whether more was done than opening and folding panels, and giving a name."""
        opened, signed = self.opened, self.experiment.hand_in
        if opened and not opened.hand_in and signed and not (signed.answer or signed.time):
            opened = replace(opened, hand_in=signed)
        opened = opened and replace(opened, display=Display())
        return not replace(self.settled, opened=opened).is_untouched

    @property
    def settled(self) -> State:
        """The state alone, and without what is open on the page, which is no change to it."""
        state = State(*astuple(self)[: len(State.__struct_fields__)])
        return replace(state, experiment=replace(self.experiment, display=Display()))


class Workspace(State, frozen=True):
    """The state, its history, and what only matters for the moment."""

    piece: str = ""  # names this piece of work; each piece has a draft of its own
    history: History = History()
    notice: Notice | None = None
    refused: Problem | None = None  # a file that was not opened; the next change clears it
    browsing: Browsing = Browsing()
    dialog: str = ""
    dialog_message: str = ""
    choosing: ChooseLabel | None = None  # what the list of labels is open for
    looking: Looking = Looking()
    held_back: tuple[Workspace, Action] | None = None  # by "Choose a password", and its cause
    unlocked: tuple[tuple[str, Message, float], ...] = ()  # each copy's key, summary and time
    selection: Selection | None = None
    grip: Grip | None = None
    trial: Trial | None = None  # the last run of the student's code
    playing: bool = False
    steps_owed: float = 0.0  # the fraction of a step that Play carries to its next frame
    is_stopped: bool = False  # training was cancelled, and waits for a change or for Carry on
    # The experiment that other sentences were typed over, and what that typing has made so far.
    typed_over: tuple[Experiment, Experiment, Source | None] | None = None  # and the old sheet

    def problem_for(self, use: Use) -> Problem | None:
        problems = (self.refused, self.problem, self.score_problem)
        return next((problem for problem in problems if problem and problem.use == use), None)

    def last_source(self, use: Use) -> Source:
        """What the pickers on screen are about: a source that was refused, or the one in use."""
        problem = self.problem_for(use)
        return problem.source if problem else self.sheet_source(use)

    def can_reread(self, use: Use) -> bool:
        """A paste is out of reach once the box holds something else."""
        source = self.last_source(use)
        is_gone = not source.name and (source is self.left_source or source.layout is None)
        return source.can_be_reread and not (is_gone or source.is_own_rows)


def fits_in_a_box(table: Table) -> bool:
    return len(table) <= BOX_ROWS and sum(map(len, table.texts)) <= BOX_CHARS


def _in_a_box(rows: Table) -> str:
    if not fits_in_a_box(rows):
        return ""
    if len(rows.columns) > 1:
        return write_lines(rows)
    return "\n".join(
        cells_line([text], "\t") if "\n" in text or "\t" in text else text for text in rows.texts
    )


def noting(workspace: Workspace, said: str) -> Workspace:
    """The workspace with a notice of what has just happened."""
    return replace(workspace, notice=Notice(said))
