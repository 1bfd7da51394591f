"""`export`: writes traces as one timeline that Perfetto opens."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Unchecked
from ompt_lint.output import replacing
from ompt_lint.trace.check import finish
from ompt_lint.trace.checker import Checker
from ompt_lint.trace.export.perfetto import INSTANT, ProcessWriter
from ompt_lint.trace.export.timeline import Timeline
from ompt_lint.trace.readers import Trace, open_processes
from ompt_lint.trace.requirements import Strictness
from ompt_lint.trace.symbols import places_of


def export_traces(
    paths: Sequence[Path], output: Path, version: str | None = None
) -> list[Unchecked]:
    """Returns where a trace could not be read to its end. What came before that is exported.

    If a trace cannot be opened, InputError is raised and an earlier `output` stays.
    """
    unread, ids = [], count(1)
    with replacing(output, paths) as stream:
        for path in paths:
            with open_processes(path) as processes:
                for label, opener in processes.items():
                    title = f"{path.name} {label}".strip()
                    if error := _export(opener, title, ids, Strictness(version), stream):
                        unread.append(Unchecked(str(path), error.cause, error.line))
    return unread


def _export(
    opener: Callable[[], Trace],
    title: str,
    ids: Iterator[int],
    strictness: Strictness,
    stream: BinaryIO,
) -> InputError | None:
    header, events = opener()
    checker, failure = Checker(header, strictness), None
    with TemporaryFile() as spool:
        writer = ProcessWriter(spool, ids, title)
        timeline = Timeline(header, writer)
        try:
            finish(checker, checker.feed_all(timeline.drawing(events)))
        except InputError as error:
            failure = error
        timeline.finish()
        violations = [*checker.violations, *(tally.first for tally in checker.causes)]
        for violation in {id(each): each for each in violations}.values():
            event = violation.event
            details = writer.names[f"finding: {violation.requirement.id}"]
            details += writer.annotation("message", violation.finding(title).message)
            details += writer.annotation("line", event["line"])
            writer.write(INSTANT, event["thread"], timeline.time_of(event), details)
        addresses = (address for address in writer.locations if isinstance(address, int))
        writer.finish(stream, places_of(addresses, header.modules))
    return failure
