"""The one error that building and serving raise."""


class SiteError(Exception):
    """The site cannot be built or served. The message names the cause and the remedy."""

    @classmethod
    def from_system(cls, error: OSError) -> "SiteError":
        return cls(
            f"Could not use {error.filename or 'a file'}: {error.strerror or error}. "
            "Check the name, that you are allowed to use it, and that the disk is not full."
        )


class HubError(SiteError):
    """The encoder could not be downloaded."""
