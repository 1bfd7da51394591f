"""Device constructs and device memory routines.

Both forms of each callback are yielded; the machine keeps the one that is registered.
"""

from collections.abc import Iterator, Sequence

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import OFF, Construct, Place, choice, number
from ompt_lint.model.reference.machine import Activity, Task
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import Options, Step
from ompt_lint.trace.events import BEGIN, END, Event

INT_BYTES = 4
_ELEMENTS = number(1, 1024, 4)
_DEVICE = number(0, 1, 0)
_VALUE, _FILL = 7, 1
SECOND_DEVICE, MEMSET = "second_device", "memset"


def devices_of(step: Step) -> tuple[int, ...]:
    """Its own, and then its peer."""
    return (step["device"], 1 - step["device"]) if step["peer"] else (step["device"],)


def _clauses(step: Step) -> list[object]:
    return [step["device"] and f"device({step['device']})", step["nowait"] and "nowait"]


class Offloading(Construct):
    def features(self, facts: Options) -> set[str]:
        needs_two = facts.get("device") or facts.get("peer")
        return {"target", SECOND_DEVICE} if needs_two else {"target"}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["nowait"] and not place.sequential:
            yield "takes nowait only outside parallel regions and tasks"

    def operation(
        self, visit: Visit, name: str | None, ids: Event, device: int, other: int | None = None
    ) -> Activity:
        """A data operation, or for None a submission. `other` is the host unless given."""
        details: Event = {"host_op_id": visit.machine.new_id()}
        if name:
            steps = visit.machine.scenario.steps.values()
            host = 2 if any(each["device"] or each["peer"] for each in steps) else 1
            ends = (host if other is None else other), device
            details["optype"] = f"ompt_target_data_{name}"
            details["src_device_num"], details["dest_device_num"] = (
                ends[::-1] if "from" in name else ends
            )
            details["bytes"] = visit.step["elements"] * INT_BYTES
        callback = "target_data_op" if name else "target_submit"
        own_ids = ids if name else {"target_data": ids["target_data"]}
        whole = "associate" in (name or "") or (ids["target_data"] and not visit.machine.chance())
        for endpoint in ("ompt_scope_beginend",) if whole else (BEGIN, END):
            yield {"event": f"{callback}_emi", "endpoint": endpoint, **own_ids, **details}
        yield {"event": callback, "target_id": ids["target_data"] or 0, **details}

    def offload(self, visit: Visit, kind: str, operations: Sequence[str | None]) -> Activity:
        machine, parent, device = visit.machine, visit.task, visit.step["device"]
        if visit.step["nowait"]:
            kind += "_nowait"
        task = Task(machine.new_id(), parent.team, parent.thread)
        yield {
            "event": "task_create",
            "encountering_task_data": parent.id,
            "new_task_data": task.id,
            "flags": ("ompt_task_explicit", "ompt_task_target", "ompt_task_undeferred"),
            "has_dependences": 0,
        }
        yield machine.schedule(parent, "ompt_task_switch", task)
        yield from machine.start_device(device)
        region = machine.new_id()
        ids = {"target_task_data": task.id, "target_data": region}

        def construct(endpoint: str) -> Activity:
            shared = {"kind": kind, "endpoint": endpoint, "device_num": device}
            yield {"event": "target_emi", **shared, "task_data": parent.id, **ids}
            yield {"event": "target", **shared, "task_data": parent.id, "target_id": region}

        yield from construct(BEGIN)
        for name in operations:
            yield from self.operation(visit, name, ids, device)
        yield from construct(END)
        yield machine.schedule(task, "ompt_task_complete", parent)


class Target(Offloading):
    kind = "target"
    options = {
        "map": choice("tofrom", "to", "from", "alloc", default="tofrom"),
        "elements": _ELEMENTS,
        "nowait": OFF,
        "device": _DEVICE,
    }

    def code(self, step: Step, w: Writer) -> Lines:
        s, data, count, i = w.syntax, f"data{step.number}", step["elements"], f"i{step.number}"
        clauses = f"map({step['map']}: {s.section(data, count)})", *_clauses(step)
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
        return self.offload(visit, "ompt_target", [*before, None, *after])


