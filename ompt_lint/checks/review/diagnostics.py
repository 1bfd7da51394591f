"""clang's attributes and diagnostics: their definitions, uses and tests."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.registry import Hits, Regex, check
from ompt_lint.checks.review.context import ReviewContext
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.tokens import Token, split_at
from ompt_lint.source.review.conventions import profile
from ompt_lint.source.review.expectations import is_tested, likeliest, verified_messages
from ompt_lint.source.review.tablegen import (
    Diagnostic,
    attribute_spellings,
    diagnostics_in,
    tree_diagnostics,
)

_DIAGNOSTIC = re.compile(r"(clang :: )?diag :: \w+")
_NAMED_ATTRIBUTE = re.compile(r"'(\w+)' attribute\b|\battribute '(\w+)'|\b(\w+_\w+) attribute\b")


def _defined(context: ReviewContext) -> list[Diagnostic]:
    return context.workspace.memo(diagnostics_in, context.file.path)


def _reports(
    context: ReviewContext, reporters: Sequence[str]
) -> Iterator[tuple[Token, Diagnostic, list[list[Token]], bool]]:
    """Each `Diag(..., diag::name) << ...;`, its operands, and whether no more can follow."""
    tokens, root = context.code, context.root
    for reporter in reporters if root else ():
        for match in matches(f"{reporter}(..., $ID) $...REST;", tokens):
            name = match.bindings["ID"][-1]
            lead, *operands = split_at(match.bindings["REST"], "<<") or [[]]
            if _DIAGNOSTIC.fullmatch(match.text("ID")) and not lead and all(operands):
                known = context.workspace.memo(tree_diagnostics, root, keep=True)
                if name.text in known:
                    yield name, known[name.text], operands, _starts_statement(tokens, match.start)


def _starts_statement(tokens: Sequence[Token], callee: int) -> bool:
    start = callee
    while start > 1 and tokens[start - 1].text in (".", "->"):
        start -= 4 if [token.text for token in tokens[start - 3 : start - 1]] == ["(", ")"] else 2
    return start < 1 or tokens[start - 1].text in (";", "{", "}", ")", "else")


@check("review/diagnostic-arguments")
def diagnostic_arguments(
    context: ReviewContext, reporters: Sequence[str], argument: Regex, not_argument: Regex
) -> Hits:
    """An operand that matches neither pattern may be an argument, a range or a fix-it."""
    for name, diagnostic, operands, is_whole in _reports(context, reporters):
        spelt = ["".join(token.text for token in operand) for operand in operands]
        possible = [text for text in spelt if not re.fullmatch(not_argument, text)]
        certain = [at for at, text in enumerate(possible, 1) if re.fullmatch(argument, text)]
        if is_whole and len(possible) < diagnostic.least:
            yield context.hit(name, expected=diagnostic.least, found=len(possible))
        elif len(certain) > diagnostic.most:
            yield context.hit(name, expected=diagnostic.most, found=len(certain))


@check("review/attribute-name")
def attribute_name(context: ReviewContext, reporters: Sequence[str]) -> Hits:
    uses = [
        (diagnostic.name, "".join(match))
        for diagnostic in _defined(context)
        for match in _NAMED_ATTRIBUTE.findall(diagnostic.text)
    ]
    for _, diagnostic, operands, _ in _reports(context, reporters):
        slot = re.search(r"%(\d)'? attribute", diagnostic.text)
        operand = operands[int(slot[1])] if slot and int(slot[1]) < len(operands) else []
        if len(operand) == 1 and operand[0].kind == "string":
            uses.append((operand[0], operand[0].text.strip("\"'")))
    if uses and (root := context.root):
        spellings = context.workspace.memo(attribute_spellings, root)
        yield from (context.hit(at, attribute=name) for at, name in uses if name in spellings)


@check("review/untested-diagnostic")
def untested_diagnostic(context: ReviewContext) -> Hits:
    root, folder = context.root, profile()["tests_folder"]
    worded = [each for each in _defined(context) if re.search(r"\b[a-z]{2,} [a-z]{2,}", each.text)]
    for diagnostic in worded if root and context.workspace.exists(root / folder) else ():
        if root and not is_tested(context.workspace, root, diagnostic):
            yield context.hit(diagnostic.name, folder=folder)


@check("review/misplaced-test")
def misplaced_test(context: ReviewContext, folder: str, component: str) -> Hits:
    """A test in `folder` all of whose expected messages come from `component` alone."""
    root = context.root
    if not root or not context.file.path.is_relative_to(root / profile()["tests_folder"] / folder):
        return
    messages = dict(verified_messages(context.file.text))
    meant = (likeliest(context.workspace, root, message) for message in messages.values())
    if all({each.component for each in best} == {component} for best in meant):
        values = {"folder": folder, "component": component}
        yield from (Hit(*context.file.position(offset), values) for offset in messages)
