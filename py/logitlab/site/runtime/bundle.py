"""Put together the files from which the browser starts Python."""

from collections.abc import Iterable
from pathlib import Path

from logitlab.site.cache import cached
from logitlab.site.files import (
    Files,
    as_gzipped_tar,
    as_zip,
    fingerprint,
    read_folder,
    read_zip,
    under,
    write_folder,
)
from logitlab.site.runtime.compiler import Imports, compile_python, pyodide_folder, read_compiled
from logitlab.site.runtime.downloads import (
    FIRST_USE_WHEELS,
    PYTHON_VERSION,
    STARTUP_WHEELS,
    WHEELS,
    download,
)
from logitlab.site.runtime.trim import (
    IMPORTED_BY_NAME,
    SWITCHED_OFF,
    module_name,
    reachable,
    stand_ins,
    within,
)

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
DATA = ".bin"  # how the wheels' data files end
LIBRARY_FOLDER = "library"  # static/runtime.js puts it on Python's path


def runtime_files(ours: Files) -> Files:
    """The site's runtime/ and packages/ folders, given our own Python package."""
    library = _compiled_library()
    app = compile_python("app", ours, standard_library=library / "compiled.zip")
    named = {name for file in app.imports.values() for name in file.at_once + file.later}
    outside = sorted(name for name in named if not within(name, ["logitlab"]))
    data = {path: content for path, content in ours.items() if not path.endswith(".py")}
    # Most edits of our code import nothing new, and leave all the rest as it was.
    rest = cached(
        "trimmed",
        fingerprint({library.name: " ".join([*outside, *IMPORTED_BY_NAME]).encode()}),
        lambda folder: write_folder(folder, _trimmed(library, outside)),
    )
    return {
        **{f"runtime/{name}": (pyodide_folder() / name).read_bytes() for name in PYODIDE_FILES},
        **read_folder(rest),
        **_pack("logitlab", _with_source(read_zip(app.bytecode), ours) | data),
    }


def _with_source(bytecode: Files, ours: Files) -> Files:
    """Add the file that students read. Beside a source, Python wants bytecode in __pycache__."""
    folder, name = "logitlab/model", "logistic"
    files = bytecode | {f"{folder}/{name}.py": ours[f"{folder}/{name}.py"]}
    tag = f"cpython-{PYTHON_VERSION.replace('.', '')}"
    files[f"{folder}/__pycache__/{name}.{tag}.pyc"] = files.pop(f"{folder}/{name}.pyc")
    return files


def _compiled_library() -> Path:
    """A folder with the bytecode of the standard library and the wheels, and what each imports."""

    def make(folder: Path) -> None:
        standard, trial = folder / "standard.zip", [pin.name for pin in STARTUP_WHEELS]
        standard.write_bytes(as_zip(_standard_library()))
        compiled = compile_python("library", _library_files(), standard, [*trial, "hashlib"])
        standard.unlink()
        write_folder(folder, read_folder(compiled.bytecode.parent))

    return cached("library-by-recipe", fingerprint(read_folder(Path(__file__).parent)), make)


def _trimmed(compiled: Path, named: list[str]) -> Files:
    """The library's pack and the first-use packages, with only what `named` can import."""
    files, library = _library_files(), read_compiled(compiled)
    extensions = {path: files[path] for path in files if path.endswith(".so")}
    modules = {module_name(path): Imports([], []) for path in extensions}
    modules |= {module_name(path): imports for path, imports in library.imports.items()}
    # What these import at once is among them. The rest is for other systems, such as _pydatetime.
    modules |= {name: Imports([], modules[name].later) for name in modules.keys() & library.loaded}
    at_start, on_first_use = _share_out(modules, library.loaded, named)
    # An extension wins over a pure-Python module of the same name, as it does on import.
    loadable = {
        module_name(file[0]): file for file in (read_zip(library.bytecode) | extensions).items()
    }
    loadable |= {name: (f"{name.replace('.', '/')}.py", b"") for name in stand_ins(named)}

    def files_of(chosen: set[str]) -> Files:
        data = (path for path in files if path.endswith(DATA) and path.split("/")[0] in chosen)
        return dict(loadable[name] for name in chosen) | {path: files[path] for path in data}

    return {
        **_pack("library", files_of(at_start.difference(library.frozen))),
        **{f"packages/{name}.zip": as_zip(files_of(used)) for name, used in on_first_use.items()},
    }


def _standard_library() -> Files:
    return read_zip(pyodide_folder() / "python_stdlib.zip") | SWITCHED_OFF


def _library_files() -> Files:
    files = _standard_library()
    for pin in WHEELS:
        files |= read_zip(download(pin))
    return {
        path: content
        for path, content in files.items()
        if path.endswith((".py", ".so", DATA)) and "/tests/" not in path
    }


def _share_out(
    modules: dict[str, Imports], loaded: Iterable[str], named: Iterable[str]
) -> tuple[set[str], dict[str, set[str]]]:
    """The modules to load at the start, and those to put in each first-use package."""
    first_use = [pin.name for pin in FIRST_USE_WHEELS.values()]
    at_start = reachable(
        [
            *loaded,
            *(name for name in modules if within(name, IMPORTED_BY_NAME)),
            *(name for name in named if not within(name, first_use)),
        ],
        modules,
    )
    later = {
        package: reachable((name for name in modules if within(name, [pin.name])), modules)
        for package, pin in FIRST_USE_WHEELS.items()
    }
    # A package's modules must share one folder: html.parser would have to travel with html.
    packages = {name.partition(".")[0] for name in at_start}
    at_start |= {name for used in later.values() for name in used if within(name, packages)}
    # But for the codecs that only the guessing of an encoding needs: see base/packages.py.
    later["encodings"] |= {name for name in modules if within(name, ["encodings"])}
    return at_start, {package: used - at_start for package, used in later.items()}


def _pack(name: str, files: Files) -> Files:
    """A gzipped tar file, under a name that no host takes as a reason to unzip it on the way."""
    files = under(LIBRARY_FOLDER, files)

    def make(folder: Path) -> None:
        (folder / "pack").write_bytes(as_gzipped_tar(files))

    packed = cached("pack", fingerprint(files), make) / "pack"
    return {f"runtime/{name}.pack": packed.read_bytes()}
