"""Finds names and regular expressions."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.tokens import Token, code_tokens


@check("text/forbidden-names", names=STRING_LIST, replacement={"type": "string"}, paths=STRING_LIST)
def forbidden_names(
    subject: Subject,
    names: Sequence[str],
    replacement: str | None = None,
    paths: Sequence[str] = (),
) -> Iterator[Hit]:
    """Identifiers in code, not in comments or strings."""
    text = subject.file.text
    if subject.is_among(paths) and any(name in text for name in names):
        for token in code_tokens(text):
            if token.text in names:
                yield subject.hit(token, fix_to=replacement, found=token.text)


@check(
    "text/forbidden-pattern",
    pattern={"type": "string", "format": "regex"},
    replacement={"type": "string"},
    paths=STRING_LIST,
)
def forbidden_pattern(
    subject: Subject, pattern: str, replacement: str | None = None, paths: Sequence[str] = ()
) -> Iterator[Hit]:
    """A regular expression over the whole text; ^ and $ match at each line."""
    if subject.is_among(paths):
        for match in re.finditer(pattern, subject.file.text, re.MULTILINE):
            token = Token("text", match[0], match.start())
            yield subject.hit(token, fix_to=replacement, found=match[0])
