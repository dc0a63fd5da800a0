"""Work out which library modules our code can ever import."""

from collections.abc import Iterable, Mapping

from logitlab.reading.files.decoding import ENCODINGS
from logitlab.site.runtime.compiler import Imports

IMPORTED_BY_NAME = (
    *("_pyodide", "_pylong"),
    *(f"encodings.{name}" for name in ENCODINGS),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "utf_8_sig", "utf_32_le", "utf_32_be")),
    *("encodings.unicode_escape", "encodings.raw_unicode_escape"),
)
"""The interpreter and Pyodide's JavaScript ask for these with no import statement to find."""

SWITCHED_OFF = {
    "asyncio/__init__.py": b"get_event_loop = ensure_future = None",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": (
        b"from pathlib import Path\n"
        b"SITE_PACKAGES = DSO_DIR = Path('/usr/lib')\n"
        b"def init_loaded_packages(): pass"
    ),
    "ctypes/__init__.py": b"raise ImportError",
    "urllib/request.py": b"",
}
"""Pyodide always starts an event loop and a package loader, NumPy tries for ctypes, and the QR
encoder imports a web client. They bring in dozens of modules and are never used, so only the names
that are looked for remain."""

TOOLS = (
    *("_pyrepl", "argparse", "doctest", "numpy.testing", "pdb", "pydoc", "tracemalloc", "unittest"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "multiprocessing"),
    *("email", "ftplib", "http", "urllib.request"),
    *("importlib.metadata", "plistlib", "statistics", "tarfile", "tomllib"),
    *("_ast_unparse", "gzip", "logging", "py_compile", "pyodide.console", "socket", "subprocess"),
    *("getopt", "locale", "rlcompleter"),
)
"""Libraries import these inside functions that a page has no use for: help(), self-tests, other
processes, the network. They are left out unless our own code imports them, or a module that is
kept cannot load without them."""

DEAD_WEIGHT = {
    "numpy._core._add_newdocs": (),
    "numpy._core._add_newdocs_scalars": (),
    "numpy.linalg._umath_linalg": (
        "linalg",
        "matrix",
        "poly",
        "poly1d",
        "polyfit",
        "polynomial",
        "roots",
    ),
}
"""Large modules that NumPy always imports (its help texts, and LAPACK), each with the parts of
NumPy that use it. Unless our code names one of those parts, an empty module stands in."""


def stand_ins(named: Iterable[str]) -> set[str]:
    """The modules to leave empty, given all that our code imports or reads from NumPy."""
    parts = {name.split(".")[1] for name in named if name.startswith("numpy.")}
    return {module for module, users in DEAD_WEIGHT.items() if parts.isdisjoint(users)}


def module_name(path: str) -> str:
    return path.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def within(module: str, packages: Iterable[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def reachable(roots: Iterable[str], modules: Mapping[str, Imports]) -> set[str]:
    """Those of `modules` that importing the roots may load, at once or from inside a function."""
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        module = waiting.pop()
        if module in found:
            continue
        if parent := module.rpartition(".")[0]:
            waiting.append(parent)
        if module not in modules:
            continue
        found.add(module)
        waiting += modules[module].at_once
        # NumPy's top level can import any of its parts, but only for code that names the part.
        if module != "numpy":
            unwanted = [tool for tool in TOOLS if not within(module, [tool])]
            waiting += [name for name in modules[module].later if not within(name, unwanted)]
    return found
