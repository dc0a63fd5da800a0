"""What the user can do. Importing a module here registers its handlers."""

from logitlab.app.handlers import (  # noqa: F401
    cancel,
    classroom,
    coding,
    columns,
    display,
    exporting,
    files,
    history,
    judging,
    label_next,
    labelling,
    opening,
    pointing,
    scoring,
    sentences,
    settings,
    sharing,
    training,
    weights,
)
