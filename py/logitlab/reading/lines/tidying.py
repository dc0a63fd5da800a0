"""Remove what surrounds the data, and keep the line numbers."""

import json
import re
from itertools import islice

from logitlab.base.messages import message, shorten
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.lines.forms import FIELDS_FORM, LABEL_FIELD, TEXT_FIELD
from logitlab.reading.result import Skipped

_NUMBER = re.compile(r"(\d{1,7})(?:\s*[:,;|]|\s+[-–—]|\s)\s*")
_LABEL_FIELD, _TEXT_FIELD = re.compile(LABEL_FIELD), re.compile(TEXT_FIELD)


def without_numbers(lines: dict[int, str]) -> dict[int, str]:
    """In lines like "1: ..." or "1, ...", only the counting shows that 1 is no label."""
    head = list(islice(lines.values(), 30))
    numbers = [int(match[1]) for line in head if (match := _NUMBER.match(line))]
    if len(numbers) < max(4, 0.8 * len(head)) or numbers[0] > 1:
        return lines
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return lines
    return {n: line[m.end() :] if (m := _NUMBER.match(line)) else line for n, line in lines.items()}


def with_fields_joined(lines: dict[int, str]) -> dict[int, str]:
    """Where about every other line is "Label: ...", each moves up beside its sentence."""
    places = {number for number, line in lines.items() if _LABEL_FIELD.match(line)}
    is_alternate = all(number - 1 in lines and number - 1 not in places for number in places)
    if not is_alternate or len(places) <= max(1, 0.4 * len(lines)):
        return lines
    return {
        number: f"{line} {lines[number + 1]}" if number + 1 in places else line
        for number, line in lines.items()
        if number not in places
    }


def with_stray_fields_read(lines: dict[int, str]) -> dict[int, str]:
    """A few of "Text: ..." with "Label: ..." go into the exact form, or "Text" would be a label."""
    numbers = [number for number, line in lines.items() if _TEXT_FIELD.match(line)]
    if not numbers or 2 * len(numbers) > len(lines):
        return lines
    read = dict(lines)
    for number in numbers:
        below = lines.get(number + 1, "")
        has_two_lines = bool(_LABEL_FIELD.match(below))
        cut = FIELDS_FORM.cut(f"{lines[number]} {below}" if has_two_lines else lines[number])
        if cut and likeness(label_key(cut.label)) >= Likeness.SHORT:
            read[number] = f"[{json.dumps(cut.label)}]: {json.dumps(cut.text)}"
            if has_two_lines:
                del read[number + 1]
        elif lines[number][0].islower():
            return lines  # "review" is a label here
    return read


def code_only(lines: list[str], start: str) -> tuple[list[str], list[Skipped]]:
    """The inside of a ``` block, as chatbots write it, or JSON with comments above it."""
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
