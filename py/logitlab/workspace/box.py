"""Keeping the text box and the experiment's sentences in step."""

from msgspec.structs import replace

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.reading import write_lines
from logitlab.reading.table import Table
from logitlab.workspace.state import Source, Workspace

# More than this makes the box slow to lay out and to read again on every key.
BOX_ROWS = 1_200
BOX_CHARS = 120_000
_NO_SOURCE = Source()


def showing(workspace: Workspace, experiment: Experiment, source: Source = _NO_SOURCE) -> Workspace:
    """The workspace with another experiment, whose sentences fill the box if they fit."""
    sentences = experiment.table
    fits = len(sentences) <= BOX_ROWS and sum(map(len, sentences.texts)) <= BOX_CHARS
    return replace(
        workspace,
        experiment=experiment,
        box=write_lines(sentences.texts, sentences.labels) if fits and sentences else "",
        source=replace(source, in_box=fits),
        test_skipped=workspace.test_skipped if experiment.test is workspace.experiment.test else (),
        problem=None,
        selection=None,
        playing=False,
    )


def with_edited_sentences(workspace: Workspace, sentences: Table) -> Workspace:
    """Sentences changed by a button. Typed lines that could not be read stay, at the end."""
    old = workspace.source
    experiment = edits.with_sentences(workspace.experiment, sentences)
    edited = showing(workspace, experiment, Source(name=old.name))
    if old.name or not old.skipped or not edited.source.in_box:
        return edited
    lines = workspace.box.split("\n")
    kept = edited.box.rstrip("\n").split("\n")
    skipped = tuple(
        replace(entry, line=len(kept) + place) for place, entry in enumerate(old.skipped, start=1)
    )
    box = "\n".join([*kept, *(lines[entry.line - 1] for entry in old.skipped)])
    return replace(edited, box=box, source=replace(edited.source, skipped=skipped))
