"""From links and files to submissions. What is wrong with one is told in its own row."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Progress, Work, named
from logitlab.classroom import changes, link_parts
from logitlab.classroom.assignment import assignment_of, given_out, name_key
from logitlab.classroom.collecting import hyperlinks
from logitlab.classroom.collecting.responses import Response, Rows, find_responses, fragments
from logitlab.classroom.record.collection import collection_of
from logitlab.classroom.record.log import Record
from logitlab.classroom.record.submission import Submission
from logitlab.classroom.teachers_file import is_teachers
from logitlab.experiment import file, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import for_sharing
from logitlab.reading import read_cells

MAX_SUBMISSIONS = 500
MAX_CHARS = 100_000_000  # of all the submissions together
MAX_FILE_BYTES = 25_000_000
_SIGN_OFF_LINES = 3  # "Thanks" and a name look like more of a wrapped link
_NO_LINK = message("There is no whole link here. Ask them to press “Hand in” and copy all of it.")
_NO_WORK = message(
    "This is the assignment itself, with no work in it. Ask them to press “Hand in”."
)

Found = Experiment | changes.Changes | link_parts.Part


class Intake(Struct):
    """One addition to a record, as it is being read."""

    record: Record
    site: str
    added: int = 0
    replaced: int = 0  # further hand-ins of students who had a row
    repeated: int = 0
    removed: int = 0  # they stay so
    own_links: int = 0  # the assignment's own, as a reply quotes it
    remarks: list[Message] = []
    _parts: list[link_parts.Part] = []

    def read_rows(self, rows: Rows) -> Work[None]:
        """Take the links in pasted text or a sheet. Raises `InputError` if there is none."""
        responses = find_responses(rows, self.site)
        if not responses.found:
            raise InputError(
                "No Logit Lab link was found. Students get theirs by pressing “Hand in”."
            )
        self._require_room(len(responses.found))
        found: list[tuple[Response, Submission | None]] = []
        for done, response in enumerate(responses.found):
            yield Progress(say("Reading the links"), done / len(responses.found))
            found.append((response, self._from_response(response)))
        work = [submission for _, submission in found if submission]
        for submission in _by_response(found) if responses.is_sheet else work:
            self._keep(submission)
        self.remarks += filter(None, [responses.remark])

    def read_files(self, files: list[tuple[str, Path]], folder: Path) -> Work[None]:
        """Take saved experiments, and the links in sheets and text files."""
        self._require_room(len(files))
        for done, (name, path) in enumerate(files):
            yield Progress(say("Reading the files"), done / len(files))
            place = message("{file}", file=name)
            try:
                yield from self._read_file(place, path, folder)
            except Exception as error:  # noqa: BLE001
                self._keep(Submission(place, problem=_problem(error)))

    def _read_file(self, place: Message, path: Path, folder: Path) -> Work[None]:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(
                "This file is over {limit} MB, the limit for collecting. Open it on its own.",
                limit=MAX_FILE_BYTES // 10**6,
            )
        if not file.is_experiment(path):
            yield from self.read_rows((yield from _cells(path, folder)))
            return
        experiment = file.load(path)
        if is_teachers(path, experiment):
            raise InputError("This is the teacher's copy of another assignment.")
        work = self._as_work(Submission(place), for_sharing(experiment))
        self._keep(work or Submission(place, problem=_NO_WORK))

    def _from_response(self, response: Response) -> Submission | None:
        """None for the assignment's own link. Whatever goes wrong costs this row alone."""
        blank = Submission(response.place, response.sender, email=response.email)
        if not response.fragment:
            return replace(blank, problem=_NO_LINK)
        problems = []
        for fragment in _spellings(response.fragment, response.wrapped):
            try:
                return self._as_work(blank, _read(fragment))
            except Exception as error:  # noqa: BLE001
                problems.append(_problem(error))
        return replace(blank, problem=problems[0], link=response.fragment)

    def _as_work(self, blank: Submission, found: Found) -> Submission | None:
        if isinstance(found, changes.Changes):
            return _examined(replace(blank, changes=found).resolved(self.record.editions))
        if isinstance(found, link_parts.Part):
            self._parts.append(found)
            if link_parts.missing(found, self._parts):
                self.own_links += 1
                return None
            found = link.from_link(link_parts.joined(found, self._parts))
        brief = assignment_of(found)
        if brief is None or found.start or found.hand_in:
            return _examined(replace(blank, experiment=found))
        self.own_links += 1
        if brief.edition:  # its name is worked out afresh, so a link cannot pose as another
            self.record = self.record.with_edition(given_out(found))
        return None

    def _require_room(self, count: int) -> None:
        if count > MAX_SUBMISSIONS or len(self._in_table()) >= MAX_SUBMISSIONS:
            raise InputError(
                "The table is for up to {limit} submissions. Collect a class at a time.",
                limit=MAX_SUBMISSIONS,
            )

    def _in_table(self) -> dict[str, Submission]:
        removed = self.record.decided("removed")
        return {key: one for key, one in self.record.submissions.items() if key not in removed}

    def _keep(self, submission: Submission) -> None:
        before, key = self.record, submission.fingerprint
        if sum(kept.size for kept in (self._in_table() | {key: submission}).values()) > MAX_CHARS:
            problem = message("The table is too full for this. Remove some rows and add it again.")
            submission = Submission(submission.place, submission.name, problem=problem)
        self.record = before.adding(submission)
        if key in before.decided("removed"):
            self.removed += 1
        elif key in before.submissions:
            self.repeated += 1
        elif len(collection_of(self.record).row_of(submission.fingerprint)) == 1:
            self.added += 1
        else:
            self.replaced += 1


