"""What the page holds besides the experiment. None of it goes into a link."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from logitlab.classroom.collection import Collection
from logitlab.experiment.document import Experiment
from logitlab.reading import Choices, Layout, Option, Skipped
from logitlab.workspace.actions import Action


class Source(Struct, frozen=True):
    """Where the sentences came from, and how they were read."""

    name: str = ""  # a file's name; empty for the box
    path: str = ""  # where that file can be read again, until the page is closed
    choices: Choices = Choices()
    layout: Layout | None = None
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    in_box: bool = True  # False when they are too many to show there


class Problem(Struct, frozen=True):
    """Why there is nothing to show. The experiment is still the last one that could be read."""

    about: Literal["box", "file", "link", "stop"]
    message: str
    source: Source = Source()
    options: tuple[Option, ...] = ()


class Notice(Struct, frozen=True):
    """A line above the page, with buttons given as (label, action)."""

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


class Workspace(Struct, frozen=True):
    """Immutable like the experiment, so undoing is keeping the earlier one."""

    experiment: Experiment = Experiment()
    box: str = ""
    source: Source = Source()
    test_skipped: tuple[Skipped, ...] = ()  # the lines of the test file that were not used
    problem: Problem | None = None

    opened: Experiment | None = None  # as its link carried it
    fragment: str = ""  # that link
    origin: str = ""  # its digest, which drafts are filed under
    draft: str = ""  # this work's name among the drafts
    earlier: Workspace | None = None  # what Undo brings back

    collection: Collection | None = None  # a class's submissions
    notice: Notice | None = None
    dialog: str = ""
    dialog_message: str = ""
    selection: Selection | None = None
    grip: Grip | None = None
    playing: bool = False
    steps_owed: float = 0.0  # the fraction of a step that Play carries to its next frame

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
