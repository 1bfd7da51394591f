"""Stand-alone programs that show a failure, and decide by themselves whether it is there."""

from ompt_lint.execute.reproducer.files import (
    ID_RULES,
    build_command,
    comment,
    program_source,
    reproducer_files,
    reproducer_parts,
    reproducer_source,
    shown_callbacks,
)
from ompt_lint.model.judge import RUN_RULES

__all__ = [
    "ID_RULES",
    "RUN_RULES",
    "build_command",
    "comment",
    "program_source",
    "reproducer_files",
    "reproducer_parts",
    "reproducer_source",
    "shown_callbacks",
]
