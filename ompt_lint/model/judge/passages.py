"""Sorts a trace's events into the constructs that ran, by the marks that the program left.

A mark `enter`s and `leave`s a construct, and `begin`s and `end`s each run of its body.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from ompt_lint.errors import InputError
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, END, Event
from ompt_lint.trace.inquiry import inquiry_records

_TASK_BEGINS = ("implicit_task", BEGIN)


@dataclass(eq=False)
class MarkedTask:
    """`id` is what the events call it, where they do; `open` is its innermost-last nesting."""

    step: Step
    id: int | None
    team: "Passage | None"
    thread: int
    open: list["Passage | Body"] = field(default_factory=list)


@dataclass(eq=False)
class Passage:
    """One task's passage through one construct, or a team member's through its implicit task.

    `items` are the events it reported and the bodies it ran, in order. `bodies` also has those
    that other tasks ran. `in_tasks` has what each task of a taskloop reported and ran.
    """

    step: Step
    pattern: str
    mark: Event
    task: MarkedTask
    within: "Body | None" = None
    items: list["Event | Body"] = field(default_factory=list)
    bodies: list["Body"] = field(default_factory=list)
    members: list["Passage"] = field(default_factory=list)
    in_tasks: dict[int, list["Event | Body"]] = field(default_factory=dict)
    last_mark: Event | None = None

    def events(self, *names: str) -> list[Event]:
        return [i for i in self.items if isinstance(i, dict) and (not names or i["event"] in names)]


@dataclass(eq=False)
class Body:
    """`items` are events that came between the body's steps."""

    run: Passage
    mark: Event
    task: MarkedTask
    items: list["Event | Body"] = field(default_factory=list)
    last_mark: Event | None = None

    @property
    def step(self) -> Step:
        return self.run.step

    @property
    def value(self) -> int:
        """The iteration, section, thread or team number."""
        return int(self.mark.get("value", 0))


