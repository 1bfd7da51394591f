"""Tells a name's declarations from its uses, by the tokens around it.

In doubt a name counts as declared: that can hide a defect, but cannot invent one.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ompt_lint.source.conditions import segments_of
from ompt_lint.source.functions import QUALIFIERS, TYPE_WORDS
from ompt_lint.source.logic import Condition
from ompt_lint.source.macros import Macro
from ompt_lint.source.tokens import Token
from ompt_lint.source.workspace import Workspace

OPERATOR_WORDS = frozenset(
    {"return", "case", "else", "goto", "sizeof", "new", "delete", "throw", "do", "and", "or", "not"}
)
_TYPE_LIKE = re.compile(r"[A-Z]\w*[a-z]\w*|[A-Z]|\w+_t|auto")


def declared(tokens: Sequence[Token]) -> Iterator[Token]:
    texts = ["", "", *(token.text for token in tokens), ""]
    kinds = ["", "", *(token.kind for token in tokens)]
    depth = 0
    for index, token in enumerate(tokens, 2):
        if token.kind == "name":
            if _is_declarator(texts, kinds, index, depth):
                yield token
        elif token.text in ("(", ")"):
            depth += 1 if token.text == "(" else -1
        elif token.text in (";", "{"):
            depth = 0


def _is_declarator(texts: list[str], kinds: list[str], index: int, depth: int) -> bool:
    before = index - 1
    while texts[before] in ("*", "&") or texts[before] in ("const", "volatile", "__restrict"):
        before -= 1
    previous, following = texts[before], texts[index + 1]
    if kinds[before] == "name":
        if "&" in texts[before:index]:
            return previous in TYPE_WORDS | QUALIFIERS or bool(_TYPE_LIKE.fullmatch(previous))
        return previous not in OPERATOR_WORDS
    if previous == "(":
        return texts[index - 1] == "*" and texts[index + 1 : index + 3] == [")", "("]
    if previous == "{":
        return "enum" in texts[max(before - 5, 0) : before]
    if previous == "}":
        return following in (";", ",")
    return previous in (">", ">>") or (previous == "," and depth <= 0)


def declarations_of(workspace: Workspace, path: Path) -> dict[str, list[tuple[int, Condition]]]:
    """Where each name is declared or defined as a macro, and under which condition."""
    segments = workspace.memo(segments_of, path)
    conditions = {token.offset: s.condition for s in segments for token in s.tokens}
    tokens = [token for segment in segments for token in segment.tokens]
    found: dict[str, list[tuple[int, Condition]]] = {}
    for token in declared([token for token in tokens if token.kind != "directive"]):
        found.setdefault(token.text, []).append((token.offset, conditions[token.offset]))
    for token in tokens:
        if token.kind == "directive" and (macro := Macro.defined_by(token)):
            inside = declared(macro.body) if "ompt_" in token.text else ()
            for name in (macro.name, *(part.text for part in inside)):
                found.setdefault(name, []).append((token.offset, conditions[token.offset]))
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
