"""Teams and tasks, as the events tell of them. None refers to what refers to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True, eq=False)
class Team:
    """A parallel region, a league, or the implicit region around an initial task.

    Regions under the same outermost one share an `episode`. `shared` is for monitors: whatever
    they keep there goes when the region does.
    """

    id: int | None
    encountering: "Stay | None" = None
    flags: tuple[str, ...] = ()
    episode: int = 0
    size: int | None = None
    cancelled: bool = False
    members: int = 0
    shared: dict[Any, Any] = field(default_factory=dict)

    @property
    def is_league(self) -> bool:
        return "ompt_parallel_league" in self.flags

    @property
    def in_league(self) -> bool:
        return bool(self.encountering and self.encountering.team.is_league)


@dataclass(slots=True, eq=False)
class Stay:
    """One stay of a task on a thread's stack. `below` is the next ancestor level.

    `notes` are what the inquiries have learnt of the stay, and `words` its circumstances.
    """

    id: int | None
    flags: tuple[str, ...]
    team: Team
    thread: int
    thread_num: int
    below: "Stay | None"
    is_explicit: bool = False
    notes: Any = None
    words: frozenset[str] | None = None

    @property
    def is_initial(self) -> bool:
        return "ompt_task_initial" in self.flags

    def ancestors(self) -> Iterator["Stay"]:
        """From this one outwards."""
        stay: Stay | None = self
        while stay:
            yield stay
            stay = stay.below

    def teams(self) -> Iterator[Team]:
        stay: Stay | None = self
        while stay:
            yield stay.team
            stay = stay.team.encountering


@dataclass(slots=True, eq=False)
class Member:
    """A thread in a team: its implicit or initial task, and the task that it runs for the team.

    `private` is for monitors.
    """

    team: Team
    own: Stay
    running: Stay
    private: dict[Any, Any] = field(default_factory=dict)

    @property
    def is_running(self) -> bool:
        return self.running.id == self.own.id
