"""An executable reference: runs a scenario as an ideal runtime would, and yields its trace.

It is written from the specification, not from the patterns, so that the two test each other.
The seed picks the interleaving and every choice that the specification leaves open.
Each construct's part is its `run`, in `model.constructs`.
"""

from typing import TYPE_CHECKING

from ompt_lint.model.reference.machine import Activity, Machine, Task
from ompt_lint.model.reference.visit import Block, pass_through
from ompt_lint.trace.events import ALWAYS, Event, Header

if TYPE_CHECKING:
    from ompt_lint.model.scenario import Scenario


def expected_trace(scenario: "Scenario", seed: int = 0) -> tuple[Header, list[Event]]:
    """Seed 0 runs each thread for as long as it can, which is the easiest order to read."""
    about = {"runtime": "reference model", "scenario": scenario.name, "seed": seed}
    header = Header(dict.fromkeys(scenario.callbacks, ALWAYS), about=about)
    machine = Machine(scenario, seed)

    def program(task: Task) -> Activity:
        for tool, call in scenario.activation.calls() if scenario.activation else ():
            yield {"event": "tool_call", "tool": tool, "call": call}
        yield from pass_through(machine, scenario.root, Block(task, 0, 0, {}))
        yield from machine.stop_devices()

    return header, machine.execute(program)
