"""Steps that address the tool or the runtime itself."""

from collections.abc import Iterator
from typing import Any

from ompt_lint.model.code.syntax import Lines, Text
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import Construct, Place, choice, number
from ompt_lint.model.reference.machine import Activity
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.spec.data import builtin

_INT_MAX = 2**31 - 1
# No other word in a task's memory is likely to hold this.
_SENTINEL = 0x5EED0F7A5C
_NO_TOOL, _NO_CALLBACK, _SUCCESS = -2, -1, 0
# What `ask` has the tool compare; execute/c/ask.c does it.
TOPICS = (
    "processors",
    "places",
    "devices",
    "unique_ids",
    "callbacks",
    "task_memory",
    "foreign_thread",
    "target_info",
    "open_questions",
)
# These steer the tracing of the first device; execute/c/device-control.c does it.
TRACING_TOPICS = (
    "start_trace",
    "pause_trace",
    "resume_trace",
    "flush_trace",
    "stop_trace",
    "refused_buffers",
    "device_time",
)
# Asked before the program starts, since only an initializer is sure that it may register.
INITIALIZER_TOPICS = (
    "start_arguments",
    "mandatory_callbacks",
    "both_forms",
    "callbacks_in_initializer",
    "stored_data",
)


def _routines() -> Any:
    return builtin("profiles/first-calls.yaml")["routines"]


class Error(Construct):
    kind = "error"
    options = {
        "message": {"type": "string", "pattern": "^[ -~]*$", "maxLength": 200, "default": "warning"}
    }
    derived = ["length"]
    safe_under_mutex = True

    def derive(self, facts: Options) -> dict[str, Any]:
        return {"length": len(facts["message"])}

    def code(self, step: Step, w: Writer) -> Lines:
        message = f"message({w.syntax.quoted(step['message'])})"
        return [w.syntax.directive("error at(execution) severity(warning)", message)]

    def run(self, visit: Visit) -> Activity:
        text = {"message": visit.step["message"], "length": visit.step["length"]}
        yield {"event": "error", "severity": "ompt_warning", **text}


class ControlTool(Construct):
    kind = "control_tool"
    options = {"command": number(64, _INT_MAX, 64), "modifier": number(0, _INT_MAX, 0)}
    safe_under_mutex = True

    def code(self, step: Step, w: Writer) -> Lines:
        call = f"omp_control_tool({step['command']}, {step['modifier']}, 0)"
        heard = _SUCCESS if self.kind in w.scenario.callbacks else _NO_CALLBACK
        expected = heard if w.scenario.has_tool else _NO_TOOL
        if not (w.marks or w.answers):
            return [w.syntax.discard(call)]
        return [w.helper("answer", Text("omp_control_tool"), Text("the result"), expected, call)]

    def run(self, visit: Visit) -> Activity:
        yield {"event": "control_tool", **{k: visit.step[k] for k in ("command", "modifier")}}


class Routine(Construct):
    """Calls a routine that has no events."""

    kind = "routine"
    options = {"name": choice(*_routines(), default="omp_get_max_threads")}
    top_level = True

    def code(self, step: Step, w: Writer) -> Lines:
        name, routine = step["name"], _routines()[step["name"]]
        arguments = routine.get("arguments", ())
        if routine.get("void"):
            return [w.syntax.call(name, *arguments)]
        return [w.syntax.discard(f"{name}({', '.join(map(str, arguments))})")]


class Pause(Construct):
    """After a hard pause, a runtime may have finalized the tool."""

    kind = "pause"
    options = {"level": choice("soft", "hard", default="soft")}
    top_level = True

    def code(self, step: Step, w: Writer) -> Lines:
        # The routine may only be called when every explicit task is complete.
        wait = [w.syntax.directive("barrier")] if w.scenario.has("task", "taskloop") else []
        return [*wait, w.syntax.discard(f"omp_pause_resource_all(omp_pause_{step['level']})")]

    def run(self, visit: Visit) -> Activity:
        if visit.machine.scenario.has("task", "taskloop"):
            yield from visit.machine.barrier(visit.task, "ompt_sync_region_barrier_explicit")


class FinalizeTool(Construct):
    kind = "finalize_tool"
    top_level = True

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step.position[-1] + 1 < len(step.outer.written["steps"]):
            yield "must be the last step"
        if any(
            other.definition.creates_tasks and other.team is step.outer
            for other in step.outer.walk()
        ):
            yield "cannot follow tasks that no parallel step encloses"

    def code(self, step: Step, w: Writer) -> Lines:
        return [w.helper("finalize_tool")]


class Ask(Construct):
    """The tool calls entry points, and compares their answers with what is known to be true."""

    kind = "ask"
    options = {"about": choice(*TOPICS, *TRACING_TOPICS, *INITIALIZER_TOPICS, default="processors")}
    safe_under_mutex = True

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        task = step.outer
        if step["about"] == "task_memory" and (task.kind != "task" or task["undeferred"]):
            yield "about task_memory must stand directly in a task that may be deferred"
        if step["about"] in INITIALIZER_TOPICS and task.parent:
            yield "about registration must be a top-level step"
        if step["about"] in TRACING_TOPICS and (task.parent or not task.written.get("inquire")):
            yield "about a device's tracing must be a top-level step of a scenario that inquires"
        if step["about"] == "stored_data" and task.written.get("callbacks") != []:
            yield "about stored_data has its own callbacks, so the scenario needs `callbacks: []`"

    def captures(self, step: Step, w: Writer) -> Lines:
        wanted = step["about"] == "task_memory"
        return w.syntax.variable("long", f"kept{step.number}", _SENTINEL) if wanted else ()

    def code(self, step: Step, w: Writer) -> Lines:
        kept = f"kept{step.number}" if step["about"] == "task_memory" else 0
        return [w.helper("ask", Text(step["about"]), kept)]


class Sample(Construct):
    """Waits until every other thread stands still, and samples each with a signal."""

    kind = "sample"
    safe_under_mutex = True

    def code(self, step: Step, w: Writer) -> Lines:
        return [w.helper("sample")]
