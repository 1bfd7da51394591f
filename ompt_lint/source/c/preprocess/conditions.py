"""A file's `#if` structure."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.errors import InputError
from ompt_lint.source.c.logic import Condition, conjunction, negation, parse_condition
from ompt_lint.source.c.tokens import Token, code_tokens, tokenize
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Workspace

MAX_TESTS = 500
_NOT_CODE = frozenset({"directive", "comment"})
_DIRECTIVE_NAME = re.compile(r"#\s*(\w*)")
_DIRECTIVE_LINE = re.compile(r"\n[^\S\n]*+(#(?:.*\\[ \t]*\n)*.*)")
_FORTRAN_LINE = re.compile(r"^(?:(#(?:.*\\\n)*.*)|.*\S.*)", re.MULTILINE)


class Segment(Struct, frozen=True):
    """A run of tokens under one condition; comments and `#if` lines are left out.

    Its other preprocessor lines are among the `tokens`, and in `directives` as well.
    `branch` is where its innermost `#if` is, and how many branches of that precede it.
    """

    condition: Condition
    tokens: list[Token]
    directives: list[Token]
    branch: tuple[int, int] = (-1, 0)

    def holding(self, tokens: list[Token]) -> "Segment":
        return replace(self, tokens=tokens, directives=[t for t in tokens if t.kind == "directive"])


def directive_name(token: Token) -> str:
    match = _DIRECTIVE_NAME.match(token.text)
    return match[1] if match else ""


def segments_of(workspace: Workspace, path: Path) -> list[Segment]:
    """Call it through `workspace.memo`."""
    file = workspace.read(path)
    is_fortran = (file.language or "").startswith("fortran")
    tokens = list(_lines(file)) if is_fortran else workspace.memo(tokens_of, path)
    for last in (token for token in tokens[-1:] if token.kind == "comment"):
        if last.text.startswith("/*") and not last.text.endswith("*/"):
            raise InputError("a comment is never closed", path, file.position(last.offset)[0])
    return _segments(file, tokens)


def tokens_of(workspace: Workspace, path: Path) -> list[Token]:
    return tokenize(workspace.read(path).text)


def outline_of(workspace: Workspace, path: Path) -> list[Segment]:
    """Only the directives of a header, which is far quicker. Their offsets mean nothing."""
    file = workspace.read(path)
    lines = _DIRECTIVE_LINE.findall(f"\n{file.code}")
    return _segments(file, [Token("directive", line, 0) for line in lines])


def _segments(file: SourceFile, tokens: list[Token]) -> list[Segment]:
    path = file.path
    # Per open group: its directive, the tests that have failed, and the current branch's test.
    groups: list[tuple[Token, list[Condition], Condition]] = []
    segments = [Segment(conjunction(), [], [])]
    start = 0
    for index in [index for index, token in enumerate(tokens) if token.kind in _NOT_CODE]:
        if (token := tokens[index]).kind == "comment":
            segments[-1].tokens.extend(tokens[start:index])
            start = index + 1
            continue
        name = directive_name(token)
        if name in ("if", "ifdef", "ifndef"):
            groups.append((token, [], _test(name, token.text)))
        elif name in ("elif", "elifdef", "elifndef", "else", "endif"):
            if not groups:
                raise InputError(f"#{name} without #if", path, file.position(token.offset)[0])
            opening, failed, test = groups.pop()
            if name != "endif":
                groups.append((opening, [*failed, negation(test)], _test(name, token.text)))
        else:
            segments[-1].directives.append(token)
            continue
        segments[-1].tokens.extend(tokens[start:index])
        start = index + 1
        tests = [part for _, failed, test in groups for part in (*failed, test)]
        if len(tests) > MAX_TESTS:
            cause = f"lies behind more than the limit of {MAX_TESTS} #if and #elif tests"
            raise InputError(f"this line {cause}", path, file.position(token.offset)[0])
        branch = (groups[-1][0].offset, len(groups[-1][1])) if groups else (-1, 0)
        segments.append(Segment(conjunction(*tests), [], [], branch))
    segments[-1].tokens.extend(tokens[start:])
    if groups:
        raise InputError("#if without #endif", path, file.position(groups[-1][0].offset)[0])
    return [segment for segment in segments if segment.tokens]


@lru_cache(maxsize=4096)
def _test(name: str, directive: str) -> Condition:
    if name == "else":
        return conjunction()
    operands = code_tokens(directive)[2:]
    if not name.endswith("def"):
        return parse_condition(operands)
    defined = f"defined {operands[0].text if operands else ''}"
    return negation(defined) if name.endswith("ndef") else defined


def _lines(file: SourceFile) -> Iterator[Token]:
    """Fortran must not meet C's lexer, so each of its lines is one token."""
    for match in _FORTRAN_LINE.finditer(file.text):
        yield Token("directive" if match[1] else "line", match[0], match.start())


def code_of(segments: Iterable[Segment]) -> list[Token]:
    """The tokens without preprocessor lines."""
    code: list[Token] = []
    for segment in segments:
        tokens = segment.tokens
        code += (
            [each for each in tokens if each.kind != "directive"] if segment.directives else tokens
        )
    return code


def index_at(segments: Sequence[Segment], offset: int) -> int:
    return max(bisect_right(segments, offset, key=lambda segment: segment.tokens[0].offset) - 1, 0)


def condition_at(segments: Sequence[Segment], offset: int) -> Condition:
    return segments[index_at(segments, offset)].condition


def brace_surplus(segments: Iterable[Segment]) -> Counter[Condition]:
    """How many more braces open than close under each condition."""
    surplus: Counter[Condition] = Counter()
    for segment in segments:
        texts = [token.text for token in segment.tokens]
        surplus[segment.condition] += texts.count("{") - texts.count("}")
    return surplus
