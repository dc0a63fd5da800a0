"""Experiments of earlier formats, in today's."""

from typing import Any


def from_format_1(old: Any) -> Any:
    """Format 1 kept sentences and labels as two lists."""
    if not isinstance(old, dict):
        return old
    if old.keys() == {"texts", "labels"}:
        roles = {"text": old["texts"], "label": old["labels"]}
        columns = [{"name": "", "role": role, "cells": cells} for role, cells in roles.items()]
        return {"columns": columns if any(roles.values()) else [], "ids": []}
    nested = ("sentences", "test", "private", "start")
    return {
        "table" if name == "sentences" else name: from_format_1(value) if name in nested else value
        for name, value in old.items()
    }
