"""What the review checks share about a file. Call these through `subject.facts`."""

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import SourceFile
from ompt_lint.source.review.code import CodeFile
from ompt_lint.source.review.conventions import is_exempt


def prose(subject: Subject) -> CodeFile:
    """The file if the coding standard covers its text, otherwise an empty one."""
    file = subject.file
    is_covered = not is_exempt(file, subject.workspace)
    return CodeFile(file if is_covered else SourceFile(file.path, ""), subject.workspace)


def code(subject: Subject) -> CodeFile:
    """As `prose`, but for C and C++ only."""
    if subject.file.language in C_FAMILY:
        return subject.facts(prose)
    return CodeFile(SourceFile(subject.file.path, ""), subject.workspace)
