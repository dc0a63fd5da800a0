"""A class's submissions."""


class Collection:
    """The submissions read so far."""
