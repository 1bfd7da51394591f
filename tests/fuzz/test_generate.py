from random import Random

import yaml

from ompt_lint.execute.program import features
from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.fuzz.mutants import MUTATIONS, score
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.scenario import build_scenario, check_options
from ompt_lint.model.steps import option_schemas
from ompt_lint.spec.data import builtin, first_violation


def drawn(count, **options):
    return [random_scenario(Random(seed), "s", **options) for seed in range(count)]


def test_every_kind_of_step_and_every_option_is_drawn():
    steps = [step for scenario in drawn(1500, optimize=2) for step in scenario.steps.values()]
    used = {(step.kind, option) for step in steps for option in (None, *step.written)}
    language = {(kind, o) for kind, options in option_schemas().items() for o in (None, *options)}
    assert language - used == set()
    assert max(step["count"] or 0 for step in steps) > 2**32


def test_scenarios_are_valid_files_and_follow_from_the_seed():
    for first, again in zip(drawn(30), drawn(30), strict=True):
        assert first.to_yaml() == again.to_yaml()
        document = yaml.safe_load(first.to_yaml())
        assert first_violation(document, builtin("schema/scenario.yaml")) is None
        assert len(build_scenario(document, "s").steps) == len(first.steps)


def test_every_drawn_option_has_a_value_that_its_construct_takes():
    values = {
        (step.kind, name, repr(value)): {step.kind: {name: value}}
        for scenario in drawn(1500, optimize=2)
        for step in list(scenario.steps.values())[1:]
        for name, value in step.written.items()
        if name != "steps"
    }
    assert ("doacross", "dimensions", "2") in values
    check_options(list(values.values()))


def test_what_a_compiler_lacks_is_not_drawn():
    lacking = {"target", "detach", "taskgroup_in_untied_task"}
    assert all(features(scenario).isdisjoint(lacking) for scenario in drawn(200, lacking=lacking))


def test_shrinking_reaches_the_smallest_scenario_that_fails():
    def culprit(scenario):
        tasks = (step for step in scenario.steps.values() if step.kind == "task" and step["final"])
        return next((task for task in tasks if (task.team["threads"] or 0) >= 3), None)

    failing = [scenario for scenario in drawn(400) if culprit(scenario)]
    assert len(failing) >= 3
    for scenario in failing[:6]:
        small = shrink(
            scenario, scenario.root, lambda batch: next(filter(culprit, batch), None), lambda: True
        )
        assert small.document == {
            "version": 1,
            "steps": [{"parallel": {"threads": 3, "steps": [{"task": {"final": True}}]}}],
        }


def test_the_checker_rejects_forbidden_mutants_and_no_valid_order():
    result = score(range(40), mutants_each=4, orders_each=2)
    assert all(result.forbidden[mutation] > 100 for mutation in MUTATIONS)
    assert result.share_rejected >= 0.99, result.survivors
    assert result.false_alarms == []
