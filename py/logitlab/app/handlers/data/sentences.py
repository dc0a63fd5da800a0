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
from logitlab.experiment.rows.own_sheet import reading_of
from logitlab.experiment.rows.row_ids import (
    is_shown_by,
    keeping_columns,
    keeping_rows,
    with_rows_put_back,
)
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
from logitlab.workspace.understanding import read_typed, understood, without_empty_rows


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
    workspace, old = context.workspace, context.experiment
    is_files_sheet = workspace.source.sheet and not is_typed(workspace.source)
    left = workspace.left_source or (workspace.source if is_files_sheet else None)
    if workspace.typed_over and workspace.typed_over[1] is old and not is_again:
        old, _, left = workspace.typed_over
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Table(), Source()
    try:
        if box.strip():
            reading = yield from named(say("Reading"), read_typed(box, choices, old))
            sentences, source = understood(reading, Source(choices=choices), old)
        is_new = not is_again and _is_new_data(old.table, sentences)
        is_shown = not (is_new or is_again) and is_shown_by(old.table, sentences)
        if is_shown and left and left.sheet:
            sentences = yield from _in_their_rows(sentences, left.sheet, old)
            _require_gaps(box, source, sentences, left.sheet)
        elif not is_new:
            keeping = keeping_columns if is_shown and (left or not source.sheet) else keeping_rows
            sentences = keeping(old.table, sentences)
    except InputError as error:
        problem = problem_of(error, Source(choices=choices), "train")
        kept = workspace.source if is_again else Source()
        left = left if old is workspace.experiment else None
        return replace(typed, problem=problem, source=kept, left_source=left)
    new = (edits.with_new_data if is_new else edits.with_sentences)(old, sentences)
    if is_new:
        looks = looks_after(context.experiment, new.classes)
        if looks != new.looks and not _is_new_data(context.experiment.table, sentences):
            new = replace(new, looks=looks)  # new beside what was typed over, but not on screen
    # Backspace brings back a sheet that one key has parted from the box.
    is_away = old is not workspace.experiment and new.table != old.table
    may_come_back = is_new or is_away or (left and not is_shown)
    return replace(
        typed,
        experiment=new,
        source=with_row_ids(source, new.table.row_ids),
        left_source=left if is_shown else None,
        problem=None,
        typed_over=(old, new, left) if may_come_back else None,
    )


def _in_their_rows(typed: Table, sheet: Sheet, old: Experiment) -> Work[Table]:
    before = old.table
    if len(typed) != len(without_empty_rows(before)):
        before = with_rows_put_back(before, typed, (yield from reading_of(sheet, old)).table)
    return keeping_columns(before, typed)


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
