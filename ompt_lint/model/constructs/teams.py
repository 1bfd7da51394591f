"""Constructs that start threads, and those that select or gather them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ompt_lint.model.code.syntax import Clauses, Lines
from ompt_lint.model.code.writer import FIRST_THREAD, THREAD, Writer
from ompt_lint.model.constructs.base import (
    OFF,
    ON,
    STEPS,
    Construct,
    Place,
    choice,
    number,
    written_steps,
)
from ompt_lint.model.reference.machine import Activity, Task, Team, Thread
from ompt_lint.model.reference.visit import ADDRESSES, Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.trace.events import BEGIN, END, Event


class Region(Construct):
    """Runs its body once in each of several new implicit or initial tasks."""

    starts_members = True
    counts_work = True
    region_flag = "ompt_parallel_team"
    task_flags: tuple[str, ...] = ("ompt_task_implicit",)
    closing_barrier = "ompt_sync_region_barrier_implicit_parallel"

    def enter(self, step: Step, place: Place) -> Place:
        final = False if place.final is False else None
        fresh = replace(place, whole_team=True, divided=False, final=final, untied=False)
        return replace(fresh, sequential=False, taskgroup=None, lock_is_foreign=True)

    def fork(self, visit: Visit, team: Team, requested: int) -> Activity:
        invoker = "runtime" if visit.machine.chance() else "program"
        flags = (f"ompt_parallel_invoker_{invoker}", self.region_flag)
        region = {"encountering_task_data": visit.task.id, "parallel_data": team.id, "flags": flags}
        yield {"event": "parallel_begin", **region, "requested_parallelism": requested}
        for index in range(1, team.size):
            visit.machine.hire(partial(self._member, visit, team, index))
        yield from self._member(visit, team, 0, visit.task.thread)
        yield {"event": "parallel_end", **region}

    def share(self, visit: Visit, task: Task) -> Activity:
        return visit.body(task.index, task)

    def _member(self, visit: Visit, team: Team, index: int, thread: Thread) -> Activity:
        machine = visit.machine
        task = Task(machine.new_id(), team, thread, index)
        yield machine.implicit(task, BEGIN, self.task_flags)
        yield from visit.until_cancelled(self.share(visit, task))
        yield from visit.reduce(task)
        yield from machine.barrier(task, self.closing_barrier, closing=True)
        yield machine.implicit(task, END, self.task_flags)


class Parallel(Region):
    kind = "parallel"
    options = {
        "threads": number(1, 32, 2),
        "by_routine": OFF,
        "if": ON,
        "reduction": OFF,
        "task_modifier": OFF,
        "combined": choice("loop", "sections"),
        "steps": STEPS,
    }
    feature_options = ("task_modifier",)
    owns_team = True
    safe_under_mutex = True

    def is_cancelled(self, written: Options) -> bool:
        return any(kind == "cancel" for kind, _ in written_steps(written))

    def repeats(self, step: Step) -> tuple[int, int]:
        return step["threads"] if step["if"] else 1, 1

    def enter(self, step: Step, place: Place) -> Place:
        inner = super().enter(step, place)
        return replace(inner, whole_team=False, divided=True) if step["combined"] else inner

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["task_modifier"] and not step["reduction"]:
            yield "takes task_modifier only with a reduction"
        limit = step.outer.written.get("thread_limit", step["threads"])
        if step["combined"] and (step.outer.parent or not step["if"] or limit < step["threads"]):
            yield "can be combined only as a top-level step that gets all its threads"
        if step["combined"] and (step["cancelled"] or step["reduction"]):
            yield "can be combined only without cancellation or a reduction"
        if step["by_routine"] and step.outer.kind == "teams":
            yield "takes no by_routine directly in teams, where that routine may not be called"

    def code(self, step: Step, w: Writer) -> Lines:
        n, size, s = step.number, "omp_get_num_threads()", w.syntax
        before, after = w.team_state(step)
        first = w.due(step, f"{size} * ({size} + 1) / 2", FIRST_THREAD)
        if step["reduction"]:
            before += s.variable("long", f"sum{n}", 0)
            first.append(s.add(f"sum{n}", 1))
        if step["reduction"] and w.checks:
            before += s.variable("long", f"size{n}", 0)
            first += s.when(FIRST_THREAD, [s.assign(f"size{n}", size)])
            after += w.check(step, "the reduction", f"size{n}", f"sum{n}")
        if step["by_routine"]:
            before.append(s.call("omp_set_num_threads", step["threads"]))
        clauses = (
            not step["by_routine"] and f"num_threads({step['threads']})",
            not step["if"] and f"if({s.false})",
            w.reduction(step),
        )
        if step["combined"]:
            first += [w.helper("meet", n, size)] * (w.marks or w.checks)
        body = w.body(step, THREAD, size, first)
        return [*before, *self._construct(step, w, clauses, body), *after]

    def _construct(self, step: Step, w: Writer, clauses: Clauses, body: list[str]) -> Lines:
        """A combined construct has one iteration or section for each thread."""
        s, index = w.syntax, f"i{step.number}"
        if step["combined"] == "loop":
            loop = s.loop("int", index, step["threads"], 1, body)
            name, clauses = f"parallel {s.loop_directive}", [*clauses, "schedule(dynamic)"]
            return [*s.index("int", index), *s.construct(name, clauses, loop)]
        if step["combined"] == "sections":
            sections = [s.directive("section"), *body] * step["threads"]
            return s.construct("parallel sections", clauses, s.braces(sections))
        return s.construct("parallel", clauses, body)

    def share(self, visit: Visit, task: Task) -> Activity:
        bound, combined = visit.machine.bound, visit.step["combined"]
        work: Event = {"work_type": f"ompt_work_{combined}", "count": task.team.size}
        part: Event = {"kind": "ompt_dispatch_section", "instance": ADDRESSES + task.index}
        if combined == "loop":
            part = {"kind": "ompt_dispatch_ws_loop_chunk", "start": task.index, "iterations": 1}
        if combined:
            yield from (bound("work", task, BEGIN, **work), bound("dispatch", task, **part))
        yield from super().share(visit, task)
        if combined:
            yield bound("work", task, END, **work)

    def run(self, visit: Visit) -> Activity:
        step, levels, scenario = visit.step, visit.task.team.active_levels, visit.machine.scenario
        size = step["threads"] if step["if"] and levels < scenario.active_levels else 1
        size = min(size, scenario.document.get("thread_limit", size))
        team = Team(visit.machine.new_id(), size, step, levels + (size > 1))
        return self.fork(visit, team, step["threads"])


class Teams(Region):
    kind = "teams"
    options = {"teams": number(1, 8, 2), "steps": STEPS}
    top_level = True
    admits = ("distribute", "parallel")
    region_flag = "ompt_parallel_league"
    task_flags = ("ompt_task_initial", "ompt_task_implicit")
    closing_barrier = "ompt_sync_region_barrier_teams"

    def repeats(self, step: Step) -> tuple[int, int]:
        return step["teams"], 1

    def code(self, step: Step, w: Writer) -> Lines:
        size = "omp_get_num_teams()"
        first = w.due(step, f"{size} * ({size} + 1) / 2", "omp_get_team_num() == 0")
        widest = max(inner["threads"] or 1 for inner in step.walk())
        clauses = f"num_teams({step['teams']})", f"thread_limit({widest})"
        return w.syntax.construct("teams", clauses, w.body(step, "omp_get_team_num()", size, first))

    def run(self, visit: Visit) -> Activity:
        team = Team(visit.machine.new_id(), visit.step["teams"], visit.step)
        return self.fork(visit, team, team.size)


class OwnThread(Region):
    """A thread that the program starts and joins. It becomes a second initial thread."""

    kind = "thread"
    options = {"steps": STEPS}
    top_level = True
    owns_team = True
    counts_work = False
    admits = ("parallel", "lock", "critical", "flush")

    def enter(self, step: Step, place: Place) -> Place:
        return replace(super().enter(step, place), own_thread=True)

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step.outer.written.get("cold"):
            yield "cannot be in a cold scenario, whose first thread may not yet belong to OpenMP"

    def code(self, step: Step, w: Writer) -> Lines:
        before, after = w.team_state(step, static=True)
        # A runtime learns of such a thread at its first call.
        start = w.syntax.discard("omp_get_max_threads()")
        return w.in_thread(step, [start, *before, *w.body(step), *after])

    def run(self, visit: Visit) -> Activity:
        def work(task: Task) -> Activity:
            yield from visit.body(task=task)
            # The program ends this thread, so no task may be left waiting.
            yield from visit.machine.work_until(task, lambda: not task.team.unfinished, True)

        return visit.machine.second_initial_thread(visit.step, work)


class Masked(Construct):
    kind = "masked"
    options = {"filter": number(0, 32, 0), "steps": STEPS}
    counts_work = True

    def features(self, facts: Options) -> set[str]:
        return {self.kind, *(["masked_filter"] if facts["filter"] else [])}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if place.divided:
            yield "cannot be closely nested in a worksharing construct or a task"

    def code(self, step: Step, w: Writer) -> Lines:
        # master is masked filter(0), and every compiler and runtime knows it.
        name, chosen = "masked" if step["filter"] else "master", step["filter"]
        region = w.syntax.construct(name, [chosen and f"filter({chosen})"], w.body(step))
        return [*w.due(step, 1, f"{THREAD} == {chosen}"), *region]

    def run(self, visit: Visit) -> Activity:
        if visit.task.thread_number == visit.step["filter"]:
            yield visit.event("masked", BEGIN)
            yield from visit.body()
            yield visit.event("masked", END)


class Barrier(Construct):
    kind = "barrier"
    needs_whole_team = True

    def code(self, step: Step, w: Writer) -> Lines:
        return [w.syntax.directive("barrier")]

    def run(self, visit: Visit) -> Activity:
        return visit.machine.barrier(visit.task, "ompt_sync_region_barrier_explicit")
