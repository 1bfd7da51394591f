"""Finds the smallest scenario that shows one of `conform`'s causes."""

import time
from collections.abc import Sequence

from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.results import Result
from ompt_lint.fuzz.groups import cause_with, search_key
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.scenario import Scenario
from ompt_lint.triage.causes import Cause

_SECONDS = 10
# A smaller scenario must show it this often in a row, or its reproducer would be a matter of luck.
_RUNS = 3


def smallest(examiner: Examiner, result: Result, cause: Cause) -> tuple[Result, Cause]:
    """A deviation's own scenario is as small as it gets."""
    if cause.deviation and result.scenario.name == cause.deviation.scenario:
        return result, cause
    key, deadline, best = search_key(cause.first), time.monotonic() + _SECONDS, [(result, cause)]

    def first_failing(batch: Sequence[Scenario]) -> Scenario | None:
        shown: list[tuple[Result, Cause]] = []
        for run in examiner.results(batch, result.compiler, [result.runtime] * _RUNS):
            shown = [each for each in shown if each[0].scenario is run.scenario]
            shown += [(run, found)] if (found := cause_with(key, run)) else []
            if len(shown) == _RUNS:
                best.append(shown[0])
                return run.scenario
            if time.monotonic() > deadline:
                break
        return None

    shrink(
        result.scenario,
        result.failure_of(cause.first).step,
        first_failing,
        lambda: time.monotonic() < deadline,
    )
    return best[-1]
