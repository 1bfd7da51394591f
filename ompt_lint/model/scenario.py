"""Reads a scenario: a small OpenMP program, written as YAML."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.model.activation import Activation
from ompt_lint.model.constructs.base import Place, inside, objections, settle
from ompt_lint.model.steps import Step, option_schemas, own_facts, split
from ompt_lint.spec.data import SPEC_DIR, first_violation, read_builtin, read_validated
from ompt_lint.trace.events import default_callbacks, older_forms, settable_callbacks
from ompt_lint.trace.requirements import requirements
from ompt_lint.trace.state.switches import TASK_CALLBACKS

FORMAT_VERSION = 1
MAX_STEPS = 500
MAX_DEPTH = 16
MAX_VISITS = 20_000
SUITE_DIR = SPEC_DIR / "scenarios"

Document = Mapping[str, Any]


class MisplacedStep(InputError):
    def __init__(self, cause: str, position: tuple[int, ...], option: str | None = None) -> None:
        super().__init__(cause)
        self.position = position
        self.option = option


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    document: Document
    root: Step
    origin: Path | None = None

    @cached_property
    def steps(self) -> Mapping[int, Step]:
        return {step.number: step for step in self.root.walk()}

    @property
    def visits(self) -> int:
        return _visits(self.root)

    def has(self, *kinds: str) -> bool:
        return any(step.kind in kinds for step in self.steps.values())

    @cached_property
    def callbacks(self) -> tuple[str, ...]:
        """What stays registered while the program runs."""
        chosen = set(self.document.get("callbacks", default_callbacks()))
        chosen -= {*self.document.get("without", ()), *self.unregistered}
        if any(step.kind == "taskloop" or step["untied"] for step in self.steps.values()):
            # Marks alone cannot show where these tasks start and stop.
            chosen.update(TASK_CALLBACKS)
        return tuple(name for name in settable_callbacks() if name in chosen)

    @property
    def unregistered(self) -> Sequence[str]:
        """What the initializer registers and then sets to NULL."""
        return tuple(self.document.get("unregister", ()))

    @property
    def inquires(self) -> bool:
        return bool(self.document.get("inquire"))

    @property
    def is_cold(self) -> bool:
        """Whether the first step is the program's first use of OpenMP."""
        return bool(self.document.get("cold"))

    @property
    def slows_workers(self) -> bool:
        return bool(self.document.get("slow_workers"))

    @property
    def trial_runs(self) -> int:
        """How often it may run before a race is taken to be absent."""
        return int(self.document.get("trial", {}).get("runs", 1))

    @property
    def trial_seconds(self) -> float | None:
        seconds: float | None = self.document.get("trial", {}).get("seconds")
        return seconds

    @cached_property
    def digest(self) -> str:
        """Changes with what it does, and not with its words."""
        doing = {k: v for k, v in self.document.items() if k not in ("name", "summary", "trial")}
        return blake2b(json.dumps(doing, sort_keys=True).encode(), digest_size=4).hexdigest()

    @cached_property
    def activation(self) -> Activation | None:
        start = self.document.get("start")
        return None if start is None else Activation.of(start)

    @property
    def has_tool(self) -> bool:
        return not self.activation or self.activation.is_active

    @property
    def needs(self) -> Sequence[str]:
        return tuple(self.document.get("needs", ()))

    @property
    def active_levels(self) -> int:
        return int(self.document.get("active_levels", 8))

    @cached_property
    def optimize(self) -> int:
        least = 2 if any(step["huge"] for step in self.steps.values()) else 0
        return max(int(self.document.get("optimize", 0)), least)

    def to_yaml(self) -> str:
        document = {"version": FORMAT_VERSION, "name": self.name, **self.document}
        steps = document.pop("steps")
        return yaml.safe_dump(
            {**document, "steps": steps}, sort_keys=False, default_flow_style=None, width=100
        )


def load_scenario(path: Path, name: str | None = None) -> Scenario:
    builtin = path.resolve().is_relative_to(SUITE_DIR) and path.is_absolute()
    document = read_builtin(path) if builtin else read_validated(path, "scenario")
    try:
        if not builtin:
            check_options(document["steps"])
        return build_scenario(document, name or path.stem, path)
    except MisplacedStep as error:
        raise InputError(error.cause, path, _line_of(path, error)) from error
    except InputError as error:
        raise InputError(error.cause, path) from error


def check_options(steps: Sequence[Any], position: tuple[int, ...] = ()) -> None:
    """Holds each step to the schemas of its construct's options."""
    for index, (kind, written) in enumerate(map(split, steps)):
        if kind in option_schemas():
            schema = {"additionalProperties": False, "properties": option_schemas()[kind]}
            if violation := first_violation(written, schema):
                keys, cause = violation
                raise MisplacedStep(f"{kind}: {cause}", (*position, index), keys[0])
            check_options(written.get("steps", ()), (*position, index))


def find_scenario(path: Path) -> Scenario:
    """A file, or failing that the built-in scenario of that name."""
    if not path.exists():
        for name in filter(lambda each: each.name, (path, path.parent)):
            if (builtin := SUITE_DIR / f"{name}.yaml").is_file():
                whole = load_scenario(builtin, str(name))
                if found := [s for s in (whole, *_variants(whole)) if s.name == str(path)]:
                    return found[0]
    return load_scenario(path)


