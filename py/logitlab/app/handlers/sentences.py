"""Typing and pasting labelled sentences, and changing single ones."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.sources import described, problem_of, read_source
from logitlab.base.errors import InputError
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.experiment import edits, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.reading import Choices, Reading
from logitlab.reading.table import Table
from logitlab.workspace.actions import Typing
from logitlab.workspace.actions.sentences import Relabel, RenameLabel, TypeSentences
from logitlab.workspace.box import with_edited_sentences
from logitlab.workspace.state import Source, Workspace, noting
from logitlab.workspace.typed_text import loses_much, lost_chars, merged


@handles
def type_sentences(context: Context, action: TypeSentences) -> Work[Workspace]:
    workspace, source = context.workspace, context.workspace.last_source("train")
    box = as_typed(workspace, workspace.box, action)
    if box == workspace.box and not workspace.problem:
        return workspace
    same_start = box.partition("\n")[0] == workspace.box.partition("\n")[0]
    choices = source.choices if same_start and not source.name else Choices()
    typed = yield from read_box(context, box, choices)
    old = workspace.box
    if workspace.source.in_box and (
        2 * lost_chars(old, box) <= len(old) or not loses_much(old, box)
    ):
        return typed
    return context.new_piece(typed)  # most of it went at a stroke


def as_typed(workspace: Workspace, text: str, action: Typing) -> str:
    """What was typed before a box showed its text joins that text, unless it is the example's."""
    is_example = not workspace.fragment or link.lesson_name(workspace.fragment) == lessons.EXAMPLE
    if is_example and workspace.opened == workspace.experiment:
        return action.value
    return merged(text, action.before, action.value)


@handles
def relabel(context: Context, action: Relabel) -> Workspace:
    sentences = context.experiment.table
    if action.row >= len(sentences):
        return context.workspace
    changed, message = relabelled(sentences, action.row, action.label or action.value)
    return noting(with_edited_sentences(context.workspace, changed), message)


def relabelled(sentences: Table, row: int, label: str) -> tuple[Table, str]:
    """The sentences with one label changed, and the message that says so."""
    labels = (*sentences.labels[:row], label, *sentences.labels[row + 1 :])
    message = say(
        "“{sentence}” is now labelled “{label}”.",
        sentence=shorten(sentences.texts[row], 30),
        label=label,
    )
    return Table.of(sentences.texts, labels), message


@handles
def rename_label(context: Context, action: RenameLabel) -> Workspace:
    sentences = context.experiment.table
    labels = tuple(action.new if label == action.old else label for label in sentences.labels)
    edited = with_edited_sentences(context.workspace, Table.of(sentences.texts, labels))
    return noting(edited, say("“{old}” is now “{new}”.", old=action.old, new=action.new))


def read_box(context: Context, box: str, choices: Choices) -> Work[Workspace]:
    """Other sentences start afresh, but if the earlier ones come back, so does all that was set."""
    workspace, old = context.workspace, context.experiment
    if workspace.typed_over and workspace.typed_over[1] is old:
        old = workspace.typed_over[0]
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Table(), Source()
    try:
        if box.strip():
            known = fixed_labels(old) or old.classes
            reading = yield from read_source(
                context.folder, Source(choices=choices), "train", known, box
            )
            sentences, source = understood(reading, Source(choices=choices), old)
    except InputError as error:
        problem = problem_of(error, Source(choices=choices), "train")
        return replace(typed, problem=problem, source=_once_typed(workspace.source))
    typed = replace(typed, source=source, problem=None)
    is_new = _is_new_data(old.table, sentences)
    new = (edits.with_new_data if is_new else edits.with_sentences)(old, sentences)
    is_typed_over = is_new or old is not workspace.experiment
    return replace(typed, experiment=new, typed_over=(old, new) if is_typed_over else None)


def _once_typed(source: Source) -> Source:
    """The box no longer spells the file that filled it."""
    return Source(choices=Choices() if source.name else source.choices)


def understood(reading: Reading, source: Source, old: Experiment) -> tuple[Table, Source]:
    fixed = fixed_labels(old)
    if fixed and (strays := set(reading.labels) - set(fixed)):
        stray = min(strays)
        sentence = shorten(reading.texts[reading.labels.index(stray)], 40)
        raise InputError(
            "“{sentence}” is labelled “{label}”, but this assignment's labels are {labels}. "
            "Change it to one of those.",
            sentence=sentence,
            label=stray,
            labels=fixed,
        )
    return Table.of(reading.texts, reading.labels), described(source, reading)


def fixed_labels(experiment: Experiment) -> tuple[str, ...]:
    return experiment.brief.fixed_labels if experiment.brief else ()


def _is_new_data(old: Table, new: Table) -> bool:
    """Whether these are other sentences altogether, rather than an edit."""
    before, after = set(old.texts), set(new.texts)
    return 2 * len(before & after) < max(min(len(before), len(after)), 1)
