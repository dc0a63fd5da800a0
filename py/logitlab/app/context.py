"""What a handler is given, and how it is registered.

A handler takes the context and an action, and returns the next workspace. It is a generator if it
may take long. An `InputError` that it raises becomes a message on the page. Whatever it changes in
the workspace's `State` can be undone and is kept in the draft, with no more said.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from logitlab.analysis.study import Study, study_experiment
from logitlab.app.meaning.encoding import Encoding
from logitlab.app.outbox import Download, Outbox
from logitlab.base.language import ENGLISH, Language, current_language
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.views.picture.chart import Chart, chart_study
from logitlab.workspace.actions import Action
from logitlab.workspace.drafts.store import Drafts
from logitlab.workspace.state import Notice, Workspace

Handler = Callable[["Context", Any], Workspace | Work[Workspace]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[type[Action], Handler] = {}


def handles(handler: H) -> H:
    """Make this the handler of the action type that it takes."""
    _, kind, _ = handler.__annotations__.values()
    HANDLERS[kind] = handler
    return handler


def handled(context: "Context", action: Action) -> Work[Workspace]:
    handler = HANDLERS.get(type(action))
    outcome = handler(context, action) if handler else action.applied(context.workspace)
    return outcome if isinstance(outcome, Workspace) else (yield from outcome)


class Shown(Struct):
    """What was last drawn."""

    workspace: Workspace | None = None
    chart: Chart | None = None
    pointed: int = -1  # the point that the arrow keys are on


class Languages(Struct):
    """The reader's choice, and what has come of it."""

    in_use: Language
    chosen: str
    tried: str  # the code that was last asked for, whether or not it could be loaded
    loaded: dict[str, Language]
    offered: dict[str, str] = {}  # each one's own name, by its code
    is_fixed: bool = False
    linked: str = ""  # the loading screen's, where the address names one

    @classmethod
    def at_start(cls) -> "Languages":
        now = current_language()
        return cls(now, now.code, now.code, {ENGLISH.code: ENGLISH, now.code: now})


class Context(Struct, dict=True):
    """The lab's state. `folder` is where the worker and Python hand each other files."""

    folder: Path
    site: str
    drafts: Drafts
    workspace: Workspace = field(default_factory=Workspace)
    memo: Memo = field(default_factory=Memo)
    outbox: Outbox = field(default_factory=Outbox)
    shown: Shown = field(default_factory=Shown)
    languages: Languages = field(default_factory=Languages.at_start)
    interrupted: Literal["nothing", "an action", "drawing"] = "nothing"

    @cached_property
    def encoding(self) -> Encoding:
        return Encoding(self.folder, self.outbox, self.drafts)

    @property
    def experiment(self) -> Experiment:
        return self.workspace.experiment

    def edited(self, experiment: Experiment) -> Workspace:
        return self.workspace.edited(experiment)

    def new_piece(self, workspace: Workspace, notice: str = "") -> Workspace:
        """Another piece of work altogether. The one that it replaces keeps its own draft."""
        said = Notice(notice) if notice else None
        return replace(workspace, piece=self.drafts.new_piece(), notice=said, dialog="", trial=None)

    def study(self) -> Work[Study]:
        """The trained experiment; it is remembered, so asking again costs nothing."""
        return study_experiment(self.experiment, self.memo)

    def chart(self) -> Work[Chart]:
        return (yield from chart_study((yield from self.study()), self.memo))

    def download(self, name: str, media_type: str, content: bytes) -> None:
        """Have the browser save a file."""
        downloads = self.outbox.orders.downloads
        path = self.folder / f"download-{len(downloads)}"
        path.write_bytes(content)
        downloads.append(Download(str(path), name, media_type))
