"""The encoder's parts, made once on each computer: whole for Python, and packed for the site."""

from collections.abc import Callable
from pathlib import Path

import deflate

from logitlab.features.meaning.encoders import ENCODER, PARTS, files_of
from logitlab.site.cache import cache_folder, cached
from logitlab.site.errors import SiteError
from logitlab.site.files import Files, fingerprint, read_folder, write_folder
from logitlab.site.meaning.pins import CONVERTED, RUNTIME, RUNTIME_FILES
from logitlab.site.meaning.progress import Report, between
from logitlab.site.runtime.downloads import package_file

GZIP_LEVEL = 10


def encoder_folder(report: Report | None = None) -> Path:
    """A folder with the network and each part of the vocabulary, whole and by name."""

    def make(folder: Path) -> None:
        from logitlab.site.meaning.converting import convert  # its libraries are slow to import

        convert(folder, between(0, 1, report))

    return _made_once(ENCODER, CONVERTED, make)


def meaning_files(report: Report | None = None) -> Files:
    """The site's meaning/ folder."""

    def make(folder: Path) -> None:
        encoder = encoder_folder(between(0, 0.7, report))
        parts = read_folder(encoder) | {
            part: package_file(RUNTIME, name) for part, name in RUNTIME_FILES.items()
        }
        packing, done, total = between(0.7, 1, report), 0, sum(map(len, parts.values()))
        for part in PARTS:
            files = files_of(part)
            for file, content in zip(files, slices(parts[part], len(files)), strict=True):
                write_folder(folder, {file.path: packed(content)})
                done += len(content)
                packing(done / total)

    listed = {file.path: file.size for part in PARTS for file in files_of(part)}
    return read_folder(_made_once("meaning", (CONVERTED, RUNTIME.sha256, listed), make))


def slices(content: bytes, count: int) -> list[bytes]:
    size = -(-len(content) // count)
    return [content[start : start + size] for start in range(0, len(content), size)]


def packed(content: bytes) -> bytes:
    """libdeflate writes no date or system, and unlike zlib it is the same on every computer."""
    return bytes(deflate.gzip_compress(content, GZIP_LEVEL))


def _made_once(step: str, recipe: object, make: Callable[[Path], None]) -> Path:
    """Cached by what is to be made, not by our source. A second process waits for the first."""
    from filelock import FileLock

    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / f"{step}.lock"):
            return cached(step, fingerprint({step: repr(recipe).encode()}), make)
    except OSError as error:
        raise SiteError.from_system(error) from error
