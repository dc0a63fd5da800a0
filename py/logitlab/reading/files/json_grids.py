"""Find the tables in JSON and JSON Lines, however they are wrapped."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

from logitlab.base.messages import message, shorten
from logitlab.base.nesting import MAX_DEPTH, require_shallow
from logitlab.base.work import Work, finish, part
from logitlab.reading.clues import hint_in, is_column_name
from logitlab.reading.collector import ROWS_A_STEP, check_size
from logitlab.reading.files.decoding import without_surrogates
from logitlab.reading.limits import MAX_CELLS
from logitlab.reading.lines.forms import exact_cut
from logitlab.reading.result import ReadingError, Skipped
from logitlab.reading.tables.grid import Grid, is_filled

_OPENING = re.compile(r"""\{\s*["'}]|\[\s*["{\[\]\d]""")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_DECLARING = ("columns", "fields", "features", "feature_names", "attributes", "headers")
_SENTENCE_LISTS = ("patterns", "examples", "sentences", "utterances", "texts", "phrases")


def _members(pairs: list[tuple[str, Any]]) -> Any:
    """Where sentences are mapped to labels, a repeated sentence is still a row."""
    members = dict(pairs)
    is_record = len(members) == len(pairs) or any(map(is_column_name, members))
    return members if is_record else list(map(list, pairs))


# Numbers stay as they are written, as in any other table.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_members,
    parse_int=str,
    parse_float=str,
    parse_constant=lambda _: None,
    strict=False,
)


def json_grids(lines: list[str], may_be_text: bool = False) -> Work[dict[str, Grid]]:
    """The tables, by the path of keys that leads to each; none if the text is not meant as JSON."""
    start = "\n".join(islice((line[:500] for line in lines if line.strip()), 2)).lstrip()
    if not _OPENING.match(start) or exact_cut(start.partition("\n")[0]):
        return {}
    try:
        grids = yield from _grids(lines)
    except json.JSONDecodeError as error:
        if may_be_text or not re.match(r"\[?\s*\{", start):
            return {}
        raise ReadingError(
            "This JSON is broken or cut short at line {line}. Check the commas, brackets and "
            "double quotation marks there, or download it again.",
            line=error.lineno,
        ) from None
    grids = {name: grid for name, grid in grids.items() if len(grid.rows) > bool(grid.header)}
    if grids or may_be_text:
        return grids
    raise ReadingError(
        "This JSON holds no rows. It should be a list like {example}.",
        example='[{"text": "What a lovely day", "label": "happy"}]',
    )


def _grids(lines: list[str]) -> Work[dict[str, Grid]]:
    head = [text for line in lines[:30] if (text := line.strip())]
    is_opening = not head or head[0][-1] in "[{" or head[0].startswith(("[{", "[["))
    if len(head) > 1 and not is_opening and 2 * sum(map(bool, map(_parsed, head))) >= len(head):
        skipped: list[Skipped] = []
        grid = yield from _grid(_one_a_line(lines, skipped), len(lines))
        return {"": Grid(grid.rows, grid.lines, grid.header, tuple(skipped))}
    text = "\n".join(lines).rstrip()
    yield from part(require_shallow(text), 0, 0.1)
    start = len(text) - len(text.lstrip())
    if text[start] == "[":
        grid = yield from _grid(_values(text, start + 1, "]"), len(lines))
        return {"": grid} if grid.header or any(len(row) > 1 for row in grid.rows) else {}
    values = list(_values(text, start, ""))
    if len(values) > 1:
        return {"": (yield from _grid(values, len(lines)))}
    grids = {}
    for path, items in _lists(values[0][1], ""):
        grids[without_surrogates(path[1:])] = yield from _grid(enumerate(items, 1), len(items))
    return grids


def _parsed(line: str) -> Any:
    """The object or list on one line of JSON Lines, or None if it is broken."""
    if line.count("[") + line.count("{") > MAX_DEPTH:
        finish(require_shallow(line))
    try:
        value = _DECODER.decode(line.rstrip(", \t"))
    except ValueError:
        return None
    return value if isinstance(value, (dict, list)) else None


def _one_a_line(lines: list[str], skipped: list[Skipped]) -> Iterator[tuple[int, Any]]:
    reason = message("It is not complete JSON. Check its quotation marks and brackets.")
    for number, line in enumerate(lines, 1):
        if line.strip("[], \t") and (value := _parsed(line)) is not None:
            yield number, value
        elif line.strip("[], \t"):
            skipped.append(Skipped(number, shorten(line), reason))
            check_size(len(skipped), 1, MAX_CELLS)


def _values(text: str, at: int, closing: str) -> Iterator[tuple[int, Any]]:
    """The values that follow each other from here, each with its line."""
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and text[gap.end() : gap.end() + 2] != closing:
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        value, at = _DECODER.raw_decode(text, gap.end())
        yield line, value


def _lists(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    """The lists of rows at any depth; failing those, an object that is itself a table."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        yield path, value
    if not isinstance(value, dict):
        return
    children = {f"{path}.{key}": child for key, child in value.items()}
    nested = (found for at, c in children.items() if _has_list(c) for found in _lists(c, at))
    names = _declared_names(value)
    if inner := list(_named_rows(value, path, names) if names else ()) or list(nested):
        yield from inner
    elif rows := _rows_in(value):
        yield path, rows
    else:
        yield from (found for at, child in children.items() for found in _lists(child, at))


def _declared_names(members: dict[str, Any]) -> list[str]:
    """The columns' names, where they are listed apart from the rows."""
    for key, child in members.items():
        if key.lower() in _DECLARING and isinstance(child, list):
            return [str(c.get("name", n) if type(c) is dict else c) for n, c in enumerate(child, 1)]
    return next(filter(None, (_declared_names(c) for c in members.values() if type(c) is dict)), [])


def _named_rows(members: dict[str, Any], path: str, names: list[str]) -> Iterator[tuple[str, Any]]:
    """Several lists of bare rows side by side are under their labels, unless they are splits."""
    groups = {}
    for key, child in members.items():
        if isinstance(child, dict):
            yield from _named_rows(child, f"{path}.{key}", names)
        elif type(child) is list and {*map(type, child)} == {list} and key not in _DECLARING:
            heads = names + [str(n + 1) for n in range(len(names), max(map(len, child)))]
            groups[key] = [dict(zip(heads, row, strict=False)) for row in child]
    has_labels = any(name.lower() in ("label", "class", "target") for name in names)
    if len(groups) > 1 and not has_labels and not {"train", "test"} <= groups.keys():
        yield path, [row | {"label": key} for key, rows in groups.items() for row in rows]
    else:
        yield from ((f"{path}.{key}", rows) for key, rows in groups.items())


def _has_list(value: Any) -> bool:
    return any(map(_has_list, value.values())) if isinstance(value, dict) else type(value) is list


def _rows_in(members: dict[str, Any]) -> list[Any]:
    """The rows of an object whose keys are columns, labels, the rows' numbers or sentences."""
    lists = {key: child for key, child in members.items() if isinstance(child, list)}
    objects = {key: child for key, child in members.items() if isinstance(child, dict)}
    are_columns = any(
        is_column_name(key) and hint_in(key) in ("label", "class")
        for key in lists or objects or members
    )
    if lists and not are_columns:
        return [{"text": text, "label": key} for key, texts in lists.items() for text in texts]
    if are_columns and (lists or len(objects) > 1):
        columns = lists or objects
        check_size(max(map(len, columns.values())), len(columns), MAX_CELLS)
        keys = max(objects.values(), key=len, default=())
        cells = lists.values() or [list(map(column.get, keys)) for column in objects.values()]
        return [dict(zip(columns, row, strict=True)) for row in zip_longest(*cells)]
    if objects:
        return list(objects.values()) if len(objects) > 1 else []
    return [members] if are_columns else list(map(list, members.items()))


def _grid(items: Iterable[tuple[int, Any]], last_line: int) -> Work[Grid]:
    """Nested fields become columns with names like "row.text"."""
    names: dict[str, Any] = {}  # only the keys count, in the order in which they first came
    rows, lines, has_header = [], [], False
    for line, item in items:
        has_header = has_header or isinstance(item, dict)
        for row in _plain_row(item, names) or _rows_of(item, names):
            rows.append(row)
            lines.append(line)
            check_size(len(rows), len(names), MAX_CELLS)
            if len(rows) % ROWS_A_STEP == 0:
                yield line / last_line
    if has_header and is_filled(header := list(map(without_surrogates, names))):
        return Grid([header, *rows], [0, *lines], range(1))
    return Grid(rows, lines)


def _plain_row(item: Any, names: dict[str, Any]) -> list[list[str]]:
    """What `_rows_of` makes of the commonest item, an object with text in each column; else []."""
    if type(item) is not dict or [*item] != [*names]:
        return []
    row = [without_surrogates(value) for value in item.values() if type(value) is str]
    return [row] if len(row) == len(item) else []


def _rows_of(item: Any, names: dict[str, Any]) -> Iterator[list[str]]:
    """An item's cells under the `names`, to which any new column is added."""
    values = item if isinstance(item, list) else [item]
    fields = _flat(item if isinstance(item, dict) else dict(enumerate(values, 1)), "")
    if not any(hint_in(name) in ("label", "class") for name in fields):
        fields = _flat(fields, "", opens_lists=True)
    names |= fields
    # An item that holds a list of sentences, as an intent does, gives a row for each.
    lists = (name for name in fields if isinstance(fields[name], list))
    many = next((name for name in lists if name.lower().endswith(_SENTENCE_LISTS)), None)
    for record in [fields] if many is None else (fields | {many: one} for one in fields[many]):
        yield [_cell(name, record.get(name)) for name in names]


def _flat(record: dict[Any, Any], prefix: str, opens_lists: bool = False) -> dict[str, Any]:
    """Labelling tools and chat formats keep the label inside short lists of objects."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        is_short = opens_lists and isinstance(value, list) and 0 < len(value) <= 3
        if isinstance(value, dict) or (is_short and isinstance(value[0], dict)):
            inner = dict(enumerate(value, 1)) if is_short else value
            fields |= _flat(inner, f"{prefix}{key}.", opens_lists)
        else:
            fields[f"{prefix}{key}"] = value
    return fields


def _cell(name: str, value: Any) -> str:
    if type(value) is str:
        return without_surrogates(value)
    if isinstance(value, list) and (len(value) < 2 or hint_in(name) == "text"):
        return " ".join(_cell(name, item) for item in value)
    return "" if value is None else without_surrogates(json.dumps(value, ensure_ascii=False))
