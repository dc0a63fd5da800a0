"""The assignment in parts, each with a revision that only a change to it raises.

So notes written at school and test rows added at home both survive the meeting of the two copies.
"""

from msgspec import Struct
from msgspec.structs import replace

from logitlab.experiment import edits
from logitlab.experiment.document import Display, Experiment, Private
from logitlab.experiment.spelling import for_sharing
from logitlab.reading.table import Table


class Revision(Struct, frozen=True):
    number: int  # see `log.stamp`
    content: Experiment  # with every other part's fields left at their defaults


def parts_of(copy: Experiment) -> dict[str, Experiment]:
    """What was only tried, what is open on the page and carried columns are in no part."""
    shared, own = for_sharing(copy), copy.private or Private()
    given = replace(own, test=Table(), typed="", notes="")
    settings = replace(
        shared, brief=None, table=Table(), test=Table(), to_score=Table(), display=Display()
    )
    return {
        "task": Experiment(brief=copy.brief),
        "sentences": Experiment(table=shared.table),
        "settings": replace(settings, private=given),
        "test": Experiment(private=Private(test=own.test, typed=own.typed)),
        "notes": Experiment(private=Private(notes=own.notes)),
    }


def assembled(parts: dict[str, Experiment]) -> Experiment:
    """The opposite of `parts_of`. The labels follow the sentences."""
    given, test, notes = (parts[n].private or Private() for n in ("settings", "test", "notes"))
    private = replace(given, test=test.test, typed=test.typed, notes=notes.notes)
    copy = replace(parts["settings"], brief=parts["task"].brief, private=private)
    return edits.with_classes_of(replace(copy, table=parts["sentences"].table))