class Passages:
    """Writes the innermost `step` into each event that it is fed."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.runs: list[Passage] = []
        self.bodies: list[Body] = []
        self.marks: list[tuple[Event, MarkedTask]] = []
        self.schedules: list[tuple[Event, Passage | Body | None]] = []
        self.announcements: list[Event] = []
        self.creator: dict[int, Passage] = {}
        self.thread_begins: dict[int, Event] = {}
        self.device_starts: dict[int, Event] = {}
        # Events of threads that were running none of the scenario's tasks.
        self.loose: dict[int, list[Event | Body]] = defaultdict(list)
        self._stacks: dict[int, list[MarkedTask]] = defaultdict(list)
        self._tokens: dict[int, Passage | Body] = {}
        self._last_steps: dict[int, int] = {}
        self._deferred_target: Passage | None = None

    def feed(self, event: Event) -> None:
        if event["event"] in inquiry_records():
            # An answer belongs to the step of whatever the thread did last.
            event["step"] = self._last_steps.get(event["thread"], 0)
            return
        if event["event"] == "mark":
            self._mark(event)
        else:
            self._event(event)
        self._last_steps[event["thread"]] = event.get("step", 0)

    def _mark(self, event: Event) -> None:
        phases: dict[str, Callable[[Event], Passage | Body]] = {
            "enter": self._enter,
            "begin": self._begin,
            "leave": self._close,
            "end": self._close,
        }
        try:
            node = phases[event["phase"]](event)
        except (KeyError, AssertionError) as error:
            cause = f"this mark does not belong to scenario '{self.scenario.name}'"
            raise InputError(cause, line=event["line"]) from error
        event["step"] = node.step.number
        self.marks.append((event, node.task))

    def _enter(self, mark: Event) -> Passage:
        step = self.scenario.steps[mark["step"]]
        if step.parent:
            within = self._tokens[mark["parent"]]
            assert isinstance(within, Body)
            assert within.step is step.parent
            run = Passage(step, step.kind, mark, self._resume(within.task, mark), within)
        else:
            initial = self._member(step, "initial_task", None, mark)
            run = Passage(step, step.kind, mark, initial.task)
            initial.items.append(Body(run, mark, run.task))
        if step.kind in ("target", "target_data") and step["nowait"]:
            self._deferred_target = run
        self.runs.append(run)
        self._tokens[mark["token"]] = run
        run.task.open.append(run)
        return run

    def _begin(self, mark: Event) -> Body:
        run = self._tokens[mark["parent"]]
        assert isinstance(run, Passage)
        step, holder = run.step, run.items
        if step.definition.starts_members:
            member = self._member(step, f"{step.kind} member", run, mark)
            run.members.append(member)
            task, holder = member.task, member.items
        elif step.definition.creates_tasks:
            task = MarkedTask(step, self._explicit_id(run, mark), run.task.team, mark["thread"])
            self._stacks[task.thread].append(task)
            holder = run.in_tasks.setdefault(mark.get("current_task") or 0, [])
        else:
            task = self._resume(run.task, mark)
        body = self._tokens[mark["token"]] = Body(run, mark, task)
        if step.definition.starts_members and mark["thread"] == run.task.thread:
            run.items.append(body)
        holder.append(body)
        run.bodies.append(body)
        self.bodies.append(body)
        task.open.append(body)
        return body

    def _explicit_id(self, run: Passage, mark: Event) -> int | None:
        """Which of the tasks that `run` created is starting. 0 is none of them."""
        current = mark.get("current_task")
        if current is None or self.creator.get(current) is run:
            return current
        merged = any("ompt_task_merged" in e["flags"] for e in run.events("task_create"))
        return run.task.id if merged else 0

    def _member(self, step: Step, pattern: str, team: Passage | None, mark: Event) -> Passage:
        """Starts an implicit or initial task, whose begin event came before its first mark."""
        stack = self._stacks[mark["thread"]]
        if not team or stack[-1:] != [team.task]:
            stack.clear()  # Whatever this thread did for its last team is over.
        before = stack[-1].open[-1].items if stack else self.loose[mark["thread"]]
        task = MarkedTask(step, None, team, mark["thread"])
        member = Passage(step, pattern, mark, task)
        while before and _precedes_first_mark(step, before[-1]):
            member.items.insert(0, before.pop())
        for item in member.events():
            item["step"] = step.number
            task.id = item.get("task_data", task.id)
        task.open.append(member)
        stack.append(task)
        self.runs.append(member)
        return member

    def _close(self, mark: Event) -> Passage | Body:
        node = self._tokens[mark["token"]]
        task = self._resume(node.task, mark)
        assert node in task.open
        del task.open[task.open.index(node) :]
        node.last_mark = mark
        if node is self._deferred_target:
            self._deferred_target = None
        if not task.open:
            self._stacks[task.thread].pop()
        return node

    def _resume(self, task: MarkedTask, mark: Event) -> MarkedTask:
        stack = self._stacks[mark["thread"]]
        if task in stack:
            del stack[stack.index(task) + 1 :]
            return task
        if task in self._stacks[task.thread]:
            self._stacks[task.thread].remove(task)
        task.thread = mark["thread"]
        stack.append(task)
        return task

    def _drop_finished_member(self, stack: list[MarkedTask]) -> None:
        if stack and self._is_closing(stack[-1]):
            stack.pop()

    def _is_closing(self, task: MarkedTask) -> bool:
        """Whether an implicit task's body is over, and only its last events are to come."""
        return not task.step.definition.creates_tasks and len(task.open) == 1

    def _event(self, event: Event) -> None:
        name, stack = event["event"], self._stacks[event["thread"]]
        role = (name, event.get("endpoint"))
        # An implementation may wrap a league's initial task in a parallel region of its own.
        wrapper = bool(stack) and stack[-1].step.kind == "teams" and _is_of_team(event)
        moves_on = role == _TASK_BEGINS or name in ("thread_end", "parallel_begin")
        if moves_on or (name == "parallel_end" and not wrapper):
            self._drop_finished_member(stack)
        node = _owner(stack[-1].open, event) if stack else None
        taskloop = self.creator.get(event.get("current_task") or 0)
        if (
            name in ("dispatch", "task_create")
            and taskloop
            and taskloop.step.kind == "taskloop"
            and not (node and node.task.id == event["current_task"])
        ):
            node = taskloop
            taskloop.in_tasks.setdefault(event["current_task"], []).append(event)
        else:
            if not node and name.startswith("target"):
                node = self._deferred_target
            (node.items if node else self.loose[event["thread"]]).append(event)
        if node and name != "result":
            event["step"] = node.step.number
        self._index(event, node)
        if role == ("implicit_task", END) and not wrapper:
            self._drop_finished_member(stack)
        elif name == "task_schedule" and stack and stack[-1].step["untied"]:
            # An untied task stops, with no mark, when its thread goes back to an earlier task.
            leaves = event["prior_task_data"] == stack[-1].id
            if leaves and any(task.id == event["next_task_data"] for task in stack[:-1]):
                stack.pop()

    def _index(self, event: Event, node: Passage | Body | None) -> None:
        name = event["event"]
        if name == "task_create" and isinstance(node, Passage) and event["new_task_data"]:
            self.creator[event["new_task_data"]] = node
        elif name == "task_schedule":
            self.schedules.append((event, node))
        elif name in ("task_dependence", "cancel"):
            self.announcements.append(event)
        elif name == "thread_begin":
            self.thread_begins[event["thread"]] = event
        elif name == "device_initialize":
            self.device_starts.setdefault(event["device_num"], event)


def _owner(opened: list[Passage | Body], event: Event) -> Passage | Body:
    """The innermost step, but a cancelled construct may end inside the step that leaves it."""
    node = opened[-1]
    leaves = isinstance(node, Passage) and node.step["construct"] in ("loop", "sections")
    if leaves and event["event"] == "work" and event["endpoint"] == END:
        around = (each for each in reversed(opened) if isinstance(each, Passage))
        return next((each for each in around if each.step.kind == node.step["construct"]), node)
    return node


def _is_of_team(event: Event) -> bool:
    """Whether an event is of a parallel region or its implicit task, and not of a league."""
    flags = event.get("flags", ())
    implicit = "ompt_task_implicit" in flags and "ompt_task_initial" not in flags
    return implicit or "ompt_parallel_team" in flags


def _precedes_first_mark(step: Step, item: Event | Body) -> bool:
    if isinstance(item, Body):
        return False
    wraps = step.kind == "teams" and item["event"] == "parallel_begin" and _is_of_team(item)
    # These begin in the directive, ahead of the body.
    if step["combined"] and item["event"] in ("work", "dispatch"):
        return True
    if step["task_modifier"] and item.get("kind") == "ompt_sync_region_taskgroup":
        return True
    if item.get("kind") == "ompt_sync_region_barrier_implementation":
        return True
    # Devices may start when the program is loaded.
    return (
        wraps
        or item["event"].startswith("device_")
        or (item["event"], item.get("endpoint")) == _TASK_BEGINS
    )
