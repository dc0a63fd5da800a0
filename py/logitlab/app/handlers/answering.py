"""Answering the page that holds this one in a frame.

An answer is a function of the frame's own link and of the question. Nothing on screen or in storage
takes part, so nothing there can be reached this way.
"""

import msgspec

from logitlab.analysis.scoring.saved_model import Asked, by_label, scores_for
from logitlab.analysis.study import study_experiment
from logitlab.app.context import Context, handles
from logitlab.app.handlers.opening import linked
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.nesting import require_shallow
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.workspace.actions.sharing import Ask
from logitlab.workspace.state import Workspace


@handles
def ask(context: Context, action: Ask) -> Work[Workspace]:
    model = yield from context.memo.run(
        "asked link", (action.fragment,), say("Reading"), lambda: _model(context, action.fragment)
    )
    if model:
        memo = context.memo.keep("asked memo", (), Memo)
        context.outbox.update.answers[action.number] = yield from _answer(model, action.rows, memo)
    return context.workspace


def _model(context: Context, fragment: str) -> Work[Experiment | None]:
    try:
        experiment = yield from linked(context, fragment)
    except InputError:
        return None
    return experiment if experiment.trained else None


def _answer(model: Experiment, json: str, memo: Memo) -> Work[dict[str, object]]:
    try:
        yield from require_shallow(json)
        rows = msgspec.json.decode(json, type=list[Asked])
        study = yield from study_experiment(model, memo)
        scores = yield from scores_for(study, rows)
    except msgspec.DecodeError:
        return {"error": say("Send a list of sentences, or of rows with their values by name.")}
    except InputError as error:
        return {"error": str(error)}
    labels = [study.classes[number] for number in study.decide(scores).tolist()]
    return {"labels": labels, "probabilities": by_label(study, scores)}
