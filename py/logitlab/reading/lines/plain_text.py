"""Decide whether text is a table, typed lines or lists under headings, and read it so."""

from collections import Counter
from collections.abc import Collection
from itertools import chain

from logitlab.base.messages import shorten
from logitlab.base.work import Work, part
from logitlab.reading.files.decoding import Source
from logitlab.reading.labels import label_key
from logitlab.reading.lines.forms import FORMS, explicit_cut
from logitlab.reading.lines.headings import has_headings, read_headings
from logitlab.reading.lines.tidying import JoinedFields, WithoutNumbers
from logitlab.reading.lines.typed import Fit, main_form, rank_forms, read_typed
from logitlab.reading.result import Choices, NoLabelsError, Reading
from logitlab.reading.tables.delimited import Dialect, Row, dialects, rows, trimmed
from logitlab.reading.tables.header import named_header
from logitlab.reading.tables.plan import Plan, make_plan
from logitlab.reading.tables.rows import HEAD_ROWS, Table, head_of, read_table

_SAMPLE_LINES = 800
_SAMPLE_CHARS = 300
_COLON_FORM = next(form for form in FORMS if ":" in form.marks)


def read_plain(
    source: Source, head: list[str], choices: Choices, known: Collection[str]
) -> Work[Reading]:
    """`head` is the first lines of the source."""
    keys = {label_key(label) for label in known}
    lines = [line for line in map(str.strip, head) if line]
    if sum(line[0] == "[" and bool(explicit_cut(line)) for line in lines) >= len(lines) / 2:
        return (yield from read_typed(source, _COLON_FORM, lines, choices, known))

    score, table, plan = _best_table(source, head, choices, keys)
    yield 0.0
    is_picked = choices.text_column or choices.label_column
    if table and plan and (is_picked or (plan.header_line and score >= _sure_score(plan))):
        return (yield from read_table(table, choices, known, plan))
    sample = yield from part(_spread_sample(source), 0, 0.1)
    fits = yield from rank_forms(sample, choices, keys)
    if table and plan and _table_wins(score, plan, fits):
        return (yield from part(read_table(table, choices, known, plan), 0.1, 1))

    for tidied in (WithoutNumbers, JoinedFields):
        if tidied.suits(lines):
            source = tidied(source)
            sample = yield from part(_spread_sample(source), 0.1, 0.1)
            fits = yield from rank_forms(sample, choices, keys)
    best = fits[0] if fits else None
    if (not best or best.score < 0.6) and has_headings(head, keys):
        listed = yield from part(read_headings(source, known), 0.1, 1)
        if _headings_win(listed, head, best):
            return listed
    if best:
        work = read_typed(source, main_form(fits), sample, choices, known)
        reading = yield from part(work, 0.1, 1)
        if reading.texts:
            return reading
    raise NoLabelsError(
        f'No labels were found, starting with "{shorten(lines[0], 40)}". Give each line a label '
        'and a sentence, like "happy: What a lovely day", or paste two columns from a spreadsheet.'
    )


def _sure_score(plan: Plan) -> float:
    """The score above which a table with a header needs no comparing with typed lines."""
    # A familiar header over even rows scores a half, however poor the labels are.
    return 0.48 if plan.doubt else 0.85


def _table_wins(score: float, plan: Plan, fits: list[Fit]) -> bool:
    if not fits:
        return True
    if fits[0].form is _COLON_FORM and fits[0].score > 0.9 and not plan.header_line:
        return False
    # A line that is cut at its last comma has the same label as the table's last column.
    return score >= fits[0].score - (0.15 if plan.header_line else 0.05)


def _headings_win(reading: Reading, head: list[str], rival: Fit | None) -> bool:
    labels = set(reading.labels)
    if len(labels) > 1:
        return not rival or len(reading.texts) > len(reading.skipped)
    is_marked = any(line.strip().endswith(":") or line.startswith("#") for line in head[:3])
    return bool(labels) and is_marked and not rival


