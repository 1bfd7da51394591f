"""Checks on a runtime's callback sites."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.source.file import C_FAMILY, mentions_ompt
from ompt_lint.spec.runtimes import RuntimeProfile, runtime_profiles


def applies(subject: Subject) -> bool:
    return subject.facts(profile_of) is not None


def profile_of(subject: Subject) -> RuntimeProfile | None:
    text = subject.file.text
    if subject.file.language not in C_FAMILY or not (mentions_ompt(text) or "Ompt" in text):
        return None
    profiles = runtime_profiles(subject.extensions)
    return next((profile for profile in profiles if re.search(profile.signs, text)), None)
