"""Draws scenarios from the whole language. Kinds and options come from the scenario schema."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.execute.program import features, step_features
from ompt_lint.model.constructs.tasks import DEPENDENCE_TYPES
from ompt_lint.model.scenario import FORMAT_VERSION, Scenario, build_scenario
from ompt_lint.model.steps import option_schemas, own_facts
from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import default_callbacks, older_forms


def _odds() -> Any:
    return builtin("profiles/fuzzing.yaml")


def random_scenario(
    random: Random, name: str, lacking: Collection[str] = (), optimize: int = 0
) -> Scenario:
    """`lacking` names features to leave out. Steps that the language forbids are pruned."""
    while True:
        budget = [random.choice(_odds()["sizes"])]
        document = {"version": FORMAT_VERSION, **_settings(random, optimize)}
        document["steps"] = _steps(random, "scenario", budget, lacking, optimize)
        try:
            scenario = build_scenario(document, name, prune=True)
        except InputError:
            continue
        if 0 < scenario.visits <= _odds()["most_visits"] and features(scenario).isdisjoint(lacking):
            return scenario


def _settings(random: Random, optimize: int) -> dict[str, Any]:
    settings: dict[str, Any] = {"optimize": optimize} if optimize else {}
    for name, values in _odds()["settings"].items():
        if random.random() < _odds()["setting_chance"]:
            settings[name] = random.choice(values)
    if random.random() < _odds()["subset_chance"]:
        share, older = random.random(), random.random() < 0.5
        names = (name for name in default_callbacks() if random.random() < share)
        settings["callbacks"] = [older_forms().get(name, name) if older else name for name in names]
    return settings


def _steps(
    random: Random, parent: str, budget: list[int], lacking: Collection[str], optimize: int
) -> list[Any]:
    table = _odds()["weights"]
    weights = table.get(parent, {})
    if parent not in _odds()["closed"]:
        weights = {**table["anywhere"], **weights}
    steps = []
    for _ in range(random.choice(_odds()["lengths"])):
        if budget[0] <= 0:
            break
        budget[0] -= 1
        [kind] = random.choices(list(weights), list(weights.values()))
        options = _options(random, kind, parent, optimize)
        if not step_features(kind, own_facts(kind, options)).isdisjoint(lacking):
            continue
        facts = own_facts(kind, options)
        if "steps" in option_schemas()[kind] and facts.get("marked", facts.get("locked", True)):
            options["steps"] = _steps(random, kind, budget, lacking, optimize)
        steps.append({kind: options})
    return steps


def _options(random: Random, kind: str, parent: str, optimize: int) -> dict[str, Any]:
    options = {}
    for name, schema in option_schemas()[kind].items():
        chance = _odds()["option_chances"].get(name, _odds()["option_chances"]["other"])
        if name != "steps" and random.random() < chance:
            options[name] = _value(random, name, schema)
    if (
        kind in ("loop", "distribute")
        and optimize >= 2
        and random.random() < _odds()["huge_chance"]
    ):
        total = random.choice(_odds()["huge_iterations"])
        options |= {"iterations": total, "chunk": total // random.randint(2, 7)}
        if kind == "loop":
            options["schedule"] = random.choice(["static", "dynamic", "guided"])
    # Options that need another one would only be pruned without it.
    if "in_reduction" in options and parent != "taskgroup":
        del options["in_reduction"]
    if "task_modifier" in options:
        options["reduction"] = True
    if "depth" in options:
        options["nest"] = True
    if kind == "loop" and options.get("schedule") not in ("static", "dynamic", "guided"):
        options.pop("chunk", None)
    return options


def _value(random: Random, name: str, schema: Mapping[str, Any]) -> Any:
    if name == "depend":
        types = DEPENDENCE_TYPES
        variables = random.sample("abc", random.choice([1, 1, 2]))
        return [{random.choice([*types, "in", "out"]): variable} for variable in variables]
    if name in _odds()["values"]:
        return random.choice(_odds()["values"][name])
    if "enum" in schema:
        return random.choice(schema["enum"])
    if schema["type"] == "integer":
        return random.randint(schema["minimum"], schema["maximum"])
    assert schema["type"] == "boolean", f"spec/profiles/fuzzing.yaml has no values for {name}"
    return not schema["default"]
