"""Starting a project, and editing it on its labels' cards."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.leaving import leaving_for
from logitlab.base.errors import InputError
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.experiment import edits, labelling
from logitlab.experiment.document import Display
from logitlab.features.parsed import describe
from logitlab.reading import label_key
from logitlab.reading.table import Table
from logitlab.workspace.actions.labelling import (
    AddLabel,
    AddSentence,
    EditSentence,
    NewProject,
    RemoveLabel,
    RemoveSentence,
)
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.box import showing, with_edited
from logitlab.workspace.state import Notice, Workspace, noting

_FIRST_MARKS = (1, 0, 2)  # blue and orange, as in the example


@handles
def new_project(context: Context, action: NewProject) -> Work[Workspace]:
    typed = (labelling.tidy_label(n) for n in (action.first, action.second, action.third) if n)
    labels = tuple({label_key(label): label for label in typed}.values())
    if len(labels) < 2:
        raise InputError("Name two different labels.")
    blank = edits.from_sentences(Table())
    project = replace(
        blank,
        labels=labels,
        looks=tuple(zip(labels, _FIRST_MARKS, strict=False)),
        words=replace(blank.words, encoder=context.experiment.words.encoder),
        display=Display(editor="cards"),
    )
    return leaving_for(context, showing(context.new_piece(Workspace()), project), action.change)


@handles
def add_sentence(context: Context, action: AddSentence) -> Workspace:
    """A sentence for each line."""
    experiment, notice = labelling.keeping_cards(context.experiment), None
    label = labelling.label_meant(experiment, action.label)
    for line in [line for line in action.text.splitlines() if line.strip()] or [""]:
        text, before = labelling.tidy_sentence(line), experiment
        experiment = labelling.with_sentence(experiment, text, label, is_hard=False)
        if len(experiment.table) == len(before.table):
            said = say(
                "“{sentence}” was there already, and is now labelled “{label}”.",
                sentence=shorten(text, 30),
                label=label,
            )
            if experiment.table == before.table:
                said = say("“{sentence}” is there already.", sentence=shorten(text, 30))
            notice = Notice(said)
    return replace(with_edited(context.workspace, experiment), notice=notice)


@handles
def edit_sentence(context: Context, action: EditSentence) -> Workspace:
    experiment = labelling.keeping_cards(context.experiment)
    table = experiment.table
    if action.row_id not in table.row_ids:
        return context.workspace
    row, texts = table.row_ids.index(action.row_id), list(table.texts)
    if action.text is not None and action.text != texts[row].strip():
        texts[row] = labelling.tidy_sentence(action.text)
        table = table.with_cells("text", texts)
    table = labelling.relabelled(table, [row], labelling.label_meant(experiment, action.label))
    return replace(
        with_edited(context.workspace, edits.with_sentences(experiment, table)), dialog=""
    )


@handles
def remove_sentence(context: Context, action: RemoveSentence) -> Workspace:
    experiment = labelling.keeping_cards(context.experiment)
    table = experiment.table
    if action.row_id not in table.row_ids:
        return context.workspace
    gone = table.row_ids.index(action.row_id)
    rest = table.take([row for row in range(len(table)) if row != gone])
    said = say("Removed “{sentence}”.", sentence=shorten(describe(table, gone), 30))
    edited = with_edited(context.workspace, edits.with_sentences(experiment, rest))
    return replace(edited, notice=Notice(said, ((say("Put back"), Undo()),)))


@handles
def add_label(context: Context, action: AddLabel) -> Workspace:
    experiment = context.experiment
    label = labelling.label_meant(experiment, action.label)
    if label in labelling.usable_labels(experiment):
        return noting(context.workspace, say("“{label}” has a card already.", label=label))
    added = labelling.keeping_cards(replace(experiment, labels=(*experiment.labels, label)))
    return replace(context.edited(added), new_label=label)


@handles
def remove_label(context: Context, action: RemoveLabel) -> Workspace:
    labels = tuple(label for label in context.experiment.labels if label != action.label)
    return context.edited(labelling.keeping_cards(replace(context.experiment, labels=labels)))
