"""Find the tables in JSON and JSON Lines, however they are wrapped."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TypeAlias

from logitlab.base.messages import Message, shorten
from logitlab.base.work import Work
from logitlab.reading.clues import is_column_name, role_of_name
from logitlab.reading.collector import too_many_rows
from logitlab.reading.files.decoding import Source, without_surrogates
from logitlab.reading.files.json_stream import BrokenJsonError, JsonStream, parse_line
from logitlab.reading.limits import MAX_CELLS, MAX_ROWS
from logitlab.reading.result import ReadingError, Skipped
from logitlab.reading.tables.delimited import Row

_DEEPEST = 6
_MOST_FIELDS = 200
_MOST_OPENED = 3


class Records:
    """A JSON list as a table. Nested fields become columns with names like "row.text"."""

    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self.rows: list[Row] = []
        self.skipped: list[Skipped] = []
        self.has_names = False
        self._shared: dict[str, str] = {}

    def add(self, line: int, value: object) -> None:
        """Add an item. One that holds a list of sentences gives a row for each."""
        fields: dict[str, object] = {}
        if isinstance(value, list):
            value = {f"Column {number}": item for number, item in enumerate(value, 1)}
        elif isinstance(value, dict):
            self.has_names = True
        _flatten(value if isinstance(value, dict) else {"Column 1": value}, "", fields)
        if not any(role_of_name(name) in ("label", "class") for name in fields):
            fields = _with_lists_opened(fields)
        for name, items in fields.items():
            if isinstance(items, list) and name.lower().endswith(_LISTS_OF_SENTENCES):
                for item in items:
                    self._add_row(line, fields | {name: item})
                return
        self._add_row(line, fields)

    def _add_row(self, line: int, fields: dict[str, object]) -> None:
        names, shared = self.names, self._shared
        cells = [""] * len(names)
        for name, value in fields.items():
            if name not in names:
                if len(names) >= _MOST_FIELDS:
                    continue
                names[name] = len(names)
                cells.append("")
            cell = _cell(value)
            if len(cell) < 30 and (len(shared) < 5000 or cell in shared):
                cell = shared.setdefault(cell, cell)
            cells[names[name]] = cell
        self.rows.append((line, cells, ""))
        if len(self.rows) > MAX_ROWS + 100:
            raise too_many_rows()
        if len(self.rows) * len(names) > MAX_CELLS:
            raise ReadingError(
                f"This has more than the limit of {MAX_CELLS:,} values. "
                "Keep only the sentences and the labels."
            )

    def column(self) -> list[str]:
        """The items of a list of plain values."""
        return [cells[0] if cells else "" for _, cells, _ in self.rows]

    @property
    def is_plain_list(self) -> bool:
        """Whether the items are plain values."""
        return not self.has_names and len(self.names) <= 1


_LISTS_OF_SENTENCES = ("patterns", "examples", "sentences", "utterances", "texts", "phrases")


def _flatten(record: dict[str, object], prefix: str, fields: dict[str, object]) -> None:
    for key, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST:
            _flatten(value, f"{prefix}{key}.", fields)
        else:
            fields[prefix + key] = value


def _with_lists_opened(fields: dict[str, object], depth: int = 0) -> dict[str, object]:
    """Labelling tools and chat formats keep the label inside short lists of objects."""
    opened: dict[str, object] = {}
    for name, items in fields.items():
        objects = [i for i in items if isinstance(i, dict)] if isinstance(items, list) else []
        if not 0 < len(objects) <= _MOST_OPENED or depth > _DEEPEST:
            opened[name] = items
            continue
        for number, item in enumerate(objects, 1):
            inner: dict[str, object] = {}
            _flatten(item, f"{name}.{number}.", inner)
            opened |= _with_lists_opened(inner, depth + 1)
    return opened


def _cell(value: object) -> str:
    if isinstance(value, str):
        return without_surrogates(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return " ".join(_cell(item) for item in value if isinstance(item, str | bool))
    return ""


# An object's members, each with the line on which it starts.
Members: TypeAlias = "dict[str, tuple[int, Records | Members | str]]"


def json_lines(source: Source) -> Work[dict[str, Records]]:
    """One record a line."""
    records = Records()
    for lines in source.filled_lines():
        for number, line in lines:
            if isinstance(value := parse_line(line), dict | list):
                records.add(number, value)
            elif line.strip("[],"):
                reason = "It is not complete JSON. Check its quotation marks and brackets."
                records.skipped.append(Skipped(number, shorten(line), Message(reason)))
        if len(records.skipped) > MAX_ROWS:
            raise too_many_rows()
        yield source.done
    return {"": records}


def json_document(source: Source) -> Work[dict[str, Records]]:
    """The tables in a JSON text, by the path of keys that leads to each."""
    stream = JsonStream(source)
    root = yield from _walk(stream, source, 0)
    if not stream.peek():
        return dict(_tables(root, ""))
    # Objects that follow each other, like JSON Lines but each on several lines.
    stream, records = JsonStream(source), Records()
    while stream.peek():
        if stream.peek() != "{":
            raise BrokenJsonError(stream.line)
        records.add(stream.line, stream.value())
        stream.take(",")
        if len(records.rows) % 200 == 0:
            yield source.done
    return {"": records}


def _walk(stream: JsonStream, source: Source, depth: int) -> Work["Records | Members | str"]:
    if stream.peek() == "[":
        records = Records()
        for count, _ in enumerate(stream.items("]")):
            records.add(stream.line, stream.value())
            if count % 200 == 199:
                yield source.done
        return records
    if stream.peek() != "{" or depth > _DEEPEST:
        return _cell(stream.value())
    members: Members = {}
    for count, _ in enumerate(stream.items("}")):
        line, key = stream.line, stream.value()
        if not isinstance(key, str) or not stream.take(":"):
            raise BrokenJsonError(stream.line)
        key = without_surrogates(key)
        while key in members:
            key += " "  # a repeated sentence is still a row
        members[key] = line, (yield from _walk(stream, source, depth + 1))
        if count > MAX_ROWS:
            raise too_many_rows()
        if count % 200 == 199:
            yield source.done
    return members


def _tables(node: "Records | Members | str", path: str) -> Iterator[tuple[str, Records]]:
    if isinstance(node, Records) and not node.is_plain_list:
        yield path, node
    if not isinstance(node, dict):
        return
    inner = [
        table
        for key, (_, child) in node.items()
        for table in (_tables(child, f"{path}.{key}".lstrip(".")) if _holds_list(child) else ())
    ]
    names = node.get("columns", (0, ""))[1]
    for _, records in inner:
        if isinstance(names, Records) and names.is_plain_list and not records.has_names:
            records.names = {name: place for place, name in enumerate(names.column())}
            records.has_names = True
    if inner:
        yield from inner
    elif (whole := _from_members(node)).rows:
        yield path, whole
    else:
        for key, (_, child) in node.items():
            yield from _tables(child, f"{path}.{key}".lstrip("."))


def _holds_list(node: "Records | Members | str") -> bool:
    if isinstance(node, dict):
        return any(_holds_list(child) for _, child in node.values())
    return isinstance(node, Records)


def _from_members(members: Members) -> Records:
    """An object whose keys are the columns, the labels, the rows' numbers or the sentences."""
    lists = {key: child for key, (_, child) in members.items() if isinstance(child, Records)}
    objects = {key: child for key, (_, child) in members.items() if isinstance(child, dict)}
    are_columns = len(members) <= _MOST_FIELDS and any(
        role_of_name(key) in ("label", "class", "maybe class") and is_column_name(key)
        for key in lists or objects or members
    )
    items: Iterable[tuple[int, object]] = ()
    if lists:
        items = _across_lists(lists) if are_columns else _under_labels(lists)
    elif len(objects) > 1 and are_columns:
        items = (
            (line, {name: column.get(key, (0, ""))[1] for name, column in objects.items()})
            for key, (line, _) in max(objects.values(), key=len).items()
        )
    elif len(objects) > 1:
        items = ((members[key][0], _values(fields)) for key, fields in objects.items())
    elif not objects and are_columns:
        items = [(1, _values(members))]
    elif not objects:
        items = ((line, [key, value]) for key, (line, value) in members.items())
    records = Records()
    for line, item in items:
        records.add(line, item)
    return records


def _values(members: Members) -> dict[str, object]:
    return {key: value for key, (_, value) in members.items()}


def _across_lists(columns: dict[str, Records]) -> Iterator[tuple[int, object]]:
    longest = max((column.rows for column in columns.values()), key=len)
    rows = zip_longest(*(column.column() for column in columns.values()), fillvalue="")
    for (line, _, _), cells in zip(longest, rows, strict=True):
        yield line, dict(zip(columns, cells, strict=True))


def _under_labels(lists: dict[str, Records]) -> Iterator[tuple[int, object]]:
    for label, sentences in lists.items():
        for line, cells, _ in sentences.rows:
            yield line, {"text": "".join(cells), "label": label}
