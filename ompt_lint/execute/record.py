"""`record`: runs an unmodified program with the recording tool."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.destination import Destination
from ompt_lint.execute.images import Image, close_images, has_mapped, images, is_being_written
from ompt_lint.execute.inheritance import given_environment
from ompt_lint.execute.process import Ending
from ompt_lint.execute.process_tree import ProcessTree, noted_signals
from ompt_lint.execute.ranks import own_rank
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import (
    Runtime,
    find_compiler,
    find_runtime,
    link_folder,
    prepended,
)
from ompt_lint.output.files import check_destination
from ompt_lint.output.kinds import Kind
from ompt_lint.trace.compact import SUFFIX
from ompt_lint.trace.events import default_callbacks, older_forms, settable_callbacks

_LEAST_LIMIT = 150_000
_MOST_GROWTH_AS_TEXT = 6
_TRACE_VARIABLES = ("OMPT_LINT_TRACE", "OMPT_LINT_SECOND_TRACE", "OMPT_LINT_THIRD_TRACE")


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
    inquire_always: bool = False,
    limit: int | None = None,
    adopt_orphans: bool = False,
    on_notice: Callable[[str], None] = lambda text: None,
) -> Recording:
    """The traces of an earlier run stay unless the program records something.

    `inquire` asks at the first executions of each construct, and then ever more rarely. `limit` is
    the most bytes that a trace may have. If events were lost, the rest is kept and InputError is
    raised. `adopt_orphans` lets a time limit reach processes whose parent has ended; it is for a
    caller with no other children.
    """
    _check_request(command, output, callbacks)
    room = {} if limit is None else {"OMPT_LINT_LIMIT": str(_compact_bytes(limit, output))}
    chosen = find_runtime(runtime, find_compiler(compiler)) if runtime else None
    if own_tool := os.environ.get("OMP_TOOL_LIBRARIES"):
        on_notice(f"OMP_TOOL_LIBRARIES={own_tool} is set aside: a program has one tool at a time")
    rank = own_rank()
    destination = Destination(output, rank)
    with TemporaryDirectory(prefix="ompt-lint-") as scratch, noted_signals() as signals:
        support = Support(compiler and find_compiler(compiler), Path(scratch))
        recorder, whole = support.recorder(), Path(scratch) / "whole"
        environment = _environment(support, chosen) | {
            "OMP_TOOL_LIBRARIES": str(recorder),
            "OMPT_LINT_WHOLE": str(whole),
            "OMPT_LINT_CALLBACKS": ",".join(callbacks or default_callbacks()),
            "OMPT_LINT_INQUIRE": str(int(inquire or inquire_always)),
            "OMPT_LINT_INQUIRE_RARELY": str(int(inquire and not inquire_always)),
            **room,
            **({"OMPT_LINT_JOB": rank.job} if rank and rank.job else {}),
        }
        whole.touch()
        with _trace_folders(output, Path(scratch)) as folders:
            for variable, folder in zip(_TRACE_VARIABLES, folders, strict=True):
                environment[variable] = str(folder / "trace")
            tree = ProcessTree(command, environment, adopt_orphans)
            ending = tree.wait(timeout, signals, lambda: _is_recording(tree, recorder, folders))
            if left := tree.running():
                on_notice(f"still running, and not recorded: process {_listed(sorted(left))}")
            run = images(_files_in(folders))
            traces = _keep(run, tree.pid, ending, destination, folders[0]) if run else []
        is_whole = whole.exists()
        libraries = {Path(image.about["library"] or "").resolve() for image in run}
    if strangers := destination.strangers(run):
        on_notice(f"not from this run: {_listed(strangers)}")
    if omitted := sum(image.preamble.omitted_events for image in run):
        on_notice(f"to stay within the limit, {omitted:,} events of repeated regions were left out")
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
    named = [Path(word) for word in command[1:] if os.path.isfile(word)]  # noqa: PTH113
    check_destination(output, Kind.TRACE, named)
    for name in callbacks:
        if name not in settable_callbacks():
            raise InputError(f"no callback '{name}'{did_you_mean(name, settable_callbacks())}")
        if older_forms().get(name) in callbacks:
            raise InputError(f"a tool may register {name} or {older_forms()[name]}, not both")


def _compact_bytes(limit: int, output: Path) -> int:
    factor = 1 if output.suffix == SUFFIX else _MOST_GROWTH_AS_TEXT
    if limit < _LEAST_LIMIT * factor:
        raise InputError(f"the limit must be at least {_LEAST_LIMIT * factor // 1000}k", output)
    return limit // factor


def _environment(support: Support, runtime: Runtime | None) -> dict[str, str]:
    environment = {**given_environment(), "OMP_TOOL": "enabled"}
    if not runtime:
        return environment
    folder = link_folder(runtime, support.folder / "runtime")
    # A search path does not reach a program with a path of its own, or a wheel's renamed copy.
    preloaded = support.stand_ins(), folder / runtime.names[0]
    return environment | {
        "LD_LIBRARY_PATH": prepended(environment, "LD_LIBRARY_PATH", folder),
        "LD_PRELOAD": prepended(environment, "LD_PRELOAD", *preloaded),
        # gcc's AddressSanitizer wants to be loaded first, but these replace nothing of its.
        "ASAN_OPTIONS": prepended(environment, "ASAN_OPTIONS", "verify_asan_link_order=0"),
    }


@contextmanager
def _trace_folders(output: Path, scratch: Path) -> Iterator[list[Path]]:
    """The first is beside the output. The recorder makes the next if it cannot map a file there."""
    pending = Path(mkdtemp(prefix=".ompt-lint-", dir=output.parent)).resolve()
    folders = [pending, scratch / "traces", Path("/dev/shm", f"ompt-lint-{os.urandom(8).hex()}")]
    try:
        yield folders
    finally:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)


def _files_in(folders: Iterable[Path]) -> list[Path]:
    return [path for folder in folders for path in folder.glob("trace*")]


def _is_recording(tree: ProcessTree, recorder: Path, folders: Iterable[Path]) -> bool:
    """A forked child has the recorder before it has a trace."""
    has_recorder = any(has_mapped(pid, Path(recorder.name)) for pid in tree.running())
    return has_recorder or any(map(is_being_written, _files_in(folders)))


def _keep(
    run: Sequence[Image], leader: int, ending: Ending, destination: Destination, pending: Path
) -> list[Path]:
    try:
        close_images(run, leader, ending)
        return destination.publish(run, pending)
    except (OSError, InputError) as error:
        cause = error.cause if isinstance(error, InputError) else error.strerror
        kept = pending.rename(pending.with_name(pending.name.removeprefix(".")))
        for folder in {image.path.parent for image in run} - {pending}:
            shutil.copytree(folder, kept / folder.name)
        raise InputError(f"cannot store the traces ({cause}); they are kept in {kept}") from error


def _check_whole(run: Sequence[Image], is_whole: bool, output: Path) -> None:
    causes = {
        f"process {image.about['pid']}: {image.preamble.loss}"
        for image in run
        if image.preamble.lost_from
    }
    if causes or not is_whole:
        why = _listed(sorted(causes)) or "a process could not create its trace"
        raise InputError(f"events were lost ({why}){'; the rest is kept' if run else ''}", output)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
