"""The lit and FileCheck directives in a test's comments."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from ompt_lint.source.c.tokens import Token
from ompt_lint.source.workspace import Workspace

FEATURE_KEYWORDS = ("REQUIRES", "UNSUPPORTED", "XFAIL")
LIT_KEYWORDS = ("RUN", *FEATURE_KEYWORDS, "ALLOW_RETRIES", "DEFINE", "REDEFINE", "END", "COM")
CHECK_SUFFIXES = ("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY")

# Inside a block comment nothing need precede a directive.
_BARE = rf"(?=(?:RUN|{'|'.join(FEATURE_KEYWORDS)}|CHECK[\w-]*):[ \t])"
_COMMENT_START = rf"^[ \t]*+(?:{_BARE}|.*?(?<!/)//++|/\*++|\*|!)[ \t]*+"
_LABELLED = re.compile(
    _COMMENT_START + r"([A-Za-z][\w-]*)(\{LITERAL\})?([ \t]*:|(?=[ \t]))(.*)", re.MULTILINE
)
_READ_BY_LIT = ("RUN", *FEATURE_KEYWORDS)
_LIT_LINE = re.compile(rf"({'|'.join(_READ_BY_LIT)})()(:)(.*)")
_END = re.compile(r"END\.[ \t]*$", re.MULTILINE)
_SUFFIX = re.compile(rf"-(?:{'|'.join(CHECK_SUFFIXES)}|COUNT-\d+)$")
# A substitution such as %compile-run-and-check stands for a pipe into FileCheck %s.
_FILECHECK = re.compile(r"(?:FileCheck|%[\w-]*check[\w-]*)\b([^|&;]*)")
_PREFIX_OPTION = re.compile(r"--?check-prefix(?:es)?[= ]+['\"]?([\w,%{}-]+)")
_DEFINE_OPTION = re.compile(r"(?<![\w-])-D\s?(\w+)")


class Directive(Struct, frozen=True, dict=True):
    """A comment that starts with a word. `colon` is ":" when the tools would see a directive."""

    keyword: Token
    colon: str
    text: Token

    @cached_property
    def prefix(self) -> str:
        return _SUFFIX.sub("", self.keyword.text)


class LitTest(Struct, frozen=True):
    directives: tuple[Directive, ...]

    def named(self, *keywords: str) -> list[Directive]:
        return [d for d in self.directives if d.keyword.text in keywords and d.colon == ":"]

    @property
    def commands(self) -> list[str]:
        """The RUN and DEFINE lines, continuation lines joined."""
        lines = (
            directive.text.text.strip() for directive in self.named("RUN", "DEFINE", "REDEFINE")
        )
        return "\n".join(lines).replace("\\\n", " ").splitlines()

    @property
    def defines(self) -> set[str]:
        return {name for command in self.commands for name in _DEFINE_OPTION.findall(command)}

    def prefixes_read_from(self, name: str, is_self: bool) -> set[str]:
        """The prefixes with which FileCheck reads the file called `name`."""
        prefixes = set()
        for arguments in _FILECHECK.findall("\n".join(self.commands).replace("\n", ";")):
            reads_other = re.search(r"%[Sp]/", arguments) and "%s" not in arguments
            if f"/{name}" in arguments or (is_self and not reads_other):
                listed = ",".join(_PREFIX_OPTION.findall(arguments)) or "CHECK"
                prefixes.update(listed.split(","))
        return prefixes


def lit_test_of(workspace: Workspace, path: Path) -> LitTest:
    return LitTest(tuple(_directives(workspace.read(path).text)))


def _directives(text: str) -> Iterator[Directive]:
    """lit takes the first of its keywords anywhere in a line, and nothing after END."""
    end = match.start() if (match := _END.search(text)) else len(text)
    lits = {match.start(1): match for match in _LIT_LINE.finditer(text, 0, end)}
    for _, match in sorted({**{m.start(1): m for m in _LABELLED.finditer(text)}, **lits}.items()):
        is_unread = match[1] in _READ_BY_LIT and match[3] == ":" and match.start(1) not in lits
        value = Token("string", match[4].removesuffix("*/"), match.start(4))
        if not is_unread:
            yield Directive(Token("name", match[1], match.start(1)), match[3], value)


def words_in(token: Token, pattern: str) -> Iterator[Token]:
    for match in re.finditer(pattern, token.text):
        yield Token("name", match[0], token.offset + match.start())
