"""An executable reference: runs a scenario as an ideal runtime would, and yields its trace.

It is written from the specification, not from the patterns, so that the two test each other.
The seed picks the interleaving and every choice that the specification leaves open.
"""

from ompt_lint.model.reference.constructs import Interpreter
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import ALWAYS, Event, Header


def expected_trace(scenario: Scenario, seed: int = 0) -> tuple[Header, list[Event]]:
    """Seed 0 runs each thread for as long as it can, which is the easiest order to read."""
    about = {"runtime": "reference model", "scenario": scenario.name, "seed": seed}
    header = Header(dict.fromkeys(scenario.callbacks, ALWAYS), about=about)
    return header, Interpreter(scenario, seed).run()
