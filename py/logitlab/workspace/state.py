"""What the page holds besides the experiment. None of it goes into a link."""

from __future__ import annotations

from itertools import accumulate
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from logitlab.analysis.coding.trial import Trial
from logitlab.base.messages import Message
from logitlab.classroom.assignment import assignment_of, identity
from logitlab.classroom.locking.locks import Lock, Owner
from logitlab.classroom.record.log import Record, Topic
from logitlab.experiment.document import Display, Experiment
from logitlab.features.parsed import measured_columns
from logitlab.reading import Choices, Layout, Option, Skipped
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Table
from logitlab.reading.writing import cells_line, write_lines
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.files import Use
from logitlab.workspace.actions.labelling import ChooseLabel
from logitlab.workspace.actions.scoring import Order
from logitlab.workspace.history import History
from logitlab.workspace.offer import Round

# More than this makes a box slow to lay out and to read again on every key.
BOX_ROWS = 1_200
BOX_CHARS = 120_000
FEW_TO_SCORE = 20  # so many get a card each, and a number in the picture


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
    in_box: bool = True  # False when they are too many to show there
    starts_project: bool = False  # it was chosen under "New project"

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
    is_question: bool = False  # no fault. For columns, the source's layout has the likeliest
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
    editing: int | None = None  # the id of the row whose label is being chosen
    asked: float = 0.0  # when. Until the next time, a correction moves no row


class Looking(Struct, frozen=True):
    """What a dialog has been asked to show."""

    work: str = ""  # a submission's fingerprint
    first: int = 0  # the sentence, or the QR code, to begin with
    at_disputes: bool = False
    tried: str = ""  # on that submission's model


class Waiting(Struct, frozen=True):
    """An action that is done once a password, or a yes, has been given."""

    action: Action
    lock: Lock | None = None  # of the file that it opens
    question: str = ""
    dialog: str = ""  # that it came from


