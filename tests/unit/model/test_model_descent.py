"""Descent against the one-sentence tricks, and the exactness of its replay."""

import random
import tracemalloc
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logitlab.base import work
from logitlab.base.work import finish
from logitlab.model import (
    MAX_STEPS,
    Classifier,
    Descent,
    Plan,
    best_fit,
    log_losses,
    logistic_trick,
    perceptron_trick,
    random_classifier,
    zero_classifier,
)
from logitlab.model.solvers import descent, sparse, updates

pytestmark = pytest.mark.filterwarnings("error")

X = np.random.default_rng(0).poisson(0.6, (11, 6)).astype(float)
X[[0, 5, 10]] = 0

any_classes = pytest.mark.parametrize("n_classes", [2, 3])
any_batch = pytest.mark.parametrize("batch", [1, 5, 0])


@pytest.fixture(params=["plain", "fast"], autouse=True)
def _path(request, monkeypatch):
    monkeypatch.setattr(descent, "ROWS_BETWEEN_PAUSES", 1)
    monkeypatch.setattr(descent, "PREPARE_SECONDS", float("inf"))
    if request.param == "fast":
        monkeypatch.setattr(updates, "TRICK_ROWS", 0)


def run(plan, n_classes=2, table=X, sample_weights=None):
    start = random_classifier("abcdef", n_classes, 3)
    return Descent(table, np.arange(11) % n_classes, start, plan, sample_weights)


def numbers(model):
    return np.vstack([model.weights, model.bias])


def obvious_step(film, model, step):
    """The mean of the rows' tricks, less the penalty's pull."""
    plan = film.plan
    trick = perceptron_trick if plan.perceptron else logistic_trick
    table, rates = film.X.to_dense(), plan.rate * film.sample_weights
    tricks = [trick(model, table[row], film.labels[row], rates[row]) for row in film.rows_at(step)]
    mean = np.mean([numbers(moved) for moved in tricks], axis=0)
    pull = plan.rate * model.weights / (plan.c * len(X)) if plan.c else 0
    return Classifier(mean[:-1] - pull, mean[-1])


@any_classes
@any_batch
@pytest.mark.parametrize("perceptron", [False, True])
@pytest.mark.parametrize("c", [None, 2.0, 0.5 / 11, 0.046, 0.03])  # Down to shrinking past zero.
def test_every_step_is_the_obvious_one(n_classes, batch, perceptron, c):
    film = run(Plan(batch, 0.5, 40, c, 7, ((2, 9), (3, 0)), perceptron), n_classes)
    assert_array_equal(numbers(finish(film.seek(0))), numbers(film.start))
    for step in range(40):
        expected = obvious_step(film, finish(film.seek(step)), step)
        assert_allclose(numbers(finish(film.seek(step + 1))), numbers(expected), atol=1e-12)


@any_classes
@any_batch
@pytest.mark.parametrize("counts", [X, X + 1], ids=["sparse", "dense"])
def test_steps_with_sample_weights_and_any_real_numbers(n_classes, batch, counts):
    draw = np.random.default_rng(2)
    film = run(
        Plan(batch, 0.5, 20, 2.0),
        n_classes,
        counts * draw.normal(size=X.shape),
        draw.uniform(0.2, 3, 11),
    )
    for step in range(20):
        expected = obvious_step(film, finish(film.seek(step)), step)
        assert_allclose(numbers(finish(film.seek(step + 1))), numbers(expected), atol=1e-12)


@any_classes
@any_batch
def test_corrections_count_the_steps_that_moved_the_perceptron(n_classes, batch):
    film = run(Plan(batch, 0.1, 30, perceptron=True), n_classes, np.tril(np.ones((11, 6))))
    models = [numbers(finish(film.seek(step))) for step in range(31)]
    moved = np.cumsum([0, *((a != b).any() for a, b in pairwise(models))])
    assert [finish(film.corrections(step)) for step in range(31)] == moved.tolist()


@pytest.mark.parametrize("batch", [5, 0])
def test_a_batch_handled_in_parts_gives_the_same_step(batch, monkeypatch):
    whole = finish(run(Plan(batch, 0.5, 9, 1.0), 3).seek(9))
    monkeypatch.setattr(updates, "BLOCK_NUMBERS", 10)
    monkeypatch.setattr(sparse, "BLOCK_NUMBERS", 10)
    assert_allclose(numbers(finish(run(Plan(batch, 0.5, 9, 1.0), 3).seek(9))), numbers(whole))


@any_classes
def test_the_perceptron_moves_exactly_when_its_shown_answer_is_wrong(n_classes):
    # Multiples of 0.1 often tie, and then the order of the additions decides the answer.
    table = np.random.default_rng(1).poisson(0.8, (40, 20))
    labels = np.arange(40) % n_classes
    film = Descent(table, labels, zero_classifier(20, n_classes), Plan(1, 0.1, 15, perceptron=True))
    for step in range(film.total_steps):
        before, rows = finish(film.seek(step)), film.rows_at(step)
        moved = (finish(film.seek(step + 1)).bias != before.bias).any()
        assert moved == (before.predict(film.X.take(rows)) != labels[rows]).item()


@any_classes
@pytest.mark.parametrize("sample_weights", [None, np.linspace(0.5, 2, 11)])
def test_penalised_descent_arrives_at_the_best_fit(n_classes, sample_weights):
    film = run(Plan(0, 0.8, 600, c=1.0), n_classes, X, sample_weights)
    expected = best_fit(X, film.labels, 1.0, sample_weights).probabilities(X)
    assert_allclose(finish(film.seek(600)).probabilities(X), expected, atol=1e-6)


