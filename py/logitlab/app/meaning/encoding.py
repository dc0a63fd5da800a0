"""The page's encoder: it runs while the work needs it, and its vectors outlive a reload."""

from pathlib import Path

from logitlab.app.meaning.network import PageNetwork
from logitlab.app.outbox import Outbox
from logitlab.base.work import Work
from logitlab.features.meaning.encoder import Encoder
from logitlab.features.meaning.encoders import FIRST_PARTS
from logitlab.features.meaning.network import Floats
from logitlab.workspace.drafts.store import Drafts
from logitlab.workspace.state import Workspace

_WORTH_KEEPING = 250  # vectors, in the middle of a long job


class Encoding:
    def __init__(self, folder: Path, outbox: Outbox, drafts: Drafts) -> None:
        self.network = PageNetwork(folder, outbox)
        self.encoder = Encoder(self.network, self._recall)
        self._outbox, self._drafts = outbox, drafts

    @property
    def is_loaded(self) -> bool:
        return self.network.has(list(FIRST_PARTS))

    def follow(self, workspace: Workspace) -> None:
        """One person's vectors are never stored under another's key."""
        if workspace.lock != self._drafts.vectors.lock:
            self._drafts.vectors.use_lock(workspace.lock)
            experiment = workspace.experiment
            tables = (experiment.table, experiment.test, experiment.to_score)
            self.encoder.used.clear()
            self.encoder.note_use(text for table in tables for text in table.texts)

    def keep_many(self) -> None:
        if len(self.encoder.used) >= _WORTH_KEEPING and self._drafts.vectors.is_read:
            self._keep()

    def settle(self, workspace: Workspace) -> Work[None]:
        """For when all is drawn."""
        if self.encoder.used:
            recalled = yield from self._recall()
            self.encoder.known |= recalled
            self._keep()
        self.network.end_second_worker()
        if workspace.is_stopped or not _may_read_meaning(workspace):
            self.stop()

    def stop(self) -> None:
        """It starts again when it is next needed, as if it had never failed."""
        if self.network.is_on:
            self.network.stop()
            self.encoder.release()

    def _recall(self) -> Work[dict[bytes, Floats]]:
        vectors = self._drafts.vectors
        return {} if vectors.is_read else (yield from vectors.read(self._drafts.storage.entries()))

    def _keep(self) -> None:
        known, used = self.encoder.known, self.encoder.used
        if not self._drafts.name:  # they are deleted with the drafts, so there must be one
            return
        if kept := self._drafts.vectors.add({key: known[key] for key in used if key in known}):
            self._outbox.orders.vectors.append(kept)
        used.clear()


def _may_read_meaning(workspace: Workspace) -> bool:
    experiment, display = workspace.experiment, workspace.experiment.display
    panels = {*display.unfolded, *((experiment.brief and experiment.brief.panels) or ())}
    is_pinned = experiment.pinned and experiment.pinned.words.encoder and "compare" in panels
    is_collecting = workspace.teaching and workspace.dialog
    return bool(experiment.reads_meaning or is_pinned or "meaning" in panels or is_collecting)
