"""An experiment as versioned JSON, which links, files and drafts all carry."""

import re
from itertools import accumulate
from operator import sub
from typing import Any

import msgspec
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment.checks import DamagedError, checked
from logitlab.experiment.document import Experiment
from logitlab.features.combined import sources_of
from logitlab.features.parsed import descriptions, named_columns
from logitlab.reading.table import Table

VERSION = 3
_ID_STEPS = "id steps"


def decode(json: bytes | msgspec.Raw, version: int) -> Experiment:
    """Read an experiment from untrusted JSON, full or `lean`, that passed `require_shallow`."""
    try:
        if version == 1:
            from logitlab.experiment.migration import from_format_1

            return from_format_1(msgspec.json.decode(json))
        return checked(msgspec.convert(_with_ids(msgspec.json.decode(json)), Experiment))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedError(str(error)[:200]) from error


def require_known_version(version: int) -> None:
    """Refuse what only a later release can read."""
    if version > VERSION:
        raise InputError(
            "This was made with a newer version of Logit Lab. Reload the page to update it, or "
            "open it on the site where it was made."
        )


def lean(value: object) -> object:
    """The shortest spelling: no field that has its default, and row ids as steps, mostly of 1."""
    if not isinstance(value, msgspec.Struct):
        return value
    names = value.__struct_fields__
    defaults = dict(zip(names[::-1], type(value).__struct_defaults__[::-1], strict=False))
    fields = {
        name: lean(field)
        for name, field in msgspec.structs.asdict(value).items()
        if name not in defaults or field != defaults[name]
    }
    if isinstance(value, Table) and fields.pop("ids", None):
        fields[_ID_STEPS] = list(map(sub, value.ids, (0, *value.ids)))
    return fields


def _with_ids(spelled: Any) -> Any:
    if not isinstance(spelled, dict):
        return spelled
    if "columns" in spelled and _ID_STEPS in spelled:
        spelled["ids"] = list(accumulate(msgspec.convert(spelled.pop(_ID_STEPS), list[int])))
    return {name: _with_ids(field) for name, field in spelled.items()}


def for_sharing(experiment: Experiment) -> Experiment:
    """What may leave the device: no carried column, nor what is the teacher's own."""
    if experiment.withholds_scored:
        rows = Table() if experiment.private else experiment.to_score
        experiment = replace(experiment, to_score=rows, withholds_scored=False)
    fields = msgspec.structs.asdict(experiment).items()
    tables = {name: field.without_carried() for name, field in fields if isinstance(field, Table)}
    tried = [name for name in ("test", "to_score") if tables[name]]
    if tried and experiment.private and experiment.private.test:  # a teacher may have tried it out
        secret = _wordings(experiment.private.test)
        tables |= {name: _without(tables[name], secret) for name in tried}
    start = experiment.start and for_sharing(experiment.start)
    return replace(_without_carried_weights(experiment), private=None, start=start, **tables)


def _without(table: Table, secret: set[str]) -> Table:
    kept = [row for row, text in enumerate(descriptions(table)) if not _is_among(text, secret)]
    return table if len(kept) == len(table) else table.take(kept) if kept else Table()


def is_private(text: str, experiment: Experiment) -> bool:
    """Whether this is a row of the teacher's private test."""
    return experiment.private is not None and _is_among(text, _wordings(experiment.private.test))


def _is_among(text: str, secret: set[str]) -> bool:
    """As it is, or without its number in a list."""
    return _wording(text) in secret or _wording(re.sub(r"^\W*\d+\W+", "", text)) in secret


def _wordings(table: Table) -> set[str]:
    """Each row, alone or pasted together with its label."""
    rows = zip(descriptions(table), table.labels, strict=True)
    return {_wording(line) for text, label in rows for line in (text, label + text, text + label)}


def _wording(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold()) or text.strip()


def _without_carried_weights(experiment: Experiment) -> Experiment:
    """Weights are named after words and categories, which would give a carried column away."""
    table, pin, by_hand = experiment.table, experiment.pinned, experiment.training.by_hand
    carried = {name for name, column in named_columns(table).items() if column.role == "carried"}
    if not carried:
        return experiment
    has_text = table.column("text") is not None
    used = {name for name, _ in sources_of(table)}

    def is_shared(feature: str) -> bool:
        column = feature.partition(" = ")[0].removeprefix("[").removesuffix("]")
        is_word = column == feature and feature not in used
        return has_text if is_word else column in used

    if pin and not all(map(is_shared, {**pin.statistics, **pin.weights.words})):
        pin = None
    if by_hand:
        by_hand = replace(
            by_hand, words={n: row for n, row in by_hand.words.items() if is_shared(n)}
        )
    return replace(experiment, pinned=pin, training=replace(experiment.training, by_hand=by_hand))
