"""Setting, handing in and collecting work. Importing a module here registers its handlers."""

from logitlab.actions.classroom import collecting, handing_in, pooling, setting  # noqa: F401
