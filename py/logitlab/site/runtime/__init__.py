"""The browser's Python: fetched by name, compiled ahead of time and cut to what we import."""
