"""Moving through a descent."""

from math import log10

from msgspec.structs import replace

from logitlab.analysis.data import prepare_data
from logitlab.analysis.study import prepare_descent
from logitlab.analysis.weights import by_name
from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment import edits, lessons
from logitlab.experiment.document import MAX_EPOCHS, MAX_PICKS, MAX_SEED
from logitlab.model import MAX_STEPS, Descent
from logitlab.workspace.actions.training import (
    RATE_STOPS,
    ChooseStart,
    LearnFrom,
    PickNext,
    Play,
    RerollStart,
    Reshuffle,
    Seek,
    SetCurved,
    SetRate,
    ShowBestFit,
    Step,
    StepBack,
    Tick,
    UseC,
)
from logitlab.workspace.state import Notice, Workspace

_KEPT_RATES = 4
_SLOW_STEPS_PER_SECOND = 2
_SECONDS_PER_RUN = {"normal": 30, "fast": 5}
_LONGEST_FRAME = 0.1  # seconds; a slow device takes longer instead of falling behind


def with_training(context: Context, **changes: object) -> Workspace:
    """The workspace with these training fields changed."""
    training = replace(context.experiment.training, **changes)
    return context.edited(replace(context.experiment, training=training))


@handles
def show_best_fit(context: Context, _: ShowBestFit) -> Workspace:
    return replace(with_training(context, stepwise=False, step=0), playing=False)


@handles
def set_curved(context: Context, action: SetCurved) -> Workspace:
    context.workspace = context.edited(replace(context.experiment, curved=action.value))
    return show_best_fit(context, ShowBestFit())


@handles
def use_c(context: Context, action: UseC) -> Workspace:
    context.workspace = context.edited(edits.with_setting(context.experiment, "c", action.value))
    return show_best_fit(context, ShowBestFit())


@handles
def seek(context: Context, action: Seek) -> Workspace:
    return replace(with_training(context, stepwise=True, step=int(action.value)), playing=False)


@handles
def step(context: Context, _: Step) -> Work[Workspace]:
    descent, now = yield from _position(context)
    epochs = min(context.experiment.training.epochs + (now == descent.total_steps), MAX_EPOCHS)
    following = min(now + 1, MAX_STEPS)
    stepped = with_training(context, stepwise=True, step=following, epochs=epochs)
    return replace(stepped, playing=False, notice=_about_the_start(context))


def _about_the_start(context: Context) -> Notice | None:
    """Weights set by hand outlast Best fit, where nothing shows that they are still there."""
    experiment, lesson = context.experiment, lessons.starting_point(context.experiment)
    is_given = lesson is not None and lesson.by_hand == experiment.by_hand
    if experiment.training.stepwise or not experiment.by_hand or is_given:
        return context.workspace.notice
    said = say("This run starts from the weights that you set by hand.")
    return Notice(said, ((say("Start from zero"), ChooseStart("zeros")),))


@handles
def step_back(context: Context, action: StepBack) -> Work[Workspace]:
    if not context.experiment.training.stepwise:
        return context.workspace
    _, now = yield from _position(context)
    return seek(context, Seek(max(now - 1, 0)))


@handles
def play(context: Context, _: Play) -> Work[Workspace]:
    descent, now = yield from _position(context)
    start = 0 if now == descent.total_steps else now
    started = replace(seek(context, Seek(start)), notice=_about_the_start(context))
    return replace(started, playing=True, steps_owed=1.0, selection=None)


@handles
def tick(context: Context, action: Tick) -> Work[Workspace]:
    if not context.workspace.playing:
        return context.workspace
    descent, now = yield from _position(context)
    speed = context.experiment.display.speed
    per_second: float = _SLOW_STEPS_PER_SECOND
    if speed != "slow":
        per_second = max(descent.total_steps / _SECONDS_PER_RUN[speed], 2 * per_second)
    steps, owed = divmod(
        context.workspace.steps_owed + per_second * min(action.seconds, _LONGEST_FRAME), 1
    )
    if not steps:
        return replace(context.workspace, steps_owed=owed)
    reached = min(now + int(steps), descent.total_steps)
    playing = reached < descent.total_steps
    return replace(with_training(context, step=reached), playing=playing, steps_owed=owed)


@handles
def pick_next(context: Context, action: PickNext) -> Work[Workspace]:
    _, now = yield from _position(context)
    train = (yield from prepare_data(context.experiment, context.memo)).train
    if int(action.value) >= len(train):  # the rows changed while the list was open
        return context.workspace
    picks = dict(context.experiment.training.picks) | {now: train.row_id(int(action.value))}
    return with_training(context, picks=tuple(sorted(picks.items()))[:MAX_PICKS])


@handles
def learn_from(context: Context, action: LearnFrom) -> Work[Workspace]:
    context.workspace = yield from pick_next(context, PickNext(action.row))
    return (yield from step(context, Step()))


@handles
def set_rate(context: Context, action: SetRate) -> Workspace:
    experiment, rate = context.experiment, RATE_STOPS[int(action.value)]
    kept = experiment.display.kept_rates or (experiment.training.rate,)
    if action.is_final:
        kept = _keeping(rate, [other for other in kept if other != rate])
    context.workspace = with_training(context, rate=float(rate))
    return context.edited(edits.with_setting(context.experiment, "display.kept_rates", kept))


def _keeping(rate: float, kept: list[float]) -> tuple[float, ...]:
    """Arrow keys let go at every stop on their way, so powers of ten outlast the rates between."""
    if len(kept) >= _KEPT_RATES:
        low, high = sorted((kept[-1], rate))
        has_jumped = any(low < stop < high for stop in RATE_STOPS)
        spare = kept[:-1] if has_jumped else kept
        kept.remove(next((other for other in spare if not log10(other).is_integer()), kept[0]))
    return (*kept, rate)


@handles
def reshuffle(context: Context, _: Reshuffle) -> Workspace:
    seed = (context.experiment.training.order_seed + 1) % MAX_SEED
    return with_training(context, order_seed=seed, picks=())


@handles
def reroll_start(context: Context, _: RerollStart) -> Workspace:
    seed = (context.experiment.training.start_seed + 1) % MAX_SEED
    return with_training(context, start_seed=seed, stepwise=True, step=0)


@handles
def choose_start(context: Context, action: ChooseStart) -> Work[Workspace]:
    if action.value != "hand":
        return with_training(context, start=action.value, by_hand=None, stepwise=True, step=0)
    study = yield from context.study()
    weights = by_name(study.classifier, study.data.featurizer)
    context.workspace = with_training(
        context, start="zeros", by_hand=weights, stepwise=True, step=0
    )
    display = context.experiment.display
    display = replace(display, tab="words", unfolded=tuple(sorted({*display.unfolded, "weights"})))
    return context.edited(replace(context.experiment, display=display))


def _position(context: Context) -> Work[tuple[Descent, int]]:
    experiment = context.experiment
    data = yield from prepare_data(experiment, context.memo)
    descent = yield from prepare_descent(experiment, data, context.memo)
    training = experiment.training
    return descent, min(training.step, descent.total_steps) if training.stepwise else 0
