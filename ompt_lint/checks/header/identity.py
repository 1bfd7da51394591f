"""Tells the interface's header from a tool's or a runtime's own."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.source.file import is_public_header
from ompt_lint.spec.interface import load_interface

_TYPEDEF_NAME = re.compile(
    r"\}\s*(ompt_\w+)\s*;|typedef\b[^;{(]*?(?:\(\s*\*\s*)?\b(ompt_\w+)\s*[;)]"
)


def declared_types(subject: Subject) -> set[str]:
    """The interface's types that the file's text seems to declare."""
    file = subject.file
    # A source file that declares these types has its own stand-ins, which no tool includes.
    is_header = file.language == "header" or file.path.suffix in (".hh", ".hpp", ".hxx")
    spelt = {"".join(names) for names in _TYPEDEF_NAME.findall(file.text if is_header else "")}
    return spelt & load_interface(None, subject.extensions).types.keys()


def is_named_public(subject: Subject) -> bool:
    """Projects also call a private header ompt.h, so that name alone is not enough."""
    path = subject.file.path
    return is_public_header(path) and (
        path.name.startswith("omp-tools") or bool(subject.facts(declared_types))
    )
