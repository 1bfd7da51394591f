"""`trace`: holds trace files to the required sequences."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.finding import Extent, Finding, Outcome, Unchecked
from ompt_lint.findings.rules import builtin_rules, matching
from ompt_lint.pool import Lost, map_jobs, usable_cores
from ompt_lint.trace.readers import Trace, open_processes
from ompt_lint.trace.requirements import Requirement, Strictness, requirements
from ompt_lint.trace.sifting import Progress, Sifter
from ompt_lint.triage.causes import causes_of, key_of
from ompt_lint.triage.expectations import Entry, Expectations
from ompt_lint.triage.traces import TraceFinding, finding_for, sightings_in

_BYTES_WORTH_WORKERS = 2 << 20
_NOTHING = "nothing to judge: --select and --ignore leave no requirement that {}"


@dataclass(frozen=True)
class Request:
    """`selected` and `ignored` hold ids of requirements and of rules."""

    strictness: Strictness
    selected: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    known: Expectations = field(default_factory=Expectations)

    def shows(self, requirement: str, rule: str) -> bool:
        names = {requirement, f"trace/{rule}"}
        return not names & self.ignored and bool(not self.selected or names & self.selected)


@dataclass
class Judgement:
    """Of one file. Each finding has its cause's key and entry. `shown` counts the known entries."""

    findings: list[tuple[Hashable, TraceFinding, Entry]] = field(default_factory=list)
    shown: set[int] = field(default_factory=set)
    unchecked: list[Unchecked] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)
    extents: list[Extent] = field(default_factory=list)


@dataclass
class TraceOutcome(Outcome):
    """`new` would accept the findings. Of the known causes that these traces can show, some were
    `shown` and the others are `absent`.
    """

    new: list[Entry] = field(default_factory=list)
    shown: list[Entry] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)


def check_traces(
    paths: Iterable[Path],
    version: str | None = None,
    *,
    pedantic: bool = False,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    on_unjudged: Callable[[Path, list[Requirement]], None] | None = None,
    known: Expectations | None = None,
    fold_files: bool = False,
    jobs: int | None = 1,
    on_progress: Progress = lambda done, total: None,
) -> TraceOutcome:
    """Streams each file; `-` is standard input. A cause gives one finding in each file.

    `select` and `ignore` take rule ids, requirement ids and areas such as `locks`. `on_unjudged`
    hears of the requirements that a trace's format or callbacks cannot show. `fold_files` reports
    a cause only in the first file that has it. `jobs=None` uses every core. `on_progress` hears
    how many bytes are done, and of how many.
    """
    request = Request(
        Strictness(version, pedantic), _named(select), _named(ignore), known or Expectations()
    )
    if not any(_judged(request)):
        raise InputError(_NOTHING.format("applies to a trace"))
    files, outcome = list(map(Path, paths)), TraceOutcome()
    alike: dict[object, list[Finding]] = defaultdict(list)
    shown, judged = set[int](), set[str]()
    for path, judgement in zip(files, _judgements(files, request, jobs, on_progress), strict=True):
        outcome.files.append(str(path))
        outcome.unchecked += judgement.unchecked
        outcome.extents += judgement.extents
        shown |= judgement.shown
        for key, finding, entry in judgement.findings:
            alike[key if fold_files else len(alike)].append(finding)
            outcome.new.append(entry)
        if not judgement.unchecked:
            unjudged = [requirements()[name] for name in judgement.unjudged]
            judged.update(_judged(request, unjudged))
            if on_unjudged:
                on_unjudged(path, unjudged)
    for first, *others in alike.values():
        more = f"; also in {len(others)} more trace{'s' if others[1:] else ''}" if others else ""
        outcome.findings.append(replace(first, message=first.message + more))
    for index, entry in enumerate(request.known.entries):
        if index in shown:
            outcome.shown.append(entry)
        elif not entry.where and entry.concerns(judged):
            outcome.absent.append(entry)
    return outcome


