"""Read labelled sentences from rows of cells, wherever the rows come from."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import shorten
from logitlab.base.work import Work, part
from logitlab.reading import table as data
from logitlab.reading.clues import role_of_name
from logitlab.reading.collector import NO_LABEL, NO_SENTENCE, Collector, Cut, Doubt, too_many_labels
from logitlab.reading.labels import FEW_WORDS, PROSE, label_key, likeness, word_count
from logitlab.reading.limits import MAX_ROWS
from logitlab.reading.lines.second_look import SecondLook
from logitlab.reading.result import Choices, NoLabelsError, Reading, ReadingError
from logitlab.reading.tables.delimited import Row, trimmed
from logitlab.reading.tables.label_headers import heading_label, is_tick
from logitlab.reading.tables.plan import Plan, joined, make_plan

HEAD_ROWS = 120
_SPREAD_ROWS = 600
_TOTALS = ("total", "totals", "grand total", "sum", "count", "average")


class Table(Struct, frozen=True):
    """Rows that can be gone through more than once."""

    kind: str
    rows: Callable[[], Iterator[Row]]
    done: Callable[[int], float]  # the share read, given the latest line number
    separator: str = ""  # "" where a cell cannot have spilled into the next
    ends_mid_line: bool = False
    spaced: bool = False  # a space follows each separator
    has_header: bool = False  # for certain, in its first row


def head_of(rows: Iterable[Row]) -> list[Row]:
    """The first rows that are not empty."""
    return list(islice((row for row in rows if any(row[1])), HEAD_ROWS))


def read_table(
    table: Table, choices: Choices, known: Collection[str], plan: Plan | None = None
) -> Work[Reading]:
    """Read by a plan made from the first rows, and again if the whole table suggests another.

    The first rows can mislead: in a file sorted by label, they all have the same one.
    """
    keys = {label_key(label) for label in known}
    choices = replace(choices, header="first") if table.has_header else choices
    head = head_of(table.rows())
    plan = plan or make_plan(head, choices, keys)
    if not plan:
        raise NoLabelsError("No labels were found. Put a column of labels beside the sentences.")
    if plan.doubt and plan.text == plan.label:
        raise plan.doubt  # no columns were settled on, and more rows would not change that
    yield 0.0
    run = _Run(table, plan, known)
    spread = yield from part(run.collect(after=head[-1][0]), 0, 0.9)
    if spread:
        plan = (
            make_plan(head[:40] + spread if len(spread) > 80 else head + spread, choices, keys)
            or plan
        )
        yield 0.9
    if plan.doubt:
        raise plan.doubt
    if run.plan.doubt or not plan.reads_like(run.plan):
        run = _Run(table, plan, known)
        yield from part(run.collect(after=0), 0.9, 0.98)
    layout = replace(plan.layout(table.kind), separator=table.separator)
    if run.collector.is_overflowing():
        raise too_many_labels(list(run.collector.counts), layout)
    yield from part(run.settle(), 0.98, 1)
    reading = run.collector.reading(layout)
    if not reading.texts:
        raise ReadingError("No row has both a sentence and a label. Check the columns.", layout)
    if plan.by_column or plan.by_tick:
        return reading
    rows = {line: cells for line, cells, _ in table.rows()} if len(plan.names) > 2 else {}
    columns = []
    for at, name in enumerate(plan.names if plan.header_line else [""] * len(plan.names)):
        if at in (plan.text, plan.label):
            role: data.Role = "text" if at == plan.text else "label"
            columns.append(data.Column(name, role, reading.table.cells(role)))
        else:
            cells = tuple("".join(rows[line][at : at + 1]) for line in reading.lines)
            columns.append(data.Column(name, "carried", cells))
    return replace(reading, table=data.Table(tuple(columns)))


class _Run:
    """One pass through a table."""

    def __init__(self, table: Table, plan: Plan, known: Collection[str]) -> None:
        self.table = table
        self.plan = plan
        self.collector = Collector(known)
        self._header: list[str] = []
        self._titles: list[str] = []
        self._last_line = 0

    def collect(self, after: int) -> Work[list[Row]]:
        """Take every row, and return an even sample of those below line `after`."""
        plan, add = self.plan, self.collector.add
        text_at, label_at, width = plan.text, plan.label, len(plan.names)
        is_plain = not (plan.by_column or plan.by_tick or plan.doubt)
        spread: list[Row] = []
        count, every, effort, line, label_name = 0, 1, 0, 0, None
        for row in self.table.rows():
            line, cells, raw = row
            if (
                is_plain
                and len(cells) == width
                and line > plan.header_line
                and (text := cells[text_at].strip())
                and (label := cells[label_at].strip())
                and label != label_name
            ):
                add(line, text, label, raw or text)
            elif plan.doubt:
                self.collector.counts.update(cells[label_at : label_at + 1])
            elif any(cells):
                self._take_unusual(row)
                label_name = self._header[label_at] if label_at < len(self._header) else None
            if line > after and any(cells):
                count += 1
                # Not every nth row, which could keep meeting the same label.
                if count * 0.618034 % 1 * every < 1:
                    spread.append(row)
                if len(spread) > _SPREAD_ROWS:
                    spread, every = spread[::2], 2 * every
            effort += 200 + 10 * len(cells) + len(raw or "".join(cells))
            if effort > 400_000:
                if self.collector.is_overflowing() or (plan.doubt and count > MAX_ROWS):
                    break
                effort = 0
                yield self.table.done(line)
        self._last_line = line
        return spread

    def _take_unusual(self, row: Row) -> None:
        line, untrimmed, raw = row
        plan, cells = self.plan, trimmed(untrimmed)
        shown = " ".join(filter(None, cells))
        if not cells:
            return
        if line < plan.header_line:
            self._titles.append(shown)
        elif line == plan.header_line:
            self._header = cells
        elif cells == self._header:
            self.collector.skip(line, shown, "It repeats the header.")
        elif plan.by_column:
            self._take_by_column(line, cells)
        elif cut := self._cut(untrimmed[: len(cells)]):
            self.collector.add(line, cut.text, cut.label, raw or cut.text)
        elif self.table.separator and raw and (len(untrimmed) != len(plan.names)):
            self.collector.hold(line, raw)  # it may have been typed in another form
        else:
            has_text = len(cells) > plan.text and cells[plan.text]
            has_label = len(cells) > plan.label and cells[plan.label]
            reason = NO_LABEL if has_text else NO_SENTENCE if has_label else "It has no sentence."
            self.collector.skip(line, shown, reason, has_text or "")

    def _take_by_column(self, line: int, cells: list[str]) -> None:
        for place, (cell, heading) in enumerate(zip_longest(cells, self._header, fillvalue="")):
            if cell and place in self.plan.by_column:
                self.collector.add(line, cell, heading_label(heading))
            elif cell and not cell.isdecimal() and role_of_name(heading) != "other":
                self.collector.skip(line, cell, "Its column is not one of the labels.")

    def _cut(self, cells: list[str]) -> Cut | None:
        """The label and sentence of a row that has too few cells, too many, or ticks."""
        plan, width = self.plan, len(self.plan.names)
        cells = cells + [""] * (width - len(cells))
        if len(cells) > width and self.table.separator:
            whole = joined(cells, plan.text, width, self.table.separator)
            if self._is_seen(whole[plan.label]) or not self._is_seen(cells[plan.label]):
                cells = whole
        text, label = cells[plan.text].strip(), cells[plan.label].strip()
        if plan.by_tick:
            ticked = [place for place in plan.by_tick if is_tick(cells[place])]
            label = plan.names[ticked[0]] if len(ticked) == 1 else ""
        return Cut(label, text) if label and text else None

    def _is_seen(self, label: str) -> bool:
        return label_key(label[:200]) in self.collector.counts

    def settle(self) -> Work[None]:
        """Deal with the titles, and with the lines that did not fit."""
        if self._titles:
            count = "a title" if len(self._titles) == 1 else f"{len(self._titles)} lines"
            title = shorten(" / ".join(self._titles))
            self.collector.notes.append(f'Passed over {count} above the header: "{title}".')
        look = SecondLook(self.collector, None, self._last_line if self.table.ends_mid_line else 0)
        yield from self.collector.settle(lambda doubt: self._second_look(doubt, look))

    def _second_look(self, doubt: Doubt, look: SecondLook) -> Cut | str:
        cut, separator = doubt.cut, self.table.separator
        if not cut:
            return look.at(doubt)
        key = label_key(cut.label)
        if look.is_established(cut.label):
            look.at(doubt)
            return cut
        if label_key(cut.text[:20].rstrip(":")) in _TOTALS and doubt.line > self._last_line - 3:
            return "It is a total, not a sentence." if key[:1].isdigit() else cut
        if look.is_established(cut.text[:200]) and (word_count(key) > 2 or likeness(key) <= PROSE):
            return Cut(cut.text, cut.label)  # typed the other way round
        if unfinished := look.unfinished(doubt.line, cut):
            return unfinished
        # A comma followed by a space, in a file whose commas are not, is part of a sentence.
        is_prose = separator == "," and doubt.raw.endswith(f", {cut.label}")
        if is_prose and doubt.raw.count(",") == doubt.raw.count(", ") and not self.table.spaced:
            verdict = look.at(doubt._replace(cut=None))
            return verdict if isinstance(verdict, Cut) or likeness(key) < FEW_WORDS else cut
        return cut
