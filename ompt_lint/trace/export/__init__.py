"""`export`: writes traces as one timeline that Perfetto opens, or one trace as JSON Lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Unchecked
from ompt_lint.output.files import replacing
from ompt_lint.output.kinds import Kind
from ompt_lint.trace.export.perfetto import INSTANT, ProcessWriter
from ompt_lint.trace.export.timeline import Timeline
from ompt_lint.trace.readers import Trace, open_processes, open_trace
from ompt_lint.trace.readers.compact import CompactEvents
from ompt_lint.trace.readers.jsonl import stored_lines
from ompt_lint.trace.requirements import Strictness
from ompt_lint.trace.sifting import Progress, Sifter
from ompt_lint.trace.symbols import places_of
from ompt_lint.trace.violations import Violation
from ompt_lint.trace.wording import finding_of
from ompt_lint.triage.traces import sightings_in

_MARKS_OF_A_REQUIREMENT = 20


def export_traces(
    paths: Sequence[Path],
    output: Path,
    version: str | None = None,
    on_progress: Progress = lambda done, total: None,
) -> list[Unchecked]:
    """Returns where a trace could not be read to its end. What came before that is exported.

    If a trace cannot be opened, InputError is raised and an earlier `output` stays.
    `on_progress` hears how many bytes of the present trace are done, and of how many.
    """
    if output.suffix.lower() == ".jsonl":
        return _convert(paths, output, on_progress)
    unread, ids = [], count(1)
    with replacing(output, Kind.TIMELINE, paths) as stream:
        for path in paths:
            with open_processes(path) as processes:
                for label, opener in processes.items():
                    title = f"{path.name} {label}".strip()
                    if error := _export(
                        opener, title, ids, Strictness(version), stream, on_progress
                    ):
                        unread.append(Unchecked(str(path), error.cause, error.line))
    return unread


def _convert(paths: Sequence[Path], output: Path, on_progress: Progress) -> list[Unchecked]:
    if len(paths) != 1:
        raise InputError(f"JSON Lines holds one trace, and {len(paths)} were given", output)
    [path] = paths
    with open_trace(path) as (header, events):
        if not header.ordered or not header.exact:
            raise InputError("only what `record` wrote can become JSON Lines", path)
        if isinstance(events, CompactEvents):
            events.sift = lambda *block: on_progress(events.place, events.size)
        with replacing(output, Kind.TRACE, paths) as stream:
            try:
                stream.writelines(stored_lines(header, events))
            except InputError as error:
                return [Unchecked(str(path), error.cause, error.line)]
    return []


def _export(
    opener: Callable[[], Trace],
    title: str,
    ids: Iterator[int],
    strictness: Strictness,
    stream: BinaryIO,
    on_progress: Progress,
) -> InputError | None:
    header, events = opener()
    marked: dict[str, list[Violation]] = defaultdict(list)

    def mark(violation: Violation) -> None:
        sifter.note(violation)
        if len(alike := marked[violation.requirement.id]) < _MARKS_OF_A_REQUIREMENT:
            alike.append(violation)

    with TemporaryFile() as spool:
        writer = ProcessWriter(spool, ids, title)
        timeline = Timeline(header, writer)
        sifter, bulk = Sifter(header, events, on_progress), None
        if sifter.finds_repeats and isinstance(events, CompactEvents):
            from ompt_lint.trace.export.bulk import Bulk

            bulk = Bulk(events, timeline, writer)
            sifter.on_repeats = bulk.draw
        drawn = timeline.drawing(events)
        sightings, unjudged, failure = sightings_in(header, drawn, strictness, mark)
        if bulk:
            bulk.flush()
        timeline.finish()
        violations = [
            v for alike in marked.values() for v in alike if v.requirement not in unjudged
        ]
        violations += (each.symptom.first for each in sightings)
        for violation in {id(each): each for each in violations}.values():
            event = violation.event
            details = writer.names[f"finding: {violation.requirement.id}"]
            details += writer.annotation("message", finding_of(violation, title).message)
            details += writer.annotation("line", event["line"])
            writer.write(INSTANT, event["thread"], timeline.time_of(event), details)
        addresses = (address for address in writer.locations if isinstance(address, int))
        writer.finish(stream, places_of(addresses, header.modules))
    return failure
