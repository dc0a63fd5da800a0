"""The panels of the quality tab, in order."""

from logitlab.base.messages import message
from logitlab.views.panels.quality.accuracy import accuracy_panel
from logitlab.views.panels.quality.calibration import calibration_panel
from logitlab.views.panels.quality.confusion_picture import confusion_picture
from logitlab.views.panels.quality.folds import folds_panel
from logitlab.views.panels.quality.headline import headline
from logitlab.views.panels.quality.mistakes import mistakes_panel
from logitlab.views.panels.quality.overfitting import overfitting_panel
from logitlab.views.panels.quality.roc import roc_panel
from logitlab.views.panels.quality.threshold import threshold_panel
from logitlab.views.screen import Panel

__all__ = ["PANELS", "confusion_picture", "headline"]

PANELS: tuple[Panel, ...] = (
    Panel("accuracy", message("How often is it right?"), accuracy_panel),
    Panel(
        "threshold", message("Move the threshold"), threshold_panel, lambda study: study.is_binary
    ),
    Panel("mistakes", message("Its most confident mistakes"), mistakes_panel),
    Panel("overfitting", message("Is it overfitting?"), overfitting_panel),
    Panel("calibration", message("Is it as right as it is sure? (calibration)"), calibration_panel),
    Panel("roc", message("Every threshold at once (ROC curve)"), roc_panel),
    Panel("folds", message("Test every sentence in turn (cross-validation)"), folds_panel),
)
