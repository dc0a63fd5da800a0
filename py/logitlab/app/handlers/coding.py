"""Writing and running one's own code."""

from msgspec.structs import replace

from logitlab.analysis.coding import texts
from logitlab.analysis.coding.trial import begin_trial, end_trial
from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment.document import MAX_CODE
from logitlab.workspace.actions.coding import FinishCode, ReplaceCode, RunCode, TypeCode
from logitlab.workspace.state import Workspace


@handles
def type_code(context: Context, action: TypeCode) -> Workspace:
    code = texts.stored(action.value)
    if len(code) > MAX_CODE:
        raise InputError(
            "That text is too long, so it was not kept. The limit is {limit} characters.",
            limit=MAX_CODE,
        )
    return context.edited(replace(context.experiment, code=code))


@handles
def replace_code(context: Context, action: ReplaceCode) -> Workspace:
    code = texts.stored(texts.from_scratch()) if action.from_scratch else ""
    return replace(context.edited(replace(context.experiment, code=code)), trial=None)


@handles
def run_code(context: Context, action: RunCode) -> Work[Workspace]:
    """A press counts neither after a reload, nor for code that has arrived since."""
    if action.resent or action.value != texts.shown(context.experiment.code):
        return context.workspace
    trial = yield from begin_trial((yield from context.study()), context.memo)
    return replace(context.workspace, trial=trial, playing=False)


@handles
def finish_code(context: Context, action: FinishCode) -> Work[Workspace]:
    trial = context.workspace.trial
    if not trial or trial.state != "running":
        return context.workspace
    return replace(context.workspace, trial=(yield from end_trial(trial, action.value)))
