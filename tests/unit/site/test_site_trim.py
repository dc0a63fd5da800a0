from logitlab.site.runtime.compiler import Imports, compile_python, pyodide_folder
from logitlab.site.runtime.trim import module_name, reachable, stand_ins

LAPACK = "numpy.linalg._umath_linalg"


def test_module_names():
    paths = ["os.py", "json/__init__.pyc", "msgspec/_core.cpython-314-wasm32-emscripten.so"]
    assert [module_name(path) for path in paths] == ["os", "json", "msgspec._core"]


def test_imports_are_followed_through_parents_functions_and_cycles():
    modules = {
        "a": Imports(["b.c", "b.c.a_function"], []),
        "b": Imports([], ["d"]),
        "b.c": Imports(["a", "built_in"], []),
        "b.unused": Imports([], []),
        "d": Imports([], []),
    }
    assert reachable(["a"], modules) == {"a", "b", "b.c", "d"}


def test_a_tool_is_kept_only_when_something_cannot_do_without_it():
    modules = {
        "may_use": Imports([], ["email.utils"]),
        "must_use": Imports(["email"], []),
        "email": Imports([], ["email.utils"]),
        "email.utils": Imports([], []),
    }
    assert reachable(["may_use"], modules) == {"may_use"}
    assert reachable(["must_use"], modules) == {"must_use", "email", "email.utils"}


def test_a_part_of_numpy_is_kept_only_when_named():
    modules = {"numpy": Imports([], ["numpy.fft"]), "numpy.fft": Imports([], [])}
    assert reachable(["numpy"], modules) == {"numpy"}
    assert reachable(["numpy.fft.rfft"], modules) == {"numpy", "numpy.fft"}


def test_lapack_is_shipped_as_soon_as_our_code_could_use_it():
    assert LAPACK in stand_ins(["numpy", "numpy.exp", "polyfit"])
    assert LAPACK not in stand_ins(["numpy.linalg.solve"])
    assert LAPACK not in stand_ins(["numpy.polyfit"])


def test_the_compiler_finds_every_kind_of_import():
    source = b"""
import os.path
import random
from . import sibling
from ..text import words
class Holder:
    import csv
def later():
    import heapq
    return np.ma.masked, random.random()
if __name__ == "__main__":
    import doctest
"""
    stock = pyodide_folder() / "python_stdlib.zip"
    (found,) = compile_python("test", {"lab/model/fit.py": source}, stock).imports.values()
    assert set(found.at_once) == {
        *("os.path", "random", "csv"),
        *("lab.model", "lab.model.sibling", "lab.text", "lab.text.words"),
    }
    assert set(found.later) == {"heapq", "numpy.ma"}
