"""Lines that look like part of the test and that nothing ever reads."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.lit.context import LitContext
from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.errors import nearest
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.preprocess.conditions import directive_name
from ompt_lint.source.c.tokens import Token, closing_index, directive_tokens, tokenize, with_symbols
from ompt_lint.source.lit import CHECK_SUFFIXES, LIT_KEYWORDS, Directive

_LOOKS_LIKE_A_PATTERN = re.compile(r"\{\{|\[\[|ompt_event_|%libomp|%clang")


@check("lit/directives-are-spelt-right")
def directives_are_spelt_right(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(LitContext)
    for directive in context.test.directives if context.runners else ():
        if meant := _meant(context, directive):
            found = directive.keyword.text + directive.colon
            yield subject.hit(directive.keyword, found=found, expected=f"{meant}:")


def _meant(context: LitContext, directive: Directive) -> str | None:
    """The directive that a comment was surely meant to be, if it is not one."""
    word, text = directive.keyword.text, directive.text.text
    checks = [f"{prefix}-{suffix}" for prefix in context.prefixes for suffix in CHECK_SUFFIXES]
    known = [*LIT_KEYWORDS[:4], *context.prefixes, *checks]
    if word in LIT_KEYWORDS or directive.prefix in context.prefixes:
        lacks_colon = word in checks or _LOOKS_LIKE_A_PATTERN.search(text) or directive.colon
        is_bare_feature = word == "REQUIRES" and text.strip() == context.suite.feature
        return word if directive.colon != ":" and (lacks_colon or is_bare_feature) else None
    if directive.colon != ":" or word.endswith("-"):  # RUN--: is how a line is switched off.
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


@check("lit/prefixes-are-used", remarks=STRING_LIST)
def prefixes_are_used(subject: Subject, remarks: Sequence[str]) -> Iterator[Hit]:
    context = subject.facts(LitContext)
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
            yield subject.hit(lines[0].keyword, prefix=prefix, count=len(lines))


@check("lit/variants-are-built", predefined={"type": "string", "format": "regex"})
def variants_are_built(subject: Subject, predefined: str) -> Iterator[Hit]:
    context = subject.facts(LitContext)
    if not context.is_runnable:
        return
    others = "\n".join(file.text for file in (*context.included, *context.configs))
    for token in tokenize(subject.file.text):
        if token.kind != "directive" or directive_name(token) not in (
            "if",
            "ifdef",
            "ifndef",
            "elif",
        ):
            continue
        for name in _tested_macros(directive_tokens(token)[1:]):
            if re.match(predefined, name.text):
                continue
            is_defined = re.search(rf"(?:#\s*define\s+|-D\s?){name.text}\b", others)
            if not is_defined and name.text not in context.test.defines:
                yield subject.hit(name, macro=name.text)


def _tested_macros(condition: Sequence[Token]) -> Iterator[Token]:
    """Leaves out calls such as `__has_feature(x)`, whose arguments are no macros."""
    tokens = with_symbols(condition)
    skip_to = -1
    for index, token in enumerate(tokens):
        if index <= skip_to or token.kind != "name" or token.text in ("defined", "true", "false"):
            continue
        if index + 1 < len(tokens) and tokens[index + 1].text == "(":
            skip_to = closing_index(tokens, index + 1) or len(tokens)
        else:
            yield token
