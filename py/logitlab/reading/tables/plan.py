"""Work out from a sample of a table's rows how to read all of them."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import shorten
from logitlab.reading.clues import role_of_name
from logitlab.reading.labels import FIXTURE, label_key
from logitlab.reading.limits import MAX_COLUMNS
from logitlab.reading.result import Choices, Layout, NoLabelsError, Option, ReadingError, listed
from logitlab.reading.tables.columns import (
    Column,
    best_label_columns,
    best_text_columns,
    column_number,
)
from logitlab.reading.tables.delimited import Row, trimmed
from logitlab.reading.tables.header import first_full_row, looks_like_header, named_header
from logitlab.reading.tables.label_headers import columns_per_label, one_hot_columns

_CELL_CHARS = 200
_SAMPLE_CELLS = 12_000


class Plan(Struct, frozen=True):
    """Where a table keeps things. Places count from 0."""

    names: tuple[str, ...]
    header_line: int  # 0 if there is no header
    text: int = 0
    label: int = 0
    by_column: tuple[int, ...] = ()  # columns whose header is the label of the cells below it
    by_tick: tuple[int, ...] = ()  # columns whose header is the label of the rows with a 1
    quality: float = 0.0  # of the labels, from 0 to 1
    doubt: ReadingError | None = None  # why it cannot be used

    def reads_like(self, other: "Plan") -> bool:
        """Whether both take the same cells, however sure of them each is."""
        return replace(self, quality=other.quality, doubt=other.doubt) == other

    def layout(self, kind: str = "A table") -> Layout:
        """The plan in words."""
        header = "yes" if self.header_line else "no"
        if self.by_column:
            description = f"{kind}: each column's heading is the label of the sentences under it."
            return Layout(str(description), self.names, header=header)
        text, label = self.names[self.text], "" if self.by_tick else self.names[self.label]
        text_is, label_is = (
            f'"{name}"' if self.header_line else name.lower() for name in (text, label)
        )
        label_is = "the heading of the column with a 1 or a tick" if self.by_tick else label_is
        description = f"{kind}: sentences from {text_is} and labels from {label_is}."
        return Layout(str(description), self.names, text, label, header=header)


def make_plan(sample: list[Row], choices: Choices, known: Collection[str]) -> Plan | None:
    """The best plan for these rows, or None if they do not have two columns."""
    lines, rows = [], []
    for line, cells, _ in sample:
        if row := trimmed([cell[:_CELL_CHARS] for cell in cells[:MAX_COLUMNS]]):
            lines.append(line)
            rows.append(row)
    if not any(len(row) - row.count("") > 1 for row in rows):
        return None
    first = first_full_row(rows)
    place = None if choices.header == "no" else named_header(rows, choices)
    if choices.header == "first":
        place = 0
    elif place is None and choices.header == "yes":
        place = first
    if place is not None:
        return _plan(rows[place], lines[place], rows[place + 1 :], choices, known)

    if choices.header != "no" and len(rows) > first + 1:
        # A title may have two cells too, so the header need not be the first full row.
        for place in range(min(first + 3, len(rows) - 2), first - 1, -1):
            if _is_header(rows[place], rows[place + 1 :], place == first, known):
                return _plan(rows[place], lines[place], rows[place + 1 :], choices, known)
    return _plan([], 0, rows, choices, known)


def _is_header(
    row: list[str], body: list[list[str]], is_first: bool, known: Collection[str]
) -> bool:
    if any(
        cell and [cell] == other[at : at + 1] for other in body[:50] for at, cell in enumerate(row)
    ):
        return is_first and all(cell.isdecimal() for cell in row if cell)
    columns = _columns([], body, known)
    if len(columns) < 2:
        return False
    if is_first and columns_per_label(_columns(row, body, known)):
        return True
    text, label = _likeliest(columns, None, None)
    return looks_like_header(row, columns, text[0], label[0]) and (is_first or len(body) > 3)


def _columns(header: list[str], body: list[list[str]], known: Collection[str]) -> list[Column]:
    lengths = Counter(len(row) for row in body if len(row) > 1)
    usual, count = max(lengths.items(), key=lambda item: (item[1], -item[0]), default=(0, 0))
    is_even = count > 0.9 * lengths.total()
    width = max(len(header), usual) if is_even or not header else len(header)
    # Rows with more cells than that have unquoted separators in their sentences.
    text = next((at for at, name in enumerate(header) if role_of_name(name) == "text"), None)
    if text is not None and len(header) > 1 and _overflows(header, body, text):
        width = len(header)
        body = [joined(row, text, width, ", ") for row in body]
    fitting = [row for row in body if len(row) <= width] or body
    fitting = fitting[:: len(fitting) * width // _SAMPLE_CELLS + 1]
    cells = list(zip(*(row[:width] + [""] * (width - len(row)) for row in fitting), strict=True))
    names = header + [""] * width
    return [Column(at, names[at], list(cells[at]), known) for at in range(width if body else 0)]


def _overflows(header: list[str], body: list[list[str]], text: int) -> bool:
    """Whether the cells beyond the header's are pieces of the sentences."""
    surplus = [row for row in body if len(row) > len(header)]
    return bool(surplus) and not all(row[text].isdecimal() for row in surplus)


