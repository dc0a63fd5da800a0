"""Labelling by buttons: adding, teaching and correcting sentences, and renaming labels."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.messages import say, shorten
from logitlab.classroom.private import box_with_label_renamed
from logitlab.experiment import labelling
from logitlab.features.parsed import describe
from logitlab.reading import MAX_SENTENCE_CHARS
from logitlab.workspace.actions.labelling import (
    AddSentence,
    ChooseLabel,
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
    return _with_sentence(context, action.text, action.label, is_hard=True)


@handles
def add_sentence(context: Context, action: AddSentence) -> Workspace:
    return _with_sentence(context, action.text, action.label, is_hard=False)


def _with_sentence(context: Context, text: str, typed: str, *, is_hard: bool) -> Workspace:
    text, label = text.strip(), labelling.label_meant(context.experiment, typed)
    if not text:
        raise InputError("Type a sentence first, then press its label.")
    if len(text) > MAX_SENTENCE_CHARS:
        raise InputError("It is longer than {limit} characters.", limit=MAX_SENTENCE_CHARS)
    sentence = labelling.without_label(text, label)
    experiment = labelling.with_sentence(context.experiment, text, label, is_hard=is_hard)
    return noting_label(with_edited(context.workspace, experiment), sentence, label)


def noting_label(workspace: Workspace, text: str, label: str) -> Workspace:
    """Say what was labelled, and put away the list of labels if it was chosen there."""
    said = say("“{sentence}” is now labelled “{label}”.", sentence=shorten(text, 30), label=label)
    return replace(noting(workspace, said), dialog="", choosing=None)


@handles
def choose_label(context: Context, action: ChooseLabel) -> Workspace:
    return replace(context.workspace, dialog="choose", choosing=action, notice=None, playing=False)


@handles
def rename_label(context: Context, action: RenameLabel) -> Workspace:
    experiment, old = context.experiment, action.old
    labels = labelling.usable_labels(experiment)
    if old not in labels or not labelling.can_rename(experiment):
        return context.workspace
    new = labelling.new_name(experiment, old, action.label)
    if new == old:
        return context.workspace
    said = (
        say("“{old}” is now part of “{new}”.", old=old, new=new)
        if new in labels
        else say("“{old}” is now “{new}”.", old=old, new=new)
    )
    renamed = labelling.with_label_renamed(experiment, old, new)
    if (own := renamed.private) and own.typed and own != experiment.private:
        typed = box_with_label_renamed(experiment, old, new)
        renamed = replace(renamed, private=replace(own, typed=typed))
    return replace(noting(with_edited(context.workspace, renamed), said), dialog_message=said)
