"""Give each column its role, or ask. The rule is a paragraph of docs/input.md."""

from logitlab.base.messages import message
from logitlab.reading.clues import is_column_name, label_asked_for
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.result import Layout, QuestionError, ReadingError, Request, shortened
from logitlab.reading.table import Role
from logitlab.reading.tables.grid import place_of
from logitlab.reading.tables.profile import FEW_ROWS, Profile

TICKS = frozenset(("1", "x", "✓", "✔", "✅", "yes", "true"))
_MOST_ASKED = 30
Roles = dict[int, Role]
Columns = list[Profile]


def cast(columns: Columns, declared: Roles, request: Request, layout: Layout) -> tuple[Role, ...]:
    """A question comes with the likeliest roles."""
    headings = {label_key(p.name): p.place for p in columns if p.name}
    model = [(label_key(name), role) for name, role in request.expected]
    if not all(name in headings or role in ("label", "carried") for name, role in model):
        model = []
    roles = {headings[name]: role for name, role in model if name in headings}
    if "label" not in roles.values() and not request.is_scoring:
        roles = {at: role for at, role in roles.items() if role != "carried"}
    for given in (declared, _chosen(request, layout)):
        displaced = {"text", "label"}.intersection(given.values())
        roles = {at: role for at, role in roles.items() if role not in displaced} | given

    def free() -> Columns:
        return [p for p in columns if p.place not in roles]

    doubted: Columns = []
    if not request.is_scoring and "label" not in roles.values():
        labels, doubted = _labels(free(), columns, request, has_model=bool(model))
        if not (labels or roles) and (lists := _lists(columns, doubted, request.known)):
            return tuple("text" if p in lists else "carried" for p in columns)
        if not labels and (labels := _ticks(free())):
            doubted = []
        likeliest = labels or [p for p in doubted[:1] if p.hint != "person" and not model]
        roles |= {p.place: "label" for p in likeliest}
    for label in [p for p in columns if roles.get(p.place) == "label"]:
        roles |= {p.place: "carried" for p in free() if p.is_twin_of(label)}
    texts = [] if "text" in roles.values() else _sentences(free())
    roles |= {p.place: "text" for p in texts[:1]}
    if "text" not in roles.values():
        roles |= _features(free(), has_some=not {"number", "category"}.isdisjoint(roles.values()))
    layout = layout.with_roles(tuple(roles.get(p.place, "carried") for p in columns))
    names = [layout.columns[p.place] for p in doubted or texts]
    if doubted:
        asked = message(
            "Which column holds the labels, if any? These could: {names}.", names=shortened(names)
        )
        raise QuestionError(asked, layout, "label", names)
    if len(texts) > 1:
        asked = message(
            "Which column holds the sentences? These could: {names}.", names=shortened(names)
        )
        raise QuestionError(asked, layout, "text", names)
    return layout.roles


def _chosen(request: Request, layout: Layout) -> Roles:
    choices = request.choices
    picks: dict[Role, str | None] = {"text": choices.text_column, "label": choices.label_column}
    picked = {place_of(name, layout.columns, layout): role for role, name in picks.items() if name}
    if len(picked) == 1 and all(picks.values()):
        raise ReadingError("The sentences and the labels need different columns. Pick two.", layout)
    given = {place_of(name, layout.columns, layout): role for name, role in choices.roles}
    return {at: role for at, role in given.items() if role not in picked.values()} | picked


