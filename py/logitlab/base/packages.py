"""Packages that the site sends only on first use."""

import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work


def load_package(folder: Path, module: str, archive: str) -> Work[None]:
    """Make `module` importable, from `packages/ARCHIVE.zip` if need be."""
    if find_spec(module):
        return
    yield Fetch(f"packages/{archive}.zip")
    try:
        with zipfile.ZipFile(folder / "packages" / f"{archive}.zip") as package:
            package.extractall(folder / archive)
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(
            "A part of Logit Lab that this needs could not be loaded. Check your connection and "
            "try again."
        ) from error
    sys.path.append(str(folder / archive))
