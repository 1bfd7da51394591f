"""Loop directives and OpenCL unroll hints."""

from ompt_lint.checks.registry import Subject
from ompt_lint.source.loops.mentions import mentions_loop_directive


def applies(subject: Subject) -> bool:
    return mentions_loop_directive(subject.file)
