"""Labelling by buttons."""
