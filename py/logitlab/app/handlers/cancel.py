"""Stopping long work with nothing lost."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.experiment import edits
from logitlab.views.page.reader import can_switch
from logitlab.workspace.actions.display import Cancel, CarryOn
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.actions.settings import SetField
from logitlab.workspace.state import Notice, Workspace, noting


@handles
def cancel(context: Context, _: Cancel) -> Workspace:
    """Back to what was last drawn, unless that would undo typing."""
    now, shown = replace(context.workspace, playing=False), context.shown.workspace
    if context.interrupted == "nothing":
        return now
    if not context.encoding.is_loaded and (by_words := _without_meaning(now)):
        return by_words
    if shown is None or shown.owner != now.owner or (now.box != shown.box and not now.source.name):
        return replace(now, is_stopped=True)
    # Typing is kept, but a file that takes too long to score can be taken back.
    scoring = shown if now.score_source.name or now.score_box is None else now
    experiment = replace(shown.experiment, to_score=scoring.experiment.to_score)
    back = replace(
        shown,
        experiment=experiment,
        score_box=scoring.score_box,
        score_source=scoring.score_source,
        score_problem=scoring.score_problem,
        history=now.history,
        playing=False,
    )
    if back.settled != now.settled:
        said = say("Stopped, and back to how it was.")
        return replace(back, notice=Notice(said, ((say("Carry on"), Undo()),)))
    if context.interrupted == "an action" or experiment.display != now.experiment.display:
        return replace(back, notice=Notice(say("Stopped. Nothing has changed.")))
    return replace(now, is_stopped=True)


def _without_meaning(now: Workspace) -> Workspace | None:
    """Or the next key would start the download again. None where there is no way round it."""
    old, display = now.experiment, now.experiment.display
    unfolded = tuple(name for name in display.unfolded if name != "meaning")
    new = replace(old, display=replace(display, unfolded=unfolded))
    if not old.reads_meaning:
        is_compared = new != old and display.tab == "quality"
        return (
            noting(replace(now, experiment=new), say("Stopped. Nothing has changed."))
            if is_compared
            else None
        )
    if not can_switch(old):
        return None
    again = (say("Carry on"), SetField("words.encoder", old.words.encoder))
    notice = Notice(say("The download has stopped, so the model reads Words."), (again,))
    return replace(now, experiment=edits.with_setting(new, "words.encoder", ""), notice=notice)


@handles
def carry_on(context: Context, _: CarryOn) -> Workspace:
    if context.encoding.network.has_failed:
        context.encoding.stop()
    return replace(context.workspace, is_stopped=False)
