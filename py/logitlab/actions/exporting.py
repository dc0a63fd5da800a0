"""Handlers for exporting."""
