"""Finds, a block of a compact trace at a time, the tasks that only repeat an accepted one.

Such a task is created, runs once and completes within the block. Its events name it, and are those
of an earlier task in which the monitors found nothing: the same arguments, on the same threads, in
the same team, after the same kind of event. All that it creates and runs are such tasks too. So the
monitors would find nothing in it, and are left in the same state without it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ompt_lint.trace.codecs import NULL_ID, c_value
from ompt_lint.trace.compact import Layout
from ompt_lint.trace.events import BEGIN
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.state.switches import NO_SWITCH

Column = NDArray[Any]
# For the events of a plain task: the field that names the running task, and the one for another.
_TASK_FIELDS = {
    "task_create": ("encountering_task_data", "new_task_data"),
    "task_schedule": ("prior_task_data", "next_task_data"),
    "sync_region": ("task_data", None),
    "sync_region_wait": ("task_data", None),
}
_CHANGE_TEAM = ("implicit_task", "parallel_begin", "parallel_end", "thread_end")
_PLACES = ("codeptr_ra", "site")
_MOST_SIGNATURES = 100_000
_UNKNOWN = 0


class Role(IntEnum):
    OTHER = 0
    ANSWER = 1
    CREATES = 2
    STARTS = 3
    COMPLETES = 4
    OPENS = 5
    CLOSES = 6


def _mixed(first: Column, second: Column | int) -> Column:
    product = (first ^ (first >> 29) ^ second) * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray(product ^ (product >> 32))


@dataclass
class Columns:
    """A block's events, thread by thread. `order` has the number of each in the block.

    A `form` stands for all arguments but the ids of tasks. `named` is the task that the event takes
    to be running, and `other` the one that it creates or switches to. `becomes` is the running task
    after the events that `switch` it. `mentioned` are the ids in events of other kinds.
    """

    order: Column
    places: Column
    threads: Column
    times: Column
    roles: Column
    forms: Column
    named: Column
    other: Column
    switch: Column
    becomes: Column
    changes_team: Column
    mentioned: list[Column] = field(default_factory=list)


def _columns(data: bytes, places: Column, layouts: Mapping[int, Layout]) -> Columns:
    narrow = np.frombuffer(data, "=u4")
    wide: Column = np.ndarray(len(narrow) - 1, "=u8", data, strides=(4,))
    order = np.argsort(narrow[places + 1], kind="stable")
    places = places[order]
    types, count = narrow[places] & 255, len(places)
    forms, named, other, becomes = np.zeros((4, count), np.uint64)
    roles, switch, changes_team = np.zeros(count, np.uint8), *np.zeros((2, count), bool)
    times, threads = wide[places + 2], narrow[places + 1].astype(np.uint64)
    block = Columns(
        order, places, threads, times, roles, forms, named, other, switch, becomes, changes_team
    )
    for number in np.flatnonzero(np.bincount(types)):
        rows, layout = np.flatnonzero(types == number), layouts[int(number)]
        starts, at = places[rows], 4 + layout.has_mask
        values: dict[str, Column] = {"": narrow[starts + 4]} if layout.has_mask else {}
        for each in layout.fields:
            is_wide = each.codec.code in "qQ"
            values[each.name] = (wide if is_wide else narrow)[starts + at]
            at += 1 + is_wide
        forms[rows] = _form(layout, int(number), values, len(rows))
        _describe(block, layout, rows, values)
    return block


def _form(layout: Layout, number: int, values: Mapping[str, Column], count: int) -> Column:
    """Of any event but a plain task's, only the kind counts."""
    form, is_plain = np.full(count, number, np.uint64), layout.name in _TASK_FIELDS
    if is_plain and layout.has_mask:
        form = _mixed(form, values[""])
    for each in layout.fields:
        if each.enum or (is_plain and each.name not in _TASK_FIELDS[layout.name]):
            is_some_address = each.kind == "address" and each.name not in _PLACES
            form = _mixed(form, values[each.name] == 0 if is_some_address else values[each.name])
    return form


