"""Drafts: a state and its history as files, which the worker keeps in the browser's IndexedDB."""
