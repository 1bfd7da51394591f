"""A file's `#if` structure, and the few configurations that together compile every branch."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ompt_lint.errors import InputError
from ompt_lint.source.logic import (
    Assignment,
    Condition,
    conjunction,
    evaluate,
    negation,
    parse_condition,
    satisfy,
)
from ompt_lint.source.tokens import Token, directive_tokens, tokenize
from ompt_lint.source.workspace import Workspace

MAX_CONFIGURATIONS = 64
_DIRECTIVE_NAME = re.compile(r"#\s*(\w*)")
# A literal condition is an atom like any other, so that `#if 0` gets its turn too.
LITERALS: Assignment = {"0": False, "1": True}


class Segment(NamedTuple):
    """A run of tokens under one condition; comments and `#if` lines are left out."""

    condition: Condition
    tokens: list[Token]


def directive_name(token: Token) -> str:
    match = _DIRECTIVE_NAME.match(token.text)
    return match[1] if match else ""


def segments_of(workspace: Workspace, path: Path) -> list[Segment]:
    """Call it through `workspace.memo`."""
    file = workspace.read(path)
    # Per open group: its directive, the tests that have failed, and the current branch's test.
    groups: list[tuple[Token, list[Condition], Condition]] = []
    segments = [Segment(conjunction(), [])]
    for token in tokenize(file.text):
        name = directive_name(token) if token.kind == "directive" else ""
        if name in ("if", "ifdef", "ifndef"):
            groups.append((token, [], _test(name, token)))
        elif name in ("elif", "elifdef", "elifndef", "else", "endif"):
            if not groups:
                raise InputError(f"#{name} without #if", path, file.position(token.offset)[0])
            opening, failed, test = groups.pop()
            if name != "endif":
                groups.append((opening, [*failed, negation(test)], _test(name, token)))
        else:
            if token.kind != "comment":
                segments[-1].tokens.append(token)
            elif token.text.startswith("/*") and not token.text.endswith("*/"):
                raise InputError("a comment is never closed", path, file.position(token.offset)[0])
            continue
        tests = (part for _, failed, test in groups for part in (*failed, test))
        segments.append(Segment(conjunction(*tests), []))
    if groups:
        raise InputError("#if without #endif", path, file.position(groups[-1][0].offset)[0])
    return [segment for segment in segments if segment.tokens]


def _test(name: str, directive: Token) -> Condition:
    if name == "else":
        return conjunction()
    operands = directive_tokens(directive)[1:]
    if not name.endswith("def"):
        return parse_condition(operands)
    defined = f"defined {operands[0].text if operands else ''}"
    return negation(defined) if name.endswith("ndef") else defined


def covering(conditions: Iterable[Condition], preferred: Assignment) -> Iterator[Assignment]:
    """Configurations such that each satisfiable condition holds in at least one.

    Atoms that a configuration leaves out are false. The first is as near `preferred` as can be.
    """
    remaining = list(dict.fromkeys(conditions))
    defaults = {**LITERALS, **preferred}
    known: Assignment = defaults
    for _ in range(MAX_CONFIGURATIONS):
        for condition in remaining:
            known = satisfy(condition, known) or known
        configuration = {**defaults, **known}
        yield configuration
        remaining = [
            condition
            for condition in remaining
            if not evaluate(condition, configuration, False) and satisfy(condition, {})
        ]
        if not remaining:
            return
        known = {}
    raise InputError(f"its #if branches need over {MAX_CONFIGURATIONS} configurations to cover")


def defining(macros: Mapping[str, bool]) -> Assignment:
    """The atoms that follow from these macros being on or off."""
    forms = ("{}", "defined {}", "{} == 1", "{} > 0", "{} >= 1")
    return {form.format(name): on for name, on in macros.items() for form in forms}


def condition_at(segments: Sequence[Segment], offset: int) -> Condition:
    index = bisect_right(segments, offset, key=lambda segment: segment.tokens[0].offset)
    return segments[max(index - 1, 0)].condition


def brace_surplus(segments: Iterable[Segment]) -> Counter[Condition]:
    """How many more braces open than close under each condition."""
    surplus: Counter[Condition] = Counter()
    for segment in segments:
        texts = [token.text for token in segment.tokens]
        surplus[segment.condition] += texts.count("{") - texts.count("}")
    return surplus


def compiled(segments: Iterable[Segment], configuration: Assignment) -> list[Token]:
    tokens: list[Token] = []
    for segment in segments:
        if evaluate(segment.condition, configuration, False):
            tokens += segment.tokens
    return tokens
