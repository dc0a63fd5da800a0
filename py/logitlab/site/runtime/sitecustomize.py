"""Import modules from the shelves that `shelves.py` makes. The browser's Python runs this first.

Its disk is written in JavaScript, and to search that for a module costs as much as to run one.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourcelessFileLoader

TYPE_CHECKING = False  # `typing` is on a shelf, as is `importlib`
if TYPE_CHECKING:
    from types import CodeType

FOLDER = __file__.rpartition("/")[0]


class Shelf:
    def __init__(self, name: str) -> None:
        with open(f"{FOLDER}/{name}.index", "rb") as index:  # noqa: PTH123
            self.places: dict[str, tuple[str, int, int]] = marshal.loads(index.read())
        self.file = os.open(f"{FOLDER}/{name}.shelf", os.O_RDONLY)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.places:
            return None
        path = f"{FOLDER}/{self.places[name][0]}"
        spec = ModuleSpec(name, Shelved(name, path, self), origin=path)
        spec.has_location = True
        if path.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [path.rpartition("/")[0]]
        return spec


class Shelved(SourcelessFileLoader):
    """To all else, such as the search for a package's data, the module is at its usual path."""

    def __init__(self, name: str, path: str, shelf: Shelf) -> None:
        super().__init__(name, path)
        self.shelf = shelf

    def get_code(self, fullname: str) -> "CodeType":
        _, start, size = self.shelf.places[fullname]
        code: CodeType = marshal.loads(os.pread(self.shelf.file, size, start))
        return code


for name in ("library", "logitlab"):
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Shelf(name))
