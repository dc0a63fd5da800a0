"""From the workspace to the regions of the page."""

import time
from contextlib import suppress
from functools import partial

from logitlab.analysis.study import study_so_far
from logitlab.app.context import Context
from logitlab.app.faults import explained
from logitlab.base.messages import say
from logitlab.base.work import Progress, SoFar, Work
from logitlab.features.meaning.encoder import why_too_many
from logitlab.features.meaning.network import EncoderError
from logitlab.views.kit.elements import alert
from logitlab.views.page.boxes import BOX_REGIONS
from logitlab.views.page.regions import (
    EVERY_FRAME,
    Region,
    answer_region,
    early_regions,
    is_apart_from_scoring,
    regions,
)
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.model import picture_so_far
from logitlab.views.screen import Page, drawn
from logitlab.workspace.state import FEW_TO_SCORE

TEXT_SECONDS = 0.2  # in Play, numbers that change more often than this cannot be read
FIRST_GLIMPSE_SECONDS = 0.1
GLIMPSE_SECONDS = 1.0


class Drawer:
    """Fills the outbox. A region that fails shows a message, and the others are still drawn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._text_due = 0.0
        self._edition = 0
        self._drawn_from: tuple[str | None, object] = None, None

    def draw(self, *, is_frame: bool) -> Work[None]:
        """`is_frame` where nothing but Play has acted since the last drawing."""
        context, outbox, shown = self._context, self._context.outbox, self._context.shown
        workspace, error, chart = context.workspace, "", None
        for region in early_regions(self._page(None, error)):
            yield from self._fill(region)
        is_encoder_error = False
        try:
            if not (workspace.problem or workspace.is_stopped):
                yield from self._load_encoder()
                chart = yield from self._showing_the_fit(context.chart())
        except Exception as failure:  # noqa: BLE001
            error, is_encoder_error = explained(context, failure), isinstance(failure, EncoderError)
        shown.chart = chart
        if not (chart and shown.workspace and shown.workspace.experiment is workspace.experiment):
            outbox.fill("tooltip", [])
        names = {"progress", "tooltip", "history", "reader", "cards"}
        is_between = is_frame and workspace.playing and time.monotonic() < self._text_due
        if not is_between:
            self._text_due = time.monotonic() + TEXT_SECONDS
        edition = self._edition_apart_from_scoring(chart)
        for name, view, own in regions(self._page(chart, error, is_encoder_error=is_encoder_error)):
            inputs = (edition,) if is_apart_from_scoring(name) else own
            names.add(name)
            if name in EVERY_FRAME or not (is_between or outbox.is_current(name, inputs)):
                yield from self._fill((name, view, inputs))
        outbox.keep_only(names)
        shown.workspace = workspace

    def answer(self) -> Work[None]:
        """A typed sentence's card goes out ahead of the draft, the link and the picture."""
        context, shown, now = self._context, self._context.shown, self._context.workspace
        if (
            shown.chart
            and shown.workspace
            and shown.workspace.experiment.to_score is not now.experiment.to_score
            and 0 < len(now.experiment.to_score) <= FEW_TO_SCORE
            and not now.experiment.reads_meaning
            and shown.workspace.without_scoring == now.without_scoring
        ):
            with suppress(Exception):  # the full drawing says why
                yield from self._fill(answer_region((yield from context.chart())), is_urgent=True)

    def _edition_apart_from_scoring(self, chart: Chart | None) -> int:
        """It goes up at every drawing but one that follows a key in the score box."""
        now = self._context.workspace
        rest = chart and (now.without_scoring, chart.study.fit, chart.x, chart.y)
        typed, before = self._drawn_from
        self._drawn_from = now.score_box, rest
        self._edition += not (rest and rest == before and now.score_box != typed)
        return self._edition

    def _showing_the_fit(self, work: Work[Chart]) -> Work[Chart]:
        """Draw a long fit as it converges, in a small share of its time."""
        context, due = self._context, time.monotonic() + FIRST_GLIMPSE_SECONDS
        shown = context.shown.workspace
        is_new = shown is not None and shown.piece != context.workspace.piece
        while True:
            try:
                pause = next(work)
            except StopIteration as stop:
                chart: Chart = stop.value
                return chart
            if is_new and time.monotonic() > due:  # what was said of the last work must go
                is_new = False
                for region in regions(self._page(None, "")):
                    if region[0] in ("reading", "notice", "headline", "scores", *BOX_REGIONS):
                        yield from self._fill(region)
            if not isinstance(pause, SoFar):
                yield pause
            elif (began := time.monotonic()) > due and not context.experiment.training.stepwise:
                study = yield from study_so_far(context.experiment, pause.result(), context.memo)
                region = "picture", partial(picture_so_far, study), None
                yield from self._fill(region, is_urgent=True)
                due = time.monotonic() + max(25 * (time.monotonic() - began), GLIMPSE_SECONDS)

    def _load_encoder(self) -> Work[None]:
        """Work that has just been opened can be read, and typed in, during the download."""
        context, shown = self._context, self._context.shown.workspace
        if not context.experiment.reads_meaning or why_too_many(context.experiment.table.texts):
            return
        is_new = shown is None or shown.piece != context.workspace.piece
        if is_new and not context.encoding.is_loaded:
            context.shown.chart = None
            for region in regions(self._page(None, "")):
                yield from self._fill(region)
        yield from context.encoding.encoder.load()

    def _page(self, chart: Chart | None, error: str, *, is_encoder_error: bool = False) -> Page:
        context = self._context
        return Page(
            context.workspace,
            context.memo,
            context.folder,
            context.site,
            context.drafts,
            chart,
            error,
            context.languages.offered,
            is_encoder_error,
        )

    def _fill(self, region: Region, *, is_urgent: bool = False) -> Work[None]:
        (name, view, inputs), outbox = region, self._context.outbox
        try:
            outbox.fill(name, (yield from drawn(view())), inputs)
        except Exception as failure:  # noqa: BLE001
            outbox.fill(name, [alert(explained(self._context, failure))])
        # After a wait for the encoder, an answer should not wait for the picture too.
        is_urgent |= name == "scores-cards" and self._context.experiment.reads_meaning
        outbox.is_urgent = is_urgent and name in outbox.update.regions
        yield Progress(say("Drawing"), 1)
