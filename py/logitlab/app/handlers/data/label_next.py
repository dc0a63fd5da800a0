"""The rows that have no label: offering them one at a time, or answering them all."""

import time

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.study import Study, study_experiment
from logitlab.analysis.waiting import drawn_row, next_row, waiting_rows, with_tests
from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment import edits, labelling
from logitlab.experiment.document import Experiment
from logitlab.model import compute_scores, probabilities
from logitlab.workspace.actions.labelling import (
    LabelOffered,
    SkipOffered,
    SortTheRest,
    StartLabelling,
)
from logitlab.workspace.box import with_edited
from logitlab.workspace.offer import Offer, Round
from logitlab.workspace.state import Browsing, Workspace

# Labelled rows times labels. A larger fit is not waited for: the last finished one chooses.
QUICK_FIT = 2_000
_GUESSES = 9


@handles
def start_labelling(context: Context, _: StartLabelling) -> Work[Workspace]:
    started = yield from started_labelling(context, context.workspace)
    return replace(started, history=replace(started.history))  # looking is no change to undo


def started_labelling(context: Context, workspace: Workspace) -> Work[Workspace]:
    labels = workspace.round.labels if workspace.dialog == "label" else ()
    started = yield from _offering(context, workspace, Round(labels))
    return replace(started, dialog="label", notice=None, playing=False)


@handles
def label_offered(context: Context, action: LabelOffered) -> Work[Workspace]:
    workspace, experiment = context.workspace, context.experiment
    offer, rows = workspace.round.offer, _offered_rows(workspace, action.row_id)
    if not (offer and rows):
        return workspace
    label = labelling.label_meant(experiment, action.label)
    edited = labelling.with_label(experiment, rows, label, is_hard=offer.is_hard)
    if offer.is_test:
        chart, ids = context.shown.chart, [experiment.table.row_ids[row] for row in rows]
        edited = with_tests(edited, [*(chart.study.data.test.places if chart else ()), *ids])
    return (yield from _offering(context, with_edited(workspace, edited), workspace.round))


@handles
def skip_offered(context: Context, action: SkipOffered) -> Work[Workspace]:
    workspace, ids = context.workspace, context.experiment.table.row_ids
    if not (rows := _offered_rows(workspace, action.row_id)):
        return workspace
    skipped = (*workspace.round.skipped, *(ids[row] for row in rows))
    return (yield from _offering(context, workspace, replace(workspace.round, skipped=skipped)))


@handles
def sort_the_rest(context: Context, _: SortTheRest) -> Workspace:
    shown = edits.with_setting(context.experiment, "display.editor", "sheet")
    browsing = Browsing(asked=time.monotonic())
    return replace(context.edited(shown), dialog="", notice=None, browsing=browsing, playing=False)


def _offered_rows(workspace: Workspace, row_id: int) -> list[int]:
    """The row on offer and its unlabelled copies; none if the press was about another row."""
    offer, table = workspace.round.offer, workspace.experiment.table
    place = offer.place(table) if offer and offer.row_id == row_id else None
    if place is None:
        return []
    columns = [column.cells for column in table.columns if column.role != "carried"]
    rows = list(range(len(table)))
    for cells in columns:
        rows = [row for row in rows if cells[row] == cells[place]]
    return rows


def _offering(context: Context, workspace: Workspace, now: Round) -> Work[Workspace]:
    experiment, skipped = workspace.experiment, set(now.skipped)
    ids, usable = experiment.table.row_ids, labelling.usable_labels(experiment)
    rows = [row for row in waiting_rows(experiment.table) if ids[row] not in skipped]
    offer = (yield from _offer(context, experiment, rows)) if rows else None
    return replace(workspace, round=replace(now, labels=now.in_order(usable), offer=offer))


def _offer(context: Context, experiment: Experiment, rows: list[int]) -> Work[Offer]:
    ids, study = experiment.table.row_ids, (yield from _adviser(context, experiment))
    if study is None:
        return Offer(ids[drawn_row(experiment, rows)])
    row, is_test = yield from next_row(study, experiment, rows, context.memo)
    features = yield from study.data.featurizer.transform(study.data.train.parsed, np.array([row]))
    shares = probabilities((yield from compute_scores(study.classifier, features)))[0].tolist()
    guesses = sorted(zip(study.classes, shares, strict=True), key=lambda guess: -guess[1])
    return Offer(ids[row], not is_test, tuple(guesses[:_GUESSES]), is_test)


def _adviser(context: Context, experiment: Experiment) -> Work[Study | None]:
    """The model that chooses; None while there is none, as before the second label."""
    table, chart = experiment.table, context.shown.chart
    size = (len(table) - table.labels.count("")) * len(experiment.classes)
    if size > QUICK_FIT or experiment.training.stepwise:
        is_usable = chart and chart.study.experiment.table.texts == table.texts
        return chart.study if chart and is_usable else None
    try:
        return (yield from study_experiment(experiment, context.memo))
    except InputError:
        return None
