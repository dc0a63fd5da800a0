"""Setting, handing in and collecting work."""
