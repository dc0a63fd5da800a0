"""New values in one row of a worksheet."""

import re
from collections.abc import Iterable, Sequence
from math import isfinite

from logitlab.export.xlsx import markup
from logitlab.export.xlsx.blocks import Block, Values
from logitlab.export.xlsx.formulas import moved
from logitlab.export.xlsx.markup import attributes, column_of, escaped, letters

_COLUMN = re.compile(r"""[^>]*?\sr\s*=\s*["']([A-Za-z]+)""")
_SPANS = re.compile(r"""\sspans\s*=\s*["'][^>"']*["']""")  # a hint that new cells would belie
_FORMULA = re.compile(rf"<{markup.PREFIX}f(\s[^>]*?)?(?:/>|>([^<]*)</[^>]*>)")
_VALUE = re.compile(rf"<{markup.PREFIX}[vt](?:\s[^>]*)?(?<!/)>(?:[^<]|<!)")
_TRUE = ("1", "true")


class RowEditor:
    """Give it the rows in order. `head` is the worksheet's XML up to its first row."""

    def __init__(self, head: str, prefix: str) -> None:
        self._p = prefix
        self._cell_start = re.compile(rf"(?=<{re.escape(prefix)}c[\s/>])")
        self._column_styles = {
            column: f' s="{span["style"]}"'
            for span in markup.elements("col", head)
            if span.get("style", "0") != "0"
            for column in range(int(span["min"]) - 1, min(int(span["max"]), markup.MAX_COLUMNS))
        }
        # Shared formulas whose defining cell is gone, with that cell's row and column.
        self.orphans: dict[str, tuple[str, int, int]] = {}
        self.has_dropped_formula = False

    def new(self, number: int, values: Values) -> str:
        p = self._p
        cells = self._written(number, sorted(values.items()), self._column_styles)
        cells = cells or f'<{p}c r="A{number}"/>' * bool(values)  # so an empty last row is there
        return f'<{p}row r="{number}">{cells}</{p}row>'

    def edited(self, row: str, number: int, values: Values, broken: Sequence[Block]) -> str:
        p = self._p
        tag, _, rest = row.partition(">")
        if tag.endswith("/"):
            tag, inside, after = tag[:-1], "", rest
        else:
            inside, _, after = rest.rpartition(f"</{p}row")
            after = after.partition(">")[2]
        inside, extension, more = inside.partition(f"<{p}extLst")
        styles = self._column_styles
        if "customFormat" in tag and (own := attributes(tag))["customFormat"] in _TRUE:
            styles = dict.fromkeys(values, f' s="{own.get("s", 0)}"')
        last = _COLUMN.match(inside, max(inside.rfind(f"<{p}c"), 0))
        if last and values and column_of(last[1]) < min(values) and not (broken or self.orphans):
            inside += self._written(number, sorted(values.items()), styles)
        else:
            inside = self._merged(self._cells(inside, number), number, values, broken, styles)
        return f"{_SPANS.sub('', tag)}>{inside}{extension}{more}</{p}row>{after}"

    def _cells(self, inside: str, number: int) -> dict[int, str]:
        """Each is given its address, as a new neighbour could shift one that has none."""
        cells, column, start = {}, -1, f"<{self._p}c"
        for cell in self._cell_start.split(inside)[1:]:
            found = _COLUMN.match(cell)
            column = column_of(found[1]) if found else column + 1
            cells[column] = (
                cell if found else cell.replace(start, f'{start} r="{letters(column)}{number}"', 1)
            )
        return cells

    def _merged(
        self,
        cells: dict[int, str],
        number: int,
        values: Values,
        broken: Sequence[Block],
        styles: dict[int, str],
    ) -> str:
        for block in broken:
            self._break_up(block, cells, number)
        for column, value in values.items():
            if old := cells.get(column):
                self._drop_formula(old, number, column)
                style = attributes(old.partition(">")[0]).get("s")
                own = f' s="{style}"' if style else ""
                blank = f'<{self._p}c r="{letters(column)}{number}"{own}/>'
                cells[column] = self._written(number, [(column, value)], {column: own}) or blank
            else:
                cells[column] = self._written(number, [(column, value)], styles)
        for column in cells if self.orphans else ():
            cells[column] = self._unshared(cells[column], number, column)
        return "".join([cells[column] for column in sorted(cells)])

    def _break_up(self, block: Block, cells: dict[int, str], number: int) -> None:
        """An array formula leaves its values. A merged cell's value goes into each of its rows."""
        cell = cells.get(block.left, "")
        if not block.is_merge:
            self.has_dropped_formula = True
            cells[block.left] = self._value_of(cell, number, block.left)
        elif number == block.top:
            block.shown = cell
        elif _VALUE.search(cell) or _FORMULA.search(cell):
            block.shown = ""  # the reader stops at a hidden value too
        elif _VALUE.search(block.shown):
            cells[block.left] = self._value_of(block.shown, number, block.left)

    def _value_of(self, cell: str, number: int, column: int) -> str:
        tag, _, inside = cell.partition(">")
        own = attributes(tag)
        kept = "".join(f' {name}="{own[name]}"' for name in ("s", "t", "vm") if name in own)
        return f'<{self._p}c r="{letters(column)}{number}"{kept}>{_FORMULA.sub("", inside)}'

    def _drop_formula(self, cell: str, number: int, column: int) -> None:
        if found := _FORMULA.search(cell):
            self.has_dropped_formula = True
            own = attributes(found[1] or "")
            if own.get("t") == "shared" and "ref" in own and found[2]:
                self.orphans[own.get("si", "")] = (markup.unescaped(found[2]), number, column)

    def _unshared(self, cell: str, number: int, column: int) -> str:
        found = _FORMULA.search(cell)
        if not found or (index := attributes(found[1] or "").get("si")) not in self.orphans:
            return cell
        formula, top, left = self.orphans[index]
        own = moved(formula, number - top, column - left).replace("&", "&amp;").replace("<", "&lt;")
        return cell.replace(found[0], f"<{self._p}f>{own.replace('>', '&gt;')}</{self._p}f>")

    def _written(
        self, number: int, values: Iterable[tuple[int, str | float]], styles: dict[int, str]
    ) -> str:
        """The cells that are not empty. Most of the time goes here."""
        p, row, cells = self._p, str(number), []
        for column, value in values:
            start = f'<{p}c r="{letters(column)}{row}"{styles.get(column, "")}'
            if not isinstance(value, str):
                if isfinite(value):
                    cells.append(f"{start}><{p}v>{+value}</{p}v></{p}c>")  # + makes True a number
                else:
                    cells.append(f'{start} t="e"><{p}v>#NUM!</{p}v></{p}c>')
            elif value:
                if len(value) > markup.MAX_CELL_CHARS // 2:
                    markup.require_short(value, number)
                space = ' xml:space="preserve"' if "\n" in value or value != value.strip() else ""
                text = f"<{p}t{space}>{escaped(value)}</{p}t>"
                cells.append(f'{start} t="inlineStr"><{p}is>{text}</{p}is></{p}c>')
        return "".join(cells)
