"""Choose among several tables: the sheets of a workbook, or the lists in a JSON file."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from logitlab.base.messages import shorten
from logitlab.base.work import Work
from logitlab.reading.labels import label_key, word_count
from logitlab.reading.result import Choices, Layout, Option, Reading, ReadingError, listed
from logitlab.reading.tables.columns import column_number
from logitlab.reading.tables.plan import make_plan
from logitlab.reading.tables.rows import Table, head_of


def choose_sheet(
    names: tuple[str, ...], table: Callable[[str], Table], choices: Choices, known: Collection[str]
) -> Work[str]:
    """The sheet that the user named, or the one that holds labelled sentences."""
    if choices.sheet:
        place = column_number(choices.sheet, names)
        if place is None:
            raise ReadingError(
                f'There is no sheet "{shorten(choices.sheet)}". Pick {listed(names, "or", 30)}.',
                Layout(sheets=names),
            )
        return names[place]
    if len(names) == 1:
        return names[0]
    keys = {label_key(label) for label in known}
    merits = {}
    for done, name in enumerate(names):
        merits[name] = _merit(table(name), choices, keys)
        yield done / len(names)
    best = max(merits.values())
    rivals = [name for name in names if merits[name] >= 0.75 * best]
    if len(rivals) == 1 or best < 1:
        return max(names, key=merits.__getitem__)
    raise ReadingError(
        f"There are labelled sentences in {listed(rivals)}. Pick the sheet to read.",
        Layout(sheets=names),
        tuple(Option(str(f'Read "{name}"'), replace(choices, sheet=name)) for name in rivals[:12]),
    )


def _merit(table: Table, choices: Choices, keys: Collection[str]) -> float:
    """From 1 up for labelled sentences, and less for anything else."""
    head = head_of(table.rows())
    plan = make_plan(head, choices, keys)
    if not plan or (plan.doubt and not plan.doubt.options):
        return len(head) / 1000
    if plan.by_column:
        return 3.0
    last = max(plan.text, plan.label)
    body = [cells for line, cells, _ in head if line > plan.header_line and len(cells) > last]
    # A sheet of notes or a key to the labels has two columns too, but no label comes twice.
    repeats = len({cells[plan.label] for cells in body}) < len(body)
    has_sentences = any(word_count(cells[plan.text].strip()) > 1 for cells in body)
    return 1 + plan.quality * (1.5 if repeats else 0.25) * (1.5 if has_sentences else 0.5)


def in_sheet(work: Work[Reading], names: tuple[str, ...], name: str) -> Work[Reading]:
    """Add to a reading, or to its refusal, which sheet it was."""
    try:
        reading = yield from work
    except ReadingError as error:
        error.layout = replace(error.layout or Layout(), sheets=names, sheet=name)
        raise
    notes = reading.notes
    if others := [other for other in names if other != name]:
        notes = (str(f'Read "{name}" only, and not {listed(others, "or")}.'), *notes)
    return replace(reading, notes=notes, layout=replace(reading.layout, sheets=names, sheet=name))