def _describe(block: Columns, layout: Layout, rows: Column, values: Mapping[str, Column]) -> None:
    name = layout.name
    begins = values.get("endpoint") == c_value("ompt_scope_endpoint_t", BEGIN)
    if name not in _TASK_FIELDS:
        block.mentioned += (values[each.name] for each in layout.fields if each.kind == "id")
        block.roles[rows] = Role.ANSWER if name in inquiry_records() else Role.OTHER
        block.changes_team[rows] = block.switch[rows] = name in _CHANGE_TEAM
        if name == "implicit_task":
            block.becomes[rows] = np.where(begins, values["task_data"], _UNKNOWN)
        return
    own, other = _TASK_FIELDS[name]
    block.named[rows], block.other[rows] = values[own], values[other] if other else 0
    if name == "task_schedule":
        status = values["prior_task_status"]

        def is_any(*names: str) -> Column:
            return np.isin(status, [c_value("ompt_task_status_t", each) for each in names])

        moves = is_any("ompt_task_switch", "ompt_task_yield"), is_any("ompt_task_complete")
        block.roles[rows] = np.select(moves, [Role.STARTS, Role.COMPLETES], Role.OTHER)
        block.switch[rows], block.becomes[rows] = ~is_any(*NO_SWITCH), values["next_task_data"]
    else:
        block.roles[rows] = Role.CREATES if other else np.where(begins, Role.OPENS, Role.CLOSES)


@dataclass
class Repeated:
    """The events that need no judging, thread by thread. `tasks` has the id of each one's task,
    and `running` that of the task which its thread was in. `created` are all tasks of the block.
    """

    data: bytes
    first_line: int
    created: Column
    order: Column
    places: Column
    threads: Column
    times: Column
    roles: Column
    forms: Column
    tasks: Column
    running: Column

    def others(self, count: int, wanted: Iterable[int]) -> list[int]:
        """The numbers of the block's other events, and those `wanted`."""
        is_chosen = np.ones(count, bool)
        is_chosen[self.order] = False
        is_chosen[np.fromiter(wanted, int)] = True
        numbers: list[int] = np.flatnonzero(is_chosen).tolist()
        return numbers


class Repeats:
    """Blocks must come in order, and each must be judged before the next is given."""

    def __init__(self, layouts: Mapping[int, Layout]) -> None:
        self._layouts = layouts
        # What each thread's last event left: the running task, the team, and the event's form.
        self._running: dict[int, int] = {}
        self._teams: dict[int, int] = {}
        self._forms: dict[int, int] = {}
        self._accepted: set[int] = set()
        self._refused: set[int] = set()
        self._on_trial: list[int] = []
        self._first_line, self._signatures = 0, np.zeros(0, np.uint64)

    def refuse(self, line: int) -> None:
        """Tasks like the one with this event are always judged."""
        if 0 <= line - self._first_line < len(self._signatures):
            self._refused.add(int(self._signatures[line - self._first_line]))

    def find(self, data: bytes, starts: list[int], first_line: int) -> Repeated | None:
        """`starts` has the place of each event in `data`, in words of four bytes."""
        if len(self._accepted) < _MOST_SIGNATURES:
            self._accepted.update(set(self._on_trial) - self._refused)
        self._on_trial, self._signatures = [], np.zeros(0, np.uint64)
        block = _columns(data, np.array(starts), self._layouts)
        lines = (block.order + first_line).astype(np.uint64)
        running = _before(block.threads, block.switch, block.becomes, self._running)
        team = _before(block.threads, block.changes_team, lines, self._teams)
        previous = _before(block.threads, np.ones(len(lines), bool), block.forms, self._forms)
        created = block.other[block.roles == Role.CREATES]
        # The recorder counts ids up, so those of a block lie close together.
        if not len(created) or int(created.max()) - int(created.min()) > 4 * len(lines):
            return None
        tasks = _Tasks(block, created, running)
        is_among_others = (block.roles == Role.CREATES) | (block.roles == Role.STARTS)
        contexts = _mixed(_mixed(block.threads, team), np.where(is_among_others, previous, 0))
        signatures = tasks.signatures(_mixed(contexts, block.forms))
        self._first_line, self._signatures = first_line, np.empty(len(lines), np.uint64)
        self._signatures[block.order] = signatures[tasks.owners]
        distinct, which = np.unique(signatures, return_inverse=True)
        is_known = np.array([each in self._accepted for each in distinct.tolist()])[which]
        self._on_trial = np.unique(signatures[tasks.is_plain & ~is_known]).tolist()
        rows = np.flatnonzero(tasks.closed(tasks.is_plain & is_known)[tasks.owners])
        own = block.order, block.places, block.threads, block.times, block.roles, block.forms
        columns = [*(each[rows] for each in own), created[tasks.owners[rows]], running[rows]]
        return Repeated(data, first_line, created, *columns) if len(rows) else None


