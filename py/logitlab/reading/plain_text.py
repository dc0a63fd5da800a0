"""Decide whether text is a table, typed lines or lists under headings, and read it so."""

from itertools import chain

from msgspec.structs import replace

from logitlab.base.work import Work, part
from logitlab.reading.clues import is_column_name, label_asked_for
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.lines.forms import Firmness, are_exact, without_bullet
from logitlab.reading.lines.typed import SETTLED, read_lines, weigh_forms
from logitlab.reading.result import Reading, Request
from logitlab.reading.tables.delimited import Dialect, Sample, head_lines, samples, split_grid
from logitlab.reading.tables.grid import trimmed
from logitlab.reading.tables.header import find_header
from logitlab.reading.tables.profile import FEW_ROWS, is_date_or_number
from logitlab.reading.tables.rows import read_grid


def read_plain(lines: list[str], request: Request) -> Work[Reading]:
    if table := (yield from _as_table(lines, request)):
        grid = yield from part(split_grid(lines, table.dialect, table.header), 0, 0.6)
        return (yield from part(read_grid(grid, request), 0.6, 1))
    if not request.is_scoring:
        return (yield from read_lines(lines, request))
    # A sentence on each line, but a spreadsheet quotes a cell with a line break, and CSV a comma.
    grid = yield from split_grid(lines, Dialect("\t", quotes_are_text=not request.is_file))
    column = replace(grid, rows=[["\t".join(row)] for row in grid.rows], separator="")
    return (yield from read_grid(column, request))


def _as_table(lines: list[str], request: Request) -> Work[Sample | None]:
    """The likeliest table in these lines, unless they read better as typed lines."""
    head, tables = head_lines(lines), []
    for sample in samples(lines) if request.is_scoring or not are_exact(head) else ():
        dialect, rows = sample.dialect, sample.rows
        is_rare = 2 * sum(len(row) > 1 for row in rows) < len(rows) and not dialect.is_declared
        if is_rare and dialect.is_spaced and not any(map(is_column_name, chain(*rows[:3]))):
            continue  # prose, with a comma here and there
        may_be_prose = dialect.is_spaced or sample.evenness < 0.5
        headed = replace(sample, header=find_header(rows, request, may_be_prose))
        tables += [headed] * _is_table(headed, request)
    best = max(tables, key=lambda table: table.evenness + bool(_names(table)) / 2, default=None)
    is_told = request.is_scoring or request.choices.roles or request.choices.header == "yes"
    if not best or is_told or best.dialect.is_declared:
        return best
    return None if (yield from _are_typed(head, best, request)) else best


def _names(sample: Sample) -> list[str]:
    """A row that could be a sentence names columns only if the rows below it have columns."""
    dialect, rows, top = sample.dialect, sample.rows, sample.header.start
    if not sample.header or len(names := trimmed(rows[top])) < 2:
        return []
    # With a space after its comma, a first line alone is more likely a sentence.
    are_split = [len(row) > 1 for row in rows[top + dialect.is_spaced :]]
    is_pasted = dialect.separator == "\t" and top == 0  # rows typed below it have no tabs
    is_plain = is_pasted or all(map(is_column_name, names))
    return names if is_plain or 2 * sum(are_split) > len(are_split) else []


def _is_table(sample: Sample, request: Request) -> bool:
    """Whether there is more to these rows than a sentence typed on each line, and its label."""
    dialect, rows, header = sample.dialect, sample.rows, _names(sample)
    is_expected = request.choices.roles or (request.is_scoring and dialect.separator == "\t")
    if dialect.is_declared or (is_expected and sample.evenness >= 0.5):
        return True
    if request.is_scoring:
        is_export = _is_export(sample) and (bool(header) or sample.evenness > 0.9)
        is_export &= request.is_file or (len(rows) > 1 and dialect.separator != " ")
        return is_export + bool(header) + request.is_file > 1  # any two of these settle it
    if header or sample.evenness < 0.6 or not _is_export(sample):
        return bool(header)
    has_three = 2 * sum(sum(map(bool, trimmed(row))) > 2 for row in rows) > len(rows)
    is_padded = 2 * sum(not row[-1].strip() for row in rows) > len(rows)
    is_range = len(rows) > FEW_ROWS or any("" in row for row in rows)  # as against a typed list
    is_range &= dialect.separator == "\t" and without_bullet(last := "\t".join(rows[-1])) == last
    is_written = sample.is_quoted or is_padded or is_range or dialect.separator == " "
    return has_three or (is_written and not dialect.is_spaced)


def _is_export(sample: Sample) -> bool:
    """Whether most rows are split alike, and not by the punctuation of prose."""
    if sample.evenness <= 0.5 or not sample.dialect.is_spaced:
        return sample.evenness > 0.5
    if sample.dialect.separator != "," and sample.width > 2 and sample.evenness > 0.9:
        return True
    columns = zip(*(row for row in sample.rows if len(row) == sample.width), strict=True)
    _, *inner, last = (2 * sum(map(is_date_or_number, cells)) > len(cells) for cells in columns)
    # Numbers at one end alone may be labels, as in "1, Good, cheap", unless none comes twice.
    starts = [row[0] for row in sample.rows]
    is_data = last or len(set(starts)) == len(starts)
    return any(inner) or (is_data and all(map(is_date_or_number, starts)))


def _are_typed(head: list[str], sample: Sample, request: Request) -> Work[bool]:
    """Whether a form of typed lines explains all the lines better than their separator does."""
    mark, header = sample.dialect.separator, _names(sample)
    if header and mark != " " and _is_export(sample):
        return False
    found = yield from weigh_forms(head, Request(known=request.known))
    own = [evidence for evidence in found if mark in evidence.form.marks]
    if mark == "\t" or _is_export(sample):  # but "happy: Tea,cake,jam" has commas too
        least = Firmness.LOOSE if mark == " " else Firmness.FIRM
        rivals = [best for best in found[:1] if best not in own and best.form.firmness >= least]
        return any(best.share > SETTLED for best in rivals)
    if found and (not own or round(own[0].share, 1) < round(found[0].share, 1)):
        return True
    # "Sentence, Mood" has a name where the labels are, and "Good news, I passed" has none.
    names = [header[0 if own[0].form.label_first else -1]] if own else map(label_asked_for, header)
    return len(header) == 2 and any(likeness(label_key(name)) < Likeness.SHORT for name in names)
