"""What a file of known causes did and did not let pass, in words."""

from collections.abc import Iterator, Sequence

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.results import Result
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.trace.wording import summary_of
from ompt_lint.triage.deviations import deviations
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.gate import News

_NAMES_SHOWN = 4


def news(conformance: Conformance, result: Result) -> list[str]:
    return list(dict.fromkeys(in_words(each, result) for each in conformance.news(result)))


def in_words(each: News, result: Result) -> str:
    steps, root = result.scenario.steps, result.scenario.root
    if each.sighting:
        symptom = each.sighting.symptom
        place, requirement = steps.get(symptom.step, root).path, symptom.signature.requirement
        more = ", more than the lock has" if each.kind == "worse" else ""
        return f"{place}: {summary_of(symptom.first)}{more} ({requirement})"
    if change := each.change:
        what = f"{change.question} was {change.before}, and is now {change.now}"
        return f"{steps.get(change.step, root).path}: {what} (a choice of the runtime)"
    if isinstance(each.key, tuple):
        return f"ompt_set_callback now answers {each.key[1]} for {each.key[0]}"
    return f"can no longer be judged: {each.key}"


def remarks(conformance: Conformance, runtime: Runtime) -> Iterator[str]:
    if not (ruling := conformance.rulings.get(runtime)):
        return
    for entry in ruling.gone:
        yield f"no longer fails, but is listed as known: {_described(entry)}"
    for result in conformance.results_of(runtime):
        for each in ruling.unsteady.get(result.scenario.name, ()):
            if each.sighting:
                what = f"{result.scenario.name}: {in_words(each, result)}"
                yield f"not known, but did not come back when run again: {what}"
    if changed := [
        f"{result.scenario.name}: {in_words(each, result)}"
        for result in conformance.results_of(runtime)
        for each in ruling.with_fix.get(result.scenario.name, ())
    ]:
        yield f"changed beside that fix, and passes until the file is updated: {some_of(changed)}"
    passed = (c for c in conformance.causes[runtime] if not ruling.news_of(c))
    if unlisted := [c.id for c in passed if not any(map(ruling.gate.entry_for, c.sightings))]:
        yield f"not listed, but not held against this build: {some_of(unlisted)}"
    if ruling.ungated:
        yield f"not yet gated, until --write-known runs again: {some_of(ruling.ungated)}"
    if not ruling.gate.has_lock:
        yield "only causes were compared: the lock has no counts and choices for this build"


def some_of(names: Sequence[str], most: int | None = _NAMES_SHOWN) -> str:
    more = len(names) - len(names[:most])
    return ", ".join(names[:most]) + (f" and {more} more" if more else "")


def _described(entry: Entry) -> str:
    if entry.deviation:
        return f"{entry.deviation} ({deviations()[entry.deviation].title})"
    scenario = entry.where.get("scenario")
    return f"{scenario} ({entry.requirement})" if scenario else entry.name
