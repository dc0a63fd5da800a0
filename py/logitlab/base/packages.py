"""Packages that the site sends only on first use."""

import encodings
import sys
from importlib.util import find_spec
from pathlib import Path
from pkgutil import extend_path

from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work


def load_package(folder: Path, module: str, archive: str) -> Work[None]:
    """Make `module` importable, from `packages/ARCHIVE.zip` if need be."""
    if find_spec(module):
        return
    import zipfile  # slow to import, and most visits never need it

    yield Fetch(f"packages/{archive}.zip")
    unpacked = folder / "unpacked"  # one for all, as two may each bring a part of `xml`
    try:
        with zipfile.ZipFile(folder / "packages" / f"{archive}.zip") as package:
            package.extractall(unpacked)
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(
            "A part of Logit Lab that this needs could not be loaded. Check your connection, or "
            "reload the page."
        ) from error
    sys.path.append(str(unpacked))
    sys.path_importer_cache.clear()  # it remembers what each folder held
    encodings.__path__ = extend_path(encodings.__path__, "encodings")  # it may bring codecs
