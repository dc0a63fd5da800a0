"""Modules on a shelf behave as the same files would on disk."""

import os
import py_compile
import subprocess
import sys

import pytest

from logitlab.site.files import write_folder
from logitlab.site.runtime.bundle import IMPORTER
from logitlab.site.runtime.shelves import shelved

SOURCES = {
    "alone.py": "WORD = 'alone'",
    "pets/__init__.py": "from . import cat",
    "pets/cat.py": "from alone import WORD",
    "pets/wild/__init__.py": "",
    "pets/wild/owl.py": "from ..cat import WORD",
}
ASK = """
import importlib.util, pkgutil, alone, pets.wild.owl, pets.loose
for m in (alone, pets, pets.cat, pets.wild, pets.wild.owl, pets.loose):
    print(m.__name__, m.__package__, m.__file__, getattr(m, "__path__", 0), getattr(m, "WORD", 0))
print(pkgutil.get_data("pets", "names.txt"), importlib.util.find_spec("pets.dog"))
"""


def answers(folder, files):
    write_folder(folder, files)
    command = [sys.executable, "-S", "-c", "import sitecustomize" + ASK]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return said.replace(str(folder), "").replace("\\", "/")


@pytest.mark.skipif(not hasattr(os, "pread"), reason="unlike the browser, Windows has no pread")
def test_shelved_modules_import_as_loose_ones_do(tmp_path):
    files = {"pets/names.txt": b"Tom", "pets/loose.py": b"WORD = 'loose'"}
    for path, source in SOURCES.items():
        (tmp_path / "source.py").write_text(source)
        py_compile.compile(tmp_path / "source.py", tmp_path / "compiled", doraise=True)
        files[f"{path}c"] = (tmp_path / "compiled").read_bytes()
    on_shelves = shelved("library", files) | shelved("logitlab", {})
    assert not [path for path in on_shelves if path.endswith(".pyc")]
    found = answers(tmp_path / "shelved", on_shelves | {IMPORTER.name: IMPORTER.read_bytes()})
    assert found == answers(tmp_path / "loose", files | {IMPORTER.name: b""})
