"""`record`: runs an unmodified program with the recording tool."""

import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.process import Ending
from ompt_lint.execute.process_tree import ProcessTree, noted_signals
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import (
    Runtime,
    find_compiler,
    find_runtime,
    link_folder,
    prepended,
)
from ompt_lint.execute.trace_files import (
    Destination,
    Image,
    close_images,
    images,
    is_being_written,
)
from ompt_lint.output import check_destination
from ompt_lint.trace.events import default_callbacks, older_forms, settable_callbacks


@dataclass(frozen=True)
class Recording:
    """`traces` has one file for each process that used OpenMP, and for each `exec` in it."""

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
    inquire: bool = False,
    adopt_orphans: bool = False,
    on_notice: Callable[[str], None] = lambda text: None,
) -> Recording:
    """An earlier file at `output` stays unless the program records something.

    If events were lost, the rest is kept and InputError is raised. `adopt_orphans` lets a time
    limit reach processes whose parent has ended; it is for a caller with no other children.
    """
    _check_request(command, output, callbacks)
    chosen = find_runtime(runtime, find_compiler(compiler)) if runtime else None
    if own_tool := os.environ.get("OMP_TOOL_LIBRARIES"):
        on_notice(f"OMP_TOOL_LIBRARIES={own_tool} is set aside: a program has one tool at a time")
    destination = Destination(output)
    with TemporaryDirectory(prefix="ompt-lint-") as scratch, noted_signals() as signals:
        support = Support(compiler and find_compiler(compiler), Path(scratch))
        recorder, whole = support.recorder(), Path(scratch) / "whole"
        environment = _environment(support, chosen) | {
            "OMP_TOOL_LIBRARIES": str(recorder),
            "OMPT_LINT_WHOLE": str(whole),
            "OMPT_LINT_CALLBACKS": ",".join(callbacks or default_callbacks()),
            "OMPT_LINT_INQUIRE": str(int(inquire)),
        }
        whole.touch()
        pending = Path(mkdtemp(prefix=".ompt-lint-", dir=output.parent)).resolve()
        try:
            environment["OMPT_LINT_TRACE"] = str(pending / "trace")
            tree = ProcessTree(command, environment, adopt_orphans)
            ending = tree.wait(timeout, signals, lambda: _is_recording(tree, recorder, pending))
            if left := tree.running():
                on_notice(f"still running, and not recorded: process {_listed(sorted(left))}")
            run = images(list(pending.iterdir()))
            traces = _keep(run, tree.pid, ending, destination, pending) if run else []
        finally:
            shutil.rmtree(pending, ignore_errors=True)
        is_whole = whole.exists()
        libraries = {Path(image.about["library"] or "").resolve() for image in run}
    if not run:
        destination.remove_earlier(keep=[output])
    elif strangers := destination.strangers():
        on_notice(f"not from this run: {_listed(strangers)}")
    _check_whole(run, is_whole, output)
    if not run:
        raise InputError(
            f"'{command[0]}' ended with {ending} and never started the tool: it runs no OpenMP, "
            "has a tool of its own, or uses a runtime without OMPT such as libgomp (try --runtime)"
        )
    if chosen and (others := libraries - {chosen.path}):
        cause = f"recorded, but the program is bound to {_listed(others)}, not {chosen.name}"
        raise InputError(cause, output)
    return Recording(ending, tuple(traces))


def _check_request(command: Sequence[str], output: Path, callbacks: Sequence[str]) -> None:
    if not command or not shutil.which(command[0]):
        raise InputError(f"no executable program '{command[0] if command else ''}'")
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        raise InputError("the trace must be a regular file in an existing folder", output)
    if output.exists() and output.samefile(str(shutil.which(command[0]))):
        raise InputError("the trace would overwrite the program", output)
    check_destination(output, [Path(word) for word in command[1:] if os.path.isfile(word)])  # noqa: PTH113
    for name in callbacks:
        if name not in settable_callbacks():
            raise InputError(f"no callback '{name}'{did_you_mean(name, settable_callbacks())}")
        if older_forms().get(name) in callbacks:
            raise InputError(f"a tool may register {name} or {older_forms()[name]}, not both")


def _environment(support: Support, runtime: Runtime | None) -> dict[str, str]:
    environment = {**os.environ, "OMP_TOOL": "enabled"}
    if runtime:
        folder = link_folder(runtime, support.folder / "runtime")
        environment["LD_LIBRARY_PATH"] = prepended(environment, "LD_LIBRARY_PATH", folder)
        environment["LD_PRELOAD"] = prepended(environment, "LD_PRELOAD", support.stand_ins())
    return environment


def _is_recording(tree: ProcessTree, recorder: Path, pending: Path) -> bool:
    """A forked child has the recorder before it has a trace."""
    for pid in tree.running():
        with suppress(OSError):
            if os.fsencode(recorder.name) in Path(f"/proc/{pid}/maps").read_bytes():
                return True
    return any(map(is_being_written, pending.iterdir()))


def _keep(
    run: Sequence[Image], leader: int, ending: Ending, destination: Destination, pending: Path
) -> list[Path]:
    try:
        close_images(run, leader, ending)
        return destination.publish(run)
    except (OSError, InputError) as error:
        cause = error.cause if isinstance(error, InputError) else error.strerror
        kept = pending.rename(pending.with_name(pending.name.removeprefix(".")))
        raise InputError(f"cannot store the traces ({cause}); they are kept in {kept}") from error


def _check_whole(run: Sequence[Image], is_whole: bool, output: Path) -> None:
    causes = {
        f"process {image.about['pid']}: {os.strerror(image.preamble.lost_errno)}"
        for image in run
        if image.preamble.lost_from
    }
    if causes or not is_whole:
        why = _listed(sorted(causes)) or "a process could not create its trace"
        raise InputError(f"events were lost ({why}){'; the rest is kept' if run else ''}", output)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
