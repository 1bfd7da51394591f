"""A C or C++ file's syntax trees, over all its `#if` branches."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from ompt_lint.source.c.preprocess.conditions import segments_of
from ompt_lint.source.c.preprocess.configurations import compiled, configurations, is_live
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.tree import Tree, descendants
from ompt_lint.source.workspace import Workspace


class Configuration(Tree):
    """One choice of branches, with no macro expanded."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._nodes: dict[str, list[Node]] = {}
        for node in descendants(self.root):
            self._nodes.setdefault(node.type, []).append(node)

    def nodes(self, *kinds: str) -> Iterator[Node]:
        return (node for kind in kinds for node in self._nodes.get(kind, ()))


def configurations_of(workspace: Workspace, path: Path) -> list[Configuration]:
    segments = workspace.memo(segments_of, path)
    runs = (compiled(segments, choice) for choice in configurations(segments, is_live, {}))
    return [Configuration([t for t in run if t.kind != "directive"]) for run in runs]
