"""The Export dialog."""

from logitlab.base.language import current_language
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment import lessons, link
from logitlab.experiment.file import file_stem
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, h
from logitlab.views.page.alone import PICTURE
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.scoring.exports import section, sheet_section
from logitlab.views.screen import Page
from logitlab.workspace.actions.display import OpenDialog, ShowAlone
from logitlab.workspace.actions.sharing import ExportNotebook, ExportScores, ExportWeights


def export_dialog(page: Page) -> Work[list[Node]]:
    """Every way to take results away, or why there are none."""
    sheet = yield from sheet_section(page)
    if page.chart is None:
        reason = page.workspace.problem.message if page.workspace.problem else page.error
        nothing = h("p", say("There is no model to export yet."))
        return [
            dialog(
                say("Export"),
                nothing,
                h("p.warning", reason),
                sheet,
                h("div.row", _handout(page)),
                outcome(page),
            )
        ]
    using = section(
        say("The model"),
        say("As a file or a link with none of your rows, for a web page or for Python."),
        button(say("Use the model somewhere else"), OpenDialog("model")),
    )
    if page.experiment.trained:
        return [dialog(say("Export"), sheet, using, outcome(page))]
    # A PNG button saves the canvas beside it. This one has no handles to drag.
    picture = yield from boundary_picture(page.chart, page.memo)
    canvas = h("div", h("canvas", picture=picture), hidden=True)
    weights = say("Word weights (CSV)") if page.chart.study.data.bag else say("Weights (CSV)")
    png_name = f"{file_stem(page.experiment)}-boundary"
    return [
        dialog(
            say("Export"),
            sheet,
            using,
            section(
                say("The model's numbers"),
                say("Every row with its probabilities, or every weight."),
                button(say("Scores (CSV)"), ExportScores()),
                button(weights, ExportWeights()),
            ),
            section(
                say("For slides or paper"),
                say(
                    "The other pictures have their own buttons: “Show alone”, and PNG in a corner."
                ),
                button(say("Show the main picture alone"), ShowAlone(PICTURE)),
                h("button", say("Main picture (PNG)"), type="button", png=png_name),
                h("button", say("Print this page"), type="button", print=True),
                _handout(page),
                canvas,
            ),
            section(
                say("For Python"),
                say(
                    "Builds this model twice, from scratch in NumPy and with scikit-learn, and "
                    "plots it. Open it in Jupyter or Colab. It holds all your data."
                ),
                button(say("Jupyter notebook"), ExportNotebook()),
            ),
            outcome(page),
        )
    ]


def _handout(page: Page) -> Element | None:
    name = _lesson_name(page)
    if name is None:
        return None
    address = f"lessons/{current_language().own_file(name)}.pdf"
    return h(
        "a.button", say("Lesson handout (PDF)"), site_file=address, download=f"{name}-handout.pdf"
    )


def _lesson_name(page: Page) -> str | None:
    """The lesson of this site that is open: a teacher's own, or one of ours."""
    opened, brief = page.workspace.opened, page.experiment.brief
    name = link.lesson_name(page.workspace.fragment)
    if name and name not in lessons.current_revisions():
        is_open = opened and (opened.brief or opened.table) and opened.brief == brief
        return name if is_open else None
    return lessons.told_by(page.experiment)
