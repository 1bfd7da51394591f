"""Where results and built pieces are kept between runs."""

import os
from pathlib import Path


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("OMPT_LINT_CACHE_DIR") or Path(base) / "ompt-lint")
