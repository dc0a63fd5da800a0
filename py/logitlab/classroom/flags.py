"""What a teacher should know about a submission: unchanged, copied, or for another assignment."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

import msgspec

from logitlab.base.messages import shorten
from logitlab.classroom.assignment import assignment_of
from logitlab.classroom.collection import Collection, Submission, plain
from logitlab.experiment.document import Brief, Experiment
from logitlab.reading.result import listed

_NAMES_LISTED = 3


def expected_assignment(collection: Collection, on_screen: Experiment) -> Brief | None:
    """The assignment that is open, or else the one that most submissions are for."""
    experiments = (submission.experiment for submission in collection.submissions.values())
    briefs = Counter(brief for e in experiments if e and (brief := assignment_of(e)))
    return assignment_of(on_screen) or next((brief for brief, _ in briefs.most_common(1)), None)


def is_for(assignment: Brief | None, experiment: Experiment) -> bool:
    """Assignments go by their titles, so that mending a typo does not disown the class's work."""
    own = assignment_of(experiment)
    return assignment is None or (own is not None and plain(own.title) == plain(assignment.title))


def flag_all(collection: Collection, assignment: Brief | None) -> dict[int, list[str]]:
    """The flags of each readable submission, by its number."""
    readable = {n: s for n, s in collection.submissions.items() if s.experiment}
    identical = _others(readable, _whole_work)
    same_sentences = _others(readable, lambda s: not s.keeps_starting_sentences and s.sentences_key)
    same_name = _others(readable, lambda s: plain(s.signed))
    flags = {}
    for number, submission in readable.items():
        found = [_misplaced(submission, assignment), _unchanged(submission)]
        if identical[number]:
            found.append(f"Identical to {listed(identical[number], most=_NAMES_LISTED)}.")
        elif same_sentences[number]:
            found.append(f"Same sentences as {listed(same_sentences[number], most=_NAMES_LISTED)}.")
        if same_name[number]:
            found.append("This name comes more than once.")
        flags[number] = list(filter(None, found))
    return flags


def _others(
    submissions: dict[int, Submission], key: Callable[[Submission], Hashable]
) -> dict[int, list[str]]:
    """For each submission, the names of the others with its key. An empty key matches none."""
    keys = {number: key(submission) for number, submission in submissions.items()}
    groups = defaultdict(list)
    for number in filter(keys.__getitem__, keys):
        groups[keys[number]].append(number)
    names = {n: submission.sender or submission.name for n, submission in submissions.items()}
    return {n: [names[other] for other in groups[keys[n]] if other != n] for n in keys}


def _whole_work(submission: Submission) -> Hashable:
    experiment = submission.experiment
    return experiment and (
        submission.sentences_key,
        _settings(experiment),
        plain(submission.answer),
    )


def _settings(experiment: Experiment) -> bytes:
    """Everything but the sentences that decides what the model answers."""
    training = experiment.training if experiment.training.stepwise else None
    chosen = (experiment.words, experiment.c, experiment.threshold, experiment.held_out, training)
    return msgspec.json.encode(chosen)


def _misplaced(submission: Submission, assignment: Brief | None) -> str:
    experiment = submission.experiment
    if experiment is None or assignment is None:
        return ""
    own = assignment_of(experiment)
    if own is None:
        return "Not made from this assignment."
    if not is_for(assignment, experiment):
        return f"For another assignment: “{shorten(own.title, 60) or 'Untitled'}”."
    if plain(own.question) != plain(assignment.question):
        return f"It was asked another question: “{shorten(own.question, 60)}”."
    return ""


def _unchanged(submission: Submission) -> str:
    experiment = submission.experiment
    if experiment is None or assignment_of(experiment) is None:
        return ""
    if experiment.start is None:
        return "Unchanged: this is the assignment as it was given out."
    if not submission.keeps_starting_sentences:
        return ""
    if _settings(experiment) == _settings(experiment.start):
        return "Unchanged: the same sentences and settings as at the start."
    return "Only the settings were changed."
