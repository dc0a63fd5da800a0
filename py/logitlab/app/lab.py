"""The worker's one entry point: actions in, views out.

`send` only takes note of an action. `advance` works for a moment and returns what has changed,
and the worker calls it until nothing is left, taking in newer actions between calls.
"""

import time
from collections import deque
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from logitlab.analysis.rehearsal import rehearse
from logitlab.app.acting import Actor
from logitlab.app.context import HANDLERS, Context
from logitlab.app.drawing import Drawer
from logitlab.app.faults import explained
from logitlab.app.handlers import kind_of, registering
from logitlab.app.language import follow_language
from logitlab.app.meaning.network import News
from logitlab.app.outbox import Kept
from logitlab.base.language import speaking
from logitlab.base.work import Fetch, Pause, Progress, Wait, Work
from logitlab.classroom.locking.ciphers import Library
from logitlab.experiment.link import AT_WORK, showing_alone
from logitlab.features.meaning.encoder import using
from logitlab.views.page.alone import arrangement
from logitlab.views.page.header import progress_line
from logitlab.views.page.regions import boxes, layout
from logitlab.views.picture.chart import Chart
from logitlab.workspace.actions import Action, Typing
from logitlab.workspace.address import address_fragment
from logitlab.workspace.drafts.storage import StoreOrders
from logitlab.workspace.drafts.store import Drafts
from logitlab.workspace.state import Workspace

SLICE_SECONDS = 0.03
QUIET_SECONDS = 0.3  # work shorter than this shows no progress bar
KEEP_SECONDS = 0.5  # between the drafts of Play, or of a drag