class WayBack(Struct, frozen=True):
    """The decisions that would take back one about a class's table."""

    change: Message
    topic: Topic
    values: dict[str, str]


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
    teaching: str = ""  # the identity of the class's record that goes with it
    opened: Experiment | None = Experiment()  # as its link carried it
    fragment: str = ""  # that link
    origin: str = ""  # its digest, which drafts are filed under

    @property
    def score_text(self) -> str:
        """What the box of sentences to score shows."""
        return _in_a_box(self.experiment.to_score) if self.score_box is None else self.score_box

    @property
    def scores_a_table(self) -> bool:
        """As against a few typed lines or a form, of which the cards say all that there is."""
        source = self.score_source
        has_columns = source.layout is not None and len(source.layout.columns) > 1
        return bool(source.name) or has_columns or len(self.experiment.to_score) > FEW_TO_SCORE

    def source_for(self, use: Use) -> Source:
        return {"train": self.source, "test": self.test_source, "score": self.score_source}[use]

    def sheet_source(self, use: Use) -> Source:
        """Where the rows first came from, whatever has been typed since."""
        return (self.left_source if use == "train" else None) or self.source_for(use)

    def table_for(self, use: Use) -> Table:
        own = self.experiment
        return {"train": own.table, "test": own.test, "score": own.to_score}[use]

    @property
    def is_students(self) -> bool:
        return (
            assignment_of(self.experiment) is not None
            and self.experiment.private is None
            and not self.teaching
        )

    @property
    def working_on(self) -> str:
        """The identity of a student's assignment; empty for anybody else."""
        brief = assignment_of(self.experiment)
        return identity(brief) if brief and self.is_students else ""

    @property
    def is_blank_task(self) -> bool:
        """An assignment or a project starts with too few sentences, and that is no error."""
        experiment = self.experiment
        if self.editor == "cards":
            return len(experiment.classes) < 2
        return experiment.brief is not None and not experiment.table and not self.problem

    @property
    def editor(self) -> str:
        """How the table is shown. Only the box can show what cannot be read."""
        experiment, chosen = self.experiment, self.experiment.display.editor
        if self.problem or (chosen == "sheet" and len(experiment.classes) < 2):
            return "text"
        is_for_cards = self.is_students and not measured_columns(experiment.table)
        return chosen or ("cards" if is_for_cards else "text")

    @property
    def is_untouched(self) -> bool:
        """Whether opening its link again would give the same."""
        return (
            self.experiment == self.opened
            and self.source.layout is None
            and self.score_problem is None
            and not self.teaching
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
    owner: Owner | None = None  # a teacher or a student, whose key seals the history too
    record: Record = Record()  # that `teaching` names
    ways_back: tuple[WayBack, ...] = ()  # from the decisions made since the last change
    pasted: str = ""  # the class's links, not yet added
    awaited: dict[str, Table] = {}  # slow submissions that were waited for, each with its test
    passed_over: Experiment | None = None  # a file's copy, where this browser's was newer
    name_typed: str | None = None  # a student's, not yet given
    waiting: Waiting | None = None
    phrase: str = ""  # a new recovery phrase, until it has been seen
    history: History = History()
    notice: Notice | None = None
    refused: Problem | None = None  # a file that was not opened; the next change clears it
    browsing: Browsing = Browsing()
    dialog: str = ""
    dialog_message: str = ""
    choosing: ChooseLabel | None = None  # what the list of labels is open for
    alone: str = ""  # the picture or panel that fills the window
    embedded: str = "picture"  # the one that Share gives the code for
    new_label: str = ""  # the one whose card was last added
    renaming: str = ""  # the label whose card has a box for its new name
    opened_row: int = 0  # the id of the sentence that is open to be changed
    looking: Looking = Looking()
    selection: Selection | None = None
    grip: Grip | None = None
    trial: Trial | None = None  # the last run of the student's code
    playing: bool = False
    steps_owed: float = 0.0  # the fraction of a step that Play carries to its next frame
    is_stopped: bool = False  # training was cancelled, and waits for a change or for Carry on
    # The experiment that other sentences were typed over, and what that typing has made so far.
    typed_over: tuple[Experiment, Experiment, Source | None] | None = None  # and the old sheet

    @property
    def without_scoring(self) -> Workspace:
        """All that a key in the score box leaves as it was."""
        return replace(
            self,
            experiment=replace(self.experiment, to_score=Table()),
            score_box=None,
            score_source=Source(),
            score_problem=None,
            history=History(),
        )

    @property
    def lock(self) -> str:
        return self.owner.name if self.owner else ""

    @property
    def is_teachers(self) -> bool:
        return self.owner is not None and self.owner.is_teacher

    @property
    def has_way_in(self) -> bool:
        """Whether a password or a PIN opens it again."""
        return bool(self.owner and self.owner.lock.ways)

    @property
    def lacks_password(self) -> bool:
        """A teacher's work of an earlier format is not stored until it has been locked anew."""
        return self.is_teachers and not self.has_way_in

    @property
    def lacks_file(self) -> bool:
        """Whether a teacher has work that no file is known to hold."""
        holdings = self.record.holdings(self.lock) if self.has_way_in else ""
        return bool(holdings) and holdings not in self.record.decided("filed")

    @property
    def name_in_box(self) -> str:
        given = self.experiment.hand_in
        return (given.name if given else "") if self.name_typed is None else self.name_typed

    def edited(self, experiment: Experiment) -> Workspace:
        """With changed settings. For changed sentences, see `workspace.box`."""
        return replace(self, experiment=experiment)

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
        return source.can_be_reread and not is_gone


def fits_in_a_box(table: Table) -> bool:
    shown = (column for column in table.columns if column.role not in ("label", "carried"))
    lengths = accumulate(sum(map(len, column.cells)) for column in shown)
    return len(table) <= BOX_ROWS and all(so_far <= BOX_CHARS for so_far in lengths)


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
