"""Fetch the published model from the Hugging Face hub."""

import hashlib
import io
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from tqdm import tqdm

from logitlab.site.errors import HubError, SiteError
from logitlab.site.meaning.pins import MODEL, PUBLISHED, REVISION
from logitlab.site.meaning.progress import Report


def fetch(name: str, report: Report) -> Path:
    """One of the model's files, in the hub's own cache."""

    class Progress(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            report(min(self.n / self.total, 1) if self.total else 0)

    try:
        path = Path(
            hf_hub_download(MODEL, name, revision=REVISION, token=False, tqdm_class=Progress)
        )
    except Exception as error:  # the hub's errors, its web client's and the disk's share no base
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise HubError(
            f"Could not download {MODEL} from huggingface.co. Meaning needs it once (480 MB): "
            "check the connection and the free disk space, and try again. Words works without "
            f"it, and so does 'logitlab build --without-meaning'.\n  {reason}"
        ) from error
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != PUBLISHED[name]:
            raise SiteError(
                f"The download of {name} is not the file that Logit Lab expects, so it was not "
                f"used. Delete {path.resolve()} and try again, on another network if this one "
                "alters downloads."
            )
    report(1)
    return path
