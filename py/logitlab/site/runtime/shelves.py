"""Join compiled modules into one file and its index, which `sitecustomize.py` imports from."""

import marshal

from logitlab.site.files import Files
from logitlab.site.runtime.trim import module_name

LOOSE = (
    *("encodings/", "sitecustomize."),  # needed before the shelves are open
    "logitlab/app/handlers/",  # found by listing the folder
    "logitlab/model/__pycache__/",  # found beside its source
)
HEADER_BYTES = 16  # of a .pyc, before its code
MARSHAL_VERSION = 2  # later ones write equal values differently, depending on how they are held


def shelved(name: str, files: Files) -> Files:
    """The same files, but with their bytecode on a shelf of this name."""
    rest, places, shelf = {}, {}, bytearray()
    for path, content in sorted(files.items()):
        if path.endswith(".pyc") and not path.startswith(LOOSE):
            places[module_name(path)] = path, len(shelf), len(content) - HEADER_BYTES
            shelf += content[HEADER_BYTES:]
        else:
            rest[path] = content
    index = marshal.dumps(places, MARSHAL_VERSION)
    return rest | {f"{name}.shelf": bytes(shelf), f"{name}.index": index}
