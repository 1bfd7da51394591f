"""clang's attributes and diagnostics: their definitions, uses and tests."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.review.facts import code
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.tokens import Token, closing_index, split_at
from ompt_lint.source.review.conventions import profile, tree_root
from ompt_lint.source.review.expectations import (
    MIN_SHARE,
    PhraseIndex,
    expected_in_tests,
    may_expect,
    share,
    verified_messages,
)
from ompt_lint.source.review.tablegen import (
    Diagnostic,
    attribute_spellings,
    diagnostics_in,
    records,
    tree_diagnostics,
)
from ompt_lint.source.workspace import Workspace

_TEXT = {"type": "string"}
_PATTERN = {"type": "string", "format": "regex"}
_NAMED_ATTRIBUTE = re.compile(r"'(\w+)' attribute\b|\battribute '(\w+)'|\b(\w+_\w+) attribute\b")


def _root(subject: Subject) -> Path | None:
    return tree_root(subject.file, subject.workspace)


def _defined(subject: Subject) -> list[Diagnostic]:
    return subject.workspace.memo(diagnostics_in, subject.file.path)


@check("review/record-field", field=_TEXT, value=_TEXT, unless_empty=_TEXT)
def record_field(subject: Subject, field: str, value: str, unless_empty: str) -> Iterator[Hit]:
    """TableGen records whose `field` holds `value`, except those with an empty `unless_empty`."""
    for record in records(subject.file.text) if subject.file.language == "tablegen" else ():
        if [token.text for token in record.field(unless_empty)] != ["[", "]"]:
            marks = (token for token in record.field(field) if token.text == value)
            yield from (subject.hit(token, name=record.name.text) for token in marks)


def _reports(
    subject: Subject, reporters: Sequence[str]
) -> Iterator[tuple[Token, Diagnostic, list[list[Token]], bool]]:
    """Each `Diag(..., diag::name) << ...;`, its operands, and whether no more can follow."""
    tokens, root = subject.facts(code).tokens, subject.facts(_root)
    for index, token in enumerate(tokens[:-1] if root else ()):
        if token.text not in reporters or tokens[index + 1].text != "(":
            continue
        close = closing_index(tokens, index + 1) or index
        last = (split_at(tokens[index + 2 : close]) or [[]])[-1]
        if [each.text for each in last[:-1]] not in (["diag", "::"], ["clang", "::", "diag", "::"]):
            continue
        known = subject.workspace.memo(tree_diagnostics, root, keep=True)
        end = next((at for at in range(close, len(tokens)) if tokens[at].text == ";"), close)
        rest = tokens[close + 1 : end]
        lead, *operands = split_at(rest, "<<") or [[]]
        is_balanced = sum((t.text in "([{") - (t.text in ")]}") for t in rest) == 0
        if last[-1].text in known and not lead and is_balanced and all(operands):
            yield last[-1], known[last[-1].text], operands, _starts_statement(tokens, index)


def _starts_statement(tokens: Sequence[Token], callee: int) -> bool:
    start = callee
    while start > 1 and tokens[start - 1].text in (".", "->"):
        start -= 4 if [token.text for token in tokens[start - 3 : start - 1]] == ["(", ")"] else 2
    return start < 1 or tokens[start - 1].text in (";", "{", "}", ")", "else")


@check(
    "review/diagnostic-arguments", reporters=STRING_LIST, argument=_PATTERN, not_argument=_PATTERN
)
def diagnostic_arguments(
    subject: Subject, reporters: list[str], argument: str, not_argument: str
) -> Iterator[Hit]:
    """An operand that matches neither pattern may be an argument, a range or a fix-it."""
    for name, diagnostic, operands, is_whole in _reports(subject, reporters):
        spelt = ["".join(token.text for token in operand) for operand in operands]
        possible = [text for text in spelt if not re.fullmatch(not_argument, text)]
        certain = [at for at, text in enumerate(possible, 1) if re.fullmatch(argument, text)]
        if is_whole and len(possible) < diagnostic.least:
            yield subject.hit(name, name=name.text, expected=diagnostic.least, found=len(possible))
        elif len(certain) > diagnostic.most:
            yield subject.hit(name, name=name.text, expected=diagnostic.most, found=len(certain))


@check("review/attribute-name", reporters=STRING_LIST)
def attribute_name(subject: Subject, reporters: list[str]) -> Iterator[Hit]:
    uses = [
        (diagnostic.name, "".join(match))
        for diagnostic in _defined(subject)
        for match in _NAMED_ATTRIBUTE.findall(diagnostic.text)
    ]
    for _, diagnostic, operands, _ in _reports(subject, reporters):
        slot = re.search(r"%(\d)'? attribute", diagnostic.text)
        operand = operands[int(slot[1])] if slot and int(slot[1]) < len(operands) else []
        if len(operand) == 1 and operand[0].kind == "string":
            uses.append((operand[0], operand[0].text.strip("\"'")))
    if uses and (root := subject.facts(_root)):
        spellings = subject.workspace.memo(attribute_spellings, root)
        yield from (subject.hit(at, attribute=name) for at, name in uses if name in spellings)


def _test_index(workspace: Workspace, root: Path) -> PhraseIndex[str]:
    return PhraseIndex((each, each) for each in workspace.memo(expected_in_tests, root, keep=True))


@check("review/untested-diagnostic")
def untested_diagnostic(subject: Subject) -> Iterator[Hit]:
    root, folder = subject.facts(_root), profile()["tests_folder"]
    if not _defined(subject) or not root or not subject.workspace.exists(root / folder):
        return
    index = subject.workspace.memo(_test_index, root)
    for diagnostic in _defined(subject):
        has_words = len(re.findall(r"\b[a-z]{2,} [a-z]{2,}", diagnostic.text)) > 0
        near = index.near(diagnostic.text)
        if has_words and not any(may_expect(each, diagnostic.text) for each in near):
            yield subject.hit(diagnostic.name, name=diagnostic.name.text, folder=folder)


def _diagnostic_index(workspace: Workspace, root: Path) -> PhraseIndex[Diagnostic]:
    known = workspace.memo(tree_diagnostics, root, keep=True)
    return PhraseIndex((each.text, each) for each in known.values())


@check("review/misplaced-test", folder=_TEXT, component=_TEXT)
def misplaced_test(subject: Subject, folder: str, component: str) -> Iterator[Hit]:
    """A test in `folder` all of whose expected messages come from `component` alone."""
    root = subject.facts(_root)
    if not root or not subject.file.path.is_relative_to(root / profile()["tests_folder"] / folder):
        return
    index = subject.workspace.memo(_diagnostic_index, root)
    hits = []
    for offset, message in verified_messages(subject.file.text):
        scores = {each: share(message, each.text) for each in index.near(message)}
        top = max([MIN_SHARE, *scores.values()])
        best = [each for each, score in scores.items() if score == top]
        if not best or any(each.component != component for each in best):
            return
        hits.append(Hit(*subject.file.position(offset), {"folder": folder, "component": component}))
    yield from hits
