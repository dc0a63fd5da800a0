"""What an edit did to a text."""

from collections.abc import Sequence

_SLIP_CHARS = 12  # mending a word is part of typing it


def loses_much(old: str, new: str) -> bool:
    """Whether the edit took away more than a slip of the finger."""
    return lost_chars(old, new) > _SLIP_CHARS


def lost_chars(old: str, new: str) -> int:
    """The length of the stretch of `old` that was deleted or typed over."""
    return len(old) - sum(_same_ends(old, new))


def merged(text: str, before: str | None, after: str) -> str:
    """`text` with the edit that turned `before` into `after`.

    The two differ when someone types into a box that has yet to show `text`, as at start-up.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # as a text box spells it
    if before is None or text in (before, after, ""):
        return after
    if not before:
        return text.removesuffix("\n") + "\n" + after
    if text.endswith("\n" + before):
        return text.removesuffix(before) + after
    lines, old, new = text.split("\n"), before.split("\n"), after.split("\n")
    head, tail = _same_ends(old, new)
    if not head and not tail:
        return after  # all of it was replaced
    removed, added = old[head : len(old) - tail], new[head : len(new) - tail]
    places = [n for n in range(len(lines)) if removed and lines[n : n + len(removed)] == removed]
    place = min(places, key=lambda n: abs(n - head), default=len(lines))
    lines[place : place + len(removed)] = added
    return "\n".join(lines)


def _same_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    head = _same_start(old, new)
    return head, _same_start(old[head:][::-1], new[head:][::-1])


def _same_start(old: Sequence[str], new: Sequence[str]) -> int:
    low, high = 0, min(len(old), len(new))
    while low < high:  # comparing slices is far quicker than a loop over characters
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
