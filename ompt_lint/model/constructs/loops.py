"""Loops whose iterations a team or a league divides, and what they share with taskloop."""

from collections.abc import Iterable, Iterator
from typing import Any

from ompt_lint.model.code.syntax import Clauses, Lines, Syntax
from ompt_lint.model.code.writer import FIRST_THREAD, Writer
from ompt_lint.model.constructs.base import (
    OFF,
    STEPS,
    Construct,
    Place,
    choice,
    number,
    written_steps,
)
from ompt_lint.model.constructs.worksharing import Worksharing, work
from ompt_lint.model.reference.machine import Activity, Task
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Options, Step

# Longer loops run no steps and leave no marks, so that they can be as long as their type allows.
MARKED_ITERATIONS = 256
# Only an optimizer that reduces it to a formula gets through a longer loop in time.
EXECUTED_ITERATIONS = 1 << 20
MAX_CHUNKS = 4096
ITERATIONS = number(0, 1 << 40, 4)
SIZE = number(1, 1 << 40)
STRIDE = number(1, 16, 1)
INDEX = choice("int", "unsigned", "long", "unsigned long")
# A doacross loop of two dimensions runs its steps in this iteration of its inner loop.
INNER_ITERATION = 2
_NARROW_LIMIT = 2**31 - 1
_RUNTIME_CHUNK = 3
_MODIFIERS = ("monotonic", "simd")


def needs_wide_index(step: Step) -> bool:
    factor = step["factor"] if step["transform"] else 1
    return bool((step["count"] + 1) * (step["stride"] or 1) * factor > _NARROW_LIMIT)


def _dimensions(loop: Step) -> int:
    return max((step["dimensions"] or 1 for step in loop.steps), default=1)


