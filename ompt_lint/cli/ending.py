"""Turns every way in which a command can end into its exit status."""

import gc
import sys
from collections.abc import Callable

from ompt_lint.errors import InputError
from ompt_lint.interrupts import interrupting
from ompt_lint.output.streams import outlast_readers

_BY_SIGNAL = 128
_BY_CTRL_C = 130


def run_to_end(command: Callable[[], object]) -> None:
    gc.set_threshold(500_000)  # Tokens and events are many small objects with no cycles.
    outlast_readers()
    with interrupting() as signals:
        try:
            command()
        except (InputError, OSError) as error:
            print(f"ompt-lint: error: {error}", file=sys.stderr)
            sys.exit(2)
        except (SystemExit, KeyboardInterrupt) as end:
            status = end.code if isinstance(end, SystemExit) else _BY_CTRL_C
            sys.exit(_BY_SIGNAL + signals[0] if signals and status == _BY_CTRL_C else status)
        finally:
            gc.freeze()  # Spares the exit a last collection.
