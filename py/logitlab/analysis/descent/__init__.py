"""What can be said of a run of descent: its path, its hill, and runs at other rates."""