def _labels(
    free: Columns, columns: Columns, request: Request, *, has_model: bool
) -> tuple[Columns, Columns]:
    """The column that plainly holds the labels, or else those that might, the likeliest first."""
    is_pair = len(columns) < 3
    few = [p for p in free if p.may_be_labels and len(p.counts) > 1]
    few = few or [p for p in free if p.may_be_labels and is_pair and p.words <= 2]
    likely = [p for p in few if not p.is_varied or len(p.filled) <= FEW_ROWS] or few
    # Whole numbers are likely labels in the last column, or in the first if it has fewer.
    first, last = columns[0], columns[-1]
    ends = [last, *[first] * (len(first.counts) < len(last.counts))] * (last in likely)
    likely = [p for p in likely if p.is_words or len(p.counts) == 2 or p in ends] or likely
    named = [p for p in free if p.hint in ("label", "class")]
    has_no_rival = all(p.hint == "text" for p in few)
    named = [p for p in named if p in few or len(p.filled) < 2 or has_no_rival]
    named = [p for p in named if p.name != "y" or "x" not in [other.name for other in columns]]
    # A column that someone has begun to fill in is a rival to a full one.
    are_full = not any(p.is_sparse for p in named)
    begun = [p for p in likely if p.is_sparse and not p.hint and are_full]
    clued = named + [p for p in likely if p.is_among()]
    plain = [p for p in few if p.is_words and p.is_among(request.known)]
    plain = plain or [p for p in named if p.hint == "label"] or clued + begun * bool(clued)
    found = [next(filter(p.is_twin_of, few), p) for p in (plain or likely)[:_MOST_ASKED]]
    found = sorted(set(found), key=lambda p: (p not in named, p is not last, p.place))
    # Beside sentences, staff names or a ticket's channel may well be no labels at all.
    is_odd = has_model or any(p.hint in ("person", "other") for p in found)
    if _sentences(free):
        is_odd |= any(p.name and (request.expected or (p.is_names and not is_pair)) for p in found)
    return (found, []) if len(found) == 1 and (plain or not is_odd) else ([], found)


def _lists(columns: Columns, labels: Columns, known: frozenset[str]) -> Columns:
    """The columns that each hold the sentences of the label at their top, if there are such."""
    texts = [p for p in columns if p.name and p.is_words and p.is_varied and p.hint in ("", "text")]
    likes = {p: likeness(label_key(label_asked_for(p.name)), known) for p in texts}
    lists = [p for p in texts if likes[p] >= Likeness.SHORT]
    are_plain = lists == texts and not any(p.words < 1.2 or is_column_name(p.name) for p in texts)
    is_so = [*likes.values()].count(Likeness.USUAL) > 1 or (are_plain and len(lists) > 1)
    return lists if is_so and all(p in texts or p.hint for p in labels) else []


def _ticks(free: Columns) -> Columns:
    """The columns of a one-hot label: ticks or ones, with exactly one in nearly every row."""
    marks = TICKS | {"0", "-", "no", "false"}
    ticks = [p for p in free if p.name and p.counts.keys() <= marks and TICKS & p.counts.keys()]
    rows = zip(*(profile.cells for profile in ticks), strict=True) if len(ticks) > 1 else ()
    sums = [sum(label_key(cell) in TICKS for cell in row) for row in rows]
    ticked = len(sums) - sums.count(0) * all("" in p.cells for p in ticks)  # or not yet labelled
    # Beside measurements, a few rows with two show that these are columns of their own.
    return ticks if sums.count(1) >= (0.8 if _sentences(free) else 1) * ticked > 0 else []


def _sentences(free: Columns) -> Columns:
    """The likeliest first. One with less than half the words of another is no rival to it."""
    found = [p for p in free if p.is_sentences]
    found = [p for p in found if p.hint == "text"] or found
    found = [p for p in found if label_key(p.name) in ("text", "sentence")] or found
    sizes = {p: p.words * len(p.counts) for p in found}
    rivals = [p for p in found if 2 * sizes[p] > max(sizes.values())]
    return sorted(rivals, key=sizes.__getitem__, reverse=True)


def _features(free: Columns, *, has_some: bool) -> Roles:
    """Numbers and categories. One column of words alone is sentences, however they repeat."""
    roles: Roles = {p.place: "number" for p in free if p.is_numbers and not p.is_identifiers}
    roles |= {p.place: "category" for p in free if p.is_categories}
    words = [p for p in free if p.is_words and p.filled]
    if has_some or not words or (roles and list(roles.values()) != ["category"]):
        return roles
    return {max(words, key=lambda p: (p.hint != "id", len(p.counts))).place: "text"}
