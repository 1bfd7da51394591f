"""Finds names and regular expressions."""

import re
from collections.abc import Sequence

from ompt_lint.checks.registry import Hits, Regex, Subject, check
from ompt_lint.source.c.tokens import Token, code_tokens


@check("text/forbidden-names")
def forbidden_names(
    subject: Subject,
    names: Sequence[str],
    replacement: str | None = None,
    paths: Sequence[str] = (),
) -> Hits:
    """Identifiers in code, not in comments or strings."""
    text = subject.file.text
    if subject.is_among(paths) and any(name in text for name in names):
        for token in code_tokens(text):
            if token.text in names:
                yield subject.hit(token, fix=replacement, found=token.text)


@check("text/forbidden-pattern")
def forbidden_pattern(
    subject: Subject, pattern: Regex, replacement: str | None = None, paths: Sequence[str] = ()
) -> Hits:
    """A regular expression over the whole text; ^ and $ match at each line."""
    if subject.is_among(paths):
        for match in re.finditer(pattern, subject.file.text, re.MULTILINE):
            token = Token("text", match[0], match.start())
            yield subject.hit(token, fix=replacement, found=match[0])