def joined(cells: list[str], text: int, width: int, separator: str) -> list[str]:
    """A row with its surplus cells put back into the sentence."""
    end = text + 1 + len(cells) - width
    if end <= text + 1:
        return cells
    return [*cells[:text], separator.join(cells[text:end]), *cells[end:]]


def _plan(
    header: list[str], line: int, body: list[list[str]], choices: Choices, known: Collection[str]
) -> Plan:
    if body and all(len(row) == len(header) + 1 and row[0].isdecimal() for row in body):
        header = ["", *header] if header else header  # R writes no name for its row numbers
    columns = _columns(header, [row for row in body if row != header], known)
    plan = Plan(_names([column.name for column in columns] or header), line)
    if len(columns) < 2:
        return _doubted(plan, "There is only a header here. Add sentences and labels below it.")
    chosen = []
    for choice in (choices.text_column, choices.label_column):
        place = column_number(choice, plan.names) if choice else None
        if choice and place is None:
            problem = f'There is no column "{shorten(choice)}".'
            return _doubted(plan, f"{problem} Pick one of {listed(plan.names, 'or', 30)}.")
        chosen.append(None if place is None else columns[place])
    if chosen[0] and chosen[0] is chosen[1]:
        return _doubted(plan, "The sentences and the labels need different columns. Pick two.")
    if not any(chosen) and header and (places := columns_per_label(columns)):
        return replace(plan, by_column=places, quality=0.8)

    texts, labels = _likeliest(columns, *chosen)
    quality = labels[0].label_quality
    if len(labels[0].counts) == 1 and len(body) > 30:
        quality = min(1.0, quality / FIXTURE)  # the file may be sorted by label
    plan = replace(plan, text=texts[0].place, label=labels[0].place, quality=quality)
    if (
        not chosen[1]
        and role_of_name(labels[0].name) != "label"
        and (ticks := one_hot_columns(columns))
    ):
        return replace(plan, by_tick=ticks)
    return _checked(plan, texts, labels, choices)


def _likeliest(
    columns: list[Column], text: Column | None, label: Column | None
) -> tuple[list[Column], list[Column]]:
    """The candidates for the sentences and for the labels, best first."""
    if len(columns) == 2 and not text and not label:
        # One-word sentences look much like labels, so the two roles are weighed together.
        def merit(label: Column) -> float:
            return float((label.as_labels + 0.01) * (columns[1 - label.place].as_text + 1) ** 0.25)

        label = max(reversed(columns), key=merit)
    texts = [text] if text else best_text_columns([c for c in columns if c is not label])
    others = [column for column in columns if column is not texts[0]]
    labels = [label] if label else best_label_columns(others)
    return [column for column in texts if column is not labels[0]], labels


def _checked(plan: Plan, texts: list[Column], labels: list[Column], choices: Choices) -> Plan:
    label, name = labels[0], plan.names[plan.label]
    is_named = bool(choices.label_column) or role_of_name(label.name) in ("label", "class")
    if not label.filled:
        return _doubted(plan, f'The column "{name}" is empty. Put a label beside each sentence.')
    fewest = 2 if role_of_name(label.name) == "other" else 20
    is_unique = len(label.counts) > max(fewest, 0.9 * len(label.filled))
    if (is_unique and not label.counts.keys() <= set(label.known)) or (
        label.label_quality < 0.3 and not is_named
    ):
        start = "" if is_named else "No column of labels was found. "
        return _doubted(
            plan,
            f'{start}The column "{name}" holds identifiers, dates or free text, such as '
            f"{listed(label.filled[:2])}, but a label is shared by many sentences. "
            "Pick or add a column of labels, such as happy and sad.",
        )
    if texts[0].is_numeric and not choices.text_column and role_of_name(texts[0].name) != "text":
        return _doubted(plan, "No column holds sentences, only numbers. Open a file with text.")
    for role, candidates in (("label", labels), ("text", texts)):
        if len(candidates) > 1:
            return _asking(plan, role, candidates[:12], choices)
    return plan


def _asking(plan: Plan, role: str, candidates: list[Column], choices: Choices) -> Plan:
    what = "labels" if role == "label" else "sentences"
    names, options = [], []
    for column in sorted(candidates, key=lambda column: column.place):
        name = plan.names[column.place]
        examples = listed([shorten(cell, 25) for cell in dict.fromkeys(column.filled)][:2])
        picked = (
            replace(choices, label_column=name)
            if role == "label"
            else replace(choices, text_column=name)
        )
        names.append(name)
        options.append(Option(str(f'Take the {what} from "{name}" ({examples})'), picked))
    message = f"The {what} could be in {listed(names, 'or', 12)}. Pick one as the {role} column."
    return _doubted(plan, message, tuple(options))


def _doubted(plan: Plan, message: str, options: tuple[Option, ...] = ()) -> Plan:
    layout = Layout(columns=plan.names, header="yes" if plan.header_line else "no")
    kind = NoLabelsError if message.startswith(("No column of", "The column")) else ReadingError
    return replace(plan, doubt=kind(message, layout, options))


def _names(header: list[str]) -> tuple[str, ...]:
    """A different name for every column."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"Column {number}"
        while label_key(name) in names:
            name += f" (column {number})"
        names[label_key(name)] = name
    return tuple(names.values())