def _spread_sample(source: Source) -> Work[list[str]]:
    """Lines from all through the text, since it may be sorted by label."""
    sample: list[str] = []
    count, every = 0, 1
    for lines in source.filled_lines():
        for _, line in lines:
            count += 1
            if count * 0.618034 % 1 * every < 1 and line.strip(",;|`-=_* \t"):
                is_long = len(line) > 2 * _SAMPLE_CHARS
                sample.append(line[:_SAMPLE_CHARS] + line[-_SAMPLE_CHARS:] if is_long else line)
            if len(sample) > _SAMPLE_LINES:
                sample, every = sample[::2], 2 * every
        yield source.done
    return sample


def _best_table(
    source: Source, head: list[str], choices: Choices, keys: Collection[str]
) -> tuple[float, Table | None, Plan | None]:
    """The reading as a table that explains most rows, with the share that it explains."""
    best: tuple[float, Table | None, Plan | None] = (-1.0, None, None)
    for dialect in dialects(head):
        sample = head_of(rows(head, dialect))
        cells = [row for row in (trimmed(row[1]) for row in sample) if row]
        if not cells:
            continue
        evenness = _evenness(sample)
        is_named = named_header(cells, choices) is not None
        if evenness < 0.45 and not is_named:
            continue
        plan = make_plan(sample, choices, keys)
        if not plan or not _is_table(plan, dialect, sample, evenness, choices):
            continue
        below = [row for row in sample if row[0] > plan.header_line and "".join(row[1]).strip()]
        share = (
            sum(len(row[1]) > max(plan.text, plan.label, 1) for row in below) / len(below)
            if below
            else 1
        )
        score = (
            share * (0.5 + plan.quality / 2 if is_named else plan.quality) * (0.9 + evenness / 10)
        )
        if share >= 0.3 and score > best[0]:
            best = score, table_of(source, dialect), plan
    return best


def _evenness(sample: list[Row]) -> float:
    """The share of rows with the commonest number of cells, if that is two or more."""
    widths = Counter(len(cells) for _, cells, _ in sample)
    return max((count for width, count in widths.items() if width > 1), default=0) / len(sample)


def _is_table(
    plan: Plan, dialect: Dialect, sample: list[Row], evenness: float, choices: Choices
) -> bool:
    """Whether there is more to these rows than a sentence and a label typed on each line."""
    if dialect.markdown or (plan.by_column and (evenness > 0.8 or not dialect.spaced)):
        return True
    quoted = sum(not raw or cells != raw.split(dialect.separator) for _, cells, raw in sample)
    if dialect.spaced:
        # Prose has commas too. It is a table only with a header, or with a column of numbers.
        if len(plan.names) < 3:
            return bool(
                plan.header_line
                and not plan.doubt
                and (quoted or choices.label_column or choices.text_column)
            )
        numbered = sum(any(cell.strip()[:1].isdigit() for cell in row[1]) for row in sample)
        is_even = evenness > 0.9 and (numbered > 0.8 * len(sample) or dialect.separator != ",")
        return bool(plan.header_line) or (is_even and not plan.doubt)
    if plan.header_line or choices.header:
        return True
    padded = sum(not cells[-1].strip() for _, cells, _ in sample) > len(sample) / 2
    return evenness >= 0.6 and (len(plan.names) > 2 or quoted > 0 or padded)


def table_of(source: Source, dialect: Dialect) -> Table:
    """The source as a table in this dialect."""
    return Table(
        dialect.description,
        lambda: rows(chain.from_iterable(source.lines()), dialect),
        lambda _: source.done,
        dialect.separator,
        source.ends_mid_line,
        dialect.spaced,
    )


def head_lines(source: Source) -> list[str]:
    """Enough of the first lines to judge the rest by."""
    head: list[str] = []
    filled = size = 0
    for line in chain.from_iterable(source.lines()):
        head.append(line)
        filled += bool(line.strip(",;| \t"))
        size += len(line)
        if filled >= 4 * HEAD_ROWS or (size > 60_000 and filled > 40):
            break
        if len(head) > 2_000_000:
            break
    return head
