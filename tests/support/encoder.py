"""Plays the part of static/meaning/ in ordinary Python."""

import json
from functools import cache

import numpy as np

from logitlab.features.meaning.encoders import files_of


@cache
def session(folder):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(folder / "network", options)


class Browser:
    """`folder` holds the encoder's parts; without one, the site has no Meaning.

    Orders wait until the lab does, and then one is carried out, as news comes a piece at a time.
    """

    def __init__(self, folder=None):
        self.folder = folder
        self.failing = {}  # the news to send instead: by part, or by a worker's number
        self.asked, self.sentences, self.workers, self.most_workers = [], 0, 0, 0
        self._waiting = []

    def take(self, lab, stop=False, load=(), workers=0, batches=()):
        if not self.asked:
            tell(lab, kind="device", number=2, amount=8)
        if stop:
            self._waiting, self.workers = [], 0
        self.workers = workers or self.workers
        self.most_workers = max(self.most_workers, self.workers)
        self.asked += load
        self._waiting += [*load, *batches]

    def go_on(self, lab):
        assert self._waiting, "the lab waits for news that will never come"
        order, here = self._waiting.pop(0), lab.context.folder / "meaning"
        here.mkdir(exist_ok=True)
        if isinstance(order, str):
            self._load(lab, order, here)
        elif order["worker"] in self.failing:
            self._waiting = [o for o in self._waiting if o["worker"] != order["worker"]]
            tell(lab, kind="crashed", number=order["worker"])
        else:
            self._encode(lab, order, here / f"batch-{order['number']}")

    def _load(self, lab, part, here):
        if failure := self.failing.get(part, None if self.folder else "absent"):
            return tell(lab, kind=failure, name=part)
        for file in files_of(part):
            tell(lab, kind="arriving", name=file.path, number=file.size, is_download=True)
        if (self.folder / part).exists():
            (here / part).symlink_to(self.folder / part)
        return tell(lab, kind="loaded", name=part)

    def _encode(self, lab, batch, path):
        shape = batch["shape"]
        pieces, mask = np.split(np.fromfile(path, np.float32), [np.prod(shape)])
        inputs = {"pieces": pieces.reshape(shape), "mask": mask.reshape(shape[:2])}
        path.write_bytes(session(self.folder).run(None, inputs)[0].tobytes())
        self.sentences += shape[0]
        tell(lab, kind="encoded", number=batch["number"])


def tell(lab, **news):
    lab.hear(json.dumps(news))
