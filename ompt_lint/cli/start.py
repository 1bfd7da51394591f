"""Where the command starts.

An editor or a hook runs `check` on a few files, and loading the option parser would be a third
of its time. So `check` with nothing but paths goes without it.
"""

import sys
from pathlib import Path

from ompt_lint.cli.ending import run_to_end


def main() -> None:
    command, *words = sys.argv[1:] or [""]
    if command == "check" and not any(word.startswith("-") for word in words):
        run_to_end(lambda: _check([Path(word) for word in words] or [Path()]))
    else:
        from ompt_lint.cli import app

        app.main()


def _check(paths: list[Path]) -> None:
    from ompt_lint.cli.progress import progress_bar
    from ompt_lint.cli.remarks import print_remarks
    from ompt_lint.engine.check import check_paths
    from ompt_lint.report.text import render

    with progress_bar("Checking") as progress:
        result = check_paths(paths, progress=progress)
    print(render(result, result.rules), end="")
    print_remarks(result, show_unchecked=False)
    sys.exit(result.exit_status(result.fail_on))
