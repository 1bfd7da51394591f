"""What the review checks share about one file."""

from functools import cached_property

from ompt_lint.checks.registry import Context, Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.review.code import Configuration, configurations_of
from ompt_lint.source.review.conventions import is_exempt, tree_root
from ompt_lint.source.written import Written


class ReviewContext(Context):
    """Where the coding standard does not apply, it has no tokens; `code` is for C and C++ only."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.root = tree_root(self.file, self.workspace)
        self.is_covered = not is_exempt(self.file, self.workspace)
        self.everything: list[Token] = []
        self.code: list[Token] = []
        if self.is_covered:
            written = self.workspace.memo(Written, self.file.path)
            self.everything = written.everything
            self.code = written.tokens if self.file.language in C_FAMILY else []

    @cached_property
    def is_cxx(self) -> bool:
        """A header is C++ if it could not be C, and makes no provision for C."""
        if self.file.language != "header":
            return self.file.language == "c++"
        has_cxx = any(token.text in ("namespace", "template", "::") for token in self.code)
        return has_cxx and "__cplusplus" not in self.file.text

    @cached_property
    def configurations(self) -> list[Configuration]:
        return configurations_of(self.workspace, self.file.path) if self.code else []
