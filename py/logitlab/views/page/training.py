"""The training controls: the buttons under the picture, the timeline and the settings."""

from logitlab.analysis.study import Stepping
from logitlab.base.messages import say, shorten
from logitlab.experiment.document import Experiment
from logitlab.model import log_losses
from logitlab.views.kit.controls import (
    button,
    checkbox,
    choice,
    nearest_stop,
    number,
    setting,
    slider,
)
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.kit.numbers import general
from logitlab.views.page.alone import arrangement
from logitlab.views.screen import Screen, shows
from logitlab.workspace.actions.training import (
    RATE_STOPS,
    ChooseStart,
    Pause,
    PickNext,
    Play,
    RerollStart,
    Reshuffle,
    Seek,
    SetRate,
    ShowBestFit,
    Step,
    StepBack,
)

_BATCHES = (1, 2, 4, 8, 16, 32, 64, 128, 256)
_CHOOSABLE = 200
_MOVING = ("descent", "perceptron")  # panels about a run


def offers_steps(experiment: Experiment) -> bool:
    """The descent panel is about a run, so it brings the controls with it."""
    return shows(experiment, "training") or shows(experiment, "descent")


def training_buttons(screen: Screen) -> list[Node]:
    """Best fit, or step by step."""
    stepping, playing = screen.study.stepping, screen.workspace.playing
    best = button(say("Best fit"), ShowBestFit(), aria_pressed=str(stepping is None).lower())
    is_moving = stepping or screen.workspace.alone in _MOVING
    if arrangement(screen.workspace) == "panel" and not is_moving:
        return []
    if not offers_steps(screen.experiment):
        return [h("div.transport", best)] if stepping else []
    at_start = stepping is None or stepping.step == 0
    steps = h(
        "div.joined",
        button(say("Step back"), StepBack(), aria_disabled="true" if at_start else None),
        # Translators: the button that takes one step of descent.
        button(say("Step"), Step()),
        button(say("Pause"), Pause(), "play") if playing else button(say("Play"), Play(), "play"),
    )
    reset = button(say("Reset"), Seek(value=0), "quiet") if stepping else None
    invitation = h("span.hint", say("or watch it learn:"))  # it stays, so that Step does not move
    return nodes(h("div.transport", best, invitation, steps, reset), _timeline(stepping))


def _timeline(stepping: Stepping | None) -> Element | None:
    if stepping is None:
        return None
    step, descent = stepping.step, stepping.descent
    epoch = max(step - 1, 0) // descent.steps_per_epoch + 1
    total = descent.total_steps
    place = (
        say("step {step} of {total}, epoch {epoch}", step=step, total=total, epoch=epoch)
        if step
        else say("step {step} of {total}", step=step, total=total)
    )
    return slider(say("Timeline"), Seek(), step, place, (0, descent.total_steps, 1))


def next_sentence(screen: Screen, stepping: Stepping) -> list[Node]:
    """Which sentence the next step learns from, for the student to change."""
    train = screen.study.data.train
    if screen.workspace.playing or screen.experiment.training.batch != 1:
        return []
    upcoming = int(stepping.descent.rows_at(stepping.step)[0])
    rows = list(range(len(train)))
    if len(rows) > _CHOOSABLE:
        worst = (-log_losses(screen.study.fit.train_scores, train.labels)).argsort()
        rows = list(dict.fromkeys([upcoming, *worst[:_CHOOSABLE].tolist()]))
    options = [
        (row, f"{screen.study.classes[train.labels[row]]}: {shorten(train.text(row), 50)}")
        for row in rows
    ]
    name = say("Next sentence") if screen.study.data.is_sentences else say("Next row")
    return [choice(name, PickNext(), upcoming, options)]


def rate_slider(rate: float) -> Element:
    place = nearest_stop(rate, RATE_STOPS)
    return slider(
        say("Learning rate"), SetRate(), place, general(rate), (0, len(RATE_STOPS) - 1, 1)
    )


def descent_settings(screen: Screen) -> list[Node]:
    """How descent is run. Changing any of these replays it to the same step."""
    experiment, size = screen.experiment, len(screen.study.data.train)
    training = experiment.training
    batches = sorted({b for b in _BATCHES if b < size} | {1, training.batch} - {0})
    batch_options = [
        *(
            (b, say("1 (stochastic)") if b == 1 else say("{size} (mini-batch)", size=b))
            for b in batches
        ),
        (0, say("all (full batch)")),
    ]
    starts = [
        ("zeros", say("all weights zero")),
        ("random", say("random weights")),
        ("best", say("the best fit")),
        ("hand", say("weights set by hand")),
    ]
    start = "hand" if experiment.by_hand else training.start
    speeds = [("slow", say("slow")), ("normal", say("normal")), ("fast", say("fast"))]
    a_step = say("Sentences a step") if screen.study.data.is_sentences else say("Rows a step")
    fields = [
        choice(a_step, setting("training.batch"), training.batch, batch_options),
        number(say("Epochs (passes)"), setting("training.epochs"), training.epochs, min=1),
        choice(say("Start from"), ChooseStart(), start, starts),
        choice(say("Speed"), setting("display.speed"), experiment.display.speed, speeds),
    ]
    return nodes(
        h("div.fields", fields),
        checkbox(
            say("Penalise large weights, as the best fit does (L2)"),
            setting("training.penalised"),
            checked=training.penalised,
        ),
        h(
            "div.row",
            button(say("Reshuffle the order"), Reshuffle(), "small"),
            button(say("Other random weights"), RerollStart(), "small")
            if start == "random"
            else None,
        ),
        hint(say("Until you reshuffle, every replay takes the rows in the same order.")),
    )
