"""`trace`: holds trace files to the required sequences."""

import os
import signal
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.finding import Finding, Outcome, Unchecked
from ompt_lint.findings.rules import builtin_rules, matching
from ompt_lint.interrupts import postponed
from ompt_lint.trace.causes import Tally
from ompt_lint.trace.checker import Checker
from ompt_lint.trace.deviations import deviations, deviations_behind
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.known import Cause
from ompt_lint.trace.readers import Trace, open_processes
from ompt_lint.trace.requirements import Requirement, Strictness, Violation, requirements
from ompt_lint.trace.symbols import places_of

_BYTES_WORTH_WORKERS = 2 << 20


@dataclass(frozen=True)
class Request:
    """`selected` and `ignored` hold ids of requirements and of rules."""

    strictness: Strictness
    selected: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    known: frozenset[Cause] = frozenset()

    def shows(self, requirement: str, rule: str) -> bool:
        names = {requirement, f"trace/{rule}"}
        return not names & self.ignored and bool(not self.selected or names & self.selected)


@dataclass
class Judgement:
    """Of one file. Each finding has the key of its group. `causes` has the known ones too."""

    findings: list[tuple[tuple[Cause, ...], Finding]] = field(default_factory=list)
    causes: set[Cause] = field(default_factory=set)
    unchecked: list[Unchecked] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)


def check_traces(
    paths: Iterable[Path],
    version: str | None = None,
    *,
    pedantic: bool = False,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    on_unjudged: Callable[[Path, list[Requirement]], None] | None = None,
    known: Collection[Cause] = (),
    on_cause: Callable[[Cause], None] = lambda cause: None,
    fold_files: bool = False,
    jobs: int | None = 1,
) -> Outcome:
    """Streams each file; `-` is standard input. A cause gives one finding in each file.

    `select` and `ignore` take rule ids, requirement ids and areas such as `locks`. `on_unjudged`
    hears of the requirements that a trace's format or callbacks cannot show, and `on_cause` of
    each cause, known or not. `fold_files` reports a cause only in the first file that has it.
    `jobs=None` uses every core.
    """
    request = Request(
        Strictness(version, pedantic), _named(select), _named(ignore), frozenset(known)
    )
    _refuse_if_nothing_is_judged(request)
    files, outcome = list(map(Path, paths)), Outcome()
    alike: dict[object, list[Finding]] = defaultdict(list)
    for path, judgement in zip(files, _judgements(files, request, jobs), strict=True):
        outcome.files.append(str(path))
        outcome.unchecked += judgement.unchecked
        for cause in judgement.causes:
            on_cause(cause)
        for causes, finding in judgement.findings:
            alike[causes if fold_files else len(alike)].append(finding)
        if on_unjudged and not judgement.unchecked:
            on_unjudged(path, [requirements()[name] for name in judgement.unjudged])
    for first, *others in alike.values():
        more = f"; also in {len(others)} more trace{'s' * (len(others) > 1)}" if others else ""
        outcome.findings.append(replace(first, message=first.message + more))
    return outcome


def _judgements(files: Sequence[Path], request: Request, jobs: int | None) -> Iterator[Judgement]:
    judge = partial(_judge_file, request=request)
    jobs = min(jobs or len(os.sched_getaffinity(0)), len(files))
    # A worker would not share our standard input or a pipe that the shell gave us.
    are_plain = all(path.is_file() and str(path) != "-" for path in files)
    if jobs < 2 or not are_plain or sum(p.stat().st_size for p in files) < _BYTES_WORTH_WORKERS:
        yield from map(judge, files)
        return
    from multiprocessing import get_context

    with postponed(signal.SIGINT):
        pool = get_context("fork").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool:
        yield from pool.imap(judge, files)


def _judge_file(path: Path, request: Request) -> Judgement:
    judgement = Judgement()
    try:
        with open_processes(path) as processes:
            for label, opener in processes.items():
                _judge_process(
                    str(path), label if len(processes) > 1 else "", opener, request, judgement
                )
    except InputError as error:
        judgement.unchecked.append(Unchecked(str(path), error.cause, error.line))
    judgement.findings.sort(key=lambda entry: entry[1].sort_key())
    return judgement


