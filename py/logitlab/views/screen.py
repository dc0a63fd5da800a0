"""What views are given to draw from."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import Message
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.views.kit.elements import Node
from logitlab.views.picture.chart import Chart
from logitlab.workspace.address import link_fragment
from logitlab.workspace.drafts.store import Drafts
from logitlab.workspace.state import Workspace

# A view that takes more than a few milliseconds is a generator.
Content: TypeAlias = list[Node] | Work[list[Node]]


class Page(Struct, frozen=True):
    """For views that are shown with or without a model. `error` says why there is none."""

    workspace: Workspace
    memo: Memo
    folder: Path
    site: str  # the page's address, without its fragment
    drafts: Drafts
    chart: Chart | None
    error: str
    languages: dict[str, str] = {}  # the site's, by code, each with its own name
    is_encoder_error: bool = False  # so that another try may mend it

    @property
    def experiment(self) -> Experiment:
        return self.workspace.experiment

    def link(self) -> str:
        """The whole address to share; empty where the experiment is too large for one."""
        inputs = (self.experiment, self.workspace.fragment)
        fragment = self.memo.keep("link", inputs, lambda: link_fragment(self.workspace))
        return f"{self.site}#{fragment}" if fragment else ""


class Screen(Struct, frozen=True):
    """For views of a trained model."""

    workspace: Workspace
    memo: Memo
    chart: Chart

    @property
    def study(self) -> Study:
        return self.chart.study

    @property
    def experiment(self) -> Experiment:
        return self.workspace.experiment

    @property
    def is_beside_picture(self) -> bool:
        """Whether panels stand in the narrow column next to the picture, as in a lesson."""
        return chosen_panels(self.experiment) is not None and not self.workspace.alone


class Panel(Struct, frozen=True):
    """A tool under one of the tabs. It is only drawn while it is open and `applies`."""

    name: str  # as lessons and links spell it
    title: Message
    draw: Callable[[Screen], Content]
    applies: Callable[[Study], bool] = lambda _: True


def chosen_panels(experiment: Experiment) -> tuple[str, ...] | None:
    """The panels that a lesson or assignment keeps the page to; None where all are on offer."""
    brief = experiment.brief
    is_author = experiment.private is not None
    if brief is None or is_author or (brief.kind == "lesson" and experiment.display.all_panels):
        return None
    return brief.panels


def shows(experiment: Experiment, panel: str) -> bool:
    """Whether a panel, or the "settings" or "training" controls, are on offer."""
    chosen = chosen_panels(experiment)
    return chosen is None or panel in chosen


def drawn(content: Content) -> Work[list[Node]]:
    """The nodes of a view, whether or not it is a generator."""
    return content if isinstance(content, list) else (yield from content)
