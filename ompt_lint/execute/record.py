"""`record`: runs an unmodified program with the recording tool."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.process import Ending, append_ending, wait_for
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtime, link_folder, prepended
from ompt_lint.trace.events import default_callbacks, older_forms, settable_callbacks
from ompt_lint.trace.readers import open_trace


@dataclass(frozen=True)
class Recording:
    """`traces` has one file for each process that used OpenMP; the first has the chosen name."""

    ending: Ending
    traces: tuple[Path, ...]


def record_program(
    command: Sequence[str],
    output: Path,
    *,
    runtime: str | Path | None = None,
    compiler: str | None = None,
    callbacks: Sequence[str] = (),
    timeout: float | None = None,
) -> Recording:
    """An earlier file at `output` stays unless the program records something."""
    _check_request(command, output, callbacks)
    tools = find_compiler(compiler)
    chosen = find_runtime(runtime, tools) if runtime else None
    with (
        TemporaryDirectory(prefix="ompt-lint-") as scratch,
        TemporaryDirectory(prefix=".ompt-lint-", dir=output.parent) as pending,
    ):
        support, trace = Support(tools, Path(scratch)), Path(pending).resolve() / "trace"
        environment = {
            **os.environ,
            "OMP_TOOL": "enabled",
            "OMP_TOOL_LIBRARIES": str(support.recorder(optimize=1)),
            "OMPT_LINT_TRACE": str(trace),
            "OMPT_LINT_CALLBACKS": ",".join(callbacks or default_callbacks()),
        }
        if chosen:
            folder = link_folder(chosen, Path(scratch) / "runtime")
            environment["LD_LIBRARY_PATH"] = prepended(environment, "LD_LIBRARY_PATH", folder)
            environment["LD_PRELOAD"] = prepended(environment, "LD_PRELOAD", support.stand_ins())
        with _signals_reach_only() as forward_to:
            process = subprocess.Popen(command, env=environment)
            forward_to.append(process)
            ending = wait_for(process, timeout)
        if not trace.exists() or not trace.stat().st_size:
            raise InputError(
                f"'{command[0]}' ended with {ending.signal_name or f'status {ending.status}'} and "
                "never started the tool: it runs no OpenMP, has a tool of its own, or uses a "
                "runtime without OMPT such as libgomp (try --runtime)"
            )
        append_ending(trace, ending)
        with open_trace(trace) as (header, _):
            library = Path(header.about.get("library") or "").resolve()
        others = sorted(path for path in trace.parent.iterdir() if path != trace)
        traces = [trace.replace(output)]
        traces += (path.replace(output.with_name(output.name + path.suffix)) for path in others)
    if chosen and library != chosen.path:
        raise InputError(
            f"recorded, but the program is bound to {library}, not {chosen.name}", output
        )
    return Recording(ending, tuple(traces))


def _check_request(command: Sequence[str], output: Path, callbacks: Sequence[str]) -> None:
    if not command or not shutil.which(command[0]):
        raise InputError(f"no executable program '{command[0] if command else ''}'")
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        raise InputError("the trace must be a regular file in an existing folder", output)
    if output.exists() and output.samefile(str(shutil.which(command[0]))):
        raise InputError("the trace would overwrite the program", output)
    for name in callbacks:
        if name not in settable_callbacks():
            raise InputError(f"no callback '{name}'{did_you_mean(name, settable_callbacks())}")
        if older_forms().get(name) in callbacks:
            raise InputError(f"a tool may register {name} or {older_forms()[name]}, not both")


@contextmanager
def _signals_reach_only() -> Iterator[list[subprocess.Popen[bytes]]]:
    """Ctrl-C and SIGTERM go to the processes in the list, so that their trace is still kept."""
    processes: list[subprocess.Popen[bytes]] = []

    def forward(number: int, _: object) -> None:
        for process in processes:
            process.send_signal(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    previous = {number: signal.signal(number, forward) for number in numbers}
    try:
        yield processes
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
