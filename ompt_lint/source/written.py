"""A file's tokens as they are written: every #if branch, and no macro expanded."""

import re
from functools import cached_property
from pathlib import Path

from ompt_lint.source.c.preprocess.conditions import tokens_of
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.workspace import Workspace

_CODE_BLOCK = re.compile(r"\[\{.*?\}\]", re.DOTALL)


class Written:
    """Get one through `workspace.memo(Written, path)`."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        self._file = workspace.read(path)
        self.everything = workspace.memo(tokens_of, path)

    @cached_property
    def tokens(self) -> list[Token]:
        """Without comments, preprocessor lines, and the text that TableGen has in `[{ }]`."""
        if self._file.language == "tablegen":
            return code_tokens(_CODE_BLOCK.sub(lambda block: " " * len(block[0]), self._file.text))
        return [token for token in self.everything if token.kind not in ("comment", "directive")]

    @cached_property
    def directives(self) -> list[list[Token]]:
        """The tokens of each preprocessor line, from its `#` on."""
        return [code_tokens(t.text, t.offset) for t in self.everything if t.kind == "directive"]
