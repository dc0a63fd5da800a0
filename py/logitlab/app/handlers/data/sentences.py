"""Typing and pasting labelled sentences."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.sources import asking, problem_of
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.experiment import edits, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.looks import looks_after
from logitlab.experiment.rows.data_file import without_marks
from logitlab.experiment.rows.own_sheet import reading_of
from logitlab.experiment.rows.row_ids import is_shown_by, keeping_columns, keeping_rows
from logitlab.features.parsed import descriptions
from logitlab.reading import Choices
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Table
from logitlab.reading.tables.delimited import Dialect, split_rows
from logitlab.workspace.actions import Typing
from logitlab.workspace.actions.sentences import TypeSentences
from logitlab.workspace.box import box_choices, is_typed, with_row_ids
from logitlab.workspace.state import Source, Workspace
from logitlab.workspace.typed_text import loses_much, lost_chars, merged
from logitlab.workspace.understanding import read_typed, understood


@handles
def type_sentences(context: Context, action: TypeSentences) -> Work[Workspace]:
    workspace = context.workspace
    box = as_typed(workspace, workspace.box, action)
    if box == workspace.box and not workspace.problem:
        return workspace
    same_start = box.partition("\n")[0] == workspace.box.partition("\n")[0]
    typed = yield from _read_box(context, box, box_choices(workspace) if same_start else Choices())
    old = workspace.box
    if len(box) - len(old) > 1 or loses_much(old, box):  # a question waits while keys are typed
        typed = asking(typed, "train")
    if workspace.source.in_box and (
        2 * lost_chars(old, box) <= len(old) or not loses_much(old, box)
    ):
        return typed
    return replace(context.new_piece(typed), dialog=typed.dialog)  # most of it went at a stroke


def as_typed(workspace: Workspace, text: str, action: Typing) -> str:
    """What was typed before a box showed its text joins that text, unless it is the example's."""
    is_example = not workspace.fragment or link.lesson_name(workspace.fragment) == lessons.EXAMPLE
    if is_example and workspace.opened == workspace.experiment:
        return action.value
    return merged(text, action.before, action.value)


def reread_box(context: Context, choices: Choices) -> Work[Workspace]:
    """Another column of the same paste is the same data, unless it has yet to be read at all."""
    workspace = context.workspace
    is_again = workspace.source.layout is not None and not workspace.source.name
    return _read_box(context, workspace.box, choices, is_again=is_again)


def _read_box(
    context: Context, box: str, choices: Choices, *, is_again: bool = False
) -> Work[Workspace]:
    """Other sentences start afresh, but if the earlier ones come back, so does all that was set."""
    workspace, on_screen = context.workspace, context.experiment
    old, own = _being_edited(workspace, is_again=is_again)
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Table(), Source()
    try:
        if box.strip():
            reading = yield from named(say("Reading"), read_typed(box, choices, old))
            sentences, source = understood(reading, Source(choices=choices), old)
        is_new = not is_again and _is_new_data(old.table, sentences)
        is_shown = not (is_new or is_again) and is_shown_by(old.table, sentences)
        if is_shown and own and own.sheet:
            given = without_marks((yield from reading_of(own.sheet, old)).table)
            sentences = keeping_columns(old.table, sentences, given)
            _require_gaps(box, source, sentences, own.sheet)
        elif is_shown and not source.sheet:
            sentences = keeping_columns(old.table, sentences)
        elif not is_new:  # the box holds every column itself
            sentences = keeping_rows(old.table, sentences)
    except InputError as error:
        return replace(
            typed,
            problem=problem_of(error, Source(choices=choices), "train"),
            source=workspace.source if is_again else Source(),
            left_source=own if old is on_screen else None,
        )
    new = _afresh(old, sentences, on_screen) if is_new else edits.with_sentences(old, sentences)
    # Backspace brings back a sheet that one key has parted from the box.
    is_parted = is_new or (own and not is_shown)
    is_still_away = old is not on_screen and new.table != old.table
    return replace(
        typed,
        experiment=new,
        source=with_row_ids(source, new.table.row_ids),
        left_source=own if is_shown else None,
        problem=None,
        typed_over=(old, new, own) if is_parted or is_still_away else None,
    )


def _being_edited(workspace: Workspace, *, is_again: bool) -> tuple[Experiment, Source | None]:
    """What the box is an edit of, and the source of its sheet, if the box only shows that.

    It is what was typed over, for as long as nothing but typing has happened since.
    """
    if workspace.typed_over and not is_again:
        before, made, own = workspace.typed_over
        if made is workspace.experiment:
            return before, own
    is_files_sheet = workspace.source.sheet and not is_typed(workspace.source)
    own = workspace.left_source or (workspace.source if is_files_sheet else None)
    return workspace.experiment, own


def _afresh(old: Experiment, sentences: Table, on_screen: Experiment) -> Experiment:
    """Sentences that are new beside what was typed over keep the looks that they have on screen."""
    new = edits.with_new_data(old, sentences)
    looks = looks_after(on_screen, new.classes)
    if looks != new.looks and not _is_new_data(on_screen.table, sentences):
        return replace(new, looks=looks)
    return new


def _require_gaps(box: str, source: Source, rows: Table, own: Sheet) -> None:
    """Backspace between two cells would shift the rest of that row of the user's sheet."""
    if not (source.sheet and source.sheet.separator == "\t"):
        return
    ids, width = set(own.rows.row_ids), len(source.sheet.rows.columns)
    widths = {line: len(cells) for line, cells in split_rows(box.split("\n"), Dialect("\t"))}
    for line, row in zip(source.sheet.lines, rows.row_ids, strict=False):
        if row in ids and 1 < widths.get(line, width) < width:
            raise InputError(
                "Line {line} has too few cells. If two have run together, press Undo.", line=line
            )


def _is_new_data(old: Table, new: Table) -> bool:
    """Whether these are other sentences altogether, rather than an edit."""
    before, after = set(descriptions(old)), set(descriptions(new))
    return 2 * len(before & after) < max(min(len(before), len(after)), 1)
