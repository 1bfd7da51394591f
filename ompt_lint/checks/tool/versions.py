"""How a tool copes with the versions of the interface."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ompt_lint.checks.registry import Subject, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.logic import atoms
from ompt_lint.source.c.preprocess.conditions import condition_at, directive_name
from ompt_lint.source.c.tokens import directive_tokens, tokenize


@check(
    "tool/names-fit-version",
    status={"enum": ["deprecated", "removed", "not-yet"]},
    version_tests={"type": "string", "format": "regex"},
)
def names_fit_version(subject: Subject, status: str, version_tests: str) -> Iterator[Hit]:
    """Code under an #if that matches `version_tests` is written for another version."""
    version = subject.requested_version
    if not version:
        return
    context = subject.facts(ToolContext)
    functions = [flow.function for flow in context.program.functions]
    parts = [
        *context.program.declarations,
        *(function.body or () for function in functions),
        *(param.type for function in functions for param in function.params),
    ]
    for tokens in parts:
        for index, token in enumerate(tokens):
            if not (item := context.interface.names.get(token.text)):
                continue
            # A tool should go on handling a deprecated value: older runtimes send it.
            is_handled = index and tokens[index - 1].text in ("case", "==", "!=")
            changes = {
                "not-yet": item.since > version and item.since,
                "removed": item.removed_in(version) and item.removed,
                "deprecated": item.deprecated_in(version)
                and not (item.removed_in(version) or is_handled)
                and item.deprecated,
            }
            tests = atoms(condition_at(context.program.segments, token.offset))
            if changes[status] and not any(re.search(version_tests, test) for test in tests):
                advice = f"; use {item.use}" if item.use else ""
                yield subject.hit(
                    token, item.reference, name=item.name, version=changes[status], advice=advice
                )


@check("tool/only-macros-are-tested")
def only_macros_are_tested(subject: Subject) -> Iterator[Hit]:
    """A name that the tool also defines, as a fallback for old headers, is a macro."""
    context = subject.facts(ToolContext)
    interface = context.interface
    names = {*interface.enumerators, *interface.types} - context.program.macro_names
    if not re.search(r"(?:defined|ifdef)[\s(]+ompt_", subject.file.text):
        return
    for directive in (token for token in tokenize(subject.file.text) if token.kind == "directive"):
        words = [token for token in directive_tokens(directive) if token.text != "("]
        is_test = directive_name(directive) in ("if", "elif", "ifdef", "elifdef")
        for before, word in pairwise(words if is_test else ()):
            if before.text in ("defined", "ifdef", "elifdef") and word.text in names:
                kind = "a type" if word.text in interface.types else "an enumerator"
                yield subject.hit(word, name=word.text, kind=kind)
