"""From a paste or a file of any kind to labelled sentences."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import asdict, replace

from logitlab.base.packages import load_package
from logitlab.base.work import Work, part
from logitlab.reading.files.decoding import ENCODINGS, Paste, Source, TextFile, without_surrogates
from logitlab.reading.files.json_stream import BrokenJsonError, parse_line
from logitlab.reading.files.json_tables import Records, json_document, json_lines
from logitlab.reading.files.other_files import (
    check_file,
    refuse_binary,
    refuse_markup,
    refuse_other_file,
)
from logitlab.reading.files.sheets import choose_sheet, in_sheet
from logitlab.reading.files.workbook import Workbook, check_workbook_size, is_workbook
from logitlab.reading.lines.forms import explicit_cut
from logitlab.reading.lines.plain_text import head_lines, read_plain
from logitlab.reading.lines.tidying import CodeOnly
from logitlab.reading.result import Choices, Layout, Option, Purpose, Reading, ReadingError, Skipped
from logitlab.reading.scoring import read_to_score
from logitlab.reading.tables.delimited import Row
from logitlab.reading.tables.rows import Table, head_of, read_table

_AUTOMATIC = Choices()
_EMPTY = 'There is nothing in it. Add labelled sentences, like "happy: What a lovely day".'


def read_text(
    text: str,
    choices: Choices = _AUTOMATIC,
    known_labels: Iterable[str] = (),
    purpose: Purpose = "train",
) -> Work[Reading]:
    """Read typed or pasted text. `known_labels` are expected."""
    if purpose == "score":
        return (yield from read_to_score(text, choices))
    work = _read_source(Paste(text), choices, tuple(known_labels))
    return (yield from _keeping_choices(work, choices))


def read_file(
    path: Path,
    choices: Choices = _AUTOMATIC,
    known_labels: Iterable[str] = (),
    purpose: Purpose = "train",
    packages: Path = Path(),
) -> Work[Reading]:
    """Read a file. Its contents say what kind it is, whatever its name."""
    if is_workbook(path):
        yield from load_package(packages, "python_calamine", "workbooks")
    if purpose == "score":
        return (yield from read_to_score(path, choices))
    start = check_file(path)
    known = tuple(known_labels)
    if is_workbook(path):
        work = _read_workbook(path, choices, known)
    else:
        refuse_other_file(start)
        work = _read_text_file(TextFile(path, choices), choices, known)
    return (yield from _keeping_choices(work, choices))


def _keeping_choices(work: Work[Reading], choices: Choices) -> Work[Reading]:
    """Never report less progress than before, and keep earlier answers in a new question."""
    most = 0.0
    try:
        while True:
            pause = next(work)
            most = max(most, pause) if isinstance(pause, float | int) else most
            yield most
    except StopIteration as stop:
        reading: Reading = stop.value
        return reading
    except ReadingError as error:
        error.options = tuple(
            Option(option.description, replace(choices, **_given(option.choices)))
            for option in error.options
        )
        raise


def _given(choices: Choices) -> dict[str, str]:
    return {name: value for name, value in asdict(choices).items() if value}


def _read_text_file(source: TextFile, choices: Choices, known: Collection[str]) -> Work[Reading]:
    try:
        refuse_binary(next(source.blocks())[:4096])
        reading = yield from _read_source(source, choices, known)
    except ReadingError as error:
        if source.encoding and (error.layout or choices.encoding or source.encoding != "utf_8"):
            error.layout = replace(error.layout or Layout(), encoding=source.encoding)
        raise
    name, notes = ENCODINGS[source.encoding], reading.notes
    if source.damaged:
        notes += (str(f"Some characters mean nothing in {name}, and are shown as \ufffd."),)
    if not source.encoding.startswith("utf"):
        notes += (str(f"Read as {name}. If letters look wrong, pick another encoding."),)
    return replace(reading, notes=notes, layout=replace(reading.layout, encoding=source.encoding))


def _read_source(source: Source, choices: Choices, known: Collection[str]) -> Work[Reading]:
    start = next((text for block in source.blocks() if (text := block.lstrip())), "")
    if not start:
        raise ReadingError(_EMPTY)
    if CodeOnly.suits(start[:5000]) and not isinstance(source, CodeOnly):
        inside = CodeOnly(source, start[:5000])
        reading = yield from _read_source(inside, choices, known)
        return _with_skipped(reading, [*reading.skipped, *inside.skipped.values()])
    if _is_json(start):
        try:
            return (yield from _read_json(source, start, choices, known))
        except BrokenJsonError as error:
            if start[0] == "{" or start[1:].lstrip().startswith("{"):
                raise ReadingError(
                    f"This JSON is broken or cut short at line {error.line:,}. Check the commas, "
                    "brackets and double quotation marks there, or download it again."
                ) from None
    head = head_lines(source)
    if not any(line.strip(",;| \t").strip() for line in head):
        raise ReadingError(_EMPTY)
    refuse_markup(head)
    return (yield from read_plain(source, head, choices, known))


def _is_json(start: str) -> bool:
    second = start[1:1000].lstrip()[:1]
    if start[0] == "{":
        return second in ('"', "'", "}")
    is_list = start[0] == "[" and second in ('"', "{", "[", "]", *"0123456789")
    return is_list and not explicit_cut(start.partition("\n")[0])


def _read_json(
    source: Source, start: str, choices: Choices, known: Collection[str]
) -> Work[Reading]:
    lines = [line for line in map(str.strip, start.split("\n", 30)[:30]) if line]
    whole = sum(isinstance(parse_line(line), dict | list) for line in lines)
    is_lines = len(lines) > 1 and whole >= len(lines) / 2 and lines[0][-1] not in "[{"
    is_lines &= not lines[0].startswith(("[{", "[["))
    found = yield from part((json_lines if is_lines else json_document)(source), 0, 0.7)
    tables = {name or "(top level)": records for name, records in found.items() if records.rows}
    if not tables:
        raise ReadingError(
            "No labelled sentences were found in this JSON. It should be a list like "
            '[{"text": "What a lovely day", "label": "happy"}].'
        )
    names = tuple(tables)
    choosing = choose_sheet(names, lambda name: _json_table(tables[name]), choices, known)
    name = yield from part(choosing, 0.7, 0.7)
    work = part(_read_records(tables[name], choices, known), 0.7, 1)
    return (yield from (in_sheet(work, names, name) if len(names) > 1 else work))


def _json_table(records: Records) -> Table:
    """Rows are numbered from 2 here, since a whole JSON file may be on one line."""

    def rows() -> Iterator[Row]:
        header = (
            [(1, list(map(without_surrogates, records.names)), "")] if records.has_names else []
        )
        return chain(header, ((n, row[1], "") for n, row in enumerate(records.rows, 2)))

    return Table(
        "JSON", rows, lambda line: min(1.0, line / len(records.rows)), has_header=records.has_names
    )


def _read_records(records: Records, choices: Choices, known: Collection[str]) -> Work[Reading]:
    reading = yield from read_table(_json_table(records), choices, known)
    skipped = [replace(row, line=records.rows[row.line - 2][0]) for row in reading.skipped]
    lines = tuple(records.rows[line - 2][0] for line in reading.lines)
    return _with_skipped(replace(reading, lines=lines), skipped + records.skipped)


def _with_skipped(reading: Reading, skipped: list[Skipped]) -> Reading:
    return replace(reading, skipped=tuple(sorted(skipped, key=lambda row: row.line)))


def _read_workbook(path: Path, choices: Choices, known: Collection[str]) -> Work[Reading]:
    yield from part(check_workbook_size(path), 0, 0.3)
    book = Workbook(path)
    if not book.sheets:
        raise ReadingError(_EMPTY)
    name = yield from part(choose_sheet(book.sheets, book.table, choices, known), 0.3, 0.5)
    work = _read_sheet(book.table(name), choices, known)
    return (yield from part(in_sheet(work, book.sheets, name), 0.5, 1))


def _read_sheet(table: Table, choices: Choices, known: Collection[str]) -> Work[Reading]:
    if any(len(cells) - cells.count("") > 1 for _, cells, _ in head_of(table.rows())):
        return (yield from read_table(table, choices, known))
    # Everything is in one column, as when lines of text are pasted into a spreadsheet.
    lines = ("\t".join(filter(None, cells)).replace("\n", " ") for _, cells, _ in table.rows())
    return (yield from _read_source(Paste("\n".join([*lines, ""])), choices, known))
