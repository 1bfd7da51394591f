"""The two things a worker process does: play a batch of scenarios, and shrink a failing play."""

import time
from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import get_args

from ompt_lint.exercise.draw import Deck
from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.play import IllegalTrace, Play
from ompt_lint.exercise.shrink import Shrinker, quick_timeout
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.trial import Status, try_play
from ompt_lint.triage.expectations import Expectations
from ompt_lint.triage.search import Tally

BATCH_SCENARIOS = 4
_SHRINK_SECONDS = (3, 12)
_LEAST_SHRINK_PLAYS = 40


def plays_in(tally: Tally[FailingPlay]) -> int:
    return sum(tally.counts[status] for status in get_args(Status))


@dataclass(frozen=True)
class Player:
    """It counts scenarios, illegal traces, and plays: by their status and their deviations,
    those `verified`, and those `watched` for activity. It also counts the `samples` that were sent.
    """

    stage: Stage
    deck: Deck
    deadline: float
    known: Expectations
    scenarios: int | None = None

    def explore(self, batch: int, seen: frozenset[Hashable]) -> Tally[FailingPlay]:
        tally: Tally[FailingPlay] = Tally()
        before = self.stage.process_seconds
        for number in range(batch * BATCH_SCENARIOS, (batch + 1) * BATCH_SCENARIOS):
            if self.scenarios is None or number < self.scenarios:
                with tally.sparing_the_rest():
                    self._play_all(number, tally, seen)
        tally.seconds["tool"] = self.stage.process_seconds - before
        return tally

    def _play_all(self, number: int, tally: Tally[FailingPlay], seen: Set[Hashable]) -> None:
        for index, play in enumerate(self.deck.plays(number)):
            if time.monotonic() > self.deadline and number:
                return
            if not index:
                tally.counts["scenarios"] += 1
            with tally.sparing_the_rest(play.scenario.to_yaml):
                if not self._play(play, tally, seen):
                    return

    def _play(self, play: Play, tally: Tally[FailingPlay], seen: Set[Hashable]) -> bool:
        """False if the other plays of its trace would fare no better."""
        try:
            trial = try_play(self.stage, play)
        except IllegalTrace:
            tally.counts["illegal"] += 1
            return False
        tally.counts[trial.status] += 1
        tally.counts.update(play.deviations)
        tally.counts["verified"] += trial.is_verified
        tally.counts["watched"] += "watched" in trial.report.said
        tally.counts["samples"] += trial.report.samples
        for failure in trial.failures:
            if (index := self.known.index_of(failure.signature)) is not None:
                tally.known[index] += 1
            else:
                self._keep(FailingPlay(failure, play), tally, seen)
        hangs = any(failure.rule == "hang" for failure in trial.failures)
        return not hangs and "relieved" not in trial.report.said

    def _keep(self, case: FailingPlay, tally: Tally[FailingPlay], seen: Set[Hashable]) -> None:
        """A failure that also shows without the play's caveats is kept without them."""
        ordinary = FailingPlay(case.failure, case.play.without(*case.play.caveats))
        if any(each.key in seen or each.key in tally.cases for each in (case, ordinary)):
            return
        if case.play.caveats:
            trial = try_play(self.stage, ordinary.play, quick_timeout(self.stage, case.failure))
            if failure := trial.showing(case.failure):
                case = FailingPlay(failure, ordinary.play)
        tally.cases[case.key] = case

    def shrink(self, case: FailingPlay) -> FailingPlay | None:
        least, most = _SHRINK_SECONDS
        if case.failure.rule == "wrong-result":
            # Each try also starts the user's command.
            least, most = 3 * least, 2 * most
        now = time.monotonic()
        if now > self.deadline + most:
            return Shrinker(self.stage, case, self.deck.versions, now, 0).run()
        deadline = now + min(most, max(least, self.deadline - now))
        return Shrinker(self.stage, case, self.deck.versions, deadline, _LEAST_SHRINK_PLAYS).run()
