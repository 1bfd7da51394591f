"""The steps of a scenario, and what follows from their options."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ompt_lint.spec.data import builtin

Options = Mapping[str, Any]

# Longer loops run no steps and leave no marks, so that they can be as long as their type allows.
MARKED_ITERATIONS = 256
# Only an optimizer that reduces it to a formula gets through a longer loop in time.
EXECUTED_ITERATIONS = 1 << 20
LOOPS = ("loop", "distribute", "taskloop")
TEAMS = ("parallel", "teams")
TASKS = ("task", "taskloop")
WORKSHARING = ("loop", "sections", "single")
_HINTS = {None: 0, "uncontended": 1, "contended": 2, "nonspeculative": 4, "speculative": 8}
_SET_TYPES = ("in", "mutexinoutset", "inoutset")


@dataclass(eq=False)
class Step:
    """`facts` has every option, with defaults filled in, and what follows from the step's place.

    `position` is the step's index in each enclosing list; `written` has the options as given.
    """

    kind: str
    number: int
    position: tuple[int, ...]
    written: Options
    facts: dict[str, Any]
    parent: "Step | None" = None
    steps: list["Step"] = field(default_factory=list)

    def __getitem__(self, fact: str) -> Any:
        return self.facts.get(fact)

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in self.steps:
            yield from step.walk()

    def holds(self, *kinds: str) -> bool:
        return any(step.kind in kinds for step in self.steps)

    @property
    def team(self) -> "Step":
        """The innermost parallel step that is or holds this one; or else the scenario."""
        return self.parent.team if self.parent and self.kind != "parallel" else self

    @property
    def path(self) -> str:
        """Where the step is, counting from 1: `parallel[1]/loop[2]`."""
        if not self.parent:
            return "scenario"
        own = f"{self.kind}[{self.position[-1] + 1}]"
        return f"{self.parent.path}/{own}" if self.parent.parent else own

    @property
    def dependences(self) -> dict[str, str]:
        """The type of the dependence on each variable."""
        return {name: kind for item in self["depend"] or () for kind, name in item.items()}

    @property
    def variables(self) -> list[str]:
        """The dependence variables of this step's own list of steps. No other list sees them."""
        return sorted({name for step in self.steps for name in step.dependences})

    def antecedents(self) -> list["Step"]:
        """The earlier sibling tasks that must be complete before this step goes on."""
        siblings = self.parent.steps[: self.parent.steps.index(self)] if self.parent else []
        return [
            earlier
            for earlier in siblings
            if earlier.kind == "task"
            and any(
                name in earlier.dependences
                and not (kind == earlier.dependences[name] and kind in _SET_TYPES)
                for name, kind in self.dependences.items()
            )
        ]


@cache
def option_schemas() -> Mapping[str, Mapping[str, Any]]:
    """The options of each kind of step."""
    kinds = builtin("schema/scenario.yaml")["$defs"]["step"]["properties"]
    return {kind: schema["properties"] for kind, schema in kinds.items()}


@cache
def defaults(kind: str) -> Options:
    options = option_schemas().get(kind, {})
    return {name: schema.get("default") for name, schema in options.items() if name != "steps"}


def split(item: str | Options) -> tuple[str, Options]:
    """A step is written as its bare kind, or as its kind with options."""
    if isinstance(item, str):
        return item, {}
    [(kind, options)] = item.items()
    return kind, options or {}


def own_facts(kind: str, written: Options) -> dict[str, Any]:
    facts = {**defaults(kind), **{k: v for k, v in written.items() if k != "steps"}}
    if kind in LOOPS:
        count = facts["iterations"] * (facts.get("collapse") or 1)
        if facts.get("transform") in ("tile", "unroll"):
            count = -(-count // facts["factor"])
        facts |= {"count": count, "marked": count <= MARKED_ITERATIONS}
        facts["huge"] = count > EXECUTED_ITERATIONS
    if kind in (*TASKS, "taskwait"):
        facts["depends"] = bool(facts.get("depend"))
    if kind == "lock":
        facts |= {"inner_depth": facts["depth"] - 1, "hint_value": _HINTS[facts["hint"]]}
    if kind == "error":
        facts["length"] = len(facts["message"])
    return facts
