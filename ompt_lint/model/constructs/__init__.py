"""The kinds of step. Each class is the one home of its options, legality, code and behaviour.

A new construct is a class here, its pattern in spec/sequences/ and a scenario.
"""

from ompt_lint.model.constructs import (  # noqa: F401
    cancellation,
    devices,
    loops,
    mutexes,
    program,
    tasks,
    teams,
    tool,
    worksharing,
)
