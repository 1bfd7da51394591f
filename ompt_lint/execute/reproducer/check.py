"""What a reproducer's tool watches for. It counts something, and holds the count to a bound."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from ompt_lint.trace.events import enumerated_fields
from ompt_lint.triage.symptoms import Facts

# Places for code, beside the callbacks.
START, INITIALIZER, PROBE, SIGNAL = "ompt_start_tool", "initializer", "probe", "signal"
ANSWER_PARAMETERS = "(const char *entry, const char *what, long expected, long found)"
Code = Mapping[str, Sequence[str]]


class Doubt(IntEnum):
    """Whether a check could still fail after the fix."""

    NONE = 0
    # A runtime that makes other legal choices would fail it.
    ELSEWHERE = 1
    # Nothing but the symptom speaks for it.
    GUESS = 2


@dataclass(frozen=True)
class Check:
    """`counted` says in words what is counted. Without it, the program only has to end well.

    Code runs `before` or `after` the tool has noted an event's tasks and regions. `probe` is the
    step and the phase at which the program calls the code for PROBE. `with_all` gives every
    callback of the scenario a function, since a defect may need that. `remark` says how the
    defect shows, if that is not plain.
    """

    counted: str = ""
    least: int = 0
    most: int | None = None
    before: Code = field(default_factory=dict)
    after: Code = field(default_factory=dict)
    declarations: Sequence[str] = ()
    probe: tuple[int, str] | None = None
    has_tool: bool = True
    with_all: bool = False
    checks_result: bool = False
    doubt: Doubt = Doubt.NONE
    remark: str = ""

    @property
    def expected(self) -> str:
        if not self.counted:
            return "the program runs to its end"
        if self.most is None:
            return f"at least {self.least} {self.counted}"
        return f"at most {self.most} {self.counted}" if self.most else f"no {self.counted}"


def never(counted: str, place: str, condition: str, *first: str) -> Check:
    return Check(counted, most=0, before={place: [*first, f"COUNT({condition});"]})


def c_value(value: object) -> str:
    if isinstance(value, tuple):
        return f"(int)({' | '.join(map(str, value)) or 0})"
    return "0" if value is None else str(value)


def tests_of(kinds: Facts, leaving_out: str = "", is_whole: bool = True) -> list[str]:
    """C conditions on a callback's enumerated arguments. A part of an event may lack flags."""
    tests: list[str] = []
    for name in (
        each for each in enumerated_fields(kinds["event"]) if each in kinds and each != leaving_out
    ):
        value = kinds[name]
        if isinstance(value, tuple) and not is_whole:
            tests += (f"({name} & {flag}) != 0" for flag in value)
        elif value == "ompt_work_loop" and not is_whole:
            tests.append(f"({name} == {value} || {name} >= ompt_work_loop_static)")
        else:
            tests.append(f"{name} == {c_value(value)}")
    return tests


def all_of(*tests: str) -> str:
    return " && ".join(tests) or "1"
