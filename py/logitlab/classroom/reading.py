"""From links and files to submissions. What is wrong with one is told in its own row."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct, field

from logitlab.base.errors import InputError
from logitlab.base.work import Progress, Work, named
from logitlab.classroom.collection import MAX_CHARS, MAX_SUBMISSIONS, Collection, Submission
from logitlab.classroom.responses import Response, Rows, find_responses
from logitlab.experiment import file, link
from logitlab.reading import read_cells

MAX_FILE_BYTES = 25_000_000
_SIGN_OFF_LINES = 3  # "Thanks" and a name look like more of a wrapped link
_NO_LINK = "There is no whole link here. Ask them to press “Hand in” and copy all of the link."
NO_LINKS = (
    "No Logit Lab link was found. Students get theirs by pressing “Hand in”; it has “#v1” in it."
)


class Intake(Struct):
    """One addition to a collection, as it is being read."""

    collection: Collection
    site: str
    added: int = 0
    repeated: int = 0
    remarks: list[str] = field(default_factory=list)

    def read_rows(self, rows: Rows) -> Work[None]:
        """Take the links in pasted text or a sheet. Raises `InputError` if there is none."""
        responses = find_responses(rows, self.site)
        if not responses.found:
            raise InputError(NO_LINKS)
        self._require_room(len(responses.found))
        for done, response in enumerate(responses.found):
            yield Progress("Reading the links", done / len(responses.found))
            self._keep(_from_response(response))
        self.remarks += filter(None, [responses.remark])

    def read_files(self, files: list[tuple[str, Path]], folder: Path) -> Work[None]:
        """Take saved experiments, and the links in sheets and text files."""
        self._require_room(len(files))
        for done, (name, path) in enumerate(files):
            yield Progress("Reading the files", done / len(files))
            try:
                yield from self._read_file(name, path, folder)
            except InputError as error:
                self._keep(Submission(name, problem=str(error)))

    def _read_file(self, name: str, path: Path, folder: Path) -> Work[None]:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(
                f"This file is over {MAX_FILE_BYTES // 10**6} MB, the limit for collecting. "
                "Open it on its own instead."
            )
        if file.is_experiment(path):
            experiment = file.load(path)
            if experiment.private is not None:
                raise InputError("This is a teacher's copy, and not a student's work.")
            self._keep(Submission(name, experiment=experiment))
            return
        yield from self.read_rows((yield from named("Reading the sheet", read_cells(path, folder))))

    def _require_room(self, count: int) -> None:
        if count > MAX_SUBMISSIONS or len(self.collection.submissions) >= MAX_SUBMISSIONS:
            raise InputError(
                f"The table is for up to {MAX_SUBMISSIONS} submissions. Collect a class at a time."
            )

    def _keep(self, submission: Submission) -> None:
        before = self.collection
        after = before.adding([submission])
        if after.last_number == before.last_number:
            self.repeated += 1
            return
        if sum(kept.size for kept in after.submissions.values()) > MAX_CHARS:
            problem = "The table is too full to hold this. Remove some rows and add it again."
            after = before.adding([Submission(submission.place, submission.name, problem=problem)])
        self.collection = after
        self.added += 1


def _from_response(response: Response) -> Submission:
    place, sender = response.place, response.sender
    if not response.fragment:
        return Submission(place, sender, problem=_NO_LINK)
    problems = []
    for fragment in _spellings(response.fragment, response.wrapped):
        try:
            return Submission(place, sender, link.from_link(fragment))
        except InputError as error:
            problems.append(str(error))
    return Submission(place, sender, problem=problems[0], link=response.fragment)


def _spellings(fragment: str, wrapped: Iterable[str]) -> Iterator[str]:
    """The link as it stands, then joined to the lines after it. Its checksum tells which is it."""
    yield fragment
    lines = list(wrapped)
    for count in range(len(lines), 0, -1)[: _SIGN_OFF_LINES + 1]:
        yield fragment + "".join(lines[:count])
