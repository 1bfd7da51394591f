"""Lines that look like part of the test and that nothing ever reads."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.lit.context import LitContext
from ompt_lint.checks.registry import Hits, Regex, check
from ompt_lint.errors import nearest
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import Token, with_symbols
from ompt_lint.source.calls import calls_in
from ompt_lint.source.lit import CHECK_SUFFIXES, LIT_KEYWORDS, Directive
from ompt_lint.source.written import Written

_LOOKS_LIKE_A_PATTERN = re.compile(r"\{\{|\[\[|ompt_event_|%libomp|%clang")


@check("lit/directives-are-spelt-right")
def directives_are_spelt_right(context: LitContext) -> Hits:
    for directive in context.test.directives if context.runners else ():
        if meant := _meant(context, directive):
            found = directive.keyword.text + directive.colon
            yield context.hit(directive.keyword, found=found, expected=f"{meant}:")


def _meant(context: LitContext, directive: Directive) -> str | None:
    """The directive that a comment was surely meant to be, if it is not one."""
    word, text = directive.keyword.text, directive.text.text
    is_directive = word in LIT_KEYWORDS or directive.prefix in context.prefixes
    if is_directive == (directive.colon == ":"):
        return None
    checks = [f"{prefix}-{suffix}" for prefix in context.prefixes for suffix in CHECK_SUFFIXES]
    known = [*LIT_KEYWORDS[:4], *context.prefixes, *checks]
    if is_directive:
        lacks_colon = word in checks or _LOOKS_LIKE_A_PATTERN.search(text) or directive.colon
        is_bare_feature = word == "REQUIRES" and text.strip() == context.suite.feature
        return word if lacks_colon or is_bare_feature else None
    if word.endswith("-"):  # RUN--: is how a line is switched off.
        return None
    if not word.isupper():
        is_code = _LOOKS_LIKE_A_PATTERN.search(text) or text.strip() == context.suite.feature
        return word.upper() if word.upper() in known and is_code else None
    if directive.prefix != word:  # It has a true suffix, so only its prefix can be wrong.
        prefix = _slip_of(directive.prefix, list(context.prefixes))
        return prefix and prefix + word.removeprefix(directive.prefix)
    return _slip_of(word, known)


def _slip_of(word: str, known: Sequence[str]) -> str | None:
    """CHECK2 beside CHECK is another prefix, not a slip."""
    match = nearest(word.replace("_", "-"), known, 0.75)
    is_numbered = match and re.sub(r"\d", "", word) == re.sub(r"\d", "", match)
    return match if match and abs(len(match) - len(word)) <= 1 and not is_numbered else None


@check("lit/prefixes-are-used")
def prefixes_are_used(context: LitContext, remarks: Sequence[str]) -> Hits:
    if not context.runners or any("%" in prefix for prefix in context.prefixes):
        return
    ignored = {*LIT_KEYWORDS, *remarks, *context.prefixes}
    unused: dict[str, list[Directive]] = {}
    for directive in context.test.directives:
        word = directive.keyword.text
        is_candidate = directive.colon == ":" and word.isupper() and not word.endswith("-")
        if is_candidate and directive.prefix not in ignored and not _meant(context, directive):
            unused.setdefault(directive.prefix, []).append(directive)
    for prefix, lines in unused.items():
        if prefix.startswith("CHECK") or any(
            line.keyword.text != prefix or _LOOKS_LIKE_A_PATTERN.search(line.text.text)
            for line in lines
        ):
            yield context.hit(lines[0].keyword, prefix=prefix, count=len(lines))


@check("lit/variants-are-built")
def variants_are_built(context: LitContext, predefined: Regex) -> Hits:
    if not context.is_runnable or not re.search(r"#\s*(?:/\*|if|elif)", context.file.text):
        return
    files = (*map(context.workspace.read, context.closure.paths), *context.configs)
    others = "\n".join(file.text for file in files)
    for line in context.workspace.memo(Written, context.path).directives:
        is_test = spelling(line[1:2]) in ("if", "ifdef", "ifndef", "elif")
        for name in _tested_macros(with_symbols(line[2:])) if is_test else ():
            is_defined = re.search(rf"(?:#\s*define\s+|-D\s?){name.text}\b", others)
            if not (
                is_defined or name.text in context.test.defines or re.match(predefined, name.text)
            ):
                yield context.hit(name, macro=name)


def _tested_macros(tokens: Sequence[Token]) -> Iterator[Token]:
    """Leaves out calls such as `__has_feature(x)`, whose arguments are no macros."""
    calls = (call for call in calls_in(tokens) if call.name.text != "defined")
    called = {token for call in calls for token in tokens[call.start : call.end]}
    names = (token for token in tokens if token.kind == "name" and token not in called)
    return (name for name in names if name.text not in ("defined", "true", "false"))
