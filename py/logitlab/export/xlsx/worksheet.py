"""One worksheet's XML, with new values put in as it streams past."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

from logitlab.base.work import Work
from logitlab.export.xlsx import markup
from logitlab.export.xlsx.blocks import Block, Change, Values, changes
from logitlab.export.xlsx.markup import ATTRIBUTES, PREFIX, attributes, corners, elements
from logitlab.export.xlsx.rows import RowEditor

_BYTES_A_STEP = 1 << 16
_ROW_COST = 200  # as if it were that many bytes longer, so that short rows pause too
_START = re.compile(rf"<({PREFIX})sheetData{ATTRIBUTES}(/?)>")
_NUMBER = re.compile(r"""[^>]*?\sr\s*=\s*["'](\d+)""")
_DIMENSION = re.compile(rf"</?{PREFIX}dimension\b[^>]*>")
_MERGE = re.compile(rf"<{PREFIX}mergeCell(\s[^>]*?)(?:/>|>\s*</[^>]*>)")
_MERGES = re.compile(rf"</?{PREFIX}mergeCells\b[^>]*>")


class Worksheet:
    """`open_xml` opens the part, which unpacks to `size` bytes."""

    def __init__(self, open_xml: Callable[[], IO[bytes]], size: int) -> None:
        self._open, self._size = open_xml, size
        with open_xml() as file:  # Latin-1 carries the bytes of any other encoding through
            other = re.match(rb"(?i)[^>]*encoding\s*=\s*.(?!utf-?8)[a-z]", file.read(100))
        self._encoding = "latin-1" if other else "utf-8"
        self._share_read = 0.0
        self._rest: Iterator[str] = iter(())
        self.has_dropped_formula = False

    def blocks(self) -> Work[list[Block]]:
        """Merges are listed after the rows, so finding them takes a pass of its own."""
        found = []
        for xml in self._pieces():
            if "mergeCell" in xml:
                found += [Block(*corners(m["ref"]), True) for m in elements("mergeCell", xml)]
            if "array" in xml or "dataTable" in xml:
                arrays = [f for f in elements("f", xml) if f.get("t") in ("array", "dataTable")]
                spans = (f["ref"] for f in arrays if ":" in f.get("ref", ""))
                found += [Block(*corners(span), False) for span in spans]
            yield self._share_read
        return found

    def write(
        self, out: IO[bytes], rows: Iterable[tuple[int, Values]], length: int, blocks: list[Block]
    ) -> Work[None]:
        waiting, cost, done, read = [], 0, 0, 0.0

        def counted() -> Iterator[tuple[int, Values]]:
            nonlocal done
            for number, values in rows:
                if number > markup.MAX_ROWS or max(values, default=0) >= markup.MAX_COLUMNS:
                    raise markup.too_large()
                done += 1
                yield number, values

        for xml in self._edited(changes(counted(), blocks), blocks):
            waiting.append(xml)
            cost += len(xml) + _ROW_COST
            if cost > _BYTES_A_STEP or read != self._share_read:
                out.write("".join(waiting).encode(self._encoding, "xmlcharrefreplace"))
                waiting, cost, read = [], 0, self._share_read
                weight = _ROW_COST * max(length, done)
                yield (read * self._size + _ROW_COST * done) / (self._size + weight)
        out.write("".join(waiting).encode(self._encoding, "xmlcharrefreplace"))

    def _pieces(self) -> Iterator[str]:
        """The XML, cut only before opening tags."""
        with self._open() as file:
            rest = b""
            while more := file.read(_BYTES_A_STEP):
                self._share_read = file.tell() / self._size
                rest += more
                cut = rest.rfind(b"<", 0, -1)
                while cut > 0 and rest[cut + 1] == ord("/"):
                    cut = rest.rfind(b"<", 0, cut)
                if cut > 0:
                    yield rest[:cut].decode(self._encoding)
                    rest = rest[cut:]
            yield rest.decode(self._encoding)

    def _edited(self, changed: Iterator[Change | None], blocks: list[Block]) -> Iterator[str]:
        pieces, head = self._pieces(), ""
        while not (start := _START.search(xml := next(pieces))):
            head += xml
        head, prefix = head + xml[: start.start()], start[1]
        # The extent is optional, and is not known until the last row has come.
        yield _DIMENSION.sub("", head) + start[0].replace("/>", ">")
        closing = f"</{prefix}sheetData>" if start[2] else ""
        own = self._own_rows(chain([closing + xml[start.end() :]], pieces), prefix)
        editor = RowEditor(head, prefix)
        yield from _interleaved(own, changed, editor)
        self.has_dropped_formula = editor.has_dropped_formula
        yield from _without_broken_merges(self._rest, blocks)

    def _own_rows(self, pieces: Iterator[str], prefix: str) -> Iterator[tuple[int, str]]:
        """Each with its number. What follows the last is left in `_rest`."""
        start, number, unfinished = f"<{prefix}row", 0, ""
        for piece in pieces:
            xml, end, after = piece.partition(f"</{prefix}sheetData")
            _, *rows = (unfinished + xml).split(start)
            unfinished = start + rows.pop() if rows and not end else ""
            for row in rows:
                found = _NUMBER.match(row)
                number = int(found[1]) if found else _unstated_number(row, number)
                yield number, start + row if found else f'{start} r="{number}"{row}'
            if end:
                self._rest = chain([end + after], pieces)
                return


def _unstated_number(row: str, previous: int) -> int:
    """A row with no number is where its cells say, or else next."""
    cells = elements("c", row)
    return next((corners(cell["r"])[0] for cell in cells if "r" in cell), previous + 1)


def _interleaved(
    own: Iterator[tuple[int, str]], changed: Iterator[Change | None], editor: RowEditor
) -> Iterator[str]:
    def kept(number: int, row: str) -> str:
        return editor.edited(row, number, {}, ()) if editor.orphans and "shared" in row else row

    end = (markup.MAX_ROWS + 1, "")
    at, row = next(own, end)
    for change in changed:
        if change is None:
            yield ""
            continue
        number, values, broken = change
        while at < number:
            yield kept(at, row)
            at, row = next(own, end)
        if at == number:
            yield editor.edited(row, number, values, broken)
            at, row = next(own, end)
        elif broken:
            yield editor.edited(editor.new(number, {}), number, values, broken)
        else:
            yield editor.new(number, values) if values else ""
    while row:
        yield kept(at, row)
        at, row = next(own, end)


def _without_broken_merges(pieces: Iterator[str], blocks: list[Block]) -> Iterator[str]:
    """Excel takes an empty list of merges for damage."""
    merges = [block for block in blocks if block.is_merge]
    gone = {(merge.top, merge.left) for merge in merges if merge.is_broken}
    count = sum(not merge.is_broken for merge in merges)

    def merge(found: re.Match[str]) -> str:
        return "" if corners(attributes(found[1])["ref"])[:2] in gone else found[0]

    def list_tag(found: re.Match[str]) -> str:
        return re.sub(r"""(?<=count=["'])\d+""", str(count), found[0]) if count else ""

    for xml in pieces:
        yield _MERGES.sub(list_tag, _MERGE.sub(merge, xml)) if gone else xml
