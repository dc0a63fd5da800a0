"""Handlers for classroom."""