class AnyLoop(Construct):
    """Its body runs once for each logical iteration."""

    derived = ["count", "increment", "marked", "huge"]
    counts_work = True
    chunk_kind = ""

    def derive(self, facts: Options) -> dict[str, Any]:
        count = facts["iterations"] * (facts.get("collapse") or 1)
        if facts.get("transform") in ("tile", "unroll"):
            count = -(-count // facts["factor"])
        return {
            "count": count,
            "increment": (facts.get("stride") or 1) * (-1 if facts.get("down") else 1),
            "marked": count <= MARKED_ITERATIONS,
            "huge": count > EXECUTED_ITERATIONS,
        }

    def features(self, facts: Options) -> set[str]:
        unsigned = ["unsigned_index"] * ("unsigned" in (facts.get("index") or ""))
        return {*super().features(facts), *unsigned, *filter(None, [facts.get("transform")])}

    def repeats(self, step: Step) -> tuple[int, int]:
        return 1, step["count"] if step["marked"] else 1

    def chunk_limit(self, step: Step, place: Place) -> tuple[int, int]:
        """How many chunks it has, and may have."""
        unsized = {"dynamic": 1, "runtime": _RUNTIME_CHUNK}.get(step["schedule"], step["count"])
        chunk = step["count"] if step["schedule"] == "guided" else step["chunk"] or unsized
        return step["count"] // (chunk or 1), MAX_CHUNKS // place.executions

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if not step["marked"] and (step.written.get("steps") or step["nogroup"]):
            yield f"takes steps or nogroup only up to {MARKED_ITERATIONS} iterations"
        plain = not (self.creates_tasks or step["collapse"] or step["index"] == "unsigned")
        if step["huge"] and not (plain and step["increment"] == 1):
            yield (
                f"has more than {EXECUTED_ITERATIONS} iterations, which only a loop or distribute "
                "without stride, down, collapse or an unsigned index gets through in time"
            )
        if step["index"] in ("int", "unsigned") and needs_wide_index(step):
            yield f"has too many iterations for an index of type {step['index']}"
        chunks, limit = self.chunk_limit(step, place)
        if not step["marked"] and chunks > limit:
            yield f"would have more than the limit of {limit} chunks"

    def index_type(self, step: Step) -> str:
        return step["index"] or ("long" if needs_wide_index(step) else "int")

    def logical(self, step: Step, s: Syntax) -> str:
        """The logical iteration of the outer loop, from its index."""
        index, increment = f"i{step.number}", step["increment"]
        if increment > 0:
            return s.logical(index, increment)
        return f"({s.literal(step['iterations'] * -increment)} - {index}) / {-increment}"

    def nest(self, step: Step, w: Writer, body: Lines | None = None) -> tuple[Lines, Lines]:
        """The declarations of the indices, and the loops. Without `body`, the step's own."""
        s, count, factor = w.syntax, step["count"], step["factor"]
        index, i, j = self.index_type(step), f"i{step.number}", f"j{step.number}"
        logical, transform = self.logical(step, s), step["transform"]
        if step["collapse"]:
            logical = f"({logical} * {step['collapse']} + {s.logical(j, 1)})"
        elif transform == "reverse":
            logical = f"({count - 1} - {logical})"
        value = f"{logical} / {factor}" if transform in ("tile", "unroll") else logical
        if body is None:
            adds = [s.add(f"sum{step.number}", 1)] if step["reduction"] else []
            body = w.body(step, value, first=adds)
        if step["collapse"]:
            body = s.loop(index, j, step["collapse"], 1, body)
        elif _dimensions(step) > 1:
            last = s.guard(f"{s.logical(j, 1)} == {INNER_ITERATION}", body)
            body = s.loop(index, j, INNER_ITERATION + 1, 1, last)
        elif transform in ("tile", "unroll"):
            body = s.guard(f"{s.remainder(logical, factor)} == 0", body)
        elif transform == "interchange":
            body = s.guard(f"{s.logical(j, 1)} == 0", body)
        loops = s.loop(index, i, step["iterations"], step["increment"], body)
        if transform == "interchange":
            loops = s.loop("int", j, factor, 1, loops)
        if transform:
            clause = {"tile": f"sizes({factor})", "unroll": f"partial({factor})"}.get(transform)
            loops = [s.directive(transform, clause), *loops]
        return [*s.index(index, i), *s.index(index, j)], loops

    def loop_code(
        self, step: Step, w: Writer, name: str, clauses: Clauses, closing: Clauses, counter: str
    ) -> Lines:
        """`counter` is the condition under which a task counts the loop's iterations as due."""
        s, count, done = w.syntax, step["count"], f"done{step.number}"
        if step["marked"]:
            indices, loops = self.nest(step, w)
            due = w.due(step, count * (count + 1) // 2, counter)
            return [*indices, *due, *s.construct(name, clauses, loops, closing)]
        adds = [s.add(f"sum{step.number}", 1)] if step["reduction"] else []
        indices, loops = self.nest(step, w, s.scope([s.add(done, 1), *adds]))
        head = [*indices, *s.variable("long", done, 0), *w.due(step, count, counter)]
        return [*head, *s.construct(name, clauses, loops, closing), *w.done(step, done)]

    def chunks(self, visit: Visit, schedule: str) -> Iterator[tuple[int, int]]:
        total, size, chunk = visit.step["count"], visit.task.team.size, visit.step["chunk"]
        if schedule == "static":
            chunk = chunk or -(-total // size) or 1
            for start in range(visit.task.thread_number * chunk, total, size * chunk):
                yield start, min(chunk, total - start)
            return
        while (start := visit.shared.get("next", 0)) < total:
            share = (total - start) // size if schedule == "guided" else 0
            length = min(max(chunk or 1, share), total - start)
            visit.shared["next"] = start + length
            yield start, length

    def iterate(
        self, visit: Visit, task: Task, chunks: Iterable[tuple[int, int]], singly: bool
    ) -> Activity:
        dispatch = visit.machine.bound("dispatch", task)
        for start, length in chunks:
            if not singly:
                yield {**dispatch, "kind": self.chunk_kind, "start": start, "iterations": length}
            for value in range(start, start + length) if visit.step["marked"] else ():
                if singly:
                    yield {**dispatch, "kind": "ompt_dispatch_iteration", "instance": value}
                yield from visit.body(value, task)


class Loop(AnyLoop, Worksharing):
    kind = "loop"
    options = {
        "iterations": ITERATIONS,
        "schedule": choice("static", "dynamic", "guided", "auto", "runtime"),
        "chunk": SIZE,
        "monotonic": OFF,
        "simd": OFF,
        "nowait": OFF,
        "reduction": OFF,
        "stride": STRIDE,
        "down": OFF,
        "index": INDEX,
        "collapse": number(1, 16),
        "transform": choice("tile", "unroll", "reverse", "interchange"),
        "factor": number(1, 16, 2),
        "steps": STEPS,
    }
    chunk_kind = "ompt_dispatch_ws_loop_chunk"

    def is_cancelled(self, written: Options) -> bool:
        return any(kind == "cancel" for kind, _ in written_steps(written))

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["chunk"] and step["schedule"] in (None, "auto", "runtime"):
            yield "takes a chunk only with a static, dynamic or guided schedule"
        for modifier in _MODIFIERS:
            if step[modifier] and not step["schedule"]:
                yield f"takes {modifier} only with a schedule"
        if step["transform"] and (step["collapse"] or not step["marked"]):
            limit = MARKED_ITERATIONS
            yield f"takes a transform only without collapse and up to {limit} iterations"
        yield from super().objections(step, place)

    def code(self, step: Step, w: Writer) -> Lines:
        modifiers = ", ".join(each for each in _MODIFIERS if step[each])
        modifier = f"{modifiers}: " if modifiers else ""
        chunk = f", {w.syntax.literal(step['chunk'])}" if step["chunk"] else ""
        clauses = (
            step["schedule"] and f"schedule({modifier}{step['schedule']}{chunk})",
            step["collapse"] and "collapse(2)",
            step.holds("ordered") and "ordered",
            step.holds("doacross") and f"ordered({_dimensions(step)})",
            w.reduction(step),
        )
        nowait = [step["nowait"] and "nowait"]
        return self.loop_code(step, w, w.syntax.loop_directive, clauses, nowait, FIRST_THREAD)

    def run(self, visit: Visit) -> Activity:
        step, chance = visit.step, visit.machine.chance
        schedule = step["schedule"] if step["schedule"] in ("dynamic", "guided") else "static"
        named = visit.shared.setdefault("named", chance())
        singly = visit.shared.setdefault("singly", step["marked"] and chance(usual=False))
        share = self.iterate(visit, visit.task, self.chunks(visit, schedule), singly)
        work_type = f"ompt_work_loop_{schedule}" if named else "ompt_work_loop"
        return work(visit, work_type, step["count"], share)


class Distribute(AnyLoop):
    kind = "distribute"
    options = {"iterations": ITERATIONS, "chunk": SIZE, "steps": STEPS}
    admits = ("parallel",)
    chunk_kind = "ompt_dispatch_distribute_chunk"

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step.outer.kind != "teams":
            yield "must stand directly in teams"
        yield from super().objections(step, place)

    def code(self, step: Step, w: Writer) -> Lines:
        chunk = step["chunk"] and f"dist_schedule(static, {w.syntax.literal(step['chunk'])})"
        return self.loop_code(step, w, "distribute", [chunk], (), "omp_get_team_num() == 0")

    def run(self, visit: Visit) -> Activity:
        share = self.iterate(visit, visit.task, self.chunks(visit, "static"), singly=False)
        return work(visit, "ompt_work_distribute", visit.step["count"], share)
