"""How a tool copes with the versions of the interface."""

import re
from typing import Literal

from ompt_lint.checks.registry import Hits, Regex, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.source.c.logic import atoms
from ompt_lint.source.c.preprocess.conditions import condition_at


@check("tool/names-fit-version")
def names_fit_version(
    context: ToolContext, status: Literal["deprecated", "removed", "not-yet"], version_tests: Regex
) -> Hits:
    """Code under an #if that matches `version_tests` is written for another version."""
    version = context.requested_version
    if not version:
        return
    params = (param for flow in context.program.functions for param in flow.function.params)
    for tokens in (*context.program.parts, *(param.type for param in params)):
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
                yield context.hit(token, item, version=changes[status], advice=advice)
