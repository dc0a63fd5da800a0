"""Cross-validation, for sets too small to spare many sentences."""

from logitlab.analysis.judging.folds import FOLDS, cross_validate
from logitlab.analysis.judging.metrics import baseline, measuring
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.elements import Child, Node, h, hint, nodes, table
from logitlab.views.kit.numbers import decimal
from logitlab.views.panels.quality.wording import against_baseline, out_of
from logitlab.views.screen import Screen


def folds_panel(screen: Screen) -> Work[list[Node]]:
    """The result over all the sentences, then round by round."""
    study, threshold = screen.study, screen.experiment.threshold
    folds = yield from cross_validate(study, screen.memo)
    if isinstance(folds, str):
        return [h("p", folds)]
    labels = folds.labels
    metrics = yield from screen.memo.run(
        "fold metrics",
        (folds, threshold),
        say("Cross-validating"),
        lambda: measuring(folds.scores, labels, threshold),
    )
    is_right = metrics.labels == metrics.given
    rows: list[list[Child]] = []
    for fold in sorted(set(folds.fold_of_rows.tolist())):
        tested = folds.fold_of_rows == fold
        right = out_of(int(is_right[tested].sum()), int(tested.sum()))
        rows.append([str(fold + 1), right, decimal(float(metrics.losses[tested].mean()), 3)])
    guess = baseline(study, labels, learned=labels)
    words = nodes(
        against_baseline(study, metrics.right, len(metrics), guess),
        hint(
            say(
                "Your rows are dealt into {piles} piles. In each round, a new model learns "
                "from {others} piles and is tested on the other. So every row is tested once, "
                "by a model that has not seen it. The gaps between rounds show how much is luck.",
                piles=FOLDS,
                others=FOLDS - 1,
            )
        ),
        hint(say("Rows that were picked for being hard are only learned from."))
        if screen.experiment.training_only
        else None,
        hint(say("Each round uses the best fit, not the steps you are watching."))
        if study.stepping
        else None,
    )
    rounds = table(say("The rounds"), [say("Round"), say("Right"), say("Mean log loss")], rows)
    # With no test sentences, a button further up the page opens this panel.
    is_offered = not (len(study.data.test) or screen.is_beside_picture)
    return [h("div.pair", h("div.stack", words), rounds, reveal=is_offered)]
