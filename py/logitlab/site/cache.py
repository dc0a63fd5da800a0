"""Slow steps of the build, kept in the user's cache folder and shared between builds."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

UNUSED_SECONDS = 24 * 60 * 60


def cache_folder() -> Path:
    chosen = os.environ.get("LOGITLAB_CACHE")
    return Path(chosen).resolve() if chosen else platformdirs.user_cache_path("logitlab")


def cached(step: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills, made once for each key.

    It appears in one rename, so builds running side by side never see half of it.
    """
    entry = cache_folder() / "steps" / step / key
    if not entry.is_dir():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
            made = Path(scratch, key)
            made.mkdir()
            make(made)
            try:
                made.rename(entry)
            except OSError:
                if not entry.is_dir():  # otherwise another build finished the same step first
                    raise
        _forget_unused(entry.parent)
    entry.touch()
    return entry


def _forget_unused(step: Path) -> None:
    """Every edit of the source makes new entries, so old ones have to go."""
    for entry in step.iterdir():
        try:
            unused = time.time() - entry.stat().st_mtime > UNUSED_SECONDS
        except FileNotFoundError:  # another build's scratch folder, just removed
            continue
        if unused:
            shutil.rmtree(entry, ignore_errors=True)