def _read(fragment: str) -> Found:
    if fragment.startswith(changes.OPENINGS):
        return changes.from_fragment(fragment)
    if fragment.startswith(link_parts.OPENINGS):
        return link_parts.read_part(fragment)
    return link.from_link(fragment)


def _examined(submission: Submission) -> Submission:
    """Work out now all that the table will ask, so that a failure stays in this row."""
    _ = submission.fingerprint, submission.own, submission.sentences_key, submission.settings_key
    return submission


def _problem(error: Exception) -> Message:
    if isinstance(error, InputError):
        return error.message
    return message("This could not be read ({kind}). Ask for it again.", kind=type(error).__name__)


def _by_response(found: list[tuple[Response, Submission | None]]) -> Iterator[Submission]:
    """In a sheet every response gets a row, also one that sent no work of its own."""
    with_work = {response.place for response, submission in found if submission}
    signers = {s.fingerprint for _, s in found if s and _is_from_signer(s)}
    for response, submission in found:
        blank = Submission(response.place, response.sender, email=response.email)
        if submission is None:
            if response.place not in with_work:
                yield replace(blank, problem=_NO_WORK)
        elif submission.fingerprint in signers and _is_from_another(submission):
            problem = message("This is the link that {name} handed in.", name=submission.signed)
            yield replace(blank, problem=problem)
        else:
            yield submission


def _is_from_signer(submission: Submission) -> bool:
    sender, signed = (re.findall(r"\w+", n) for n in (submission.sender, submission.signed))
    return not set(map(name_key, sender)).isdisjoint(map(name_key, signed))


def _is_from_another(submission: Submission) -> bool:
    return bool(submission.sender) and not _is_from_signer(submission)


def _cells(path: Path, folder: Path) -> Work[Rows]:
    """A cell that has no link in its words gives the one behind them."""
    doing, spelled_out = say("Reading the sheet"), folder / "hyperlinks"
    rows = yield from named(doing, read_cells(path, folder))
    if not hyperlinks.spell_out(path, spelled_out):
        return rows
    behind = yield from named(doing, read_cells(spelled_out, folder))
    spelled_out.unlink()
    return [
        [words if fragments(words) else link for words, link in zip_longest(*pair, fillvalue="")]
        for pair in zip_longest(rows, behind, fillvalue=())
    ]


def _spellings(fragment: str, wrapped: Iterable[str]) -> Iterator[str]:
    """The link as it stands, then joined to the lines after it. Its checksum tells which is it."""
    yield fragment
    lines = list(wrapped)
    for count in range(len(lines), 0, -1)[: _SIGN_OFF_LINES + 1]:
        yield fragment + "".join(lines[:count])
