"""Results in forms that other programs open."""
