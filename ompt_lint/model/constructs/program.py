"""The program as a whole. No scenario writes these two steps."""

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import Construct
from ompt_lint.model.constructs.teams import Barrier
from ompt_lint.model.reference.machine import Activity
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Step

_LOCK_KINDS = ("lock", "nest_lock")


class Program(Construct):
    kind = "scenario"
    derived = ["shares_locks"]
    writable = False
    owns_team = True

    def code(self, step: Step, w: Writer) -> Lines:
        before, after = w.team_state(step, static=True)
        for kind in _LOCK_KINDS if step["shares_locks"] else ():
            before += w.syntax.storage(kind, f"shared_{kind}")
            before.append(w.syntax.call(f"omp_init_{kind}", f"shared_{kind}"))
            after.append(w.syntax.call(f"omp_destroy_{kind}", f"shared_{kind}"))
        return [*before, *w.body(step, braces=w.marks), *after]

    def run(self, visit: Visit) -> Activity:
        kinds = [f"ompt_mutex_{kind}" for kind in _LOCK_KINDS if visit.step["shares_locks"]]
        for kind in kinds:
            wait_id = visit.machine.mutex(kind)
            yield {"event": "lock_init", "kind": kind, "hint": 0, "wait_id": wait_id}
        yield from visit.body()
        for kind in kinds:
            yield {"event": "lock_destroy", "kind": kind, "wait_id": visit.machine.mutex(kind)}


class Finish(Barrier):
    """Waits for tasks that no parallel region encloses."""

    kind = "finish"
    writable = False
