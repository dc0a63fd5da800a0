"""Keeping the text box and the experiment's sentences in step."""

from msgspec.structs import replace

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.reading import write_lines
from logitlab.reading.table import Table
from logitlab.workspace.state import Source, Workspace, fits_in_a_box

_NO_SOURCE = Source()


def showing(workspace: Workspace, experiment: Experiment, source: Source = _NO_SOURCE) -> Workspace:
    """The workspace with another experiment, whose sentences fill the box if they fit."""
    sentences = experiment.table
    fits = fits_in_a_box(sentences)
    return replace(
        workspace,
        experiment=experiment,
        box=write_lines(Table.of(sentences.texts, sentences.labels)) if fits and sentences else "",
        source=replace(source, in_box=fits),
        test_source=workspace.test_source
        if experiment.test is workspace.experiment.test
        else Source(),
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


def with_score_box_in_step(before: Workspace, after: Workspace) -> Workspace:
    """Rows to score that came from neither the box nor a file, as a lesson's do, fill the box."""
    is_as_it_was = after.score_box is before.score_box and after.score_source is before.score_source
    if not is_as_it_was or after.experiment.to_score == before.experiment.to_score:
        return after
    return replace(after, score_box=None, score_source=Source(), score_problem=None)
