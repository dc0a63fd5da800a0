"""What a run has to say: errors, each function's check, and what was printed."""

from math import prod

import numpy as np

from logitlab.analysis.coding.checks import Miss, first_misses
from logitlab.analysis.coding.exchange import MAX_PRINTED, Answer, Call, Fault
from logitlab.analysis.coding.trial import Trial
from logitlab.base.messages import say
from logitlab.views.kit.elements import Child, Element, Node, alert, h, hint, nodes, rich, spaced


def feedback(trial: Trial, code: str) -> list[Node]:
    """`code` is what the editor holds now."""
    if trial.state == "running":
        return [h("p", say("Running your code…"))]
    if trial.state == "stopped":
        return [h("p", say("Stopped. If it seemed stuck, look for a loop that never ends."))]
    if trial.state == "failed":
        return [alert(say("The run ended with no result. Check your connection and try again."))]
    report = trial.report
    checks = [_check(name, miss) for name, miss in _misses(trial).items()]
    return nodes(
        hint(say("This is from before your last change.")) if code != trial.code else None,
        alert(_fault(report.fault)) if report.fault else None,
        h("ul.checks", checks) if checks else None,
        h("p", h("b", say("Your code trained a model. Compare it below.")))
        if trial.trained
        else None,
        _printed(report.printed),
    )


def faulty_line(trial: Trial) -> int | None:
    faults = [trial.report.fault, *(answer.fault for answer in trial.report.answers)]
    return next((fault.line for fault in faults if fault and fault.line), None)


def _misses(trial: Trial) -> dict[str, Miss | None]:
    return first_misses(trial.calls, trial.report.answers) if trial.report.answers else {}


def _check(name: str, miss: Miss | None) -> Element:
    function = h("code", name)
    if miss is None:
        state, words = "right", rich("{function} is right.", function=function)
    elif miss.is_at_an_extreme:
        right = rich("{function} is right.", function=function)
        further = say("A further step is to make it work for huge scores too.")
        state, words = "right", spaced(right, h("small", spaced(further, _hint(miss))))
    elif miss.given.kind == "missing":
        state, words = "wrong", rich("There is no function called {function}.", function=function)
    elif miss.given.kind == "NoneType":
        state, words = "blank", rich("{function} does not return anything yet.", function=function)
    else:
        state, words = "wrong", _hint(miss)
    mark = h("span", {"right": "✓", "wrong": "✗", "blank": "○"}[state], aria_hidden="true")
    return h(f"li.is-{state}", mark, h("span", words), data_function=name, data_check=state)


def _hint(miss: Miss) -> list[Node]:
    call, given = h("code", _call(miss.call)), miss.given
    if given.fault:
        return spaced(rich("{call} failed.", call=call), _fault(given.fault))
    tip: Child = None
    if None in given.numbers and miss.call.function == "log_losses":
        tip = rich(
            "A probability can round to 0. Try {tool} on the scores.",
            tool=h("code", "np.logaddexp"),
        )
    elif None in given.numbers and miss.call.function == "softmax":
        tip = say("Large powers overflow. Take the top score away from every score first.")
    said = rich(
        "{call} should give {right}, but gave {wrong}.",
        call=call,
        right=h("code", _answer(miss.expected)),
        wrong=h("code", _answer(given)),
    )
    return spaced(said, tip)


def _fault(fault: Fault) -> list[Node]:
    error = h("code", fault.text, lang="en")
    return rich("Line {line}: {error}", line=fault.line, error=error) if fault.line else [error]


def _printed(printed: str) -> list[Node]:
    if not printed:
        return []
    title = say("Printed")
    cut = hint(say("The rest is left out.")) if len(printed) == MAX_PRINTED else None
    return nodes(
        h("h3", title), h("pre.printed", printed, tabindex=0, role="group", aria_label=title), cut
    )


# What follows writes Python, whose numbers look the same in every language.


def _call(call: Call) -> str:
    return f"{call.function}({', '.join(map(_literal, call.arguments))})"


def _answer(answer: Answer) -> str:
    if answer.kind not in ("numbers", "Classifier"):
        return answer.kind
    if not 0 < prod(answer.shape) == len(answer.numbers) or len(answer.shape) > 3:
        return f"array(shape={answer.shape})"
    value = np.array(answer.numbers, dtype=float).reshape(answer.shape).tolist()
    if answer.kind == "Classifier" and answer.shape:
        value = {"weights": value[:-1], "bias": value[-1]}
    return _literal(value)


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return f"Classifier({', '.join(map(_literal, value.values()))})"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return f"{value:z.6g}"
