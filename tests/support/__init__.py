"""Helpers shared by tests and benchmarks. Outside pytest, put tests/ on sys.path to import them."""

from support.chromium import launch_chromium, open_chromium, wait_ready, wait_state
from support.hosting import serve_folder

__all__ = ["launch_chromium", "open_chromium", "serve_folder", "wait_ready", "wait_state"]
