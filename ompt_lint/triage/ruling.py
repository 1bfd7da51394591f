"""What a gate finds in one runtime's runs, once timing has been ruled out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ompt_lint.triage.causes import Cause
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.gate import Gate, News
from ompt_lint.triage.lock import Observation
from ompt_lint.triage.signature import is_about_the_run

# Timing changes some findings, so a new one stands only if it comes back often enough.
RERUNS, RERUNS_THAT_CONFIRM = 4, 3
Rerun = Callable[[str], Observation]


@dataclass
class Ruling:
    """By scenario, `news` stops the gate and `unsteady` did not come back when run again.

    `gone` are the accepted causes that no longer show, and `with_fix` is news that may have come
    of their fix. `ungated` are the scenarios that have something too new for the lock.
    """

    gate: Gate
    news: dict[str, list[News]] = field(default_factory=dict)
    unsteady: dict[str, list[News]] = field(default_factory=dict)
    with_fix: dict[str, list[News]] = field(default_factory=dict)
    gone: list[Entry] = field(default_factory=list)
    ungated: list[str] = field(default_factory=list)

    def news_of(self, cause: Cause) -> list[News]:
        found = (each for name in cause.scenarios for each in self.news.get(name, ()))
        return [each for each in found if each.sighting in cause.sightings]

    def can_be_locked_again(self, run: Observation) -> bool:
        """Whether locking the run takes something away, and accepts nothing."""
        name = run.setting.scenario
        is_quiet = name not in self.news and name not in self.unsteady and name not in self.ungated
        return (
            is_quiet
            and (self.gate.has_improved(run) or name in self.with_fix)
            and all(map(self.gate.entry_for, run.sightings))
        )


def ruling_on(
    gate: Gate, runs: Sequence[Observation], rerun: Rerun, is_whole_suite: bool
) -> Ruling:
    ruling, confirmed = Ruling(gate, gone=gate.stale(is_whole_suite)), set[object]()
    found = {run.setting.scenario: gate.news(run) for run in runs}
    for run in runs:
        name = run.setting.scenario
        confirmed |= {each.topic for each in found[name] if _is_certain(each)}
        confirmed |= _coming_back(
            {each.topic for each in found[name]} - confirmed, gate, name, rerun
        )
        is_ungated = any(gate.is_too_new(e) and not gate.entry_for(e) for e in run.sightings)
        if is_ungated or not gate.gates(name):
            ruling.ungated.append(name)
    has_fix = any(map(gate.was_an_error, ruling.gone))
    for name, each in ((name, each) for name, news in found.items() for each in news):
        steady = ruling.with_fix if has_fix and _may_come_of_a_fix(each) else ruling.news
        (steady if each.topic in confirmed else ruling.unsteady).setdefault(name, []).append(each)
    for news in ruling.news.values():
        news[:] = [each for each in news if not _goes_with_a_new_cause(each, news)]
    return ruling


def _goes_with_a_new_cause(news: News, others: Sequence[News]) -> bool:
    """A known defect shows once more at an event that a new one repeats. That is no second bug."""
    if news.kind != "worse" or not news.sighting:
        return False
    severities = {e.sighting.symptom.severity for e in others if e.sighting and e.kind == "cause"}
    symptom = news.sighting.symptom
    return not severities.isdisjoint(["error", symptom.severity]) and not is_about_the_run(
        symptom.signature
    )


def _may_come_of_a_fix(news: News) -> bool:
    """A defect can hide a known one, and bend choices, in scenarios where it is not seen itself."""
    if not news.sighting:
        return news.kind == "choice"
    is_known = news.kind == "worse" or news.sighting.deviation is not None
    return is_known and not is_about_the_run(news.sighting.symptom.signature)


def _is_certain(news: News) -> bool:
    """No timing excuses a crash, unless it is a known race that the lock's runs were spared."""
    if not news.sighting:
        return news.kind != "choice"
    deviation = news.sighting.deviation
    return is_about_the_run(news.sighting.symptom.signature) and not (deviation and deviation.race)


def _coming_back(topics: set[object], gate: Gate, scenario: str, rerun: Rerun) -> set[object]:
    returns = dict.fromkeys(topics, 0)
    for left in range(RERUNS, 0, -1):
        if not any(n < RERUNS_THAT_CONFIRM <= n + left for n in returns.values()):
            break
        again = rerun(scenario)
        news = gate.news(again)
        # A run that dies of something new excuses nothing.
        has_died = again.is_cut_short and any(map(_is_certain, news))
        for topic in topics if has_died else topics & {each.topic for each in news}:
            returns[topic] += 1
    return {topic for topic, count in returns.items() if count >= RERUNS_THAT_CONFIRM}
