"""Give each column its role. Columns are ranked by plain evidence, and a tie is a question."""

from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from logitlab.base.messages import Message, message, shorten
from logitlab.reading.clues import hint_in, label_asked_for
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.limits import MAX_CLASSES
from logitlab.reading.result import (
    Layout,
    NoLabelsError,
    Option,
    ReadingError,
    Request,
    shortened,
)
from logitlab.reading.table import Role
from logitlab.reading.tables.grid import place_of
from logitlab.reading.tables.profile import FEW_ROWS, Profile

TICKS = frozenset(("1", "x", "✓", "✔", "✅", "yes", "true"))


class Casting:
    """The choice of roles for one table. `layout` goes with any question or refusal."""

    def __init__(self, profiles: list[Profile], request: Request, layout: Layout) -> None:
        self._profiles, self._request, self._layout = profiles, request, layout
        choices = request.choices
        picks: dict[Role, str | None] = {"text": choices.text_column, "label": choices.label_column}
        picked = {place_of(c, layout.columns, layout): role for role, c in picks.items() if c}
        if len(picked) == 1 and all(picks.values()):
            self._refuse(message("The sentences and the labels need different columns. Pick two."))
        self._roles: dict[int, Role] = {}
        given = [(place_of(name, layout.columns, layout), role) for name, role in choices.roles]
        for place, role in [*given, *picked.items()]:
            if role in picks:  # only one column can have it
                self._roles = {at: old for at, old in self._roles.items() if old != role}
            self._roles[place] = role

    def _refuse(self, problem: Message, kind: type[ReadingError] = ReadingError) -> NoReturn:
        raise kind(problem, self._layout)

    def _free(self) -> list[Profile]:
        return [profile for profile in self._profiles if profile.place not in self._roles]

    def _having(self, role: Role) -> Profile | None:
        return next((self._profiles[at] for at, its in self._roles.items() if its == role), None)

    def lists_under_labels(self) -> list[int]:
        """The columns that each hold the sentences of the label at their top, if there are such.

        A column of labels always comes first.
        """
        lists = [
            p for p in self._profiles if p.name and p.is_words and p.hint not in ("id", "other")
        ]
        if self._roles or self._request.is_scoring or any(self._label_rank(p) > 2 for p in lists):
            return []
        names = {p: label_key(label_asked_for(p.name)) for p in lists if p.is_varied or p.words > 2}
        likes = {p: likeness(key, self._request.known) for p, key in names.items()}
        are_usual = list(likes.values()).count(Likeness.USUAL) > 1
        are_plain = len(names) == len(lists) and all(
            p.is_sentences and likes[p] >= Likeness.SHORT and not hint_in(names[p]) for p in names
        )
        has_labels = any(self._label_rank(p) > (2 if are_usual else 1) for p in self._profiles)
        chosen = [p.place for p in names if likes[p] >= Likeness.SHORT]
        return chosen if len(chosen) > 1 and (are_usual or are_plain) and not has_labels else []

    def tick_columns(self) -> list[int]:
        """The columns of a one-hot label: ticks or ones, exactly one in each row."""
        marks = TICKS | {"0", "-", "no", "false"}
        ticks = [
            p for p in self._free() if p.name and p.counts.keys() <= marks and TICKS & {*p.counts}
        ]
        has_labels = self._having("label") or any(
            p.hint in ("label", "class") for p in self._free()
        )
        if len(ticks) < 2 or has_labels or self._request.is_scoring:
            return []
        rows = zip(*(profile.cells for profile in ticks), strict=True)
        sums = [sum(label_key(cell) in TICKS for cell in row) for row in rows]
        return [p.place for p in ticks] if sums.count(1) > 0.8 * (len(sums) - sums.count(0)) else []

    def roles(self, carried: list[int], has_labels: bool) -> tuple[Role, ...]:
        """Sentences train alone. Without them, numbers and categories do."""
        self._roles |= dict.fromkeys(carried, "carried")
        if not (has_labels or self._request.is_scoring or self._having("label")) and self._free():
            self._roles[self._label().place] = "label"
        if (label := self._having("label")) and not label.repeats and len(label.filled) > FEW_ROWS:
            self._refuse(self._not_labels(label))
        if not self._having("text") and (text := self._sentences()):
            self._roles[text.place] = "text"
        text = self._having("text")
        if not (text and (text.is_sentences or self._request.choices.text_column)):
            features = {p.place: role for p in self._free() if (role := _feature_role(p))}
            # One column of words is short sentences, however often they repeat.
            is_text = list(features.values()) == ["category"] or len(self._profiles) == 1
            self._roles |= {} if is_text and not text else features
        if {"text", "number", "category"}.isdisjoint(self._roles.values()):
            words = [p for p in self._free() if p.is_words or self._request.is_scoring]
            if not words:
                self._refuse(message("No column holds sentences or measurements. Pick one."))
            self._roles[max(words, key=lambda p: (p.hint != "id", len(p.counts))).place] = "text"
        return tuple(self._roles.get(profile.place, "carried") for profile in self._profiles)

    def _label_rank(self, profile: Profile) -> int:
        """0: no labels. 1: for want of better. 2: numbers. 3: words. 4 and up: named or known."""
        is_named = profile.hint in ("label", "class")
        if len(profile.counts) > MAX_CLASSES:
            return int(is_named or (profile.repeats and not profile.is_sentences))
        if profile.is_among(self._request.known) and profile.is_words:
            return 6
        if profile.hint == "label" and not (profile.is_sentences and profile.is_varied):
            return 5 if len(profile.counts) != 1 else 3  # as when a tool's one label is voted on
        is_whole = profile.is_numbers and all(key.lstrip("-").isdecimal() for key in profile.counts)
        is_short = profile.is_words and (profile.words <= 3 or not profile.is_varied)
        if not (is_short or is_whole or (profile.is_numbers and "class" in profile.hint)):
            return int(is_named and bool(profile.filled))
        if is_named or (profile.is_among() and profile.hint not in ("id", "other")):
            return 4 if len(profile.counts) > 1 else 1
        if not profile.repeats:
            return int(len(profile.filled) <= 5 and profile.hint not in ("id", "text"))
        if profile.hint in ("id", "other", "text") or len(profile.counts) == 1 or profile.words > 5:
            return int(
                profile.hint != "text" and (len(profile.counts) > 1 or len(self._profiles) < 3)
            )
        return 3 if profile.is_words or profile.hint == "maybe class" else 2

    def _label(self) -> Profile:
        best = _best(self._free(), self._label_rank)
        if not (rank := self._label_rank(best[0])) or not best[0].filled:
            self._refuse(self._not_labels(min(best, key=lambda p: p.words)), NoLabelsError)
        if not best[0].name:  # with nothing else to go by: users repeat too, and labels come last
            best = _best(best, lambda p: (len(p.counts) <= FEW_ROWS, p.place * (rank < 3)))
        if rank == 1:
            best = _best(best, lambda profile: (profile.repeats, -round(profile.words)))
        # Where one column numbers the labels and another names them, the names are more use.
        names = [p for p in self._free() if p.is_words and self._label_rank(p) > 2]
        best = [
            next((n for n in names if not p.is_words and n.agrees_with(p)), p) for p in best[:12]
        ]
        # A column that someone has begun to fill in is a rival to a full one.
        begun = [p for p in names if 2 * p.cells.count("") > len(p.cells) and rank == 4]
        best += [p for p in begun if all(one.cells.count("") == 0 for one in best)]
        rivals = [p for at, p in enumerate(best) if not any(map(p.agrees_with, best[:at]))]
        return rivals[0] if len(rivals) == 1 else self._ask(rivals, "label")

    def _not_labels(self, profile: Profile) -> Message:
        name = self._layout.columns[profile.place]
        if not profile.filled:
            return message("The column “{name}” is empty. Put a label in each row.", name=name)
        return message(
            "No labels were found. The column “{name}” holds identifiers, dates or free text, such "
            "as “{cell}”. Pick or add a column of labels, such as happy and sad.",
            name=shorten(name),
            cell=shorten(profile.filled[0], 40),
        )

    def _sentences(self) -> Profile | None:
        def rank(profile: Profile) -> tuple[bool, ...]:
            is_exact = label_key(profile.name) in ("text", "sentence")
            return is_exact, profile.hint == "text", profile.hint in ("", "maybe text")

        best = _best([profile for profile in self._free() if profile.is_sentences], rank)
        if not best:
            return None
        sizes = {p: p.words * len(p.counts) for p in best}
        longest = max(best, key=sizes.__getitem__)
        rivals = [p for p in best if 2 * sizes[p] > sizes[longest] and p.cells != longest.cells]
        return self._ask([longest, *rivals], "text") if rivals else longest

    def _ask(self, rivals: list[Profile], role: Role) -> NoReturn:
        names = [self._layout.columns[place] for place in sorted(p.place for p in rivals)[:12]]
        options = (
            Option(
                message("Use “{name}”", name=shorten(name, 40)),
                replace(self._request.choices, **{f"{role}_column": name}),
            )
            for name in names
        )
        listed = shortened(names)
        question = (
            message("Which column holds the labels? It could be any of {names}.", names=listed)
            if role == "label"
            else message(
                "Which column holds the sentences? It could be any of {names}.", names=listed
            )
        )
        raise ReadingError(question, self._layout, tuple(options))


def _best(
    profiles: list[Profile], rank: Callable[[Profile], int | tuple[int, ...]]
) -> list[Profile]:
    ranks = [top if isinstance(top := rank(p), tuple) else (top,) for p in profiles]
    highest = max(ranks, default=())
    return [profile for profile, its in zip(profiles, ranks, strict=True) if its == highest]


def _feature_role(profile: Profile) -> Role | None:
    if profile.is_numbers and not profile.is_identifiers:
        return "number"
    is_category = profile.is_words and profile.repeats and profile.hint not in ("id", "text")
    is_few = len(profile.counts) <= max(len(profile.filled) / 10, FEW_ROWS)
    if is_category and is_few and len(profile.counts) > 1:
        return "category"
    is_mistyped = profile.is_numbers_but_one and not profile.is_numbers and profile.hint != "id"
    return "number" if is_mistyped else None
