"""One step of a scenario: a construct with its options, in its place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ompt_lint.model.constructs.base import Construct

Options = Mapping[str, Any]

ALL_MEMORY = "omp_all_memory"
_SET_TYPES = ("in", "mutexinoutset", "inoutset")
# What any step may be asked. Each construct adds its options, and the facts that it derives.
KNOWN_FACTS = {"cancelled", "may_skip", "in_untied", "visits"}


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
        """None if the fact belongs to another construct. A name that none has is an error."""
        if fact not in KNOWN_FACTS:
            raise KeyError(f"no construct has an option or fact '{fact}'")
        return self.facts.get(fact)

    @property
    def definition(self) -> "Construct":
        return DEFINITIONS[self.kind]

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in self.steps:
            yield from step.walk()

    def holds(self, *kinds: str) -> bool:
        return any(step.kind in kinds for step in self.steps)

    @property
    def outer(self) -> "Step":
        """The parent of a step that is not the scenario itself."""
        assert self.parent
        return self.parent

    @property
    def team(self) -> "Step":
        """The innermost step with a team of its own that is or holds this one."""
        return self if self.definition.owns_team else self.outer.team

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
        if self["all_memory"]:
            return {ALL_MEMORY: self["all_memory"]}
        return {name: kind for item in self["depend"] or () for kind, name in item.items()}

    @property
    def variables(self) -> list[str]:
        """The dependence variables of this step's own list of steps. No other list sees them."""
        return sorted({name for step in self.steps for name in step.dependences})

    def conflicts(self, other: "Step", shared_types: tuple[str, ...] = _SET_TYPES) -> bool:
        """Whether two dependences name one variable, and not both with one of `shared_types`."""
        return any(
            ALL_MEMORY in (name, other_name)
            or (name == other_name and not (kind == other_kind and kind in shared_types))
            for name, kind in self.dependences.items()
            for other_name, other_kind in other.dependences.items()
        )

    def antecedents(self) -> list["Step"]:
        """The earlier sibling tasks that must be complete before this step goes on."""
        siblings = self.parent.steps[: self.parent.steps.index(self)] if self.parent else []
        return [each for each in siblings if each.kind == "task" and self.conflicts(each)]


# Filled as the modules of `constructs` are imported.
DEFINITIONS: dict[str, "Construct"] = {}


def definitions() -> Mapping[str, "Construct"]:
    import ompt_lint.model.constructs  # noqa: F401

    return DEFINITIONS


def option_schemas() -> Mapping[str, Mapping[str, Any]]:
    """The options of each kind of step that a scenario may write."""
    return {kind: each.options for kind, each in definitions().items() if each.writable}


def split(item: str | Options) -> tuple[str, Options]:
    """A step is written as its bare kind, or as its kind with options."""
    if isinstance(item, str):
        return item, {}
    [(kind, options)] = item.items()
    return kind, options or {}


def own_facts(kind: str, written: Options) -> dict[str, Any]:
    """The options with their defaults, and what follows from them alone."""
    definition = definitions()[kind]
    facts = {name: schema.get("default") for name, schema in definition.options.items()}
    facts |= written
    facts.pop("steps", None)
    return facts | definition.derive(facts)
