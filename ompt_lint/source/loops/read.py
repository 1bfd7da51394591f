"""The entry point: a file of any language to its nests."""

from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops.tree import Nests
from ompt_lint.source.workspace import Flags, Workspace


def read_nests(file: SourceFile, workspace: Workspace, flags: Flags) -> Nests:
    # Each parser is imported only for its own language.
    if file.language in ("fortran-free", "fortran-fixed"):
        from ompt_lint.source.loops.fortran_nests import fortran_nests

        return fortran_nests(file, workspace, flags)
    from ompt_lint.source.loops.c_nests import c_nests

    return c_nests(file, workspace, flags)
