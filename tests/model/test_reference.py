"""The reference's traces and the checker's two halves test each other."""

import json
from random import Random

import pytest

from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.outline import outline
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import build_scenario, builtin_suite
from ompt_lint.trace.events import describe
from ompt_lint.trace.requirements import Strictness

STRICTEST = Strictness("6.0", pedantic=True)


def scenario_of(*steps):
    return build_scenario({"version": 1, "steps": list(steps)}, "s")


def judge_events(*arguments):
    return [each for each in judge_run(*arguments) if each.is_error]


def failures(scenario, change=lambda event: [event], strictness=STRICTEST):
    header, events = expected_trace(scenario)
    changed = [each for event in events for each in change(event)]
    found = judge_events(scenario, header, changed, strictness)
    return [(failure.requirement, failure.step.path) for failure in found]


def test_every_trace_of_the_suite_is_accepted():
    for scenario in builtin_suite():
        assert outline(scenario, STRICTEST)
        for seed in (0, 1):
            assert judge_events(scenario, *expected_trace(scenario, seed), STRICTEST) == []


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_every_order_of_a_random_scenario_is_accepted(first):
    for seed in range(first, first + 40):
        scenario = random_scenario(Random(seed), f"seed-{seed}", optimize=2)
        for order in (seed + 1, seed + 2):
            found = judge_events(scenario, *expected_trace(scenario, order), STRICTEST)
            assert found == [], (order, scenario.to_yaml())


def test_seeds_give_different_orders_and_each_is_repeatable():
    scenario = scenario_of({"parallel": {"threads": 3, "steps": ["task", "loop"]}})
    traces = [json.dumps(expected_trace(scenario, seed)[1]) for seed in (1, 1, 2, 3)]
    assert traces[0] == traces[1]
    assert len(set(traces)) == 3


def test_a_test_lock_is_the_sequence_that_the_specification_gives():
    _, events = expected_trace(scenario_of({"lock": {"test": True}}))
    assert [describe(event) for event in events if "wait_id" in event] == [
        "lock_init(ompt_mutex_lock)",
        "mutex_acquire(ompt_mutex_test_lock)",
        "mutex_acquired(ompt_mutex_test_lock)",
        "mutex_released(ompt_mutex_lock)",
        "lock_destroy(ompt_mutex_lock)",
    ]


def test_a_failure_names_its_step_once():
    scenario = scenario_of("lock", {"parallel": {"steps": ["flush", {"lock": {"test": True}}]}})

    def plain_kind(event):
        tested = event.get("kind") == "ompt_mutex_test_lock"
        return [{**event, "kind": "ompt_mutex_lock"} if tested else event]

    assert failures(scenario, plain_kind) == [("locks.test", "parallel[2]/lock[2]")]


def test_chunks_must_be_announced_by_the_thread_that_runs_them():
    scenario = scenario_of({"parallel": {"steps": [{"loop": {"schedule": "static"}}]}})

    def swapped(event):
        return [{**event, "start": 2 - event["start"]} if "start" in event else event]

    assert failures(scenario, swapped) == [("worksharing.chunks", "parallel[1]/loop[1]")]


def test_an_older_version_s_barrier_kind_is_accepted_until_a_later_one_is_asked_for():
    def old_kind(event):
        closing = event.get("kind") == "ompt_sync_region_barrier_implicit_parallel"
        return [{**event, "kind": "ompt_sync_region_barrier_implicit"} if closing else event]

    scenario = scenario_of("parallel")
    assert failures(scenario, old_kind, Strictness()) == []
    assert failures(scenario, old_kind, Strictness("5.2")) == [
        ("sync.parallel-barrier", "parallel[1]")
    ]


def test_a_parallel_region_may_or_may_not_inherit_that_its_task_is_final():
    def final(event):
        created = event["event"] == "task_create"
        return [{**event, "flags": (*event["flags"], "ompt_task_final")} if created else event]

    team = {"parallel": {"steps": ["task"]}}
    inside_final = scenario_of({"task": {"final": True, "steps": [team]}})
    assert failures(inside_final) == failures(inside_final, final) == []
    assert failures(scenario_of(team), final) == [("tasks.flags", "parallel[1]/task[1]")]


def test_an_untied_task_may_be_tied_only_if_it_is_undeferred():
    def flagged(*flags):
        def change(event):
            created = event["event"] == "task_create"
            return [{**event, "flags": ("ompt_task_explicit", *flags)} if created else event]

        return change

    scenario = scenario_of({"task": {"untied": True}})
    assert failures(scenario, flagged("ompt_task_undeferred")) == []
    assert failures(scenario, flagged()) == [("tasks.flags", "task[1]")]


def test_model_prints_a_trace_that_trace_accepts(cli):
    printed = cli("model", "tasks/dependences", "--seed", "5").stdout
    assert '"event":"dependences"' in printed
    assert cli("trace", "-", "--spec", "6.0", "--pedantic", input=printed).returncode == 0


def test_model_prints_patterns_source_and_loop_nests(cli, tree):
    assert "ompt_mutex_test_lock" in cli("model", "locks/test-lock", "--show", "patterns").stdout
    assert "omp_test_lock(" in cli("model", "locks/test-lock", "--show", "source").stdout
    nest = "void f(int *a) {\n#pragma omp tile sizes(4)\nfor (int i = 0; i < 8; i++) a[i] = 0;\n}\n"
    done = cli("model", tree({"nest.c": nest}) / "nest.c")
    assert done.returncode == 0
    assert "tile" in done.stdout


def test_model_names_a_missing_file(cli):
    done = cli("model", "nowhere.yaml")
    assert done.returncode == 2
    assert "nowhere.yaml: No such file" in done.stderr


def test_a_discarded_task_may_end_unseen_only_if_cancel_is_not_registered():
    steps = [{"taskgroup": {"steps": [{"task": {"steps": ["cancel"]}}, "task"]}}]
    unseen = build_scenario({"version": 1, "without": ["cancel"], "steps": steps}, "s")
    assert failures(unseen) == []

    def no_discards(event):
        return [] if "ompt_cancel_discarded_task" in event.get("flags", ()) else [event]

    assert failures(scenario_of(*steps), no_discards) != []
