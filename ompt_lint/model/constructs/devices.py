"""Device constructs and device memory routines.

Both forms of each callback are yielded; the machine keeps the one that is registered.
"""

from collections.abc import Iterator, Sequence

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import OFF, Construct, Place, choice, number
from ompt_lint.model.reference.machine import DEVICE, Activity, Task
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.trace.events import BEGIN, END, Event

INT_BYTES = 4
_ELEMENTS = number(1, 1024, 4)
_HOST = 1
_VALUE = 7


class Offloading(Construct):
    def features(self, facts: Options) -> set[str]:
        return {"target"}

    def operation(self, visit: Visit, name: str | None, ids: Event) -> Activity:
        """A data operation, or for None the submission of a region."""
        details: Event = {"host_op_id": visit.machine.new_id()}
        if name:
            inbound = "from" in name
            details["optype"] = f"ompt_target_data_{name}"
            details["src_device_num"] = DEVICE if inbound else _HOST
            details["dest_device_num"] = _HOST if inbound else DEVICE
            details["bytes"] = visit.step["elements"] * INT_BYTES
        callback = "target_data_op" if name else "target_submit"
        own_ids = ids if name else {"target_data": ids["target_data"]}
        whole = "associate" in (name or "") or (ids["target_data"] and not visit.machine.chance())
        for endpoint in ("ompt_scope_beginend",) if whole else (BEGIN, END):
            yield {"event": f"{callback}_emi", "endpoint": endpoint, **own_ids, **details}
        yield {"event": callback, "target_id": ids["target_data"] or 0, **details}

    def offload(self, visit: Visit, kind: str, operations: Sequence[str | None]) -> Activity:
        machine, parent = visit.machine, visit.task
        task = Task(machine.new_id(), parent.team, parent.thread)
        yield {
            "event": "task_create",
            "encountering_task_data": parent.id,
            "new_task_data": task.id,
            "flags": ("ompt_task_explicit", "ompt_task_target", "ompt_task_undeferred"),
            "has_dependences": 0,
        }
        yield machine.schedule(parent, "ompt_task_switch", task)
        yield from machine.start_device()
        region = machine.new_id()
        ids = {"target_task_data": task.id, "target_data": region}

        def construct(endpoint: str) -> Activity:
            shared = {"kind": kind, "endpoint": endpoint, "device_num": DEVICE}
            yield {"event": "target_emi", **shared, "task_data": parent.id, **ids}
            yield {"event": "target", **shared, "task_data": parent.id, "target_id": region}

        yield from construct(BEGIN)
        for name in operations:
            yield from self.operation(visit, name, ids)
        yield from construct(END)
        yield machine.schedule(task, "ompt_task_complete", parent)


class Target(Offloading):
    kind = "target"
    options = {
        "map": choice("tofrom", "to", "from", "alloc", default="tofrom"),
        "elements": _ELEMENTS,
        "nowait": OFF,
    }

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["nowait"] and not place.sequential:
            yield "takes nowait only outside parallel regions and tasks"

    def code(self, step: Step, w: Writer) -> Lines:
        s, data, count, i = w.syntax, f"data{step.number}", step["elements"], f"i{step.number}"
        clauses = f"map({step['map']}: {s.section(data, count)})", step["nowait"] and "nowait"
        fill = s.loop("int", i, count, 1, [s.assign(s.element(data, s.logical(i, 1)), _VALUE)])
        yield from (*s.storage("int", data, count), *s.index("int", i))
        yield from s.construct("target", clauses, fill)
        if step["nowait"]:
            yield s.directive("taskwait")
        if "from" in step["map"]:
            last = s.element(data, count - 1)
            yield from w.check(step, "the value from the device", _VALUE, last)

    def run(self, visit: Visit) -> Activity:
        mapped = visit.step["map"]
        before = ["alloc", *["transfer_to_device"] * ("to" in mapped)]
        after = [*["transfer_from_device"] * ("from" in mapped), "delete"]
        kind = "ompt_target_nowait" if visit.step["nowait"] else "ompt_target"
        return self.offload(visit, kind, [*before, None, *after])


class TargetData(Offloading):
    kind = "target_data"
    options = {"elements": _ELEMENTS, "update": OFF}

    def code(self, step: Step, w: Writer) -> Lines:
        s, data = w.syntax, f"data{step.number}"
        section, first = s.section(data, step["elements"]), s.element(data, 0)
        yield from (*s.storage("int", data, step["elements"]), s.assign(first, _VALUE))
        yield s.directive(f"target enter data map(to: {section})")
        if step["update"]:
            yield s.directive(f"target update to({section})")
        yield s.directive(f"target exit data map(from: {section})")
        yield from w.check(step, "the value from the device", _VALUE, first)

    def run(self, visit: Visit) -> Activity:
        yield from self.offload(visit, "ompt_target_enter_data", ["alloc", "transfer_to_device"])
        if visit.step["update"]:
            yield from self.offload(visit, "ompt_target_update", ["transfer_to_device"])
        yield from self.offload(visit, "ompt_target_exit_data", ["transfer_from_device", "delete"])


class TargetMemory(Offloading):
    """Allocates on the device, copies there and back, and frees, all by routines."""

    kind = "target_memory"
    options = {"elements": _ELEMENTS, "associate": OFF}

    def features(self, facts: Options) -> set[str]:
        return {"target", self.kind}

    def code(self, step: Step, w: Writer) -> Lines:
        s, data, far = w.syntax, f"data{step.number}", f"far{step.number}"
        size, host = step["elements"] * INT_BYTES, "omp_get_initial_device()"
        yield from (*s.storage("int", data, step["elements"]), s.assign(f"{data}[0]", _VALUE))
        yield from s.variable("void *", far, f"omp_target_alloc({size}, {DEVICE})")
        yield s.call("omp_target_memcpy", far, data, size, 0, 0, DEVICE, host)
        if step["associate"]:
            yield s.call("omp_target_associate_ptr", data, far, size, 0, DEVICE)
            yield s.call("omp_target_disassociate_ptr", data, DEVICE)
        yield s.assign(f"{data}[0]", 0)
        yield s.call("omp_target_memcpy", data, far, size, 0, 0, host, DEVICE)
        yield s.call("omp_target_free", far, DEVICE)
        yield from w.check(step, "the value from the device", _VALUE, f"{data}[0]")

    def run(self, visit: Visit) -> Activity:
        between = ("associate", "disassociate") if visit.step["associate"] else ()
        yield from visit.machine.start_device()
        for name in ("alloc", "transfer_to_device", *between, "transfer_from_device", "delete"):
            yield from self.operation(visit, name, {"target_task_data": None, "target_data": None})
