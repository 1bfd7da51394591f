"""Tells a name's declarations from its uses, by the tokens around it.

In doubt a name counts as declared: that can hide a defect, but cannot invent one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ompt_lint.source.c.functions import TYPE_KEYWORDS
from ompt_lint.source.c.logic import Condition
from ompt_lint.source.c.preprocess.conditions import code_of, condition_at, segments_of
from ompt_lint.source.c.preprocess.includes import macros_of
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.tokens import Token, indexes_of
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.sieve import containing
from ompt_lint.source.workspace import Workspace

OPERATOR_WORDS = frozenset(
    {"return", "case", "else", "goto", "sizeof", "new", "delete", "throw", "do", "and", "or", "not"}
)
_BETWEEN_TYPE_AND_NAME = frozenset({"*", "&", "const", "volatile", "__restrict"})
_BEFORE_DECLARATORS = frozenset({"*", "&", "{", "}", ")", ",", ">", ">>"})
_MAX_LIST_TOKENS = 400
_ENDS_OF_LISTS = frozenset("();{")
_TYPE_LIKE = re.compile(r"[A-Z]\w*[a-z]\w*|[A-Z]|\w+_t|auto")


def declared(tokens: Sequence[Token]) -> Iterator[Token]:
    return (tokens[index] for index in declarators(tokens, range(1, len(tokens))))


def declarators(tokens: Sequence[Token], indexes: Iterable[int]) -> list[int]:
    """Most tokens are ruled out by the one before them, which spares a call."""
    return [
        at
        for at in indexes
        if tokens[at].kind == "name"
        and (tokens[at - 1].kind == "name" or tokens[at - 1].text in _BEFORE_DECLARATORS)
        and is_declarator(tokens, at)
    ]


def is_declarator(tokens: Sequence[Token], index: int) -> bool:
    if tokens[index].kind != "name":
        return False
    before = index - 1
    while before >= 0 and tokens[before].text in _BETWEEN_TYPE_AND_NAME:
        before -= 1
    if before < 0:
        return False
    previous = tokens[before].text
    if tokens[before].kind == "name":
        if "&" in _texts(tokens, before, index):
            return previous in TYPE_KEYWORDS or bool(_TYPE_LIKE.fullmatch(previous))
        return previous not in OPERATOR_WORDS
    if previous == "(":
        return before < index - 1 and _texts(tokens, index + 1, index + 3) == [")", "("]
    if previous == "{":
        return "enum" in _texts(tokens, max(before - 5, 0), before)
    if previous == "}":
        return _texts(tokens, index + 1, index + 2) in ([";"], [","])
    if previous == ")":
        opening = _open_parenthesis(tokens, before - 1)
        return bool(opening and tokens[opening - 1].text.strip("_") in ("typeof", "decltype"))
    if previous == ",":
        return _open_parenthesis(tokens, before) is None
    return previous in (">", ">>")


def _texts(tokens: Sequence[Token], start: int, end: int) -> list[str]:
    return [token.text for token in tokens[start:end]]


def _open_parenthesis(tokens: Sequence[Token], index: int) -> int | None:
    depth = 0
    for before in range(index, max(index - _MAX_LIST_TOKENS, -1), -1):
        if (text := tokens[before].text) in _ENDS_OF_LISTS:
            depth += (text == "(") - (text == ")")
            if depth > 0 or text in (";", "{"):
                return before if depth > 0 else None
    return None


def ompt_declarations_of(workspace: Workspace, path: Path) -> dict[str, list[Condition]]:
    """The conditions under which each OMPT name is declared, or defined as a macro."""
    segments = workspace.memo(segments_of, path)
    tokens = code_of(segments)
    ours = containing("ompt_|OMPT_")({token.text for token in tokens})
    found: dict[str, list[Condition]] = {}
    for name in (tokens[index] for index in declarators(tokens, indexes_of(tokens, ours))):
        found.setdefault(name.text, []).append(condition_at(segments, name.offset))
    for macro in workspace.memo(macros_of, path):
        if mentions_ompt(macro.directive.text):
            for name in (macro.name_token, *declared(macro.body)):
                found.setdefault(name.text, []).append(macro.condition)
    return found


def pasted_names(macro: Macro) -> Iterator[str]:
    """A regular expression for each name that the macro builds with ##."""
    if "##" not in macro.directive.text:
        return
    chain: list[str] = []
    texts = [token.text for token in macro.body]
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        if text != "##":
            chain.append(r"\w+" if text in macro.params else re.escape(text))
            if following != "##":
                if len(chain) > 1 and set(chain) != {r"\w+"}:
                    yield "".join(chain)
                chain = []


def is_member(tokens: Sequence[Token], index: int) -> bool:
    return index > 0 and tokens[index - 1].text in (".", "->")
