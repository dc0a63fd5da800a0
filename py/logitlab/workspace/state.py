"""What the page holds besides the experiment. None of it goes into a link."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from logitlab.analysis.coding.trial import Trial
from logitlab.base.messages import Message
from logitlab.classroom.collection import Collection
from logitlab.experiment.document import Display, Experiment
from logitlab.reading import Choices, Layout, Option, Skipped
from logitlab.workspace.actions import Action
from logitlab.workspace.history import History


class Source(Struct, frozen=True):
    """Where the sentences came from, and how they were read."""

    name: str = ""  # a file's name; empty for the box
    path: str = ""  # where that file can be read again, until the page is closed
    choices: Choices = Choices()
    layout: Layout | None = None
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    in_box: bool = True  # False when they are too many to show there

    @property
    def can_be_reread(self) -> bool:
        """A file is out of reach after a reload."""
        return not self.name or bool(self.path and Path(self.path).exists())


class Problem(Struct, frozen=True):
    """Why there is nothing to show. The experiment is still the last one that could be read."""

    about: Literal["box", "file", "link"]
    message: Message
    source: Source = Source()
    options: tuple[Option, ...] = ()


class Notice(Struct, frozen=True):
    """A line above the page, with buttons given as (label, action). The next change clears it."""

    text: str
    buttons: tuple[tuple[str, Action], ...] = ()
    is_error: bool = False


class Selection(Struct, frozen=True):
    """What was clicked in the picture: a sentence (by its point), a spot, or both."""

    point: int | None
    spot: tuple[int, int] | None  # two words' counts


class Grip(Struct, frozen=True):
    """The boundary being dragged to `pointer`: turned about `pivot`, or else slid."""

    pointer: tuple[float, float]
    pivot: tuple[float, float] | None


class State(Struct, frozen=True):
    """What Undo brings back and a draft keeps. A field added here is in both."""

    experiment: Experiment = Experiment()
    box: str = ""
    source: Source = Source()
    test_skipped: tuple[Skipped, ...] = ()  # the lines of the test file that were not used
    problem: Problem | None = None
    collection: Collection | None = None  # a class's submissions
    opened: Experiment | None = Experiment()  # as its link carried it
    fragment: str = ""  # that link
    origin: str = ""  # its digest, which drafts are filed under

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
            and self.collection is None
            and (self.problem is None or self.problem.about == "link")
        )

    @property
    def has_work(self) -> bool:
        """Whether more was done than opening and folding panels."""
        opened = self.opened and replace(self.opened, display=Display())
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
    dialog: str = ""
    dialog_message: str = ""
    selection: Selection | None = None
    grip: Grip | None = None
    trial: Trial | None = None  # the last run of the student's code
    playing: bool = False
    steps_owed: float = 0.0  # the fraction of a step that Play carries to its next frame
    is_stopped: bool = False  # training was cancelled, and waits for a change or for Carry on
    # The experiment that other sentences were typed over, and what that typing has made so far.
    typed_over: tuple[Experiment, Experiment] | None = None


def noting(workspace: Workspace, said: str) -> Workspace:
    """The workspace with a notice of what has just happened."""
    return replace(workspace, notice=Notice(said))