class TargetData(Offloading):
    kind = "target_data"
    options = {"elements": _ELEMENTS, "update": OFF, "nowait": OFF, "device": _DEVICE}

    def code(self, step: Step, w: Writer) -> Lines:
        s, data = w.syntax, f"data{step.number}"
        section, first = s.section(data, step["elements"]), s.element(data, 0)
        yield from (*s.storage("int", data, step["elements"]), s.assign(first, _VALUE))
        directives = [f"target enter data map(to: {section})"]
        if step["update"]:
            directives.append(f"target update to({section})")
        for directive in (*directives, f"target exit data map(from: {section})"):
            yield s.directive(directive, *_clauses(step))
            if step["nowait"]:
                yield s.directive("taskwait")
        yield from w.check(step, "the value from the device", _VALUE, first)

    def run(self, visit: Visit) -> Activity:
        yield from self.offload(visit, "ompt_target_enter_data", ["alloc", "transfer_to_device"])
        if visit.step["update"]:
            yield from self.offload(visit, "ompt_target_update", ["transfer_to_device"])
        yield from self.offload(visit, "ompt_target_exit_data", ["transfer_from_device", "delete"])


class TargetMemory(Offloading):
    """Allocates on the device, copies there and back, and frees, all by routines.

    With `peer`, the data comes back by way of the other device.
    """

    kind = "target_memory"
    options = {
        "elements": _ELEMENTS,
        "associate": OFF,
        "memset": OFF,
        "peer": OFF,
        "device": _DEVICE,
    }

    def features(self, facts: Options) -> set[str]:
        own = {self.kind, MEMSET} if facts.get("memset") else {self.kind}
        return super().features(facts) | own

    def code(self, step: Step, w: Writer) -> Lines:
        s, data, size = w.syntax, f"data{step.number}", step["elements"] * INT_BYTES
        host, first, last = "omp_get_initial_device()", step["device"], devices_of(step)[-1]
        far = {device: f"far{step.number}_{device}" for device in devices_of(step)}
        yield from (*s.storage("int", data, step["elements"]), s.assign(f"{data}[0]", _VALUE))
        for device, name in far.items():
            yield from s.variable("void *", name, f"omp_target_alloc({size}, {device})")
        yield s.call("omp_target_memcpy", far[first], data, size, 0, 0, first, host)
        if step["associate"]:
            yield s.call("omp_target_associate_ptr", data, far[first], size, 0, first)
            yield s.call("omp_target_disassociate_ptr", data, first)
        if step["memset"]:
            yield s.call("omp_target_memset", far[first], _FILL, size, first)
        if step["peer"]:
            yield s.call("omp_target_memcpy", far[last], far[first], size, 0, 0, last, first)
        yield s.assign(f"{data}[0]", 0)
        yield s.call("omp_target_memcpy", data, far[last], size, 0, 0, host, last)
        yield from (s.call("omp_target_free", name, device) for device, name in far.items())
        value = int.from_bytes([_FILL] * INT_BYTES) if step["memset"] else _VALUE
        yield from w.check(step, "the value from the device", value, f"{data}[0]")

    def run(self, visit: Visit) -> Activity:
        step, ids = visit.step, {"target_task_data": None, "target_data": None}
        devices = devices_of(step)
        between = ["associate", "disassociate"] if step["associate"] else []
        if step["memset"]:
            between.append("memset")
        for device in devices:
            yield from visit.machine.start_device(device)
            yield from self.operation(visit, "alloc", ids, device)
        for name in ("transfer_to_device", *between):
            yield from self.operation(visit, name, ids, devices[0])
        if step["peer"]:
            yield from self.operation(visit, "transfer_from_device", ids, *devices)
        yield from self.operation(visit, "transfer_from_device", ids, devices[-1])
        for device in devices:
            yield from self.operation(visit, "delete", ids, device)
