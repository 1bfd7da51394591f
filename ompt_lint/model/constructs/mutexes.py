"""Locks, and the constructs that exclude or order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import OFF, STEPS, Construct, Place, choice, number
from ompt_lint.model.constructs.loops import INNER_ITERATION
from ompt_lint.model.reference.machine import Activity
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.trace.events import BEGIN, END, Event

_HINTS = {"uncontended": 1, "contended": 2, "nonspeculative": 4, "speculative": 8}
# The mutexes whose exclusion the program checks.
_CRITICAL, _SHARED_LOCK = 0, 1


def _lock_of(step: Step) -> tuple[str, str]:
    kind = "nest_lock" if step["nest"] else "lock"
    return kind, f"shared_{kind}" if step["shared"] else f"lock{step.number}"


def _exclusive_body(step: Step, w: Writer, mutex: int) -> Lines:
    first, last = (w.helper("occupy", step.number, mutex, change) for change in (1, -1))
    return w.body(step, first=[first], last=[last]) if w.checks else w.body(step)


class Hinted(Construct):
    derived = ["hint_value"]
    feature_options = ("hint",)

    def derive(self, facts: Options) -> dict[str, Any]:
        return {"hint_value": _HINTS.get(facts["hint"], 0)}


class Lock(Hinted):
    kind = "lock"
    options = {
        "nest": OFF,
        "test": OFF,
        "depth": number(1, 4, 1),
        "hint": choice(*_HINTS),
        "shared": OFF,
        "steps": STEPS,
    }
    derived = ["inner_depth"]
    safe_under_mutex = True

    def derive(self, facts: Options) -> dict[str, Any]:
        return {**super().derive(facts), "inner_depth": facts["depth"] - 1}

    def enter(self, step: Step, place: Place) -> Place:
        return replace(
            place,
            lock=step,
            lock_is_foreign=False,
            exclusive=place.exclusive or step["shared"],
            # A cancelled team leaves at its barriers; it must not leave a lock set.
            whole_team=place.whole_team and not step["shared"] and not place.cancelled,
        )

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["depth"] > 1 and not step["nest"]:
            yield "takes a depth only with nest"
        if step["shared"] and step["hint"]:
            yield "takes a hint only when it is not shared"
        if step["shared"] and place.own_thread:
            yield "cannot be shared inside a thread step"

    def code(self, step: Step, w: Writer) -> Lines:
        s, (kind, lock), shared = w.syntax, _lock_of(step), step["shared"]
        if not shared:
            yield from s.storage(kind, lock)
            hinted = f"omp_init_{kind}_with_hint", lock, f"omp_sync_hint_{step['hint']}"
            yield s.call(*hinted) if step["hint"] else s.call(f"omp_init_{kind}", lock)
        again = s.discard(f"omp_test_{kind}({lock})")
        held = [again if step["test"] else s.call(f"omp_set_{kind}", lock)] * step["inner_depth"]
        held += _exclusive_body(step, w, _SHARED_LOCK + step["nest"]) if shared else w.body(step)
        held += [s.call(f"omp_unset_{kind}", lock)] * step["depth"]
        if step["test"]:
            free = () if shared else w.check(step, "the test of a free lock", 1, 0)
            yield from s.when(s.lock_test(kind, lock), held, free)
        else:
            yield from (s.call(f"omp_set_{kind}", lock), *held)
        if not shared:
            yield s.call(f"omp_destroy_{kind}", lock)

    def run(self, visit: Visit) -> Activity:
        machine, step = visit.machine, visit.step
        plain = "ompt_mutex_nest_lock" if step["nest"] else "ompt_mutex_lock"
        kind = plain.replace("mutex_", "mutex_test_") if step["test"] else plain
        wait_id = machine.mutex(plain) if step["shared"] else machine.new_id()
        request = {"event": "mutex_acquire", "kind": kind, "wait_id": wait_id}
        lock = {"kind": plain, "wait_id": wait_id}
        if not step["shared"]:
            yield {"event": "lock_init", **lock, "hint": step["hint_value"]}
        if step["test"] and machine.is_held(wait_id):
            yield request
            return
        yield from machine.acquire(kind, wait_id)
        for _ in range(step["inner_depth"]):
            yield request
            yield {"event": "nest_lock", "endpoint": BEGIN, "wait_id": wait_id}
        yield from visit.body(lock=wait_id)
        for _ in range(step["inner_depth"]):
            yield {"event": "nest_lock", "endpoint": END, "wait_id": wait_id}
        yield from machine.release(plain, wait_id)
        if not step["shared"]:
            yield {"event": "lock_destroy", **lock}


class FailedTest(Construct):
    kind = "failed_test"
    derived = ["lock"]
    safe_under_mutex = True

    def place_facts(self, step: Step, place: Place) -> dict[str, Any]:
        return {"nest": place.lock["nest"], "lock": place.lock} if place.lock else {}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if not (place.lock and place.lock_is_foreign):
            yield "must be in a parallel step or an undeferred task, inside a lock step"

    def code(self, step: Step, w: Writer) -> Lines:
        s, (kind, lock) = w.syntax, _lock_of(step["lock"])
        wrong = w.check(step, "the test of a lock that another task owns", 0, 1)
        return s.when(s.lock_test(kind, lock), [*wrong, s.call(f"omp_unset_{kind}", lock)])

    def run(self, visit: Visit) -> Activity:
        kind = f"ompt_mutex_test_{'nest_' if visit.step['nest'] else ''}lock"
        wait_id = visit.block.locks[visit.step["lock"]]
        yield {"event": "mutex_acquire", "kind": kind, "wait_id": wait_id}


class Critical(Hinted):
    kind = "critical"
    options = {"hint": choice(*_HINTS), "steps": STEPS}

    def enter(self, step: Step, place: Place) -> Place:
        return replace(place, whole_team=False, exclusive=True)

    def code(self, step: Step, w: Writer) -> Lines:
        if hint := step["hint"]:
            clause = f"hint(omp_sync_hint_{hint})"
            return w.syntax.construct(f"critical({hint})", [clause], w.body(step))
        return w.syntax.construct("critical", (), _exclusive_body(step, w, _CRITICAL))

    def run(self, visit: Visit) -> Activity:
        machine, kind = visit.machine, "ompt_mutex_critical"
        wait_id = machine.mutex(("critical", visit.step["hint"]))
        yield from machine.acquire(kind, wait_id, hint=visit.step["hint_value"])
        yield from visit.body()
        yield from machine.release(kind, wait_id)


class Atomic(Construct):
    """With `locked`, the two calls that gcc emits around an update that no instruction can do."""

    kind = "atomic"
    options = {"locked": OFF, "steps": STEPS}
    admits = ("sample",)
    safe_under_mutex = True

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step.written.get("steps") and not step["locked"]:
            yield "takes steps only with locked"

    def code(self, step: Step, w: Writer) -> Lines:
        s, count = w.syntax, f"count{step.number}"
        if step["locked"]:
            return [s.call("GOMP_atomic_start"), *w.body(step), s.call("GOMP_atomic_end")]
        return [*s.variable("long", count, 0, static=True), s.directive("atomic"), s.add(count, 1)]

    def run(self, visit: Visit) -> Activity:
        locked = visit.step["locked"]
        wait_id = visit.machine.mutex("atomic" if locked else visit.step)
        yield from visit.machine.acquire("ompt_mutex_atomic", wait_id)
        yield from visit.body() if locked else ()
        yield from visit.machine.release("ompt_mutex_atomic", wait_id)


def _has_turn(visit: Visit) -> bool:
    return bool(visit.shared.get("turn", 0) == visit.block.value)


class Ordering(Construct):
    """Stands in a loop, and makes its iterations take turns."""

    derived = ["orders"]

    def derive(self, facts: Options) -> dict[str, Any]:
        return {"orders": True}

    def enter(self, step: Step, place: Place) -> Place:
        return replace(place, whole_team=False, exclusive=True)

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        loop = step.outer
        if loop.kind != "loop" or loop["transform"] or loop["collapse"]:
            yield "must stand directly in a loop that has no transform or collapse"
        if any(sibling["orders"] for sibling in loop.steps):
            yield "is the loop's second ordered or doacross step"

    def team_state(self, step: Step, w: Writer, static: bool) -> tuple[Lines, Lines]:
        return w.syntax.variable("long", f"next{step.number}", 0, static) if w.checks else (), ()

    def in_order(self, step: Step, w: Writer) -> Lines:
        turn = f"next{step.number}"
        check = w.check(step, "the iteration whose turn it is", f"at{step.outer.number}", turn)
        return w.body(step, first=[*check, w.syntax.add(turn, 1)] if check else [])


class Ordered(Ordering):
    kind = "ordered"
    options = {"steps": STEPS}

    def code(self, step: Step, w: Writer) -> Lines:
        return w.syntax.construct("ordered", (), self.in_order(step, w))

    def run(self, visit: Visit) -> Activity:
        machine, kind = visit.machine, "ompt_mutex_ordered"
        wait_id = visit.shared.setdefault("wait_id", machine.new_id())
        yield from machine.acquire(kind, wait_id, partial(_has_turn, visit))
        yield from visit.body()
        visit.shared["turn"] = visit.block.value + 1
        yield from machine.release(kind, wait_id)


class Doacross(Ordering):
    kind = "doacross"
    options = {"dimensions": number(1, 2, 1)}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        yield from super().objections(step, place)
        if "unsigned" in (step.outer["index"] or ""):
            yield "needs a signed loop index"

    def code(self, step: Step, w: Writer) -> Lines:
        loop, directive = step.outer, w.syntax.directive
        inner = f", j{loop.number}" * (step["dimensions"] - 1)
        before = f"i{loop.number} {'+' if loop['down'] else '-'} {loop['stride']}"
        sink = directive(f"ordered depend(sink: {before}{inner})")
        return [sink, *self.in_order(step, w), directive("ordered depend(source)")]

    def run(self, visit: Visit) -> Activity:
        def announce(kind: str, iteration: int) -> Event:
            count, type = visit.step["dimensions"], f"ompt_dependence_type_{kind}"
            vector = (iteration, INNER_ITERATION)[:count]
            deps = [{"variable": each, "dependence_type": type} for each in vector]
            task = visit.task.id
            return {"event": "dependences", "task_data": task, "deps": deps, "ndeps": count}

        if iteration := visit.block.value:
            yield partial(_has_turn, visit)
            yield announce("sink", iteration - 1)
        yield from visit.body()
        yield announce("source", iteration)
        visit.shared["turn"] = iteration + 1


class Flush(Construct):
    kind = "flush"
    safe_under_mutex = True

    def code(self, step: Step, w: Writer) -> Lines:
        return [w.syntax.directive("flush")]

    def run(self, visit: Visit) -> Activity:
        yield {"event": "flush", "thread_data": visit.task.thread.data}