def test_each_epoch_deals_every_row_once_in_a_new_order():
    def order(plan, epoch):
        return np.concatenate([run(plan).rows_at(3 * epoch + turn) for turn in range(3)]).tolist()

    plan = Plan(4, 0.1, 2, seed=1)
    assert (run(plan).steps_per_epoch, run(plan).total_steps) == (3, 6)
    assert sorted(order(plan, 0)) == sorted(order(plan, 1)) == list(range(11))
    assert order(plan, 1) != order(plan, 0) != order(replace(plan, seed=2), 0)


def test_a_pick_replaces_one_step_only():
    plain, picked = run(Plan(4, 0.1, 2)), run(Plan(4, 0.1, 2, picks=((1, 7),)))
    assert picked.rows_at(1).tolist() == [7]
    assert all(picked.rows_at(at).tolist() == plain.rows_at(at).tolist() for at in (0, 2, 4))


def test_seeds_keep_their_meaning():
    # Shared links depend on these: a change here would replay them differently.
    film = run(Plan(1, 0.1, 2, seed=5))
    assert [film.rows_at(step).item() for step in range(8, 14)] == [1, 7, 4, 3, 7, 8]
    assert random_classifier(["good"], 2, seed=5).weights.item() == 0.6711972171848386


@any_classes
@any_batch
@pytest.mark.parametrize("memory", [24_000_000, 700, 0])
def test_replay_is_exact_whatever_is_interleaved_or_dropped(n_classes, batch, memory, monkeypatch):
    plan = Plan(batch, 0.3, {1: 30, 5: 100, 0: 300}[batch], c=0.05, seed=2, picks=((40, 3),))
    goals = [0, 1, 40, 41, 137, 138, 255, 299, 300]
    expected = {goal: numbers(finish(run(plan, n_classes).seek(goal))) for goal in goals}
    expected_curve = finish(run(plan, n_classes).loss_curve(300))

    monkeypatch.setattr(work, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(descent, "CHECKPOINT_BYTES", memory)
    monkeypatch.setattr(descent, "RECENT_BYTES", memory)
    film, choices = run(plan, n_classes), random.Random(0)
    preparing, seen = film.prepare(), []
    for goal in choices.choices(goals, k=15):
        paused = film.seek(goal)
        for job in (preparing, paused, film.seek(choices.randrange(300)), film.loss_curve(200)):
            for _ in range(choices.randrange(30)):
                next(job, None)
        seen.append((goal, finish(film.seek(goal))))
        finish(paused)
    for goal, model in seen:
        assert_array_equal(numbers(model), expected[goal])
    assert_array_equal(finish(film.loss_curve(300)), expected_curve)


@any_classes
def test_the_curve_is_the_mean_log_loss_and_only_grows(n_classes):
    film = run(Plan(1, 0.1, 100), n_classes)
    early_steps, early_losses = finish(film.loss_curve(5))
    steps, losses = finish(film.loss_curve(1100))
    assert early_steps.tolist() == [0, 1, 2, 3, 4, 5]
    assert_array_equal(losses[:6], early_losses)
    assert (len(steps), steps[-1]) == (200, 1100)
    assert (np.diff(steps) > 0).all()
    for step, loss in zip(steps[::20], losses[::20], strict=True):
        scores = finish(film.seek(step)).scores(X)
        assert loss == pytest.approx(log_losses(scores, film.labels).mean())


def test_a_run_of_no_epochs_has_its_start():
    film = run(Plan(1, 0.1, 0))
    finish(film.prepare())
    assert finish(film.loss_curve(0))[0].tolist() == [0]


@any_classes
@any_batch
@pytest.mark.parametrize(
    ("c", "explodes"), [(None, False), (1000, False), (0.001, True), (30, True)]
)
def test_a_huge_rate_stays_finite(n_classes, batch, c, explodes):
    film = run(Plan(batch, 1000, 200, c), n_classes)
    last = finish(film.seek(film.total_steps))
    assert np.isfinite(last.probabilities(X)).all()
    assert np.isfinite(finish(film.loss_curve(film.total_steps))[1]).all()
    assert film.has_exploded(last) == explodes


def test_steps_near_the_last_seek_replay_little(monkeypatch):
    monkeypatch.setattr(work, "PAUSE_SECONDS", 0)  # So pauses count the updates.
    film = run(Plan(1, 0.1, 10**9))
    assert film.total_steps == MAX_STEPS
    assert len(list(film.seek(3000))) > 3000
    assert all(len(list(film.seek(step))) < 25 for step in [3001, 3003, *range(3000, 2990, -1)])


def test_prepare_makes_seeks_short_and_is_bounded(monkeypatch):
    monkeypatch.setattr(work, "PAUSE_SECONDS", 0)
    film = run(Plan(1, 0.1, 1000))
    finish(film.prepare())
    assert all(len(list(film.seek(step))) < 70 for step in range(11_000, 0, -777))
    monkeypatch.setattr(descent, "PREPARE_SECONDS", -1)
    assert not list(run(Plan(1, 0.1, 10**9)).prepare())


def test_a_long_play_keeps_within_its_memory():
    table = np.eye(10, 50_000)
    film = Descent(table, np.arange(10) % 2, zero_classifier(50_000, 2), Plan(1, 0.1, 60))
    tracemalloc.start()
    for step in range(600):
        finish(film.seek(step))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000_000  # Keeping every step would take 240 MB.


def test_bad_plans_and_steps_are_named():
    with pytest.raises(ValueError, match="learning rate"):
        Plan(1, float("nan"), 1)
    with pytest.raises(ValueError, match="c must be"):
        Plan(1, 0.1, 1, c=0)
    with pytest.raises(ValueError, match="picked row"):
        run(Plan(1, 0.1, 1, picks=((0, 11),)))
    with pytest.raises(ValueError, match="from 0 to 11"):
        run(Plan(1, 0.1, 1)).seek(12)
