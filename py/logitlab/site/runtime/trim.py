"""Work out which library modules our code can ever import."""

from collections.abc import Iterable, Mapping

from logitlab.site.runtime.compiler import Imports

IMPORTED_BY_NAME = ("encodings", "_pyodide", "_pylong", "_strptime")
"""The interpreter and Pyodide's JavaScript ask for these with no import statement to find."""

TOOLS = (
    *("_pyrepl", "argparse", "doctest", "pdb", "pydoc", "tracemalloc", "unittest"),  # programmers'
    *("concurrent", "email", "ftplib", "http", "multiprocessing", "urllib.request"),  # no use here
    *("importlib.metadata", "plistlib", "statistics", "tarfile", "tomllib", "numpy.testing"),
)
"""Libraries import these inside help(), self-tests and the like. They are left out unless our own
code imports them, or a module that is kept cannot load without them."""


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
