"""`logitlab figures`: the page's pictures, drawn by matplotlib."""

import sys
from pathlib import Path

from msgspec.structs import replace

from logitlab.analysis.descent.runs import loss_history
from logitlab.analysis.study import Study, prepare_descent, study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import Work, finish
from logitlab.commands.source import Source, load_source
from logitlab.export.figures.drawing import picture_file
from logitlab.views.kit.figure import Picture
from logitlab.views.page.curve import best_level, loss_picture
from logitlab.views.panels.learning.sigmoid import sigmoid_picture
from logitlab.views.panels.quality.confusion_picture import confusion_picture
from logitlab.views.panels.words.top_words import top_words_picture
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.picture.chart import chart_study

# Work is counted in weights updated; this much takes a few seconds.
_DESCENT_WORK = 200_000_000
_STEP_OVERHEAD = 1_500


def write_figures(source: Source, folder: Path, file_format: str) -> list[Path]:
    """Write each picture into `folder`, as "svg", "pdf" or "png"."""
    experiment, reading = load_source(source)
    for entry in reading.skipped if reading else ():
        print(f"Line {entry.line} not used: {entry.reason}", file=sys.stderr)
    memo = Memo()
    pictures = finish(_pictures(finish(study_experiment(experiment, memo)), memo))
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.{file_format}" for name in pictures]
    for path, picture in zip(paths, pictures.values(), strict=True):
        path.write_bytes(picture_file(picture, file_format))
    return paths


def _pictures(study: Study, memo: Memo) -> Work[dict[str, Picture]]:
    """Where the page has taken no step, the trail and the curve are of the descent it would run."""
    pictures = {"boundary": (yield from _boundary(study, memo))}
    descended = study
    if not (study.stepping and study.stepping.step):
        descended = yield from _run_descent(study, memo)
        pictures["trail"] = yield from _boundary(descended, memo)
    if stepping := descended.stepping:
        run = yield from loss_history(stepping.descent, stepping.step)
        best = yield from best_level(descended, memo)
        pictures["loss"] = loss_picture(run, best, stepping.descent.plan.rate, {})
    pictures["sigmoid"] = sigmoid_picture(study)
    if study.data.featurizer.adds_up:
        pictures["words"] = top_words_picture(study)
    return pictures | {"confusion": confusion_picture(study)}


def _boundary(study: Study, memo: Memo) -> Work[Picture]:
    return (yield from boundary_picture((yield from chart_study(study, memo)), memo))


def _run_descent(study: Study, memo: Memo) -> Work[Study]:
    """The experiment at the end of its descent or, on big data, as far as is quickly reached."""
    experiment, features = study.experiment, study.data.train.features
    descent = yield from prepare_descent(experiment, study.data, memo)
    words_a_step = len(features.values) // descent.steps_per_epoch
    step_work = _STEP_OVERHEAD + words_a_step * experiment.score_count
    step = min(descent.total_steps, max(_DESCENT_WORK // step_work, 1))
    training = replace(experiment.training, stepwise=True, step=step)
    return (yield from study_experiment(replace(experiment, training=training), memo))
