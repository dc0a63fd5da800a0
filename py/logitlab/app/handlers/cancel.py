"""Stopping long work with nothing lost."""

from msgspec.structs import replace

from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.state import Notice, Problem, Source, Workspace

_STOPPED = "Stopped, and nothing is lost. Carry on, or change the sentences or the settings."


def cancelled(
    workspace: Workspace, shown: Workspace | None, waiting: list[dict[str, object]]
) -> Workspace:
    """Back to `shown`, the last workspace that was drawn, unless that would undo typing."""
    typed = {action["do"]: str(action["value"]) for action in waiting if "value" in action}
    to_score = typed.get("type_to_score", workspace.experiment.to_score)

    def keeping_to_score(kept: Workspace) -> Workspace:
        return replace(kept, experiment=replace(kept.experiment, to_score=to_score), playing=False)

    stop = Problem("stop", _STOPPED)
    if "type_sentences" in typed:
        box = typed["type_sentences"]
        return replace(keeping_to_score(workspace), box=box, source=Source(), problem=stop)
    if waiting and workspace is shown:
        return replace(keeping_to_score(workspace), notice=Notice("Stopped. Nothing has changed."))
    was_typed = shown is not None and workspace.box != shown.box and not workspace.source.name
    if shown is None or was_typed or workspace.experiment == shown.experiment:
        return replace(keeping_to_score(workspace), problem=stop)
    notice = Notice("Stopped, and back to how it was.", (("Carry on", Undo()),))
    return replace(keeping_to_score(shown), earlier=replace(workspace, earlier=None), notice=notice)
