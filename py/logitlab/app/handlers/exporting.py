"""Downloading results. The modules that write them are imported on first use."""

from msgspec.structs import replace

from logitlab.analysis.study import count_new
from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.experiment.file import file_stem
from logitlab.model import compute_scores
from logitlab.workspace.actions.sharing import ExportNotebook, ExportScores, ExportWeights
from logitlab.workspace.state import Workspace


@handles
def export_scores(context: Context, _: ExportScores) -> Work[Workspace]:
    from logitlab.export.tables import scores_csv

    study = yield from context.study()
    texts = study.experiment.lines_to_score
    features = yield from named(say("Scoring"), count_new(texts, study.data))
    scores = yield from named(say("Scoring"), compute_scores(study.classifier, features))
    content = yield from named(say("Writing the scores"), scores_csv(study, texts, scores))
    return _saved(context, "-scores.csv", "text/csv", content)


@handles
def export_weights(context: Context, _: ExportWeights) -> Work[Workspace]:
    from logitlab.export.tables import weights_csv

    study = yield from context.study()
    content = yield from named(say("Writing the weights"), weights_csv(study))
    return _saved(context, "-weights.csv", "text/csv", content)


@handles
def export_notebook(context: Context, _: ExportNotebook) -> Work[Workspace]:
    from logitlab.export.notebook import write_notebook

    study = yield from context.study()
    content = yield from named(say("Writing the notebook"), write_notebook(study))
    return _saved(context, ".ipynb", "application/x-ipynb+json", content)


def _saved(context: Context, ending: str, media_type: str, content: bytes) -> Workspace:
    name = file_stem(context.experiment) + ending
    context.download(name, media_type, content)
    return replace(
        context.workspace, dialog_message=say("Look for {name} in your downloads.", name=name)
    )
