"""Write a built site into a folder that may hold an earlier one, and may be in use."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from logitlab.site.errors import SiteError
from logitlab.site.files import Files, write_folder

VERSION_PREFIX = "app-"
VERSION_FOLDER = re.compile(rf"{VERSION_PREFIX}[0-9a-f]{{12}}")


def check_destination(folder: Path) -> None:
    """Refuse a folder where the build could overwrite somebody's work."""
    if folder.is_file():
        raise SiteError(f"{folder} is a file. Give the name of a new or empty folder.")
    others = sorted(path.name for path in folder.glob("[!.]*") if path.name != "CNAME")
    if others and not _versions_in(folder):
        raise SiteError(
            f"{folder} already holds files that are not a Logit Lab site, such as {others[0]}. "
            "Give the name of a new or empty folder."
        )


def deploy(site: Files, folder: Path) -> None:
    """Replace any earlier version. At every moment index.html names a complete one."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _versions_in(folder)
    current = {name.partition("/")[0] for name in site if "/" in name}
    for name in sorted(site, key=lambda name: ("/" not in name, name)):  # the root files last
        # Written where it will stay, since on Windows a file keeps its first folder's permissions.
        unfinished = (folder / name).with_name(f".building-{os.getpid()}")
        write_folder(unfinished.parent, {unfinished.name: site[name]})
        unfinished.replace(folder / name)
    for version in earlier - current:
        shutil.rmtree(folder / version, ignore_errors=True)
    _remove_unused_meaning(site, folder)


def _remove_unused_meaning(site: Files, folder: Path) -> None:
    for pack in list(folder.glob("meaning/*/*-[0-9][0-9].pack")):
        if pack.relative_to(folder).as_posix() not in site:
            pack.unlink()
            with contextlib.suppress(OSError):  # a folder that still holds something stays
                pack.parent.rmdir()
                pack.parents[1].rmdir()


def _versions_in(folder: Path) -> set[str]:
    found = (pack.parents[1].name for pack in folder.glob("*/runtime/logitlab.pack"))
    return {name for name in found if VERSION_FOLDER.fullmatch(name)}
