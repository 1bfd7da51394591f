"""Keeps the values of secret-looking variables out of reports and replays."""

import os
import re

from ompt_lint.exercise.profile import profile

# A shorter value would be found in text that has nothing to do with it.
_SHORTEST_HIDDEN = 6


def is_secret(name: str) -> bool:
    patterns, value = profile()["secrets"], os.environ.get(name, "")
    return bool(re.search(patterns["names"], name) or re.search(patterns["values"], value))


def without_secrets(text: str) -> str:
    """Each secret's name stands in its place."""
    for name, value in sorted(os.environ.items(), key=lambda item: -len(item[1])):
        if len(value) >= _SHORTEST_HIDDEN and value in text and is_secret(name):
            text = text.replace(value, f"${name}")
    return text
