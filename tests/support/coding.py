"""The Code panel in a `Driver`, with this process standing in for the sandbox."""

from logitlab.analysis.coding import sandboxed


def write(lab, code):
    return lab.use(lab.find("code-editor")[0], value=code)


def code_shown(lab):
    return lab.find("code-editor")[0][1]["value"]


def job(lab):
    """What a sandbox is being given, if one is running."""
    return next((runner[1]["job"] for runner in lab.find("code-runner")), None)


def press_run(lab):
    (button,) = lab.find("button", having="data-sends")
    return lab.use(button, value=code_shown(lab))


def run(lab, answering=sandboxed.run):
    press_run(lab)
    return lab.use(lab.find("code-runner")[0], value=answering(job(lab)))


def checks(lab):
    """Each function's state and its words."""
    items = lab.find(having="data-check")
    return {n[1]["data-function"]: (n[1]["data-check"], lab.words(n)[1:]) for n in items}


def trial(lab):
    return lab.lab.context.workspace.trial
