"""A file with its #if structure, the headers that it reaches and the macros that those define."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ompt_lint.source.c.logic import Assignment
from ompt_lint.source.c.preprocess.conditions import Segment, segments_of
from ompt_lint.source.c.preprocess.configurations import configurations, given_by
from ompt_lint.source.c.preprocess.includes import closure_of, header_macros_of, macros_of
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Flags, Workspace


class Preprocessed:
    """The constructor does all the reading, so that the workspace sees what it depends on.

    Only the headers that are `relevant` are tokenized. A fragment takes those of its `includer`.
    """

    def __init__(
        self,
        workspace: Workspace,
        path: Path,
        flags: Flags,
        relevant: Callable[[SourceFile], bool] = lambda _: True,
        includer: Path | None = None,
        searches_project: bool = False,
    ) -> None:
        self.file = workspace.read(path)
        self.segments = workspace.memo(segments_of, path)
        self.closure = closure_of(
            workspace, includer or path, flags.include_dirs, None, searches_project
        )
        reached = (workspace.read(header) for header in self.closure.paths if header != path)
        self.headers = list(filter(relevant, reached))
        self.macros = workspace.memo(macros_of, path)
        self.given_macros = list(filter(None, map(Macro.from_option, flags.defines)))
        self.header_macros = [
            macro
            for header in self.headers
            for macro in workspace.memo(header_macros_of, header.path, keep=True)
        ]
        self._given = given_by(flags.defines)

    def text_of(self, segment: Segment) -> str:
        return self.file.text[segment.tokens[0].offset : segment.tokens[-1].end]

    def choose(
        self, matters: Callable[[Segment], bool], preferred: Assignment
    ) -> Iterator[Assignment]:
        return configurations(self.segments, matters, {**preferred, **self._given})