def _judge_process(
    path: str, label: str, opener: Callable[[], Trace], request: Request, judgement: Judgement
) -> None:
    prefix = f"process {label}: " if label else ""
    checker = None
    try:
        header, events = opener()
        checker = Checker(header, request.strictness)
        finish(checker, checker.feed_all(events))
        _refuse_if_nothing_is_judged(request, checker.unjudged)
    except InputError as error:
        # What follows a line that cannot be read would be judged without it, so it is not judged.
        judgement.unchecked.append(Unchecked(path, prefix + error.cause, error.line))
    if checker:
        judgement.unjudged += (r.id for r in checker.unjudged if r.id not in judgement.unjudged)
        for causes, finding in grouped_findings(path, header, checker, request, judgement.causes):
            judgement.findings.append((causes, replace(finding, message=prefix + finding.message)))


def finish(checker: Checker, last: Event | None) -> None:
    """Ends a trace whose events were all fed. Raises InputError if it cannot be judged whole."""
    if last and last.get("lost"):
        raise InputError(f"events were lost from here on: {last['lost']}", line=last["line"])
    still_open = checker.finish()
    # After exec, the old program's regions are gone without an end.
    if last and still_open and "replaced" not in last:
        subject = f"{len(still_open)} begun or created objects"
        checker.causes.add(Violation(requirements()["tool.finalized"], "incomplete", last, subject))
    only_endings = all(shape["event"] in ("finalize", "exit") for shape in checker.shapes)
    if only_endings and not any(checker.causes):
        raise InputError("the trace holds no events")


def grouped_findings(
    path: str, header: Header, checker: Checker, request: Request, seen: set[Cause]
) -> Iterator[tuple[tuple[Cause, ...], Finding]]:
    """One for each known deviation, and one for each other way of breaking a requirement."""
    groups: dict[tuple[Cause, ...], list[Tally]] = defaultdict(list)
    behind = deviations_behind((tally.symptom for tally in checker.causes), list(checker.shapes))
    for tally in checker.causes:
        symptom = tally.symptom
        if request.shows(symptom.requirement, symptom.rule):
            deviation = behind[symptom]
            seen.add(cause := deviation.id if deviation else symptom)
            if cause not in request.known:
                groups[(deviation.id,) if deviation else symptom[:3]].append(tally)
    firsts = {key: min((t.first for t in group), key=_line) for key, group in groups.items()}
    addresses = (first.event.get("codeptr_ra") for first in firsts.values())
    places = places_of(filter(None, addresses), header.modules)
    for key, group in groups.items():
        finding = firsts[key].finding(path)
        parts = [finding.message]
        if place := places.get(firsts[key].event.get("codeptr_ra") or 0):
            parts.append(f"in {place}")
        if more := sum(tally.count for tally in group) - 1:
            parts.append(f"{more} more like it follow{'s' * (more == 1)}")
        if deviation := deviations().get(str(key[0])):
            parts.append(f'looks like {deviation.id} ({deviation.versions}): "{deviation.title}"')
        yield key, replace(finding, message="; ".join(parts))


def _line(violation: Violation) -> int:
    return int(violation.event.get("line", 1))


def _refuse_if_nothing_is_judged(request: Request, unjudged: Collection[Requirement] = ()) -> None:
    rules = [
        rule.id.removeprefix("trace/")
        for rule in builtin_rules().values()
        if rule.family == "trace"
    ]
    judged = (
        each.id
        for each in requirements().values()
        if each.monitor and request.strictness.includes(each) and each not in unjudged
    )
    if not any(request.shows(requirement, rule) for requirement in judged for rule in rules):
        which = "this trace can show" if unjudged else "applies to a trace"
        raise InputError(
            f"nothing to judge: --select and --ignore leave no requirement that {which}"
        )


def _named(names: Iterable[str]) -> frozenset[str]:
    found: set[str] = set()
    for name in names:
        ids = {known for known in requirements() if name in (known, known.partition(".")[0])}
        if not ids and "." in name:
            raise InputError(f"no requirement '{name}'{did_you_mean(name, requirements())}")
        found |= ids or matching(builtin_rules(), [name])
    return frozenset(found)
