"""The panels of the quality tab, in order."""

from functools import partial

from logitlab.base.first_use import on_first_use
from logitlab.base.messages import message
from logitlab.views.page.reader import MEGABYTES
from logitlab.views.panels.quality.headline import headline
from logitlab.views.screen import Panel

__all__ = ["PANELS", "headline"]

_view = partial(on_first_use, __name__)

PANELS: tuple[Panel, ...] = (
    Panel("accuracy", message("How often is it right?"), _view("accuracy.accuracy_panel")),
    Panel(
        "meaning",
        message("Compare Words and Meaning (needs its {size} MB download)", size=MEGABYTES),
        _view("meaning.meaning_panel"),
        lambda study: study.experiment.table.column("text") is not None,
    ),
    Panel(
        "threshold",
        message("Move the threshold"),
        _view("threshold.threshold_panel"),
        lambda study: study.is_binary,
    ),
    Panel("mistakes", message("Its most confident mistakes"), _view("mistakes.mistakes_panel")),
    Panel("overfitting", message("Is it overfitting?"), _view("overfitting.overfitting_panel")),
    Panel(
        "calibration",
        message("Is it as right as it is sure? (calibration)"),
        _view("calibration.calibration_panel"),
    ),
    Panel("roc", message("Every threshold at once (ROC curve)"), _view("roc.roc_panel")),
    Panel(
        "folds",
        message("Test every row in turn (cross-validation)"),
        _view("folds.folds_panel"),
    ),
)
