"""Drafts: the workspace as files, which the worker keeps in the browser's IndexedDB.

A draft is a head file, rewritten at each change, and parts. A part is a column of text (the
sentences, the labels, the box, a class's work), written once and shared by the drafts that hold it.
"""

import time
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work
from logitlab.classroom.collection import Collection, Submission
from logitlab.experiment.document import Display, Experiment
from logitlab.experiment.migration import from_format_1
from logitlab.experiment.spelling import VERSION, require_known_version
from logitlab.reading import Skipped
from logitlab.reading.table import Table
from logitlab.workspace.state import Problem, Source, Workspace

MAX_DRAFTS = 100
MAX_DRAFT_BYTES = 600_000_000
_ROWS_PER_LINE = 500
Column = tuple[str, ...]


class Entry(Struct, frozen=True):
    """A draft's line in the index."""

    name: str
    version: int
    saved: float
    origin: str  # digest of the link that it began from
    address: str  # digest of the address bar when it was saved
    summary: str
    has_work: bool  # more than opening and folding panels
    is_private: bool  # a teacher's copy, or a class's work
    parts: dict[str, int]  # name -> bytes


class Head(Struct):
    """The workspace, with `columns` naming the parts in place of its long text."""

    experiment: Experiment
    source: Source
    test_skipped: tuple[Skipped, ...]
    problem: Problem | None
    collection: Collection | None
    submissions: list[int]  # the numbers of those in the second column
    columns: list[str]


def digest(fragment: str) -> str:
    """A short stand-in for a link."""
    data = fragment.encode()
    return f"{len(data):x}-{zlib.crc32(data):x}" if data else ""


class Drafts:
    """This site's drafts in this browser."""

    def __init__(self, folder: Path, token: str) -> None:
        self._folder = folder / "drafts"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._names = (f"{token}-{number}" for number in count())
        self._parts: dict[str, Column] = {}
        self.entries: dict[str, Entry] = {}

    def new_name(self) -> str:
        """A name that no other tab will choose."""
        return next(self._names)

    def newest_first(self) -> list[Entry]:
        return sorted(self.entries.values(), key=lambda entry: -entry.saved)

    def drop_surplus(self) -> list[str]:
        """Forget the oldest drafts past the limits, and name them."""
        sizes: dict[str, int] = {}
        surplus = []
        for place, entry in enumerate(sorted(self.newest_first(), key=lambda e: not e.has_work)):
            sizes |= entry.parts
            if place and (place >= MAX_DRAFTS or sum(sizes.values()) > MAX_DRAFT_BYTES):
                surplus.append(self.entries.pop(entry.name).name)
        return surplus

    def write(self, workspace: Workspace, fragment: str) -> Work[Entry]:
        """Write the draft's files, for the worker to store."""
        collection = workspace.collection
        submissions = collection.submissions if collection else {}
        columns: list[Column] = [
            (workspace.box,) if workspace.box else (),
            tuple(submission.json for submission in submissions.values()),
        ]

        def set_aside(sentences: Table) -> Table:
            columns.extend((sentences.texts, sentences.labels))
            return Table()

        bare = _map_sentences(workspace.experiment, set_aside)
        names = []
        for column in columns:
            name = (yield from self._write_part(column)) if column else ""
            names.append(name)
        for name in self._parts.keys() - names:
            del self._parts[name]
            (self._folder / name).unlink()
        problem = workspace.problem and replace(
            workspace.problem, source=replace(workspace.problem.source, path="")
        )
        head = Head(
            experiment=bare,
            source=replace(workspace.source, path=""),
            test_skipped=workspace.test_skipped,
            problem=problem,
            collection=collection and replace(collection, submissions={}, awaited={}),
            submissions=list(submissions),
            columns=names,
        )
        (self._folder / workspace.draft).write_bytes(msgspec.json.encode(head))
        entry = self.entries[workspace.draft] = Entry(
            name=workspace.draft,
            version=VERSION,
            saved=time.time(),
            origin=workspace.origin,
            address=digest(fragment),
            summary=_summary(workspace),
            has_work=_has_work(workspace),
            is_private=bool(workspace.experiment.private or workspace.collection),
            parts={name: (self._folder / name).stat().st_size for name in names if name},
        )
        return entry

    def read(self, entry: Entry) -> Work[Workspace]:
        """Bring a draft back."""
        require_known_version(entry.version, "draft")
        for name in (entry.name, *entry.parts):
            yield Fetch(f"drafts/{name}")
        try:
            stored = msgspec.json.decode((self._folder / entry.name).read_bytes())
            if entry.version == 1:
                stored["experiment"] = from_format_1(stored["experiment"])
            head = msgspec.convert(stored, Head)
            columns = []
            for name in head.columns:
                column = (yield from self._read_part(name)) if name else ()
                columns.append(column)
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(
                "This browser no longer has that draft. Open its link or saved file instead."
            ) from error
        collected = (msgspec.json.decode(json, type=Submission) for json in columns[1])
        submissions = dict(zip(head.submissions, collected, strict=True))
        rest: Iterator[Column] = iter(columns[2:])
        return Workspace(
            experiment=_map_sentences(head.experiment, lambda _: Table.of(next(rest), next(rest))),
            box="".join(columns[0]),
            source=head.source,
            test_skipped=head.test_skipped,
            problem=head.problem,
            collection=head.collection and replace(head.collection, submissions=submissions),
            origin=entry.origin,
            draft=entry.name,
        )

    def _write_part(self, column: Column) -> Work[str]:
        for name, written in self._parts.items():
            if written is column or written == column:
                return name
        lines = []
        for first in range(0, len(column), _ROWS_PER_LINE):
            lines += [msgspec.json.encode(column[first : first + _ROWS_PER_LINE]), b"\n"]
            yield None
        name = self.new_name()
        with (self._folder / name).open("wb") as file:
            file.truncate(sum(map(len, lines)))  # the browser copies a file each time it grows
            file.writelines(lines)
        self._parts[name] = column
        return name

    def _read_part(self, name: str) -> Work[Column]:
        rows: list[str] = []
        with (self._folder / name).open("rb") as file:
            for line in file:
                rows += msgspec.json.decode(line, type=list[str])
                yield None
        column = self._parts[name] = tuple(rows)
        return column


def _map_sentences(experiment: Experiment, change: Callable[[Table], Table]) -> Experiment:
    """Apply `change` to every set of sentences, always in the same order."""
    private, start = experiment.private, experiment.start
    return replace(
        experiment,
        table=change(experiment.table),
        test=change(experiment.test),
        private=private and replace(private, test=change(private.test)),
        start=start and _map_sentences(start, change),
    )


def _has_work(workspace: Workspace) -> bool:
    opened, now = workspace.opened, replace(workspace.experiment, display=Display())
    typed = any((workspace.source.layout, workspace.problem, workspace.collection))
    return typed or opened is None or now != replace(opened, display=Display())


def _summary(workspace: Workspace) -> str:
    experiment = workspace.experiment
    if workspace.problem and workspace.problem.about == "box":
        return f"unfinished text, “{workspace.box.strip()[:30]}…”"
    title = experiment.brief.title if experiment.brief else workspace.source.name
    if experiment.private:
        title = f"{title or 'Untitled'} (teacher's copy)"
    labels = ", ".join(experiment.classes[:3]) + (", …" if len(experiment.classes) > 3 else "")
    sentences = f"{len(experiment.table):,} sentences" + (f" ({labels})" if labels else "")
    if workspace.collection and workspace.collection.submissions:
        sentences += f", with work collected from {len(workspace.collection.submissions):,}"
    return f"{title}: {sentences}" if title else sentences