def _before(threads: Column, sets: Column, values: Column, carried: dict[int, int]) -> Column:
    """For each event, the last value that an earlier one of its thread has set."""
    firsts = np.flatnonzero(np.append(True, threads[1:] != threads[:-1]))
    numbers = threads[firsts].tolist()
    earlier = np.array([carried.get(each, _UNKNOWN) for each in numbers], np.uint64)
    values = values.copy()
    values[firsts] = np.where(sets[firsts], values[firsts], earlier)
    setters = np.where(sets, np.arange(len(sets)), 0)
    setters[firsts] = firsts
    after: Column = values[np.maximum.accumulate(setters)]
    carried.update(zip(numbers, after[np.append(firsts[1:], 0) - 1].tolist(), strict=True))
    before = np.roll(after, 1)
    before[firsts] = earlier
    return before


class _Tasks:
    """The tasks that a block creates, by number. The last number stands for every other task."""

    def __init__(self, block: Columns, created: Column, running: Column) -> None:
        self._block, self._least, self._foreign = block, created.min(), len(created)
        self._numbers = np.full(int(created.max() - self._least) + 2, self._foreign)
        self._numbers[created - self._least] = np.arange(len(created))
        self._around, self._other = self._number_of(running), self._number_of(block.other)
        is_of_other = (block.roles == Role.CREATES) | (block.roles == Role.STARTS)
        self.owners = np.where(is_of_other, self._other, self._around)
        self._row: dict[Role, Column] = {}
        self.is_plain = np.ones(len(created) + 1, bool)
        for role in (Role.CREATES, Role.STARTS, Role.COMPLETES):
            rows = np.flatnonzero(block.roles == role)
            self.is_plain &= np.bincount(self.owners[rows], minlength=len(self.is_plain)) == 1
            self._row[role] = np.zeros(len(self.is_plain), int)
            self._row[role][self.owners[rows]] = rows
        creation, start, end = self._row.values()
        self.is_plain &= block.order[creation] < block.order[start]
        self.is_plain &= block.other[end] == running[start]
        self.is_plain[self._foreign] = False
        for ids in self._spoiling(running):
            self.is_plain[self._number_of(ids)] = False

    def _number_of(self, ids: Column) -> Column:
        numbers: Column = self._numbers[np.minimum(ids - self._least, len(self._numbers) - 1)]
        return numbers

    def _spoiling(self, running: Column) -> Iterator[Column]:
        """The ids in and around each event that is not that of a plain task."""
        block = self._block
        is_odd = (block.roles < Role.CREATES) | (block.named != running)
        is_odd |= (running == _UNKNOWN) | (running == NULL_ID)
        # An answer is about the event before it, and a timeline orders events by their times.
        is_apart = (block.threads[1:] == block.threads[:-1]) & (block.times[1:] > block.times[:-1])
        is_odd |= ~np.append(is_apart & (block.roles[1:] != Role.ANSWER), False)
        is_odd |= ~np.append(False, is_apart)
        yield from (running[is_odd], block.named[is_odd], block.other[is_odd], *block.mentioned)

    def signatures(self, forms: Column) -> Column:
        """For each task, a number that stands for the forms of its events in their order."""
        narrowest = np.min_scalar_type(self._foreign)
        by_task = np.argsort(self.owners.astype(narrowest), kind="stable")
        counts = np.bincount(self.owners, minlength=len(self.is_plain))
        firsts = np.cumsum(counts) - counts
        ranks = np.arange(len(forms)) - np.repeat(firsts, counts)
        sums = np.cumsum(_mixed(forms[by_task], ranks.astype(np.uint64)))
        sums = np.append(np.uint64(0), sums)
        signatures: Column = sums[firsts + counts] - sums[firsts]
        return signatures

    def closed(self, chosen: Column) -> Column:
        """Without those that create, run or resume after a task that is not chosen."""
        chosen, roles = chosen.copy(), self._block.roles
        is_link = (roles >= Role.CREATES) & (roles <= Role.COMPLETES)
        parts = self.owners[is_link]
        wholes = np.where(roles == Role.COMPLETES, self._other, self._around)[is_link]
        while (is_lost := chosen[wholes] & ~chosen[parts]).any():
            chosen[wholes[is_lost]] = False
            parts, wholes = parts[chosen[wholes]], wholes[chosen[wholes]]
        return chosen
