"""Stopping long work with nothing lost."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.experiment import edits
from logitlab.views.page.reader import can_switch
from logitlab.workspace.actions.display import Cancel, CarryOn
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.state import Notice, Workspace


@handles
def cancel(context: Context, _: Cancel) -> Workspace:
    """Back to what was last drawn, unless that would undo typing."""
    now, shown = replace(context.workspace, playing=False), context.shown.workspace
    if context.interrupted == "nothing":
        return now
    is_loaded = context.encoding.is_loaded
    if now.experiment.reads_meaning and can_switch(now.experiment) and not is_loaded:
        by_words = edits.with_setting(now.experiment, "words.encoder", "")
        said = say("The download has stopped, so the model reads Words.")
        return replace(now, experiment=by_words, notice=Notice(said, ((say("Carry on"), Undo()),)))
    if shown is None or (now.box != shown.box and not now.source.name):
        return replace(now, is_stopped=True)
    # Typing is kept, but a file that takes too long to score can be taken back.
    scoring = shown if now.score_source.name else now
    rows, is_withheld = scoring.experiment.to_score, scoring.experiment.withholds_scored
    experiment = replace(shown.experiment, to_score=rows, withholds_scored=is_withheld)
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


@handles
def carry_on(context: Context, _: CarryOn) -> Workspace:
    if context.encoding.network.has_failed:
        context.encoding.stop()
    return replace(context.workspace, is_stopped=False)
