"""A command's SOURCE: a data file, a saved experiment or a link."""

import argparse
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, get_args

from logitlab.base.errors import InputError
from logitlab.base.messages import message
from logitlab.base.work import finish
from logitlab.experiment import edits, file, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.data_file import read_data_file, with_marks_taken
from logitlab.features.meaning.encoders import ENCODER
from logitlab.reading import Choices, QuestionError, Reading, ReadingError, require_two_labels
from logitlab.reading.table import Role

_LINK = re.compile(r"https?://|#|lesson=|v\d+[.=]")


class Source(NamedTuple):
    """As the command line names it, with how to read it if it is a data file."""

    name: str
    choices: Choices
    meaning: bool = False


def source_from(options: argparse.Namespace) -> Source:
    choices = Choices(
        options.text_column,
        options.label_column,
        options.sheet,
        options.encoding,
        roles=tuple(map(_role, options.role)),
    )
    return Source(options.source, choices, options.meaning)


def _role(given: str) -> tuple[str, Role]:
    column, _, role = given.rpartition("=")
    for known in get_args(Role):
        if column and role.strip().lower() == known:
            return column, known
    raise InputError(
        "--role takes a column, = and one of these: {roles}.", roles=", ".join(get_args(Role))
    )


@contextmanager
def naming_the_option(
    name: str = "", text: str = "--text-column", sheet: str = "--sheet"
) -> Iterator[None]:
    """A question about the file `name` says how to answer it here."""
    try:
        yield
    except InputError as error:
        reason, option = error.message, ""
        if isinstance(error, QuestionError):
            likeliest = getattr(error.layout, f"{error.role}_column") or error.names[0]
            option = (
                f"{'--label-column' if error.role == 'label' else text} {shlex.quote(likeliest)}"
            )
        elif isinstance(error, ReadingError) and error.options:
            first = error.options[0].choices
            option = f"{sheet} {shlex.quote(first.sheet)}" if first.sheet else "--label-column 1"
        if option:
            reason = message(
                "{question} Answer with an option, as in: {option}", question=reason, option=option
            )
        raise InputError(
            message("{name}: {reason}", name=name, reason=reason) if name else reason
        ) from error


def require_another_file(out: Path, option: str, *read: str | Path | None) -> None:
    # Path.exists raises on a name as long as a link.
    files = [name for name in read if name and os.path.exists(name)]  # noqa: PTH110
    if out.exists() and any(map(out.samefile, files)):
        raise InputError(
            "{option} names a file that is being read. Give another name.", option=option
        )


def load_source(source: Source, *, may_be_model: bool = False) -> tuple[Experiment, Reading | None]:
    """The experiment and, for a data file, how it was read."""
    experiment, reading = _load(source.name, source.choices)
    if experiment.trained and not may_be_model:
        raise InputError("That is a saved model, which has no rows. Use it with logitlab score.")
    if experiment.trained and source.meaning and not experiment.reads_meaning:
        raise InputError("That saved model does not read Meaning. Leave out --meaning.")
    if source.meaning and not experiment.words.encoder:
        if not experiment.table.column("text"):
            raise InputError("--meaning needs a column of sentences, and this has none.")
        experiment = edits.with_setting(experiment, "words.encoder", ENCODER)
    return experiment, reading


def _load(source: str, choices: Choices) -> tuple[Experiment, Reading | None]:
    # Path.exists raises on a name as long as a link.
    if not os.path.exists(source) and _LINK.match(source):  # noqa: PTH110
        if "://" in source and "#" not in source:
            raise InputError(
                "That address holds no experiment. Copy the link from the page's Share dialog, "
                "or download the file and give its path."
            )
        return link.from_link(source), None
    if file.is_experiment(Path(source)):
        return file.load(Path(source)), None
    with naming_the_option():
        reading = finish(read_data_file(Path(source), choices))
        require_two_labels(reading.labels, reading.skipped)
    return finish(with_marks_taken(edits.from_sentences(reading.table))), reading
