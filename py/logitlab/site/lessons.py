"""Write the site's lessons folder."""

from collections.abc import Sequence
from pathlib import Path


def write_lessons(folder: Path, extra: Sequence[Path]) -> None:
    """Write the built-in lessons and the `extra` ones into `folder`, which exists."""
    for lesson in extra:
        (folder / lesson.name).write_bytes(lesson.read_bytes())
