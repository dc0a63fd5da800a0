"""Handlers for weights."""
