"""The commands that run the page's Python in a terminal."""
