"""A folder's contents as one value, which can be hashed, packed and written elsewhere."""

import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

import deflate

Files = dict[str, bytes]
"""Contents by path, relative and with forward slashes."""


def read_folder(folder: Path) -> Files:
    """Everything in `folder` but hidden files and Python's own caches."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Files) -> str:
    """A short name that changes whenever any path or content does."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]


def read_zip(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {item.filename: opened.read(item) for item in opened.infolist() if not item.is_dir()}


def as_zip(files: Files) -> bytes:
    """A zip file without dates, so that the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def as_gzipped_tar(files: Files) -> bytes:
    """A tar file without dates, in the plain form that static/runtime.js unpacks."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            item = tarfile.TarInfo(name)
            item.size = len(content)
            archive.addfile(item, io.BytesIO(content))
    return bytes(deflate.gzip_compress(buffer.getvalue(), 12))  # a twentieth under zlib's best
