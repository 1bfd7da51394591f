"""Checks on a runtime's callback sites."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import SourceFile, mentions_ompt
from ompt_lint.spec.runtimes import RuntimeProfile, runtime_profiles


def applies(subject: Subject) -> bool:
    return subject.facts(profile_of) is not None


def profile_of(subject: Subject) -> RuntimeProfile | None:
    file = subject.file
    profiles = runtime_profiles(subject.extensions) if file.language in C_FAMILY else ()
    return next((profile for profile in profiles if is_of_runtime(file, profile)), None)


def is_of_runtime(file: SourceFile, profile: RuntimeProfile) -> bool:
    has_ompt = mentions_ompt(file.text) or "Ompt" in file.text
    return has_ompt and re.search(profile.signs, file.text) is not None
