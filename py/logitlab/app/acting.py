"""One action's way from its handler into the history."""

import time

from msgspec import Struct
from msgspec.structs import replace

from logitlab.app.context import Context, handled
from logitlab.app.faults import explained
from logitlab.app.guarding import guarded, is_superseded, refreshed
from logitlab.app.numbers import NumberError
from logitlab.base.work import Work
from logitlab.classroom.teachers_file import LockedFileError
from logitlab.workspace.actions import Action, Input, Typing
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.box import with_score_box_in_step
from logitlab.workspace.history import Change
from logitlab.workspace.state import Notice, Waiting, Workspace
from logitlab.workspace.typed_text import loses_much, lost_chars

PAUSE_SECONDS = 30  # after so long, more of the same is a change of its own


class Burst(Struct, frozen=True):
    """Changes in a row with one aim, such as the keys of a sentence, which are undone together."""

    aim: object
    start: Workspace
    when: float
    text: str
    # Where the present run of deletions began, while no step of the history holds that.
    fullest: tuple[Workspace, str] | None = None
    is_deleting: bool = False


class Actor:
    """Runs actions against `context.workspace`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._burst: Burst | None = None

    def act(self, action: Action) -> Work[None]:
        """If it fails, or is dropped half-way, the workspace stays as it was."""
        context = self._context
        result = before = context.workspace
        if before.notice and before.notice.is_error and action.timing != "frame":
            context.workspace = before = replace(before, notice=None)
        try:
            # Not under a key or a drag, whose value was made from what is on screen.
            if before.teaching and action.timing == "in turn" and not isinstance(action, Input):
                result = context.workspace = before = yield from refreshed(context, before)
                if before.dialog != "unlock" and (yield from is_superseded(context, before)):
                    action = OpenDialog("unlock")
            after = yield from self._outcome(before, action)
            result = yield from guarded(context, before, after)
        except Exception as error:  # noqa: BLE001
            result = self.refused(before, error)
        finally:
            context.workspace = result

    def _outcome(self, before: Workspace, action: Action) -> Work[Workspace]:
        try:
            after = yield from handled(self._context, action)
        except NumberError as error:
            is_early = error.may_be_unfinished and not action.ends_burst
            return before if is_early else self.refused(self._rolled_back(before, action), error)
        except LockedFileError as error:
            waiting = Waiting(action, error.lock, dialog=before.dialog)
            return replace(before, dialog="unlock", dialog_message="", waiting=waiting)
        after = _with_code_stopped(before, with_score_box_in_step(before, after))
        return (yield from self._recorded(before, after, action))

    def refused(self, workspace: Workspace, error: Exception) -> Workspace:
        self._context.outbox.keep_only(set())  # puts a refused control's value back
        notice = Notice(explained(self._context, error), is_error=True)
        return replace(workspace, notice=notice, playing=False)

    def _rolled_back(self, workspace: Workspace, action: Action) -> Workspace:
        """5000 is refused whole, though 5, 50 and 500 were taken on the way."""
        burst = self._burst
        if burst is None or burst.aim != action.aim:
            return workspace
        self._burst = None
        return burst.start

    def _recorded(self, before: Workspace, after: Workspace, action: Action) -> Work[Workspace]:
        burst = self._burst or _cut_short(before, action)
        if burst and (burst.aim != action.aim or time.monotonic() - burst.when > PAUSE_SECONDS):
            burst = None
        if after.history is not before.history:  # the handler has seen to it
            self._burst = None
            return after
        if after.settled == before.settled:
            if burst and action.ends_burst:
                self._burst = None
            return after
        burst, worth_keeping = _followed(burst, before, action)
        history = before.history
        if worth_keeping:
            drafts = self._context.drafts
            if history.future:
                yield from drafts.set_aside(before)
            snapshot = yield from drafts.snapshot(worth_keeping)
            history = history.after(Change(action.change, snapshot, action.is_slight))
        self._burst = None if action.aim is None or action.ends_burst else burst
        is_said_now = after.notice is not before.notice or action.timing == "frame"
        notice = after.notice if is_said_now else None
        is_stopped = after.is_stopped and action.timing == "interrupting"
        return replace(
            after, history=history, ways_back=(), notice=notice, refused=None, is_stopped=is_stopped
        )


def _with_code_stopped(before: Workspace, after: Workspace) -> Workspace:
    """A run ends when its panel leaves the page, and must not begin again when that comes back."""
    if not (after.trial and after.trial.state == "running"):
        return after
    places = [
        (w.experiment.display.tab, w.experiment.display.all_panels, w.alone)
        for w in (before, after)
    ]
    return after if places[0] == places[1] else replace(after, trial=after.trial.stopped())


def _cut_short(workspace: Workspace, action: Action) -> Burst | None:
    """The burst that a reload or a crash broke into, if this is one of its last keys."""
    history = workspace.history
    is_last_change = history.past and not history.future and history.past[-1].name == action.change
    if (
        action.resent
        and is_last_change
        and isinstance(action, Typing)
        and action.before is not None
    ):
        return Burst(action.aim, workspace, time.monotonic(), action.before)
    return None


def _followed(
    burst: Burst | None, before: Workspace, action: Action
) -> tuple[Burst, Workspace | None]:
    """The burst with this change in it, and the state that Undo must stop at, if there is one.

    Typing never swallows text: a burst parts wherever more than a slip is deleted, whether at a
    stroke or a key at a time.
    """
    text, now = action.text if isinstance(action, Input) else "", time.monotonic()
    is_paste = burst and action.ends_burst and abs(len(text) - len(burst.text)) > 1
    if burst is None or is_paste or loses_much(burst.text, text):
        is_deleting = isinstance(action, Typing) and len(text) < len(action.before or "")
        return Burst(action.aim, before, now, text, is_deleting=is_deleting), before
    if not lost_chars(burst.text, text):
        return Burst(burst.aim, burst.start, now, text), None
    fullest = burst.fullest if burst.is_deleting else (before, burst.text)
    if fullest and loses_much(fullest[1], text):
        return Burst(burst.aim, fullest[0], now, text, is_deleting=True), fullest[0]
    return Burst(burst.aim, burst.start, now, text, fullest, is_deleting=True), None
