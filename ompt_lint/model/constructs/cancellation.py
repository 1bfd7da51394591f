"""cancel and cancellation point. The fact `construct` names what they cancel."""

from collections.abc import Iterator
from typing import Any

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import Construct, Place, number
from ompt_lint.model.reference.machine import Activity, Cancelled
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Step


class Cancelling(Construct):
    derived = ["construct"]

    def place_facts(self, step: Step, place: Place) -> dict[str, Any]:
        return {"construct": "taskgroup" if step.outer.kind == "task" else step.outer.kind}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        parent = step.outer
        target = place.taskgroup if parent.kind == "task" else parent
        if not target or target.kind not in ("parallel", "loop", "sections", "taskgroup"):
            yield "must stand directly in parallel, loop, sections, or a task of a taskgroup"
        elif parent.kind == "taskgroup":
            yield "must stand in a task of the taskgroup"
        elif not target["cancelled"]:
            yield "needs a cancel step for the same construct"
        elif place.untied or parent["nowait"] or parent["transform"]:
            yield "cannot leave an untied task, a nowait construct or a transformed loop"

    def directive(self, name: str, step: Step, w: Writer) -> str:
        loop = step["construct"] == "loop"
        return w.syntax.directive(name, w.syntax.loop_directive if loop else step["construct"])

    def is_active(self, visit: Visit) -> bool:
        if visit.step["construct"] in ("parallel", "taskgroup"):
            return visit.task.is_doomed()
        return visit.step.parent in visit.task.team.cancelled_constructs

    def leave(self, visit: Visit, how: str) -> Activity:
        yield visit.machine.cancel_event(visit.task, visit.step["construct"], how)
        visit.task.was_cancelled = True
        raise Cancelled(visit.step.outer)


class Cancel(Cancelling):
    """`only` is the one thread, iteration or section that cancels."""

    kind = "cancel"
    options = {"only": number(0, 256)}

    def code(self, step: Step, w: Writer) -> Lines:
        return [self.directive("cancel", step, w)]

    def run(self, visit: Visit) -> Activity:
        task, construct = visit.task, visit.step["construct"]
        how = "detected" if self.is_active(visit) and visit.machine.chance() else "activated"
        if construct == "parallel":
            task.team.cancelled = True
        elif construct == "taskgroup" and task.group:
            task.group.cancelled = True
        else:
            task.team.cancelled_constructs.add(visit.step.outer)
        yield from self.leave(visit, how)


class CancellationPoint(Cancelling):
    kind = "cancellation_point"

    def code(self, step: Step, w: Writer) -> Lines:
        return [self.directive("cancellation point", step, w), *(w.body(step) if w.marks else ())]

    def run(self, visit: Visit) -> Activity:
        yield from self.leave(visit, "detected") if self.is_active(visit) else visit.body()
