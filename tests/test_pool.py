import os
import random
import signal
from multiprocessing import get_context

import pytest

from ompt_lint.pool import Lost, map_runs


@pytest.mark.parametrize("seed", range(5))
def test_every_item_is_done_once(seed):
    draw = random.Random(seed)
    runs = [[(run, n) for n in range(draw.randrange(6))] for run in range(draw.randrange(1, 6))]
    results = list(map_runs(sum, runs, draw.randint(1, 4)))
    assert sorted(results) == [(item, sum(item)) for run in runs for item in run]


def test_a_worker_keeps_its_run_and_its_state_while_another_takes_from_the_end():
    context, seen = get_context("fork"), []
    is_busy, has_helped = context.Event(), context.Event()

    def work(item):
        seen.append(item)
        if item == "b":
            is_busy.set()
            assert has_helped.wait(60)
        elif item == "c":
            has_helped.set()
        elif item == "x":
            assert is_busy.wait(60)
        return "".join(seen)

    results = dict(map_runs(work, ["abcd", "x"], 2))
    assert results["b"] == "ab"
    assert results["c"] == "xdc"


def test_a_worker_that_dies_costs_one_item_of_its_run():
    def work(item):
        if item == 2:
            os.kill(os.getpid(), signal.SIGKILL)
        return item

    lost = Lost("a worker process died of SIGKILL")
    assert dict(map_runs(work, [[1, 2, 3]], 1)) == {1: 1, 2: lost, 3: 3}
