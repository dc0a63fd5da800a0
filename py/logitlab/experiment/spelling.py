"""An experiment as versioned JSON, which links, files and drafts all carry."""

from itertools import accumulate
from operator import sub
from typing import Any

import msgspec
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment.checks import DamagedError, checked
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.columns import matched
from logitlab.features.columns import Products
from logitlab.features.combined import sources_of
from logitlab.features.parsed import named_columns
from logitlab.reading.table import Table

VERSION = 3
_ID_STEPS = "id steps"


def decode(json: bytes | msgspec.Raw, version: int) -> Experiment:
    """Read an experiment from untrusted JSON, full or `lean`, that passed `require_shallow`."""
    try:
        if version == 1:
            from logitlab.experiment.migration import from_format_1

            return from_format_1(msgspec.json.decode(json))
        spelled = without_dropped_fields(_with_ids(msgspec.json.decode(json)))
        return checked(msgspec.convert(spelled, Experiment))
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


def without_dropped_fields(spelled: Any) -> Any:
    """Format 2 had `withholds_scored` in each experiment."""
    if not isinstance(spelled, dict):
        return spelled
    is_experiment = "to_score" in spelled and "held_out" in spelled
    return {
        name: without_dropped_fields(field)
        for name, field in spelled.items()
        if not (is_experiment and name == "withholds_scored")
    }


def for_sharing(experiment: Experiment) -> Experiment:
    """What may leave the device: no carried column, nor any row that a teacher only tried."""
    if own := experiment.private:
        test, to_score = (
            matched(rows, experiment.table) for rows in (own.shared_test, own.examples)
        )
        experiment = replace(experiment, test=test, to_score=to_score)
    fields = msgspec.structs.asdict(experiment).items()
    tables = {name: field.without_carried() for name, field in fields if isinstance(field, Table)}
    start = experiment.start and for_sharing(experiment.start)
    return replace(_without_carried_weights(experiment), private=None, start=start, **tables)


def _without_carried_weights(experiment: Experiment) -> Experiment:
    """Weights are named after words and categories, which would give a carried column away."""
    table, pin, by_hand = experiment.table, experiment.pinned, experiment.training.by_hand
    carried = {name for name, column in named_columns(table).items() if column.role == "carried"}
    if not carried:
        return experiment
    has_text = table.column("text") is not None
    used = {name for name, _ in sources_of(table)}

    def is_shared(feature: str) -> bool:
        if feature not in used and (factors := Products.factors(feature)) != [feature]:
            return all(name.strip("[]") in used for name in factors)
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
