"""Handlers for judging."""
