"""`default:` in a switch that already names every enumerator."""

import re
from collections.abc import Sequence
from pathlib import Path

from tree_sitter import Node

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.review.context import ReviewContext
from ompt_lint.source.c.preprocess.includes import closure_of
from ompt_lint.source.c.tree import text_of, unparenthesized
from ompt_lint.source.review.code import Configuration
from ompt_lint.source.review.enums import enumerations_in


@check("review/covered-switch-default")
def covered_switch_default(context: ReviewContext) -> Hits:
    workspace = context.workspace
    if not any(token.text == "switch" for token in context.code):
        return
    paths = closure_of(workspace, context.file.path, context.flags.include_dirs).paths
    known = [each for path in paths for each in workspace.memo(enumerations_in, path, keep=True)]
    for configuration in context.configurations:
        for switch in configuration.nodes("switch_statement"):
            cases = [c for c in switch.children[-1].named_children if c.type == "case_statement"]
            labels = {text_of(case.child_by_field_name("value")): case for case in cases}
            default = labels.pop("", None)
            named = {label.rpartition(" ")[2] for label in labels}
            for enumeration in known:
                if default and named and enumeration.names and enumeration.enumerators == named:
                    types = _types(context, configuration, switch, paths)
                    # A switch on an integer needs its default, whatever its labels are.
                    if enumeration.is_scoped or (types and types <= set(enumeration.names)):
                        yield context.hit(configuration.token(default), enum=enumeration.names[-1])


def _types(
    context: ReviewContext, configuration: Configuration, switch: Node, paths: Sequence[Path]
) -> set[str]:
    """The type names that the tested variable, member or function is declared with."""
    tested = unparenthesized(switch.children[1].named_children[-1])
    tested = tested.child_by_field_name("function") or tested
    tested = tested.child_by_field_name("field") or tested
    name = text_of(tested)
    if tested.type == "identifier" and (entry := configuration.declaration(name, tested)):
        return {text_of(entry[1].child_by_field_name("type")).rpartition(" ")[2]}
    if not name.isidentifier():
        return set()
    declared = re.compile(rf"^[ \t\w:]*?\b(?!return\b)(\w+)[ \t]+{name}[ \t]*[;(={{]", re.MULTILINE)
    texts = (context.workspace.read(path).text for path in paths)
    return {found for text in texts if name in text for found in declared.findall(text)}
