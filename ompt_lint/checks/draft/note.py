"""Says once for a project that its OMPT code was not judged."""

from ompt_lint.checks.registry import Hits, Subject, check
from ompt_lint.findings.rules import Cause
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.project import project_root


@check("draft/is-noted")
def is_noted(subject: Subject) -> Hits:
    names = subject.draft_names
    own = (token for token in code_tokens(subject.file.text) if token.text in names)
    cause = Cause(str(subject.workspace.memo(project_root, subject.file.path.parent)))
    yield subject.hit(
        next(own, Token("punct", "", 0)), same_as=cause, names=" and ".join(names[:2])
    )
