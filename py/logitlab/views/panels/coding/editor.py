"""The editor and its buttons. `static/code/` makes the two custom elements work."""

from logitlab.analysis.coding import texts
from logitlab.analysis.coding.trial import Trial
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h, hint, rich, spaced
from logitlab.views.panels.coding.comparison import comparison
from logitlab.views.panels.coding.feedback import faulty_line, feedback
from logitlab.views.screen import Screen
from logitlab.workspace.actions.coding import FinishCode, ReplaceCode, RunCode, StopCode, TypeCode


def code_panel(screen: Screen) -> Work[list[Node]]:
    code, trial = screen.experiment.code, screen.workspace.trial
    if trial and trial.data is not screen.study.data:
        trial = None
    editor = h(
        "code-editor",
        hint(say("The editor is loading. If it does not appear, reload the page.")),
        h("pre", texts.shown(code)),
        value=texts.shown(code),
        label=say("Python code"),
        faulty_line=faulty_line(trial) if trial and trial.code == code else None,
        action=TypeCode(),
        id="editor",
        translate="no",
    )
    said = h("div.stack", feedback(trial, code) if trial else None, role="status")
    return [
        h(
            "div.coding",
            h("div.stack", editor, _buttons(screen, trial)),
            h("div.stack", said, _guide(screen)),
        ),
        *((yield from comparison(screen, trial)) if trial else []),
    ]


def _buttons(screen: Screen, trial: Trial | None) -> Element:
    """Run and Stop are one button, which keeps the focus."""
    code, runner = screen.experiment.code, None
    switch = button(say("Run"), RunCode(), "primary", data_sends="editor")
    if trial and trial.state == "running":
        switch = button(say("Stop"), StopCode(), "primary")
        runner = h("code-runner", job=trial.job, action=FinishCode(), key=id(trial), hidden=True)
    is_blank = texts.shown(code) == texts.from_scratch()
    return h(
        "div.row",
        switch,
        button(say("From scratch"), ReplaceCode(from_scratch=True), disabled=is_blank),
        button(say("Built-in code"), ReplaceCode(), disabled=not code),
        runner,
    )


def _guide(screen: Screen) -> Element:
    what = None
    if not screen.experiment.code:
        what = say("These are the very functions that train the model. Change one and press Run.")
    scores = say("With two labels a row has one score, and its label is 0 or 1.")
    if not screen.study.is_binary:
        scores = say("A row has a score for each label, and labels are numbered from 0.")
    tools = rich(
        "You can use {names}. Lists of numbers arrive as NumPy arrays.",
        names=h(
            "code", "np, print, one_hot(labels, n), model.scores(counts), Classifier(weights, bias)"
        ),
    )
    shapes = rich(
        "{weights} has a row for each feature and a column for each score.",
        weights=h("code", "model.weights"),
    )
    return h("div.stack", h("p", what) if what else None, hint(tools), hint(spaced(scores, shapes)))