def _judgements(
    files: Sequence[Path], request: Request, jobs: int | None, on_progress: Progress
) -> Iterator[Judgement]:
    jobs = min(jobs or usable_cores(), len(files))
    # A worker would not share our standard input or a pipe that the shell gave us.
    sizes = {path: path.stat().st_size for path in files if path.is_file() and str(path) != "-"}
    total, done = sum(sizes.values()), 0
    if jobs < 2 or sizes.keys() != set(files) or total < _BYTES_WORTH_WORKERS:
        for path in files:
            yield _judge_file(path, request, partial(_after, on_progress, done, total))
            done += sizes.get(path, 0)
        return
    judged = {}
    on_progress(0, total)
    for path, result in map_jobs(partial(_judge_file, request=request), dict.fromkeys(files), jobs):
        judged[path], done = result, done + sizes[path]
        on_progress(done, total)
    for path in files:
        if isinstance(result := judged[path], Lost):
            result = Judgement(unchecked=[Unchecked(str(path), result.cause)])
        yield result


def _after(on_progress: Progress, earlier: int, total: int, done: int, size: int) -> None:
    on_progress(earlier + done, max(total, size))


def _judge_file(
    path: Path, request: Request, on_progress: Progress = lambda done, total: None
) -> Judgement:
    judgement = Judgement()
    try:
        with open_processes(path) as processes:
            for label, opener in processes.items():
                shown = label if len(processes) > 1 else ""
                _judge_process(str(path), shown, opener, request, judgement, on_progress)
    except InputError as error:
        judgement.unchecked.append(Unchecked(str(path), error.cause, error.line))
    judgement.findings.sort(key=lambda entry: entry[1].sort_key())
    return judgement


def _judge_process(
    path: str,
    label: str,
    opener: Callable[[], Trace],
    request: Request,
    judgement: Judgement,
    on_progress: Progress,
) -> None:
    prefix = f"process {label}: " if label else ""
    try:
        header, events = opener()
    except InputError as error:
        judgement.unchecked.append(Unchecked(path, prefix + error.cause, error.line))
        return
    sifter = Sifter(header, events, on_progress)
    sightings, unjudged, failure = sightings_in(
        header, sifter.events(), request.strictness, sifter.note
    )
    judgement.extents.append(sifter.extent(path))
    if not failure and not any(_judged(request, unjudged)):
        failure = InputError(_NOTHING.format("this trace can show"))
    if failure:
        judgement.unchecked.append(Unchecked(path, prefix + failure.cause, failure.line))
    judgement.unjudged += (each.id for each in unjudged if each.id not in judgement.unjudged)
    new = []
    for sighting in (each for each in sightings if request.shows(*each.symptom.signature[:2])):
        accepting = {n for n, entry in enumerate(request.known.entries) if entry.accepts(sighting)}
        judgement.shown |= accepting
        if not accepting:
            new.append(sighting)
    for cause in causes_of(new):
        finding = finding_for(cause, path, header)
        finding = replace(finding, message=prefix + finding.message)
        judgement.findings.append((key_of(cause.first), finding, Entry.of(cause)))


def _judged(request: Request, unjudged: Collection[Requirement] = ()) -> Iterator[str]:
    """The ids of the requirements whose findings would be reported."""
    rules = [
        rule.id.removeprefix("trace/")
        for rule in builtin_rules().values()
        if rule.family == "trace"
    ]
    for each in requirements().values():
        applies = each.monitor and request.strictness.includes(each) and each not in unjudged
        if applies and any(request.shows(each.id, rule) for rule in rules):
            yield each.id


def _named(names: Iterable[str]) -> frozenset[str]:
    found: set[str] = set()
    for name in names:
        ids = {known for known in requirements() if name in (known, known.partition(".")[0])}
        if not ids and "." in name:
            raise InputError(f"no requirement '{name}'{did_you_mean(name, requirements())}")
        found |= ids or matching(builtin_rules(), [name])
    return frozenset(found)
