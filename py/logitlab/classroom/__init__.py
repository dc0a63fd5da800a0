"""Setting, handing in and collecting work, with no server."""
