"""Choosing the test sentences: a held-out share, or a file of their own."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.data.labelling import noting_label
from logitlab.base.messages import say
from logitlab.experiment.labelling import label_meant, relabelled
from logitlab.features.parsed import describe
from logitlab.reading.table import Table
from logitlab.workspace.actions.judging import (
    RelabelTest,
    RemoveTestFile,
)
from logitlab.workspace.state import Source, Workspace, noting


@handles
def remove_test_file(context: Context, _: RemoveTestFile) -> Workspace:
    if not context.experiment.test:
        return context.workspace
    edited = context.edited(replace(context.experiment, test=Table()))
    edited = replace(edited, test_source=Source(), selection=None, playing=False)
    return noting(edited, say("Removed the test file."))


@handles
def relabel_test(context: Context, action: RelabelTest) -> Workspace:
    test = context.experiment.test
    if action.row >= len(test):
        return context.workspace
    label = label_meant(context.experiment, action.label)
    edited = replace(context.experiment, test=relabelled(test, [action.row], label))
    return noting_label(context.edited(edited), describe(test, action.row), label)
