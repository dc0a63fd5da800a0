"""What a teacher should know about a submission: unsigned, unchanged, copied or misplaced."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from msgspec import Struct

from logitlab.base.messages import Message, message, shorten
from logitlab.classroom.assignment import assignment_of, name_key, plain
from logitlab.classroom.record.collection import Collection
from logitlab.classroom.record.submission import Submission, settings_key
from logitlab.experiment.document import Brief


class Flags(Struct, frozen=True):
    """`namesake` is another row with this name, which may or may not be the same student."""

    notes: list[Message] = []
    namesake: str = ""


def expected_assignment(collection: Collection) -> str:
    """The table's own assignment, or else the one that most submissions are for."""
    counts = Counter(s.assignment for s in collection.latest().values() if s.assignment)
    return collection.assignment or next((name for name, _ in counts.most_common(1)), "")


def flag_all(collection: Collection, brief: Brief | None) -> dict[str, Flags]:
    """The flags of each student's latest work, by its fingerprint. `brief` is the newest."""
    expected = expected_assignment(collection)
    work = {n: s for n, s in collection.latest().items() if s.is_work}
    identical = _others(work, lambda s: s.experiment and _whole_work(s))
    same_sentences = _others(work, lambda s: not s.own.is_none and s.sentences_key)
    namesakes = _others(work, lambda s: s.signed and (s.assignment, name_key(s.signed)))
    flags = {}
    for key, submission in work.items():
        found = [_misplaced(submission, expected, brief), _unsigned(submission)]
        found += [_unchanged(submission), _other_reader(submission)]
        # The same work under the same name is no copy: one note about the name says it all.
        names, similar = (
            tuple(work[n].name for n in others[key] if n not in namesakes[key])
            for others in (identical, same_sentences)
        )
        if names:
            found.append(message("Identical to {names}.", names=names))
        elif similar:
            found.append(message("Same data as {names}.", names=similar))
        if namesakes[key]:
            found.append(message("Another row has this name, and may be another student's."))
        flags[key] = Flags(list(filter(None, found)), next(iter(namesakes[key]), ""))
    return flags


def _others(
    submissions: dict[str, Submission], trait: Callable[[Submission], Hashable]
) -> dict[str, list[str]]:
    """For each submission, the others with its trait. An empty one matches none."""
    traits = {key: trait(submission) for key, submission in submissions.items()}
    groups = defaultdict(list)
    for key in filter(traits.__getitem__, traits):
        groups[traits[key]].append(key)
    return {key: [other for other in groups[traits[key]] if other != key] for key in traits}


def _whole_work(submission: Submission) -> Hashable:
    return submission.sentences_key, submission.settings_key, plain(submission.answer)


def _misplaced(submission: Submission, expected: str, brief: Brief | None) -> Message | None:
    if expected and not submission.assignment:
        return message("Not made from this assignment.")
    if submission.assignment != expected:
        title = shorten(submission.title, 60) or message("Untitled")
        return message("For another assignment: “{title}”.", title=title)
    if submission.experiment is None:
        return message(
            "It holds only the student's changes, to data that is not here. Open your newest "
            "teacher's copy, or paste the link that you gave the class."
        )
    own = assignment_of(submission.experiment)
    if own and brief and plain(own.question) != plain(brief.question):
        question = shorten(own.question, 60)
        return message("It was asked another question: “{question}”.", question=question)
    return None


def _unsigned(submission: Submission) -> Message | None:
    if submission.signed:
        return None
    return message("Unsigned: it was made with “Share”, not “Hand in”.")


def _other_reader(submission: Submission) -> Message | None:
    """It changes a mark far more than a few sentences do."""
    experiment = submission.experiment
    if not (experiment and experiment.start):
        return None
    if experiment.reads_meaning == experiment.start.reads_meaning:
        return None
    if experiment.reads_meaning:
        return message("Switched from Words to Meaning.")
    return message("Switched from Meaning to Words.")


def _unchanged(submission: Submission) -> Message | None:
    experiment = submission.experiment
    if not (experiment and experiment.start and submission.own.is_none):
        return None
    if experiment.code != experiment.start.code:
        return None
    if submission.settings_key == settings_key(experiment.start):
        return message("Unchanged: the same data and settings as at the start.")
    return message("Only the settings were changed.")