class Lab:
    """One page's Python. `token` is unique to this page load."""

    def __init__(self, folder: str, site: str, token: str) -> None:
        self.context = Context(Path(folder), site, Drafts(Path(folder), token))
        self._actor, self._drawer = Actor(self.context), Drawer(self.context)
        self._outbox = self.context.outbox
        self._waiting: deque[tuple[int, Action | Exception]] = deque()
        self._job: Work[None] | None = None
        self._is_acting = False
        self._busy_since: float | None = None
        self._is_frame = False  # nothing but Play has acted since the last drawing
        self._keep_due = 0.0
        self._is_address_behind = False
        self._storing: tuple[Workspace, str, int] | None = None  # with its address, and `seen`
        self._warming_up = chain(registering(), rehearse(Path(folder)))

    @property
    def chart(self) -> Chart | None:
        """The one on screen."""
        return self.context.shown.chart

    def send(self, number: int, json: str) -> None:
        """Take an action from the page. Drawing that it outdates is dropped."""
        try:
            fields = msgspec.json.decode(json)
            action = msgspec.convert(fields, kind_of(fields["do"]))
            if action.timing == "aside":
                with speaking(self.context.languages.in_use):
                    HANDLERS[type(action)](self.context, action)
                return
        except Exception as error:  # noqa: BLE001
            self._queue(number, error)
            return
        if isinstance(action, Typing) and fields["do"] in self._outbox.boxes:
            self._outbox.boxes[fields["do"]] = action.value
        if action.timing == "interrupting":
            self._interrupt()
        earlier = self._waiting[-1][1] if self._waiting else None
        if (
            isinstance(earlier, Action)
            and not earlier.resent
            and (one := action.absorbing(earlier))
        ):
            self._waiting.pop()
            action = one
        self._queue(number, action)

    def advance(self) -> bytes:
        """Work for a slice of time. Returns the worker's orders and the page's update."""
        with speaking(self.context.languages.in_use), using(self.context.encoding.encoder):
            return self._advance()

    def _advance(self) -> bytes:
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
            orders = outbox.orders
            if isinstance(pause, Wait):
                orders.awaits_encoder = True
                self.context.encoding.keep_many()
                self._report(pause)
                break
            is_ordered = orders.fetch or orders.drafts or orders.awaits_drafts
            if is_ordered or outbox.is_urgent or outbox.update.state:
                break
            if time.monotonic() - began > SLICE_SECONDS:
                self._report(pause)
                break
        outbox.orders.busy = self._job is not None or bool(self._waiting)
        return outbox.take()

    def stored(self, is_done: bool) -> None:
        """The worker says, before any newer action, whether the browser stored the drafts."""
        self.context.drafts.storage.is_refused = not is_done
        if self._storing:
            self._tell_kept(*self._storing)
            self._storing = None

    def lend(self, library: Library) -> None:
        """The worker has fetched the ciphers."""
        self.context.drafts.keyring.ciphers.library = library

    def hear(self, json: str) -> None:
        """The worker has news of the encoder."""
        self.context.encoding.network.hear(msgspec.json.decode(json, type=News))

    def idle(self) -> bool:
        """Use a spare moment. Returns whether another would be of use."""
        return not self.context.workspace.playing and next(self._warming_up, False) is not False

    def _queue(self, number: int, action: Action | Exception) -> None:
        # A frame of Play lets the last one finish, or a slow model would never be drawn.
        is_frame = isinstance(action, Action) and action.timing == "frame"
        if not ((is_frame and self._busy_since) or (self._is_acting and self._waiting)):
            self._drop_job()
        self._waiting.append((number, action))

    def _drop_job(self) -> None:
        if self._job:
            self._job.close()
        self._job, self._is_acting = None, False

    def _interrupt(self) -> None:
        kept = [
            (n, a) for n, a in self._waiting if isinstance(a, Action) and not a.can_be_cancelled
        ]
        self.context.interrupted = "an action" if len(kept) < len(self._waiting) else "drawing"
        if not self._busy_since:
            self.context.interrupted = "nothing"
        if kept[:1] != list(self._waiting)[:1]:
            self._drop_job()
        self._waiting.clear()
        self._waiting.extend(kept)

    def _work(self) -> Work[None]:
        context, outbox = self.context, self._outbox
        self._busy_since = self._busy_since or time.monotonic()
        self._is_address_behind = True
        yield from self._act()
        workspace, shown = context.workspace, context.shown.workspace
        context.encoding.follow(workspace)
        is_same_frame = (
            shown and shown.playing and replace(workspace, steps_owed=shown.steps_owed) == shown
        )
        if not is_same_frame:
            for kind, text in boxes(workspace).items():
                outbox.set_box(str(kind.__struct_config__.tag), text)
            outbox.update.playing, outbox.update.layout = workspace.playing, layout(workspace)
            outbox.update.editor, outbox.update.alone = workspace.editor, arrangement(workspace)
            yield from self._drawer.answer()
            yield from self._keep()  # now, so that nothing typed waits for a long fit
            yield from self._draw()
            yield from context.encoding.settle(workspace)
        chart = context.shown.chart
        outbox.fill("progress", [])
        outbox.update.state = "ready" if chart or workspace.is_blank_task else "error"
        self._busy_since = None
        if chart and chart.study.stepping and not workspace.playing and not self._waiting:
            for _ in chart.study.stepping.descent.prepare():  # so that the timeline answers at once
                yield None

    def _act(self) -> Work[None]:
        context, self._is_acting = self.context, True
        yield from follow_language(context)
        while self._waiting:
            number, action = self._waiting[0]
            self._is_frame &= isinstance(action, Action) and action.timing == "frame"
            if isinstance(action, Exception):
                context.workspace = self._actor.refused(context.workspace, action)
            elif not 0 < action.resent <= context.drafts.seen:
                yield from self._actor.act(action)
            self._waiting.popleft()
            self._outbox.update.seen = number
            yield from follow_language(context)
        self._is_acting = False

    def _draw(self) -> Work[None]:
        """The browser stores the draft meanwhile, and the page must show how that went."""
        storage = self.context.drafts.storage
        was_refused = storage.is_refused
        yield from self._drawer.draw(is_frame=self._is_frame)
        if self._storing:
            self._outbox.orders.awaits_drafts = True
            yield None
        if storage.is_refused != was_refused:
            yield from self._drawer.draw(is_frame=False)
        self._is_frame = True

    def _keep(self) -> Work[None]:
        workspace, drafts, outbox = self.context.workspace, self.context.drafts, self._outbox
        if (workspace.playing or workspace.grip) and time.monotonic() < self._keep_due:
            outbox.update.address = ""
            return
        self._keep_due = time.monotonic() + KEEP_SECONDS
        address, seen, storage = "", outbox.update.seen, drafts.storage
        try:
            address = address_fragment(workspace)
            yield from drafts.keep(workspace, address, seen)
        except Exception as error:  # noqa: BLE001
            explained(self.context, error)
            storage.is_refused = True
        if storage.orders == StoreOrders():
            self._tell_kept(workspace, address, seen)
        else:
            outbox.orders.drafts, storage.orders = storage.orders, StoreOrders()
            self._storing = workspace, address, seen
            yield None

    def _tell_kept(self, workspace: Workspace, address: str, seen: int) -> None:
        drafts, outbox, owner = self.context.drafts, self._outbox, workspace.owner
        is_refused = drafts.storage.is_refused
        # Without the newest draft, the address is the better record, where there is one.
        if is_refused and workspace.is_students:
            address = address_fragment(workspace, has_draft=False)
        is_in_address = bool(address) and not address.endswith(AT_WORK)
        is_unkept = (is_refused and not is_in_address) or bool(owner and not workspace.has_way_in)
        has_address, address = bool(address), showing_alone(address, workspace.alone)
        outbox.update.address, self._is_address_behind = address, False
        outbox.update.kept = Kept(
            seen,
            address,
            draft="" if is_refused and has_address and not workspace.is_teachers else drafts.name,
            is_refused=is_refused and workspace.has_work,
            owner=msgspec.json.encode(owner).decode() if owner else "",
            is_teachers=workspace.is_teachers,
            asks_first=workspace.lacks_file or (is_unkept and workspace.has_work),
        )

    def _report(self, pause: Pause) -> None:
        is_long = self._busy_since and time.monotonic() - self._busy_since > QUIET_SECONDS
        if is_long and self._is_address_behind:
            self._outbox.update.address = ""
        if is_long and isinstance(pause, Progress | Wait):
            self._outbox.fill("progress", progress_line(pause))
