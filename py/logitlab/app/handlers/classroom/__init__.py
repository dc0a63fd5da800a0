"""Setting, handing in and collecting work. Importing a module here registers its handlers."""

from logitlab.app.handlers.classroom import (  # noqa: F401
    arriving,
    collecting,
    handing_in,
    pooling,
    setting,
)
