"""Writes a file so that a reader, or a crash, sees all of the old content or all of the new."""

import os
import shutil
from pathlib import Path


def replace_content(path: Path, content: bytes) -> None:
    """Keeps the file's mode, and writes through a symbolic link."""
    target = path.resolve()
    temporary = target.with_name(f".ompt-lint-{os.getpid()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