def load_scenarios(paths: Iterable[Path]) -> list[Scenario]:
    """Files, and the YAML files under folders, each named by its path within the folder."""
    scenarios: dict[str, Scenario] = {}
    for path in paths:
        files = sorted({*path.rglob("*.yaml"), *path.rglob("*.yml")}) if path.is_dir() else [path]
        if not files:
            raise InputError("holds no scenario (*.yaml)", path)
        for file in files:
            name = file.relative_to(path).with_suffix("").as_posix() if path.is_dir() else None
            for scenario in _variants(load_scenario(file, name)):
                if (other := scenarios.setdefault(scenario.name, scenario)).origin != file:
                    raise InputError(f"{other.origin} has the name '{scenario.name}' too", file)
    return list(scenarios.values())


def _variants(scenario: Scenario) -> Iterator[Scenario]:
    """With `for_each`, a scenario for each top-level step or each callback; or else itself."""
    document = {k: v for k, v in scenario.document.items() if k not in ("for_each", "name")}
    changes: dict[str, dict[str, Any]] = {}
    if scenario.document.get("for_each") == "callback":
        for name in document.get("callbacks", default_callbacks()):
            changes[name] = {"callbacks": [name], "needs": [name]}
    elif scenario.document.get("for_each") == "step":
        for index, item in enumerate(document["steps"], 1):
            kind, options = split(item)
            label = options.get("name", kind)
            changes[f"{label}-{index}" if label in changes else label] = {"steps": [item]}
    else:
        yield scenario
    for label, change in changes.items():
        yield build_scenario(document | change, f"{scenario.name}/{label}", scenario.origin)


def builtin_suite() -> list[Scenario]:
    return load_scenarios([SUITE_DIR])


def build_scenario(
    document: Document, name: str, origin: Path | None = None, *, prune: bool = False
) -> Scenario:
    """`document` satisfies the schema. With `prune`, misplaced steps are left out, not refused."""
    _check_names(document)
    root = Step("scenario", 0, (), document, {})
    numbers = count(1)

    def add(parent: Step, place: Place) -> None:
        for index, item in enumerate(parent.written.get("steps", ())):
            kind, written = split(item)
            position = (*parent.position, index)
            if kind not in option_schemas():
                cause = f"unknown step '{kind}'{did_you_mean(kind, option_schemas())}"
                raise MisplacedStep(cause, position)
            step = Step(kind, next(numbers), position, written, own_facts(kind, written), parent)
            if step.number > MAX_STEPS or len(position) > MAX_DEPTH:
                cause = f"past the limit of {MAX_STEPS} steps, {MAX_DEPTH} deep"
                raise MisplacedStep(cause, position)
            settle(step, place)
            if objection := next(objections(step, place), None):
                if prune:
                    continue
                raise MisplacedStep(f"{kind} {objection}", position)
            parent.steps.append(step)
            add(step, inside(step, place))

    add(root, Place())
    if prune:
        pruned = {**document, "steps": _written_steps(root)}
        return build_scenario(pruned, name, origin, prune=pruned["steps"] != document["steps"])
    if _visits(root) > MAX_VISITS:
        raise InputError(f"its steps would run more than the limit of {MAX_VISITS} times in all")
    root.facts["shares_locks"] = any(step["shared"] for step in root.walk())
    if _leaves_tasks(root):
        root.steps.append(Step("finish", next(numbers), (len(root.steps),), {}, {}, root))
    return Scenario(document.get("name", name), document, root, origin)


def _written_steps(parent: Step) -> list[Any]:
    items: list[Any] = []
    for step in parent.steps:
        options = {key: value for key, value in step.written.items() if key != "steps"}
        if step.steps:
            options["steps"] = _written_steps(step)
        items.append({step.kind: options} if options else step.kind)
    return items


def _visits(root: Step) -> int:
    """How often steps and marked iterations run, at most."""
    return sum((s["visits"] or 0) * (1 + (s["count"] if s["marked"] else 0)) for s in root.walk())


def _leaves_tasks(parent: Step) -> bool:
    """Whether a task may still be waiting to run when `parent` is over."""
    return any(
        step.kind == "task" or step["nogroup"] or _leaves_tasks(step)
        for step in parent.steps
        if not (step.definition.owns_team or step.kind in ("teams", "taskgroup"))
        and (step.kind != "taskloop" or step["nogroup"])
    )


def _check_names(document: Document) -> None:
    for key in ("callbacks", "without", "unregister", "needs", "ignore", "slow_callback"):
        known = requirements() if key == "ignore" else settable_callbacks()
        names = document.get(key, ())
        for name in [names] if isinstance(names, str) else names:
            if name not in known:
                raise InputError(f"{key}: unknown name '{name}'{did_you_mean(name, known)}")
    for newer, older in older_forms().items():
        if {newer, older} <= set(document.get("callbacks", ())):
            raise InputError(f"callbacks: a tool may register {newer} or {older}, not both")


def _line_of(path: Path, error: MisplacedStep) -> int:
    node: Any = yaml.compose(path.read_bytes(), yaml.CSafeLoader)
    options = node
    for index in error.position:
        steps = next(value for key, value in options.value if key.value == "steps")
        node = steps.value[index]
        options = node.value[0][1] if isinstance(node, yaml.MappingNode) else node
    if error.option is not None:
        node = next((key for key, _ in options.value if key.value == str(error.option)), node)
    return int(node.start_mark.line) + 1
