"""The worksharing constructs that are not loops, and what they share with loops."""

from collections.abc import Iterator
from dataclasses import replace

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import FIRST_THREAD, THREAD, Writer
from ompt_lint.model.constructs.base import OFF, STEPS, Construct, Place, number, written_steps
from ompt_lint.model.reference.machine import Activity
from ompt_lint.model.reference.visit import ADDRESSES, Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.trace.events import BEGIN, END

_BARRIER = "ompt_sync_region_barrier_implicit_workshare"
_COPIED = 41


def work(visit: Visit, work_type: str, count: int, share: Activity) -> Activity:
    """The work region around a task's share, and the barrier unless the step has nowait."""
    machine, step = visit.machine, visit.step
    yield visit.event("work", BEGIN, work_type=work_type, count=count)
    yield from visit.until_cancelled(share)
    if not step.definition.creates_tasks:
        yield from visit.reduce(visit.task)
    waits = step["nowait"] is False
    early = waits and not step["may_skip"] and machine.chance(usual=False)
    if early:
        yield from machine.barrier(visit.task, _BARRIER)
    yield visit.event("work", END, work_type=work_type, count=count if machine.chance() else 0)
    if waits and not early:
        yield from machine.barrier(visit.task, _BARRIER)


class Worksharing(Construct):
    needs_whole_team = True
    counts_work = True

    def enter(self, step: Step, place: Place) -> Place:
        return replace(place, whole_team=False, divided=True)

    def team_state(self, step: Step, w: Writer, static: bool) -> tuple[Lines, Lines]:
        if not step["reduction"]:
            return (), ()
        total = f"sum{step.number}"
        declared = w.syntax.variable("long", total, 0, static)
        return declared, w.check(step, "the reduction", step["count"], total)

    def adds(self, step: Step, w: Writer) -> list[str]:
        return [w.syntax.add(f"sum{step.number}", 1)] if step["reduction"] else []


class Sections(Worksharing):
    kind = "sections"
    options = {"count": number(1, 8, 2), "nowait": OFF, "reduction": OFF, "steps": STEPS}

    def is_cancelled(self, written: Options) -> bool:
        return any(kind == "cancel" for kind, _ in written_steps(written))

    def repeats(self, step: Step) -> tuple[int, int]:
        return 1, step["count"]

    def code(self, step: Step, w: Writer) -> Lines:
        sections: list[str] = []
        for index in range(step["count"]):
            sections += w.syntax.directive("section"), *w.body(step, index, 0, self.adds(step, w))
        due = w.due(step, step["count"] * (step["count"] + 1) // 2, FIRST_THREAD)
        body, nowait = w.syntax.braces(sections), [step["nowait"] and "nowait"]
        return [*due, *w.syntax.construct("sections", [w.reduction(step)], body, nowait)]

    def run(self, visit: Visit) -> Activity:
        def share() -> Activity:
            while (section := visit.shared.get("next", 0)) < visit.step["count"]:
                visit.shared["next"] = section + 1
                kind = "ompt_dispatch_section"
                yield visit.event("dispatch", kind=kind, instance=ADDRESSES + section)
                yield from visit.body(section)

        return work(visit, "ompt_work_sections", visit.step["count"], share())


class Single(Worksharing):
    kind = "single"
    options = {"nowait": OFF, "copyprivate": OFF, "steps": STEPS}
    feature_options = ("copyprivate",)

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["copyprivate"] and step["nowait"]:
            yield "takes copyprivate or nowait, not both"

    def code(self, step: Step, w: Writer) -> Lines:
        s, copy, copies = w.syntax, f"copy{step.number}", step["copyprivate"]
        body = w.body(step, first=[s.assign(copy, _COPIED)] if copies else [])
        closing = step["nowait"] and "nowait", copies and f"copyprivate({copy})"
        yield from s.variable("long", copy, 0) if copies else ()
        yield from (*w.due(step, 1, FIRST_THREAD), *s.construct("single", (), body, closing))
        yield from w.check(step, "the copied value", _COPIED, copy) if copies else ()

    def run(self, visit: Visit) -> Activity:
        def share() -> Activity:
            yield from visit.body() if executes else ()

        executes = visit.shared.setdefault("executor", visit.task) is visit.task
        role = f"ompt_work_single_{'executor' if executes else 'other'}"
        yield from work(visit, role, 1, share())


class Scope(Worksharing):
    kind = "scope"
    options = {"nowait": OFF, "steps": STEPS}

    def code(self, step: Step, w: Writer) -> Lines:
        body, nowait = w.body(step, THREAD), [step["nowait"] and "nowait"]
        return [*w.due(step, f"{THREAD} + 1"), *w.syntax.construct("scope", (), body, nowait)]

    def run(self, visit: Visit) -> Activity:
        return work(visit, "ompt_work_scope", 1, visit.body(visit.task.thread_number))


class Workshare(Worksharing):
    """Fortran's array assignment, divided among the team."""

    kind = "workshare"
    options = {"elements": number(1, 1024, 4), "nowait": OFF}
    counts_work = False

    def team_state(self, step: Step, w: Writer, static: bool) -> tuple[Lines, Lines]:
        return w.syntax.storage("int", f"array{step.number}", step["elements"]), ()

    def code(self, step: Step, w: Writer) -> Lines:
        body = [w.syntax.assign(f"array{step.number}", 7)]
        return w.syntax.construct("workshare", (), body, [step["nowait"] and "nowait"])

    def run(self, visit: Visit) -> Activity:
        return work(visit, "ompt_work_workshare", visit.step["elements"], super().run(visit))
