"""Training a submission as its student did, and counting what it gets right on the private test."""

import math
import time

from msgspec import Struct

from logitlab import model
from logitlab.analysis.data import tested_on
from logitlab.analysis.study import study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Fetch, Progress, Wait, Work
from logitlab.classroom.assignment import known_labels
from logitlab.classroom.private import private_test, typos_in_test, unknown_labels
from logitlab.classroom.record.collection import Collection
from logitlab.experiment.document import Experiment
from logitlab.features.meaning.network import EncoderError
from logitlab.reading.table import Table

# Unless the teacher chooses to wait, a submission gets this long, and none if it is plainly huge.
PATIENCE_SECONDS = 3.0
_MANY_STEPS = 100_000
_MANY_CHARS = 3_000_000  # times the number of scores
_MANY_CHARS_FOR_MEANING = 30_000


class Mark(Struct, frozen=True):
    """`right` is None where there is no model to test, and `note` then says why.

    `lacking` are the test's labels that the model does not have.
    """

    right: int | None = None
    note: Message | None = None
    is_slow: bool = False
    lacking: tuple[str, ...] = ()


def mark_all(
    collection: Collection, test: Table, awaited: dict[str, Table], memo: Memo
) -> Work[dict[str, Mark]]:
    """The mark of each student's latest work, by its key. Interrupted work is taken up again."""
    marks, latest = {}, collection.latest()
    for place, (key, submission) in enumerate(latest.items(), start=1):
        experiment = submission.experiment
        if experiment and awaited.get(key) == test:
            marks[key] = yield from awaited_mark(key, experiment, test, memo)
        elif experiment and test:
            doing = say("Testing {number} of {total}", number=place, total=len(latest))
            marks[key] = yield from quick_mark(f"mark {key}", experiment, test, memo, doing)
    return marks


def quick_mark(
    stage: str, experiment: Experiment, test: Table, memo: Memo, doing: str
) -> Work[Mark]:
    """The mark, unless it would keep the teacher waiting."""
    seconds = 0.0 if _is_huge(experiment) else PATIENCE_SECONDS
    marking = memo.run(stage, (experiment, test), doing, lambda: _timed(experiment, test, seconds))
    return _unless_encoder_fails(marking)


def awaited_mark(key: str, experiment: Experiment, test: Table, memo: Memo) -> Work[Mark]:
    """The mark, however long it takes."""
    stage, inputs = f"awaited mark {key}", (experiment, test)
    marking = memo.run(stage, inputs, say("Training"), lambda: _timed(experiment, test, math.inf))
    return _unless_encoder_fails(marking)


def _unless_encoder_fails(marking: Work[Mark]) -> Work[Mark]:
    """That is not remembered as the mark, since another try may do."""
    try:
        return (yield from marking)
    except EncoderError:
        said = message("Not tested: Meaning could not be loaded. Close this, and open it again.")
        return Mark(note=said)


def _timed(experiment: Experiment, test: Table, seconds: float) -> Work[Mark]:
    task, spent = _mark(experiment, test), 0.0
    while spent < seconds:
        began = time.monotonic()
        try:
            pause = next(task)
        except StopIteration as stop:
            mark: Mark = stop.value
            return mark
        except EncoderError:
            raise
        except InputError as error:
            return Mark(note=message("Not tested. {reason}", reason=error.message))
        except Exception as error:  # noqa: BLE001  # one student's work must not cost the table
            return Mark(note=message("Not tested: it failed ({kind}).", kind=type(error).__name__))
        spent += time.monotonic() - began
        if isinstance(pause, Wait | Fetch):
            yield pause
        else:
            yield pause.fraction if isinstance(pause, Progress) else 0.0
    return Mark(note=message("Not tested: it takes long to train."), is_slow=True)


def _is_huge(experiment: Experiment) -> bool:
    training, chars = experiment.training, sum(map(len, experiment.table.texts))
    has_many_steps = training.stepwise and training.step > _MANY_STEPS
    is_slow_to_read = experiment.reads_meaning and chars > _MANY_CHARS_FOR_MEANING
    return has_many_steps or is_slow_to_read or chars * experiment.score_count > _MANY_CHARS


def _mark(experiment: Experiment, test: Table) -> Work[Mark]:
    if len(experiment.classes) < 2:
        return Mark(note=message("Not tested: it has fewer than two labels."))
    study = yield from study_experiment(experiment, Memo())
    part = yield from tested_on(test, study.data)
    scores = yield from model.compute_scores(study.classifier, part.features)
    right = int((study.decide(scores) == part.labels).sum())
    return Mark(right, lacking=tuple(unknown_labels(test, study.classes)))


def teachers_slips(collection: Collection, copy: Experiment) -> tuple[str, ...]:
    """The test's labels that look mistyped, or that neither the assignment nor any student has."""
    works = filter(None, (submission.experiment for submission in collection.latest().values()))
    theirs = [label for work in works for label in work.classes]
    used = [*known_labels(copy), *theirs]
    unused = unknown_labels(private_test(copy), used) if theirs else []
    return tuple(dict.fromkeys([*typos_in_test(copy), *unused]))
