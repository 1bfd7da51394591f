"""The signals that a play sends in place of the tool's timers; c/samples.c sends them."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from ompt_lint.interrupts import signal_name
from ompt_lint.spec.interface import load_interface

SAMPLE_PLACES = {
    "IN_PROGRAM": "between events",
    "IN_RUNTIME": "in the runtime",
    "IN_CALLBACK": "inside that callback",
    "OUTSIDE_THREAD": "outside the thread's begin and end",
}
_NO_LAST = 1 << 31


class Sampling(NamedTuple):
    """One point in `period` is chosen. Those numbered from `first` to `last` get the signal."""

    period: int = 1
    first: int = 1
    last: int = _NO_LAST


EVERY_POINT = Sampling()


@dataclass(frozen=True)
class SentSignal:
    """`number` is that of its point, and `place` an index into SAMPLE_PLACES."""

    number: int
    signal: int
    place: int
    state: int
    is_unavailable: bool

    @classmethod
    def read(cls, words: list[str]) -> Self:
        number, signal, place, state, is_unavailable = map(int, words)
        return cls(number, signal, place, state, bool(is_unavailable))

    def __str__(self) -> str:
        states = load_interface(None).enums["ompt_state_t"].values
        state = next(name for name, value in states.items() if value == self.state)
        text = f"{signal_name(self.signal)} {list(SAMPLE_PLACES.values())[self.place]}, in {state}"
        return f"{text}; information is unavailable" if self.is_unavailable else text
