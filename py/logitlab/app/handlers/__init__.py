"""What the user can do. Importing a module here registers its handlers."""

from logitlab.app.handlers import (  # noqa: F401
    classroom,
    display,
    exporting,
    judging,
    opening,
    pointing,
    sentences,
    settings,
    sharing,
    training,
    weights,
)
