"""Legal changes to a runtime add no failure, and each kind of device defect adds its own."""

import os
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from random import Random

import pytest
import yaml

from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_runtime
from ompt_lint.exercise.dialect import CLOSING_BARRIER
from ompt_lint.exercise.liberties import CHANGES
from ompt_lint.exercise.profile import liberties
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import build_scenario, builtin_suite
from ompt_lint.trace.requirements import Strictness

BETWEEN = Path(__file__).with_name("between")
VARIATIONS = yaml.safe_load((BETWEEN / "variations.yaml").read_text())
DEFECTS = yaml.safe_load((BETWEEN / "device_defects.yaml").read_text())
ANY_VERSION = Strictness()
SUITE = builtin_suite()


def named(*patterns):
    chosen = [s for s in SUITE if any(fnmatchcase(s.name, each) for each in patterns)]
    assert chosen
    return chosen


@contextmanager
def changed_runtime(source, scenarios, clang, library):
    """Yields a function that runs a scenario under some changes, which must take effect."""
    runtime = find_runtime(library, clang)
    with open_runner([clang], [runtime], timeout=4) as runner:
        shim, effects = runner.folder / "between.so", runner.folder / "effects"
        effects.mkdir()
        command = [*clang.words, "-O2", "-w", "-shared", "-fPIC", BETWEEN / source, "-o", shim]
        subprocess.run(command, check=True)
        programs = runner.compile(scenarios, clang, runner.folder)
        plain = runner.environments[runtime]

        def run(scenario, change="", strictness=ANY_VERSION):
            preload = f"{shim}:{plain['LD_PRELOAD']}"
            more = {"CHANGES": change, "EFFECTS": os.fspath(effects), "LD_PRELOAD": preload}
            changed = replace(runner, environments={runtime: {**plain, **more}})
            return Examiner(changed, strictness).result(
                scenario, programs[scenario], clang, runtime
            )

        run.effects = effects
        yield run


def errors(result):
    assert result.verdict in ("pass", "fail"), result.reason
    return {failure.requirement for failure in result.failures}


@pytest.fixture(scope="module")
def varied(clang, corpus):
    scenarios = named(*(each for variation in VARIATIONS.values() for each in variation["select"]))
    with changed_runtime("variations.c", scenarios, clang, corpus("runtime-23")) as run:
        yield run


@pytest.fixture(scope="module")
def traced(clang, corpus):
    scenarios = named("target/*", "tracing/*")
    with changed_runtime("devices.c", scenarios, clang, corpus("runtime-23")) as run:
        yield run


@pytest.mark.parametrize("variation", VARIATIONS)
def test_a_legal_variation_adds_no_failure(varied, variation):
    for scenario in named(*VARIATIONS[variation]["select"]):
        assert errors(varied(scenario, variation)) <= errors(varied(scenario)), scenario.name
    assert (varied.effects / variation).exists()


def test_a_taskwait_with_dependences_has_a_region_in_5_0_alone(varied):
    [scenario] = named("*taskwait-depend")
    found = {
        (version, bool(change)): errors(varied(scenario, change, Strictness(version)))
        for version in ("5.0", "5.1")
        for change in ("", "taskwait-region")
    }
    assert "sync.taskwait" in found["5.0", False] - found["5.0", True]
    assert found["5.1", True] > found["5.1", False]


def test_a_right_device_breaks_no_requirement_of_devices(traced):
    for scenario in named("tracing/*", "target/mappings", "target/*-device*"):
        result = traced(scenario)
        found = errors(result) | {each.requirement for each in result.warnings}
        assert not [each for each in found if each.startswith(("target.", "run.", "tool."))], (
            scenario.name
        )


@pytest.mark.parametrize("defect", DEFECTS)
def test_a_device_s_defect_breaks_its_requirement(traced, defect):
    [scenario], requirement = named(DEFECTS[defect]["shows"]), DEFECTS[defect]["breaks"]
    strictness = Strictness(DEFECTS[defect].get("spec"))
    right, wrong = (
        {each.requirement for each in (*result.failures, *result.warnings)}
        for result in (traced(scenario, change, strictness) for change in ("", defect))
    )
    assert requirement in wrong - right


def test_memset_as_a_copy_fails_under_6_0_alone(traced):
    [scenario] = named("target/memset")
    assert "target.memset" in errors(traced(scenario, strictness=Strictness("6.0")))
    assert not errors(traced(scenario))


# The program sends the commands, and the others are about the tool's memory, loading and signals.
LEAVE_NO_TRACE = {"standard-commands", "reused-addresses", "finalized-at-exit", "early-start"}


def test_each_liberty_of_exercise_is_tried_on_conform():
    tried = {*CHANGES, *VARIATIONS, *LEAVE_NO_TRACE}
    assert [name for name in liberties() if name not in tried and "samples-" not in name] == []


def with_liberty(events, liberty):
    """Merging looks at a task's callbacks alone, and its marks then stand in the parent."""
    for place, event in enumerate(events):
        event |= {
            "place": place,
            "is_ending": False,
            "closes": event.get("kind") == CLOSING_BARRIER,
        }
        event.setdefault("step", 0)
    if liberty != "merged-tasks":
        return [*CHANGES[liberty](events[:-1], Random(0)), events[-1]]
    marks = [event for event in events if event["event"] == "mark"]
    for mark in marks:
        mark.pop("task_data", None)
    merged = CHANGES[liberty]([event for event in events if event["event"] != "mark"], Random(0))
    return sorted([*merged, *marks], key=lambda event: event["place"])


@pytest.mark.parametrize("liberty", sorted(set(CHANGES) - LEAVE_NO_TRACE))
def test_conform_accepts_a_trace_that_takes_a_liberty(liberty):
    changed = 0
    scenarios = named("parallel/*", "sync/*", "locks/*", "tasks/*", "cancel/*", "target/*")
    mergeable = [{"task": {"mergeable": True, "if": False}}]
    scenarios.append(build_scenario({"version": 1, "steps": mergeable}, "mergeable"))
    for scenario, order in product(scenarios, (0, 1, 2)):
        header, events = expected_trace(scenario, order)
        free = with_liberty(events, liberty)
        changed += free != events
        numbered = ({**event, "line": line} for line, event in enumerate(free, 2))
        found = judge_run(scenario, header, numbered, ANY_VERSION)
        assert [each.requirement for each in found if each.is_error] == [], scenario.name
    assert changed
