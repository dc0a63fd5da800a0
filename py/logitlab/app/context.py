"""What a handler is given, and how it is registered.

A handler takes the context and the action's fields, and returns the next workspace. It is a
generator if it may take long. An `InputError` that it raises becomes a message on the page.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from logitlab.analysis.study import Study, study_experiment
from logitlab.app.outbox import Download
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.views.picture.chart import Chart, chart_study
from logitlab.workspace.actions import Action
from logitlab.workspace.drafts import Drafts
from logitlab.workspace.state import Workspace

Handler = Callable[["Context", Any], Workspace | Work[Workspace]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[type[Action], Handler] = {}


def handles(handler: H) -> H:
    """Make this the handler of the action type that it takes."""
    _, kind, _ = handler.__annotations__.values()
    HANDLERS[kind] = handler
    return handler


class Context(Struct):
    """The lab's state. `folder` is where the worker and Python hand each other files."""

    folder: Path
    site: str
    drafts: Drafts
    workspace: Workspace = field(default_factory=Workspace)
    memo: Memo = field(default_factory=Memo)
    downloads: list[Download] = field(default_factory=list)
    forgotten: list[str] = field(default_factory=list)  # drafts for the worker to delete

    @property
    def experiment(self) -> Experiment:
        return self.workspace.experiment

    def edited(self, experiment: Experiment) -> Workspace:
        """The workspace with changed settings. For changed sentences, see `workspace.box`."""
        return replace(self.workspace, experiment=experiment)

    def study(self) -> Work[Study]:
        """The trained experiment; it is remembered, so asking again costs nothing."""
        return study_experiment(self.experiment, self.memo)

    def chart(self) -> Work[Chart]:
        return (yield from chart_study((yield from self.study()), self.memo))

    def download(self, name: str, media_type: str, content: bytes) -> None:
        """Have the browser save a file."""
        path = self.folder / f"download-{len(self.downloads)}"
        path.write_bytes(content)
        self.downloads.append(Download(str(path), name, media_type))
