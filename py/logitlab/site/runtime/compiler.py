"""Compile Python ahead of time, so that the browser does not spend seconds doing it."""

import tarfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from logitlab.site.cache import cached
from logitlab.site.files import Files, as_zip, fingerprint, write_folder
from logitlab.site.runtime.downloads import PYODIDE, download
from logitlab.site.runtime.programs import recent_node, run

HERE = Path(__file__).parent


class Imports(msgspec.Struct):
    """The dotted names that a file may import. Not all of them are modules."""

    at_once: list[str]
    later: list[str]
    """Inside functions."""


class Compiled(msgspec.Struct):
    imports: dict[str, Imports]
    """By the path of the source file."""
    loaded: list[str]
    """The modules in memory after starting Pyodide and making the trial imports."""
    frozen: list[str]
    """Those that are built into the interpreter, which never opens their files."""
    bytecode: Path = Path()
    """A zip file with a .pyc for each source."""


def pyodide_folder() -> Path:
    """Pyodide as its makers publish it."""

    def unpack(folder: Path) -> None:
        with tarfile.open(download(PYODIDE)) as archive:
            for item in archive:
                if content := archive.extractfile(item):
                    (folder / Path(item.name).name).write_bytes(content.read())

    return cached("pyodide-unpacked", PYODIDE.sha256[:12], unpack)


def compile_python(
    step: str, files: Files, standard_library: Path, trial_imports: Sequence[str] = ()
) -> Compiled:
    """Compile the Python among `files`, then import the named packages from them."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    tools = {name: (HERE / name).read_bytes() for name in ("compile.mjs", "in_pyodide.py")}

    def make(folder: Path) -> None:
        wheels = {path: files[path] for path in files if path.split("/")[0] in trial_imports}
        inputs = {"sources.zip": as_zip(sources), "wheels.zip": as_zip(wheels)}
        write_folder(folder, inputs)
        paths = (HERE / "compile.mjs", pyodide_folder(), standard_library, folder)
        command = [recent_node(), *map(str, paths), *trial_imports]
        run(command, "Could not compile Python for the browser.")
        for name in inputs:
            (folder / name).unlink()

    return read_compiled(cached(step, f"{PYODIDE.version}-{fingerprint(sources | tools)}", make))


def read_compiled(folder: Path) -> Compiled:
    compiled = msgspec.json.decode((folder / "imports.json").read_bytes(), type=Compiled)
    return msgspec.structs.replace(compiled, bytecode=folder / "compiled.zip")
