"""What every construct has, and the rules of nesting that hold for all of them.

The rules make every scenario a conforming program that cannot deadlock.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.reference.machine import Activity
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import DEFINITIONS, KNOWN_FACTS, Options, Step, split

MAX_THREADS = 64
MAX_EXECUTIONS = 4096

Schema = Mapping[str, Any]
OFF: Schema = {"type": "boolean", "default": False}
ON: Schema = {"type": "boolean", "default": True}
STEPS: Schema = {"type": "array"}


def number(least: int, most: int, default: int | None = None) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most, "default": default}


def choice(*values: str, default: str | None = None) -> Schema:
    return {"enum": list(values), "default": default}


def written_steps(options: Options) -> Iterator[tuple[str, Options]]:
    return map(split, options.get("steps", ()))


@dataclass(frozen=True)
class Place:
    """What the enclosing steps mean for a list of steps."""

    whole_team: bool = True  # Every thread of the team comes here, once.
    divided: bool = False  # Closely nested in a worksharing or task region.
    sequential: bool = True  # No other thread or task of the scenario is running.
    exclusive: bool = False  # Under a mutex that other threads may want.
    final: bool | None = False  # None in a parallel region of a final task: it may inherit it.
    untied: bool = False
    own_thread: bool = False  # In a thread that the program started itself.
    taskgroup: Step | None = None
    cancelled: Step | None = None  # The enclosing construct that the scenario cancels.
    lock: Step | None = None  # A lock that is certain to be held here.
    lock_is_foreign: bool = False
    threads: int = 1
    executions: int = 1


class Construct:
    """A subclass that names a `kind` is a kind of step. `options` are JSON Schemas."""

    kind: ClassVar[str]
    options: ClassVar[Mapping[str, Schema]] = {}
    derived: ClassVar[Sequence[str]] = ()  # The facts that `derive` and `place_facts` give.
    feature_options: ClassVar[tuple[str, ...]] = ()  # Options that some compilers lack.

    writable: ClassVar[bool] = True
    top_level: ClassVar[bool] = False
    admits: ClassVar[tuple[str, ...]] = ()  # The only kinds that it may hold, if any are named.
    needs_whole_team: ClassVar[bool] = False
    safe_under_mutex: ClassVar[bool] = False
    starts_members: ClassVar[bool] = False  # Its body runs in implicit or initial tasks.
    owns_team: ClassVar[bool] = False  # Worksharing steps and barriers inside bind to it.
    creates_tasks: ClassVar[bool] = False  # Its body runs in explicit tasks.
    counts_work: ClassVar[bool] = False  # The program checks how often its body ran.

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            DEFINITIONS[cls.kind] = cls()
            KNOWN_FACTS.update(cls.options, *(getattr(each, "derived", ()) for each in cls.__mro__))

    # What the options mean

    def derive(self, facts: Options) -> dict[str, Any]:
        return {}

    def place_facts(self, step: Step, place: Place) -> dict[str, Any]:
        return {}

    def is_cancelled(self, written: Options) -> bool:
        return False

    def features(self, facts: Options) -> set[str]:
        """What it asks of a compiler; spec/profiles/toolchains.yaml says who lacks what."""
        return {self.kind, *(name for name in self.feature_options if facts.get(name))}

    # Where it may stand

    def repeats(self, step: Step) -> tuple[int, int]:
        """On how many threads its body runs, and how often on each."""
        return 1, 1

    def enter(self, step: Step, place: Place) -> Place:
        """The place of the steps that it holds."""
        return replace(place, whole_team=False)

    def objections(self, step: Step, place: Place) -> Iterable[str]:
        return ()

    # Its code

    def code(self, step: Step, w: Writer) -> Lines:
        raise NotImplementedError

    def team_state(self, step: Step, w: Writer, static: bool) -> tuple[Lines, Lines]:
        """What the enclosing team must declare for it, and check when the team is done."""
        return (), ()

    def captures(self, step: Step, w: Writer) -> Lines:
        """Variables that the task which holds it must take along."""
        return ()

    # What an ideal runtime reports

    def run(self, visit: Visit) -> Activity:
        """Nothing, unless a construct says otherwise."""
        yield from ()


def inside(step: Step, place: Place) -> Place:
    width, repeats = step.definition.repeats(step)
    place = replace(
        place,
        threads=place.threads * width,
        executions=place.executions * width * max(repeats, 1),
        cancelled=step if step["cancelled"] else place.cancelled,
    )
    return step.definition.enter(step, place)


def settle(step: Step, place: Place) -> None:
    """Gives the step the facts that follow from its place."""
    step.facts |= {
        "cancelled": step.definition.is_cancelled(step.written),
        "may_skip": bool(place.cancelled),
        "in_untied": place.untied,
        "visits": place.executions,
    }
    step.facts |= step.definition.place_facts(step, place)


def objections(step: Step, place: Place) -> Iterator[str]:
    """Why `step` cannot stand here."""
    definition, parent = step.definition, step.outer
    if (admitted := parent.definition.admits) and step.kind not in admitted:
        yield f"cannot stand directly in {parent.kind}; only {' and '.join(admitted)} can"
    if definition.top_level and parent.parent:
        yield "must be a top-level step"
    if definition.needs_whole_team and not place.whole_team:
        yield "must be met by every thread of its team; put it directly in a parallel step"
    if place.exclusive and (not definition.safe_under_mutex or step["shared"]):
        yield "could deadlock under a critical region, an ordered region or a shared lock"
    yield from definition.objections(step, place)
    if step["cancelled"] and place.cancelled:
        yield "cannot be cancelled inside a construct that is cancelled too"
    if (step["cancelled"] or place.cancelled) and (
        step["reduction"] or step["detach"] or step["copyprivate"] or step["orders"]
    ):
        yield "cannot have a reduction, a detach or an ordering where cancellation is active"
    inner = inside(step, place)
    if inner.threads > MAX_THREADS:
        yield f"would run on more than the limit of {MAX_THREADS} threads"
    if inner.executions > MAX_EXECUTIONS:
        yield f"would run more than the limit of {MAX_EXECUTIONS} times"
