"""What `check` says beside its findings."""

import sys
from itertools import groupby
from pathlib import Path

from ompt_lint.engine.check import CheckResult
from ompt_lint.report.text import counted, describe_unchecked, printable


def print_remarks(result: CheckResult, show_unchecked: bool) -> None:
    """On standard error, so that every format's output stays whole."""
    remarks = [
        f"{path}: skipped: not C, C++, Fortran, OpenCL or TableGen" for path in result.foreign
    ]
    for folder, paths in groupby(sorted(map(Path, result.withheld)), lambda path: path.parent):
        first, *others = paths
        names = f"{first} and {len(others)} more" if others else first
        remarks.append(f"{names}: not read: outside the checked tree; allow it with -I {folder}")
    if show_unchecked:
        remarks += map(describe_unchecked, result.unchecked)
    if result.is_empty:
        remarks.append(
            "nothing to judge: no OMPT code or loop directive that a selected rule reads"
        )
    if result.fixed:
        remarks.append(f"fixed {counted(result.fixed, 'finding')}")
    if result.accepted:
        remarks.append(f"the baseline accepts {counted(len(result.accepted), 'finding')}")
    for remark in remarks:
        print(printable(remark), file=sys.stderr)
