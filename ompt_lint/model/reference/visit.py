"""One task's passage through one step: what a construct's ideal behaviour works with."""

from dataclasses import dataclass, field
from typing import Any

from ompt_lint.model.reference.machine import Activity, Cancelled, Machine, Task
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, END, Event

ADDRESSES = 1 << 12


@dataclass
class Block:
    """One run of a step's body. `tasks` are the ones that its own steps created."""

    task: Task
    token: int
    value: int
    locks: dict[Step, int]
    tasks: dict[Step, Task] = field(default_factory=dict)

    @property
    def variables(self) -> int:
        return self.token * ADDRESSES


@dataclass(frozen=True)
class Visit:
    machine: Machine
    step: Step
    block: Block
    token: int

    @property
    def task(self) -> Task:
        return self.block.task

    @property
    def shared(self) -> dict[str, Any]:
        """The team's state for a worksharing step."""
        return self.task.team.constructs.setdefault(self.step, {})

    def event(self, name: str, endpoint: str | None = None, **more: Any) -> Event:
        return self.machine.bound(name, self.task, endpoint, **more)

    def body(
        self, value: int = 0, task: Task | None = None, lock: int = 0, last: Activity | None = None
    ) -> Activity:
        """Runs the steps that this one holds, and then `last`."""
        task = task or self.task
        block = Block(task, self.machine.new_id(), value, {**self.block.locks, self.step: lock})
        mark = self.machine.bound("mark", task, phase="begin", step=self.step.number)
        mark |= {"token": block.token, "parent": self.token, "value": value, "size": task.team.size}

        def steps() -> Activity:
            for step in self.step.steps:
                if step["only"] in (None, value):
                    yield from pass_through(self.machine, step, block)
            yield from last or ()

        return _marked(mark, "end", steps())

    def until_cancelled(self, activity: Activity) -> Activity:
        try:
            yield from activity
        except Cancelled as cancelled:
            if cancelled.step is not self.step:
                raise

    def reduce(self, task: Task, certain: bool = False) -> Activity:
        if self.step["reduction"] and (
            certain or task.index == 0 or task.team.size == 1 or self.machine.chance()
        ):
            kind = "ompt_sync_region_reduction"
            yield from (self.machine.bound("reduction", task, e, kind=kind) for e in (BEGIN, END))


def pass_through(machine: Machine, step: Step, block: Block) -> Activity:
    visit = Visit(machine, step, block, machine.new_id())
    mark = {"phase": "enter", "step": step.number, "token": visit.token, "parent": block.token}
    mark["value"] = block.variables if step["depends"] else 0
    return _marked(mark, "leave", step.definition.run(visit))


def _marked(opening: Event, closing: str, activity: Activity) -> Activity:
    yield {"event": "mark", **opening}
    try:
        yield from activity
    except Cancelled:
        yield {"event": "mark", "phase": closing, "token": opening["token"]}
        raise
    yield {"event": "mark", "phase": closing, "token": opening["token"]}
