"""The regions of the first screen."""
