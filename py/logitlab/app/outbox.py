"""What the lab tells the page and the worker, and what it knows that they already have."""

import msgspec
from msgspec import Raw, Struct, field

from logitlab.workspace.drafts.storage import StoreOrders
from logitlab.workspace.drafts.vectors import KeptVectors


class Download(Struct):
    """A file for the browser to save."""

    path: str
    name: str
    media_type: str


class Kept(Struct):
    """What a reload should open. It takes in the actions up to `seen`."""

    seen: int
    address: str
    draft: str
    is_refused: bool  # the browser would not store it
    owner: str  # with the key that it is sealed with, as JSON
    is_teachers: bool  # then nothing but the address and the draft's name may outlive the page
    asks_first: bool  # before the tab is closed


class Spoken(Struct):
    """The language that the page is in, and whether an assignment fixes it."""

    code: str
    is_fixed: bool
    page: dict[str, str]  # the texts of index.html, so that the two cannot differ in language


class PageUpdate(Struct, omit_defaults=True):
    """Changes to the page. `seen` numbers the newest action that they take into account."""

    seen: int
    regions: dict[str, Raw] = {}
    boxes: dict[str, str] = {}  # by the action that typing in them sends
    address: str | None = None
    kept: Kept | None = None
    language: Spoken | None = None
    layout: str | None = None  # see `regions.layout`
    editor: str | None = None  # "text", "cards" or "sheet"
    alone: str | None = None  # see `alone.arrangement`
    answers: dict[int, dict[str, object]] = {}  # for the page that holds this one, by question
    playing: bool | None = None
    state: str | None = None  # "ready" or "error", once all is drawn


class Batch(Struct):
    """Its file holds the pieces' vectors and then the mask, and comes back holding the means."""

    number: int
    worker: int
    shape: tuple[int, ...]


class EncoderOrders(Struct, omit_defaults=True):
    """What to do with Meaning's files and workers, in this order."""

    stop: bool = False
    load: dict[str, list[str]] = {}  # each part's files
    workers: int = 0  # how many there should be, where that changes
    batches: list[Batch] = []


class WorkerOrders(Struct, omit_defaults=True):
    """What the worker must do before it asks for more."""

    busy: bool = False
    drafts: StoreOrders | None = None  # it only begins on these
    awaits_drafts: bool = False
    fetch: str | None = None
    encoder: EncoderOrders | None = None
    awaits_encoder: bool = False  # or a newer action
    vectors: list[KeptVectors] = []
    downloads: list[Download] = []
    faults: list[str] = []  # tracebacks, for the browser's console


class Outbox(Struct):
    """Collects a slice of work's changes, leaving out what the page already shows."""

    update: PageUpdate = field(default_factory=lambda: PageUpdate(0))
    orders: WorkerOrders = field(default_factory=WorkerOrders)
    boxes: dict[str, str] = field(default_factory=dict)
    is_urgent: bool = False  # so that the slice ends at once
    _regions: dict[str, tuple[bytes, tuple[object, ...] | None]] = field(default_factory=dict)

    def is_current(self, name: str, inputs: tuple[object, ...] | None) -> bool:
        """Whether the region was last drawn from these same inputs."""
        return inputs is not None and name in self._regions and self._regions[name][1] == inputs

    def fill(self, name: str, content: object, inputs: tuple[object, ...] | None = None) -> None:
        json = msgspec.json.encode(content)
        if name not in self._regions or self._regions[name][0] != json:
            self.update.regions[name] = Raw(json)
        self._regions[name] = (json, inputs)

    def keep_only(self, names: set[str]) -> None:
        """Forget the regions that have left the page."""
        for name in self._regions.keys() - names:
            del self._regions[name]

    def set_box(self, action: str, value: str) -> None:
        if self.boxes.get(action) != value:
            self.boxes[action] = self.update.boxes[action] = value

    def take(self) -> bytes:
        """The worker's orders and the page's update, a line of JSON each.

        Not as text, which Pyodide hands to JavaScript a character at a time.
        """
        lines = msgspec.json.encode(self.orders) + b"\n" + msgspec.json.encode(self.update)
        self.update, self.orders = PageUpdate(self.update.seen), WorkerOrders()
        self.is_urgent = False
        return lines
