"""Serve meaning/, which is prepared only when one of its files is first asked for."""

import json
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from whitenoise import WhiteNoise

from logitlab.features.meaning.encoders import PARTS, files_of
from logitlab.site.files import write_folder
from logitlab.site.meaning.preparing import meaning_files

PATHS = frozenset(f"/{file.path}" for part in PARTS for file in files_of(part))
CACHED_SECONDS = 1.0  # enough to copy files that an earlier run has made


class MeaningOnDemand:
    """Answers 202 with the progress until the files are in `folder`, and 502 once for a failure."""

    def __init__(self, otherwise: WSGIApplication, folder: Path) -> None:
        self._otherwise, self._folder = otherwise, folder
        self._lock = threading.Lock()
        self._preparing: threading.Thread | None = None
        self._prepared = 0.0
        self._failed = False
        self._files: WSGIApplication | None = None

    def __call__(self, request: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"] not in PATHS:
            return self._otherwise(request, start_response)
        with self._lock:
            if self._preparing is None:
                self._prepared = 0.0
                self._preparing = threading.Thread(target=self._prepare, daemon=True)
                self._preparing.start()
                self._preparing.join(CACHED_SECONDS)
            if failed := self._failed:
                self._preparing, self._failed = None, False  # the next request tries again
        if self._files:
            return self._files(request, start_response)
        headers = [("Content-Type", "application/json"), ("Cache-Control", "no-store")]
        start_response("502 Bad Gateway" if failed else "202 Accepted", headers)
        body = json.dumps({"prepared": round(self._prepared, 3)}).encode()
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]

    def _prepare(self) -> None:
        try:
            write_folder(self._folder, meaning_files(self._note))
            self._files = WhiteNoise(
                self._otherwise, self._folder, immutable_file_test=".", allow_all_origins=False
            )
        except Exception as error:  # noqa: BLE001 (or the page would wait for ever)
            print(f"Meaning could not be prepared. {error}", file=sys.stderr, flush=True)
            self._failed = True

    def _note(self, prepared: float) -> None:
        self._prepared = max(self._prepared, prepared)
