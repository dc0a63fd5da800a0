"""Locking a person's work. The arithmetic is all a library's."""
