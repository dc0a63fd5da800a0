"""From the workspace to the regions of the page."""

import time

from logitlab.app.context import Context
from logitlab.app.faults import explained
from logitlab.base.messages import say
from logitlab.base.work import Progress, Work
from logitlab.features.meaning.encoder import why_too_many
from logitlab.features.meaning.network import EncoderError
from logitlab.views.kit.elements import alert
from logitlab.views.page.regions import EVERY_FRAME, Region, early_regions, regions
from logitlab.views.picture.chart import Chart
from logitlab.views.screen import Page, drawn

TEXT_SECONDS = 0.2  # in Play, numbers that change more often than this cannot be read


class Drawer:
    """Fills the outbox. A region that fails shows a message, and the others are still drawn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._text_due = 0.0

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
                chart = yield from context.chart()
        except Exception as failure:  # noqa: BLE001
            error, is_encoder_error = explained(context, failure), isinstance(failure, EncoderError)
        shown.chart = chart
        if not (chart and shown.workspace and shown.workspace.experiment is workspace.experiment):
            outbox.fill("tooltip", [])
        names = {"progress", "tooltip", "history", "reader", "cards"}
        is_between = is_frame and workspace.playing and time.monotonic() < self._text_due
        if not is_between:
            self._text_due = time.monotonic() + TEXT_SECONDS
        for region in regions(self._page(chart, error, is_encoder_error=is_encoder_error)):
            name, _, inputs = region
            names.add(name)
            if name in EVERY_FRAME or not (is_between or outbox.is_current(name, inputs)):
                yield from self._fill(region)
        outbox.keep_only(names)
        shown.workspace = workspace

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

    def _fill(self, region: Region) -> Work[None]:
        (name, view, inputs), outbox = region, self._context.outbox
        try:
            outbox.fill(name, (yield from drawn(view())), inputs)
        except Exception as failure:  # noqa: BLE001
            outbox.fill(name, [alert(explained(self._context, failure))])
        # After a wait for the encoder, an answer should not wait for the picture too.
        if name == "scores-cards" and name in outbox.update.regions:
            outbox.is_urgent = self._context.experiment.reads_meaning
        yield Progress(say("Drawing"), 1)
