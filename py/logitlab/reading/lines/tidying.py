"""Remove what surrounds the data, and keep the line numbers."""

import json
import re
from itertools import islice

from logitlab.base.messages import message, shorten
from logitlab.reading.collector import check_size
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.limits import MAX_CELLS
from logitlab.reading.lines.forms import FIELDS_FORM, LABEL_FIELD, TEXT_FIELD
from logitlab.reading.result import Skipped

_NUMBER = re.compile(r"(\d{1,7})(?:\s*[:,;|]|\s+[-–—]|\s)\s*")
_LABEL_FIELD, _TEXT_FIELD = re.compile(LABEL_FIELD), re.compile(TEXT_FIELD)


def tidied(lines: list[str]) -> dict[int, str]:
    """The lines that hold more than a rule or bare separators, by their numbers."""
    stripped = enumerate(map(str.strip, lines), 1)
    filled = {number: line for number, line in stripped if line.strip(",;|`-=_* \t")}
    check_size(len(filled), 1, MAX_CELLS)
    return _with_fields_read(_without_numbers(filled))


def _without_numbers(lines: dict[int, str]) -> dict[int, str]:
    """In lines like "1: ..." or "1, ...", only the counting shows that 1 is no label."""
    head = list(islice(lines.values(), 30))
    numbers = [int(match[1]) for line in head if (match := _NUMBER.match(line))]
    if len(numbers) < max(4, 0.8 * len(head)) or numbers[0] > 1:
        return lines
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return lines
    return {n: line[m.end() :] if (m := _NUMBER.match(line)) else line for n, line in lines.items()}


def _with_fields_read(lines: dict[int, str]) -> dict[int, str]:
    """Each "Label: ..." moves up beside its sentence. Among other lines, the pair is made exact."""
    below = {number for number, line in lines.items() if _LABEL_FIELD.match(line)}
    named = [number for number, line in lines.items() if _TEXT_FIELD.match(line)]
    if not (below or named):
        return lines
    above, read = {number - 1 for number in below}, dict(lines)
    joined = {n: f"{line} {lines[n + 1]}" if n in above else line for n, line in lines.items()}
    if len(below) > max(1, 0.4 * len(lines)) and above <= lines.keys() - below:
        return {number: line for number, line in joined.items() if number not in below}
    for number in named if 2 * len(named) <= len(lines) else ():
        cut = FIELDS_FORM.cut(joined[number])
        if cut and likeness(label_key(cut.label)) >= Likeness.SHORT:
            read[number] = f"[{json.dumps(cut.label)}]: {json.dumps(cut.text)}"
            if number in above:
                del read[number + 1]
        elif lines[number][0].islower():
            return lines  # "review" is a label here
    return read


def code_only(lines: list[str]) -> tuple[list[str], list[Skipped]]:
    """The inside of a ``` block, as chatbots write it, or JSON with comments above it."""
    start = "\n".join(line[:500] for line in lines[:50]).lstrip()
    # More lines above a block mean that the block is not where the data is.
    is_fenced = re.match(r'(?:[^"\t\n]+\n++){0,2}?```\w* *\n', start)
    if not is_fenced and not re.match(r'(?:(?:#|//).*\n\s*)+(?:\[\s*)?\{\s*"', start):
        return lines, []
    is_inside, kept, outside = not is_fenced, [], []
    for number, line in enumerate(lines, 1):
        is_fence = bool(re.fullmatch(r"\s*```\w*\s*", line))
        is_inside ^= is_fence
        is_data = is_inside and not is_fence and (is_fenced or not line.startswith(("#", "//")))
        kept.append(line if is_data else "")
        if not (is_data or is_fence) and line.strip():
            outside.append(Skipped(number, shorten(line), message("It is outside the data.")))
    return kept, outside
