import pytest

from ompt_lint.errors import InputError
from ompt_lint.execute.program import plain_source
from ompt_lint.model.scenario import (
    SUITE_DIR,
    build_scenario,
    builtin_suite,
    load_scenario,
    load_scenarios,
)
from ompt_lint.model.steps import option_schemas
from ompt_lint.spec.data import read_validated


def test_the_suite_is_valid_and_uses_every_kind_of_step():
    for path in SUITE_DIR.rglob("*.yaml"):
        assert read_validated(path, "scenario")["summary"]
    kinds = {step.kind for scenario in builtin_suite() for step in scenario.steps.values()}
    assert kinds >= set(option_schemas())


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("paralel", "did you mean 'parallel'"),
        ("parallel: {thread: 2}", "did you mean 'threads'"),
        ("parallel: {threads: 0}", "minimum"),
        ("single: {steps: [barrier]}", "every thread of its team"),
        ("task: {steps: [masked]}", "closely nested"),
        ("critical: {steps: [critical]}", "deadlock"),
        ("lock: {shared: true, steps: [taskwait]}", "deadlock"),
        ("lock: {steps: [failed_test]}", "undeferred task"),
        ("lock: {steps: [{task: {steps: [failed_test]}}]}", "undeferred task"),
        ("parallel: {steps: [teams]}", "top-level"),
        ("teams: {steps: [task]}", "only distribute and parallel"),
        ("parallel: {task_modifier: true}", "only with a reduction"),
        ("parallel: {steps: [{parallel: {combined: loop}}]}", "top-level"),
        ("parallel: {combined: sections, steps: [barrier]}", "every thread of its team"),
        ("parallel: {combined: loop, reduction: true}", "without cancellation or a reduction"),
        ("ordered", "directly in a loop"),
        ("teams: {steps: [{parallel: {by_routine: true}}]}", "directly in teams"),
        ("task: {steps: [cancel]}", "a task of a taskgroup"),
        ("loop: {nowait: true, steps: [cancel]}", "nowait"),
        ("parallel: {steps: [cancellation_point]}", "needs a cancel step"),
        ("parallel: {steps: [{loop: {steps: [cancel]}}, cancel]}", "cancelled too"),
        ("taskloop: {iterations: 2000000}", "in time"),
        ("loop: {iterations: 2000000, stride: 2}", "in time"),
        ("loop: {chunk: 2}", "only with a static, dynamic or guided"),
        ("loop: {iterations: 1000, steps: [flush]}", "up to 256 iterations"),
        ("loop: {iterations: 10000000, schedule: dynamic}", "4096 chunks"),
        ("loop: {iterations: 5000000000, index: int}", "index of type int"),
        ("parallel: {threads: 32, steps: [{parallel: {threads: 32}}]}", "64 threads"),
        ("taskloop: {iterations: 256, steps: [{taskloop: {iterations: 256}}]}", "4096 times"),
        ('error: {message: "a\\nb"}', "does not match"),
    ],
)
def test_a_bad_step_is_refused_with_its_line(tree, step, cause):
    path = tree({"s.yaml": f"version: 1\nsteps:\n  - flush\n  - {step}\n"}) / "s.yaml"
    with pytest.raises(InputError) as caught:
        load_scenario(path)
    assert cause in caught.value.cause
    assert (caught.value.path, caught.value.line) == (str(path), 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 2\nsteps: []", "version"),
        ("version: 1\nsteps: []\nneeds: [dispach]", "did you mean 'dispatch'"),
        ("version: 1\nsteps: []\ncallbacks: [target, target_emi]", "not both"),
        ("version: 1\nsteps: [" + "flush, " * 600 + "]", "500 steps"),
    ],
    ids=["version", "callback", "both forms", "size"],
)
def test_a_bad_setting_is_refused(tree, text, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(tree({"s.yaml": text}) / "s.yaml")


def test_a_file_from_windows_reads_the_same(tree):
    text = "version: 1\n\nsteps:\n  - lock:\n      test: true\n  - barrier:\n"
    folder = tree({"a.yaml": text, "b.yml": "\ufeff" + text.replace("\n", "\r\n")})
    first, second = load_scenarios([folder])
    assert (first.name, second.name) == ("a", "b")
    assert first.document == second.document


def test_two_scenarios_cannot_share_a_name(tree):
    folder = tree(dict.fromkeys(["a.yaml", "b.yaml"], "version: 1\nname: x\nsteps: []"))
    with pytest.raises(InputError, match="has the name 'x' too"):
        load_scenarios([folder])


def test_pruning_leaves_out_what_would_be_refused():
    steps = [{"single": {"steps": ["barrier", "flush"]}}, "ordered"]
    pruned = build_scenario({"version": 1, "steps": steps}, "s", prune=True)
    assert pruned.document["steps"] == [{"single": {"steps": ["flush"]}}]


@pytest.mark.parametrize(("iterations", "index"), [(2**31 - 2, "int"), (2**31, "long")])
def test_a_loop_has_an_int_index_for_as_long_as_it_fits(iterations, index):
    scenario = build_scenario({"version": 1, "steps": [{"loop": {"iterations": iterations}}]}, "s")
    assert f"for ({index} i1 = 0;" in plain_source(scenario)


def test_a_misspelt_fact_is_an_error_and_not_none():
    step = build_scenario({"version": 1, "steps": ["task"]}, "s").steps[1]
    assert step["threads"] is None
    with pytest.raises(KeyError, match="untide"):
        step["untide"]


def test_a_cold_scenario_starts_no_thread_of_its_own():
    with pytest.raises(InputError, match="cold scenario"):
        build_scenario({"version": 1, "cold": True, "steps": ["thread"]}, "s")
