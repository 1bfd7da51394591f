"""Says once for a project that its OMPT code was not judged."""

from collections.abc import Iterator
from dataclasses import replace

from ompt_lint.checks.registry import Subject, check
from ompt_lint.findings.rules import Cause, Hit
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.project import project_root


@check("draft/is-noted")
def is_noted(subject: Subject) -> Iterator[Hit]:
    names = subject.draft_names
    own = (token for token in code_tokens(subject.file.text) if token.text in names)
    hit = subject.hit(next(own, Token("punct", "", 0)), names=" and ".join(names[:2]))
    root = subject.workspace.memo(project_root, subject.file.path.parent)
    yield replace(hit, cause=Cause(str(root)))
