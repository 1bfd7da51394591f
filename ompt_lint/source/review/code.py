"""A C or C++ file's tokens and syntax trees, over all its `#if` branches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ompt_lint.source.c.preprocess.conditions import segments_of
from ompt_lint.source.c.preprocess.configurations import compiled, configurations, is_live
from ompt_lint.source.c.scopes import Scopes
from ompt_lint.source.c.tokens import Token, tokenize
from ompt_lint.source.c.tree import descendants, first_row, parse
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Workspace


class Configuration:
    """One choice of branches, with no macro expanded."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.root = parse(tokens)
        self.scopes = Scopes()
        self._nodes: dict[str, list[Node]] = {}
        for node in descendants(self.root):
            self._nodes.setdefault(node.type, []).append(node)

    def nodes(self, *kinds: str) -> Iterator[Node]:
        return (node for kind in kinds for node in self._nodes.get(kind, ()))

    def token(self, node: Node) -> Token:
        return self.tokens[first_row(node)]


@dataclass(frozen=True)
class CodeFile:
    file: SourceFile
    workspace: Workspace

    @cached_property
    def everything(self) -> list[Token]:
        return tokenize(self.file.text)

    @cached_property
    def tokens(self) -> list[Token]:
        """Without comments and preprocessor lines."""
        return [token for token in self.everything if token.kind not in ("comment", "directive")]

    @cached_property
    def is_cxx(self) -> bool:
        """A header is C++ if it could not be C, and makes no provision for C."""
        if self.file.language != "header":
            return self.file.language == "c++"
        has_cxx = any(token.text in ("namespace", "template", "::") for token in self.tokens)
        return has_cxx and "__cplusplus" not in self.file.text

    @cached_property
    def configurations(self) -> list[Configuration]:
        if not self.tokens:
            return []
        segments = self.workspace.memo(segments_of, self.file.path)
        choices = configurations(segments, is_live, {})
        return [
            Configuration([t for t in compiled(segments, choice) if t.kind != "directive"])
            for choice in choices
        ]
