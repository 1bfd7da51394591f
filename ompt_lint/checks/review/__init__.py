"""What the reviewers of an LLVM patch ask for."""

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.review.conventions import is_in_llvm_tree


def applies(subject: Subject) -> bool:
    file = subject.file
    is_reviewed = file.language in C_FAMILY or file.language in ("tablegen", "opencl")
    return is_reviewed and is_in_llvm_tree(file, subject.workspace)
