"""Compile /job/sources.zip to /job/compiled.zip, and note what each module imports.

This runs inside Pyodide, started by compile.mjs. It also writes /job/imports.json.
"""

import ast
import dis
import importlib
import inspect
import json
import os
import sys
import zipfile
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from pathlib import Path
from types import CodeType

WORK = Path("/job")
UNCHECKED_HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)  # Python never compares it with the source
NUMPY = {"np", "numpy"}
IMPORT_NAME = dis.opmap["IMPORT_NAME"]


def imports_in(code: CodeType, package: str) -> Iterator[str]:
    """Dotted names that this code, not counting the blocks inside it, may import."""
    if IMPORT_NAME not in code.co_code[::2] and NUMPY.isdisjoint(code.co_names):
        return  # reading every instruction is slow
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for index, step in enumerate(steps):
        if step.argval == "__main__" and steps[index - 1].argval == "__name__":
            return  # the rest only runs as a script
        if step.opname == "LOAD_ATTR" and str(steps[index - 1].argval) in NUMPY:
            yield f"numpy.{step.argval}"  # a part such as np.ma is imported when it is first read
        if step.opcode == IMPORT_NAME:
            level, members = steps[index - 2].argval, steps[index - 1].argval or ()
            base = package.rsplit(".", level - 1)[0] if level else ""
            module = f"{base}.{step.argval}".strip(".")
            yield module
            yield from (f"{module}.{member}" for member in members)


def blocks_in(code: CodeType, when: str = "at_once") -> Iterator[tuple[str, CodeType]]:
    """A module's code, classes and functions, with when each runs: "at_once" or "later"."""
    if code.co_flags & inspect.CO_NEWLOCALS:
        when = "later"
    yield when, code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from blocks_in(constant, when)


def without_signatures(source: bytes) -> ast.Module:
    """A function's annotations compile to a function of their own. Only a decorator reads them."""
    tree = ast.parse(source)
    for node in ast.walk(tree) if b"->" in source else ():
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
    return tree


def loaded_by(modules: list[str]) -> list[str]:
    """Import for real, which also shows what C extensions and Pyodide itself ask for."""
    if modules:
        with zipfile.ZipFile(WORK / "wheels.zip") as wheels:
            wheels.extractall("/wheels")
        sys.path.append("/wheels")
    for module in modules:
        importlib.import_module(module)
    return sorted(sys.modules)


def main() -> None:
    imports: dict[str, dict[str, list[str]]] = {}
    with (
        zipfile.ZipFile(WORK / "sources.zip") as sources,
        zipfile.ZipFile(WORK / "compiled.zip", "w") as compiled,
    ):
        for path in sources.namelist():
            # Without docstrings, which are a third of the weight and which nobody here reads.
            tree = without_signatures(sources.read(path))
            code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
            compiled.writestr(f"{path}c", UNCHECKED_HEADER + dumps(code))
            package = path.rpartition("/")[0].replace("/", ".")
            imports[path] = {"at_once": [], "later": []}
            for when, block in blocks_in(code):
                imports[path][when] += sorted(set(imports_in(block, package)))
    loaded = loaded_by(os.environ["TRIAL_IMPORTS"].split())
    frozen = [name for name in loaded if FrozenImporter.find_spec(name)]
    frozen += ["importlib._bootstrap", "importlib._bootstrap_external"]  # under other names
    found = {"imports": imports, "loaded": loaded, "frozen": frozen}
    (WORK / "imports.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main()
