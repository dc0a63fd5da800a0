"""The one way in for rows to train on, to test on and to score."""

from pathlib import Path

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.columns import headings_of
from logitlab.experiment.rows.data_file import read_data_file
from logitlab.reading import (
    NoLabelsError,
    Purpose,
    QuestionError,
    Reading,
    ReadingError,
    read_file,
    read_text,
)
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.files import Use
from logitlab.workspace.state import Problem, Source, Workspace

KEPT_BYTES = 10_000_000  # a larger file is not copied into the draft


def source_of(files: tuple[OpenedFile, ...]) -> Source:
    """The one file that was chosen or dropped."""
    if len(files) != 1:
        raise InputError("Open one file at a time.")
    path = Path(files[0].path)
    is_kept = path.is_file() and path.stat().st_size <= KEPT_BYTES
    return Source(files[0].name, files[0].path, content=path.read_bytes() if is_kept else b"")


def read_source(
    folder: Path,
    source: Source,
    use: Use,
    experiment: Experiment,
    known: tuple[str, ...] = (),
    typed: str = "",
) -> Work[Reading]:
    """Read the source's file or, if it names none, what was `typed`."""
    purpose: Purpose = "score" if use == "score" else "train"
    lesson = lessons.starting_point(experiment) if use == "train" else None
    is_lessons = lesson and lesson.table == experiment.table
    expected = () if is_lessons else headings_of(experiment.table, purpose)
    if not source.name:
        return named(say("Reading"), read_text(typed, source.choices, known, purpose, expected))
    path = Path(source.path)
    if source.content and not path.exists():
        path = folder / f"reopened{path.suffix}"
        path.write_bytes(source.content)
    if use == "train":
        work = read_data_file(path, source.choices, known, folder, expected)
    else:
        work = read_file(path, source.choices, known, purpose, folder, expected)
    return named(say("Reading the file"), work)


def asking(workspace: Workspace, use: Use) -> Workspace:
    """With the table in view, if there is a question about its columns."""
    if (problem := workspace.problem_for(use)) and problem.is_question:
        return replace(workspace, dialog=f"columns {use}", dialog_message="")
    return workspace


def problem_of(error: InputError, source: Source, use: Use) -> Problem:
    """Why the source was not taken, with the other ways to read it."""
    layout, options = (
        (error.layout, error.options) if isinstance(error, ReadingError) else (None, ())
    )
    return Problem(
        "file" if source.name else "box",
        error.message,
        replace(source, layout=layout),
        options,
        use,
        lacks_labels=isinstance(error, NoLabelsError),
        is_question=isinstance(error, QuestionError),
    )
