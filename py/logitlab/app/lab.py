"""The worker's one entry point: actions in, views out.

`send` only takes note of an action. `advance` works for a moment and returns what has changed,
and the worker calls it until nothing is left, taking in newer actions between calls.
"""

import time
from collections import deque
from pathlib import Path

import msgspec
from msgspec.structs import replace

from logitlab.analysis.rehearsal import rehearse
from logitlab.app.context import HANDLERS, Context
from logitlab.app.handlers.cancel import cancelled
from logitlab.app.outbox import Outbox
from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Pause, Progress, Work
from logitlab.views.page.header import progress_line
from logitlab.views.page.regions import EVERY_FRAME, regions
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.pointer import tooltip
from logitlab.views.screen import Page, drawn
from logitlab.workspace.address import address_fragment
from logitlab.workspace.drafts import Drafts, Entry
from logitlab.workspace.state import Notice, Workspace

SLICE_SECONDS = 0.03
QUIET_SECONDS = 0.3  # work shorter than this shows no progress bar
TEXT_SECONDS = 0.1  # in Play, numbers that change more often than this cannot be read
# Of several in a row, only the newest matters.
_SUPERSEDED = ("type_", "set_field", "seek", "drag", "set_weight")


class Lab:
    """One page's Python. `drafts` is the index of the stored drafts, as JSON."""

    def __init__(self, folder: str, site: str, token: str, drafts: str = "[]") -> None:
        self.context = Context(Path(folder), site, Drafts(Path(folder), token))
        for entry in msgspec.json.decode(drafts, type=list[Entry]):
            self.context.drafts.entries[entry.name] = entry
        self.chart: Chart | None = None  # the one on screen
        self._outbox = Outbox()
        self._waiting: deque[tuple[int, dict[str, object]]] = deque()
        self._job: Work[None] | None = None
        self._is_acting = False
        self._busy_since: float | None = None
        self._shown: Workspace | None = None
        self._stored: tuple[object, ...] = ()
        self._pointed = -1
        self._is_frame = False  # nothing but Play has acted since the last drawing
        self._text_due = 0.0
        self._rehearsal = rehearse(Path(folder))

    def send(self, number: int, json: str) -> None:
        """Take an action from the page. Drawing that it outdates is dropped."""
        action: dict[str, object] = msgspec.json.decode(json)
        if action["do"] in ("hover", "browse", "leave"):
            self._point(action)
            return
        if action["do"] == "select":
            action["point"] = max(self._pointed, 0)
        if action["do"] in self._outbox.boxes:
            self._outbox.boxes[str(action["do"])] = str(action["value"])
        if action["do"] == "cancel":
            action = self._cancel()
        elif self._waiting and _supersedes(action, self._waiting[-1][1]):
            self._waiting.pop()
        # A frame of Play lets the last one finish, or a slow model would never be drawn.
        is_framing = action["do"] == "tick" and self._busy_since is not None
        if not (is_framing or (self._is_acting and self._waiting)):
            self._job = None
        self._waiting.append((number, action))

    def advance(self) -> str:
        """Work for a slice of time. Returns the worker's orders and the page's update."""
        outbox, began = self._outbox, time.monotonic()
        if self._job is None and self._waiting:
            self._job = self._work()
        while self._job is not None:
            try:
                pause = next(self._job)
            except StopIteration:
                self._job = None
                break
            if isinstance(pause, Fetch):
                outbox.orders.fetch = pause.path
            if outbox.orders.fetch or outbox.orders.store or outbox.update.state:
                break
            if time.monotonic() - began > SLICE_SECONDS:
                self._report(pause)
                break
        orders, context = outbox.orders, self.context
        orders.busy = self._job is not None or bool(self._waiting)
        orders.downloads, context.downloads = context.downloads, []
        orders.forget, context.forgotten = context.forgotten, []
        return outbox.take()

    def idle(self) -> bool:
        """Use a spare moment. Returns whether another would be of use."""
        return not self.context.workspace.playing and next(self._rehearsal, None) is not None

    def _work(self) -> Work[None]:
        self._busy_since = self._busy_since or time.monotonic()
        self._outbox.update.address = ""  # until the new one is known
        self._is_acting = True
        while self._waiting:
            number, action = self._waiting[0]
            self._is_frame &= action["do"] == "tick"
            self.context.workspace = yield from self._act(action)
            self._waiting.popleft()
            self._outbox.update.seen = number
        self._is_acting = False
        workspace, shown = self.context.workspace, self._shown
        if not (
            shown and shown.playing and replace(workspace, steps_owed=shown.steps_owed) == shown
        ):
            yield from self._show()
        self._outbox.fill("progress", [])
        self._outbox.update.state = "ready" if self.chart or workspace.is_blank_task else "error"
        self._busy_since = None
        stepping = self.chart and self.chart.study.stepping
        if stepping and not workspace.playing and not self._waiting:
            for _ in stepping.descent.prepare():  # so that the timeline answers at once
                yield None

    def _act(self, action: dict[str, object]) -> Work[Workspace]:
        (kind,) = (k for k in HANDLERS if k.__struct_config__.tag == action["do"])
        workspace = self.context.workspace
        if workspace.notice and workspace.notice.is_error and action["do"] != "tick":
            self.context.workspace = replace(workspace, notice=None)
        try:
            result = HANDLERS[kind](self.context, msgspec.convert(action, kind))
            return result if isinstance(result, Workspace) else (yield from result)
        except InputError as error:
            self._outbox.keep_only(set())  # puts a refused control's value back
            notice = Notice(str(error), is_error=True)
            return replace(self.context.workspace, notice=notice, playing=False)

    def _show(self) -> Work[None]:
        context, outbox = self.context, self._outbox
        workspace, error, chart = context.workspace, "", None
        outbox.set_box("type_sentences", workspace.box)
        outbox.set_box("type_to_score", workspace.experiment.to_score)
        outbox.update.playing = workspace.playing
        try:
            chart = None if workspace.problem else (yield from context.chart())
        except InputError as refusal:
            error = str(refusal)
        self.chart = chart
        drafts = context.drafts.newest_first()
        page = Page(workspace, context.memo, context.folder, context.site, drafts, chart, error)
        if not (chart and self._shown and self._shown.experiment is workspace.experiment):
            outbox.fill("tooltip", [])
        names = {"progress", "tooltip"}
        is_between = self._is_frame and workspace.playing and time.monotonic() < self._text_due
        if not is_between:
            self._text_due = time.monotonic() + TEXT_SECONDS
        for name, draw, inputs in regions(page):
            names.add(name)
            if name in EVERY_FRAME or not (is_between or outbox.is_current(name, inputs)):
                outbox.fill(name, (yield from drawn(draw())), inputs)
                yield Progress("Drawing", 1)
        outbox.keep_only(names)
        self._shown, self._is_frame = workspace, True
        outbox.update.address = fragment = address_fragment(workspace)
        yield from self._keep_draft(workspace, fragment)

    def _keep_draft(self, workspace: Workspace, fragment: str) -> Work[None]:
        typed = (workspace.box, workspace.problem, workspace.collection)
        kept = (workspace.draft, workspace.experiment, *typed)
        is_moving = (workspace.playing or workspace.grip) and self._stored[:1] == kept[:1]
        if workspace.is_untouched and not workspace.playing:
            self._stored, self._outbox.update.draft = (), ""
        elif kept != self._stored[:-1] or fragment != self._stored[-1]:
            if is_moving:
                return
            self._outbox.orders.store = yield from self.context.drafts.write(workspace, fragment)
            self._stored, self._outbox.update.draft = (*kept, fragment), workspace.draft
            yield None  # the worker stores it before the page is told that all is done

    def _report(self, pause: Pause) -> None:
        is_long = self._busy_since and time.monotonic() - self._busy_since > QUIET_SECONDS
        if is_long and isinstance(pause, Progress):
            self._outbox.fill("progress", progress_line(pause))

    def _cancel(self) -> dict[str, object]:
        if self._busy_since is not None:
            waiting = [action for _, action in self._waiting]
            self.context.workspace = cancelled(self.context.workspace, self._shown, waiting)
            self._waiting.clear()
        return {"do": "pause"}

    def _point(self, action: dict[str, object]) -> None:
        """The tooltip is about the picture on screen, so it need not wait for other work."""
        chart, points = self.chart, []
        if chart and action["do"] == "hover":
            x, y, reach = (float(str(action[name])) for name in ("x", "y", "reach"))
            points = chart.points_near(x, y, reach).tolist()
        elif chart and action["do"] == "browse":
            self._pointed = (self._pointed + int(str(action["by"]))) % len(chart.positions)
            points = [self._pointed]
        self._outbox.fill("tooltip", tooltip(chart, points) if chart else [])


def _supersedes(new: dict[str, object], old: dict[str, object]) -> bool:
    def aim(action: dict[str, object]) -> dict[str, object]:
        return {key: value for key, value in action.items() if key not in ("value", "x", "y")}

    if new["do"] == old["do"] == "open_files":
        return True
    return str(new["do"]).startswith(_SUPERSEDED) and aim(new) == aim(old)
