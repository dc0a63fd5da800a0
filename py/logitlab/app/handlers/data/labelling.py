"""Labelling by buttons: teaching and correcting sentences, and renaming labels."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.messages import say, shorten
from logitlab.classroom.private import box_with_label_renamed
from logitlab.experiment import labelling
from logitlab.features.parsed import describe
from logitlab.views.picture.chart import Chart
from logitlab.workspace.actions.labelling import (
    LabelRow,
    RenameLabel,
    Teach,
)
from logitlab.workspace.actions.sentences import Relabel
from logitlab.workspace.box import with_edited
from logitlab.workspace.state import Workspace, noting


@handles
def relabel(context: Context, action: Relabel) -> Workspace:
    experiment = context.experiment
    if action.row >= len(experiment.table):
        return context.workspace
    label = labelling.label_meant(experiment, action.label)
    edited = with_edited(context.workspace, labelling.with_label(experiment, [action.row], label))
    return noting_label(edited, describe(edited.experiment.table, action.row), label)


@handles
def teach(context: Context, action: Teach) -> Workspace:
    """What the card said of a new sentence goes into the tally."""
    old, chart = context.experiment, context.shown.chart
    text, label = labelling.tidy_sentence(action.text), labelling.label_meant(old, action.label)
    taught = labelling.with_sentence(old, text, label, is_hard=True)
    if chart and len(taught.table) > len(old.table):
        guess = (taught.table.row_ids[-1], _answer_shown(chart, text))
        taught = replace(taught, guesses=(*taught.guesses, guess))
    sentence = labelling.without_label(text, label)
    return noting_label(with_edited(context.workspace, taught), sentence, label)


def _answer_shown(chart: Chart, text: str) -> str:
    """Empty where it gave none."""
    scored, answers = chart.scored, chart.scored.answers
    at = next((at for at in range(len(scored)) if scored.text(at) == text), None)
    if at is None or answers.is_blind[at] or answers.is_tie[at]:
        return ""
    return chart.study.classes[int(answers.given[at])]


@handles
def label_row(context: Context, action: LabelRow) -> Workspace:
    """The user chose the row, so it is no fair test, unless it was one already."""
    now, experiment = context.workspace, context.experiment
    ids = experiment.table.row_ids
    if action.row_id not in ids:
        return now
    row = ids.index(action.row_id)
    label, is_new = (
        labelling.label_meant(experiment, action.label),
        not experiment.table.labels[row],
    )
    edited = with_edited(now, labelling.with_label(experiment, [row], label, is_hard=is_new))
    return replace(edited, browsing=replace(now.browsing, editing=None))


def noting_label(workspace: Workspace, text: str, label: str) -> Workspace:
    """Say what was labelled, and put away the list of labels if it was chosen there."""
    said = say("“{sentence}” is now labelled “{label}”.", sentence=shorten(text, 30), label=label)
    return replace(noting(workspace, said), dialog="", choosing=None)


@handles
def rename_label(context: Context, action: RenameLabel) -> Workspace:
    experiment, old = context.experiment, action.old
    labels = labelling.usable_labels(experiment)
    if old not in labels or not labelling.can_rename(experiment):
        return context.workspace
    new = labelling.new_name(experiment, old, action.label)
    if new == old:
        return replace(context.workspace, renaming="")
    said = (
        say("“{old}” is now part of “{new}”.", old=old, new=new)
        if new in labels
        else say("“{old}” is now “{new}”.", old=old, new=new)
    )
    renamed = labelling.with_label_renamed(experiment, old, new)
    if (own := renamed.private) and own.typed and own != experiment.private:
        typed = box_with_label_renamed(experiment, old, new)
        renamed = replace(renamed, private=replace(own, typed=typed))
    return replace(noting(with_edited(context.workspace, renamed), said), renaming="")
