"""Names against the version that --spec asks for."""

import re
from collections.abc import Iterator

from ompt_lint.checks.registry import Subject, check
from ompt_lint.checks.tool.context import Context
from ompt_lint.findings.rules import Hit
from ompt_lint.source.conditions import condition_at
from ompt_lint.source.logic import atoms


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
    context = subject.facts(Context)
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
