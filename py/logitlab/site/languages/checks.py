"""What can be wrong with a message in the source, or with a translation."""

from collections.abc import Iterable, Iterator

from babel.messages import Catalog, Message

from logitlab.base.messages import shorten
from logitlab.experiment.lesson_languages import lines_match
from logitlab.site.languages.calls import Call
from logitlab.site.languages.slots import slots_in


def forms_of(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Babel holds a message's id or translation as one string, or as several."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def is_translated(entry: Message) -> bool:
    return bool(entry.id) and not entry.fuzzy and all(forms_of(entry.string))


def call_faults(calls: Iterable[Call]) -> Iterator[str]:
    first_use: dict[str, Call] = {}
    for call in calls:
        if fault := call.fault():
            yield f"{call.path}:{call.line}: {fault}"
        elif (first := first_use.setdefault(call.ids[0], call)).ids != call.ids:
            yield f"{call.path}:{call.line}: has another plural in {first.path}:{first.line}"


def unusable(catalogue: Catalog) -> Iterator[str]:
    """Translations that would break the page."""
    names: set[tuple[str, str]] = set()
    for entry in filter(is_translated, catalogue):
        ids, forms = forms_of(entry.id), forms_of(entry.string)
        if entry.context:
            if not lines_match(ids[0], forms[0]):
                yield f"{_named(entry)} must have a line for each line, with the # lines in place"
            elif (entry.context, forms[0].strip()) in names:
                yield f"{_named(entry)} has the same translation as another name in its lesson"
            names.add((entry.context, forms[0].strip()))
            continue
        wanted, optional = slots_in(*ids), {"n"} if entry.pluralizable else set()
        needed = set.intersection(*map(slots_in, ids)) - optional
        is_within = all(needed <= slots_in(form) <= wanted | optional for form in forms)
        if not (is_within and wanted <= slots_in(*forms)):
            yield f"{_named(entry)} must have the slots {sorted(wanted)}"


def unfinished(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Messages that would be shown in English, and translations that would not be shown.

    A lesson's data, which has a context, may stay in English.
    """
    for wanted in template:
        entry = catalogue.get(wanted.id, wanted.context)
        if not wanted.id:
            continue
        if entry is None or forms_of(entry.id) != forms_of(wanted.id):
            yield f"{_named(wanted)} is missing"
        elif entry.fuzzy:
            yield f"{_named(entry)} is marked fuzzy"
        elif not (is_translated(entry) or entry.context):
            yield f"{_named(entry)} is not translated"
    for entry in catalogue:
        if entry.id and template.get(entry.id, entry.context) is None:
            yield f"{_named(entry)} is no longer used"


def _named(entry: Message) -> str:
    place = f" in {entry.context}" if entry.context else ""
    return f"“{shorten(forms_of(entry.id)[0], 60)}”{place}"
