"""What device constructs report. Both forms of each callback are yielded; one is registered."""

from collections.abc import Sequence

from ompt_lint.model.reference.machine import Activity, Machine, Task
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, END, Event

_DEVICE = 0
_HOST = 1
_INT_BYTES = 4
_MODULE = {"device_num": _DEVICE, "module_id": 1}


def device_construct(
    machine: Machine, parent: Task, step: Step, kind: str, operations: Sequence[str | None]
) -> Activity:
    """None among `operations` is the submission of the region."""
    task = Task(machine.new_id(), parent.team, parent.thread)
    yield {
        "event": "task_create",
        "encountering_task_data": parent.id,
        "new_task_data": task.id,
        "flags": ("ompt_task_explicit", "ompt_task_target", "ompt_task_undeferred"),
        "has_dependences": 0,
    }
    yield machine.schedule(parent, "ompt_task_switch", task)
    if not machine.device_state:
        machine.device_state = "starting"
        yield {"event": "device_initialize", "device_num": _DEVICE, "type": "reference"}
        yield {"event": "device_load", **_MODULE}
        machine.device_state = "ready"
    yield lambda: machine.device_state == "ready"
    region = machine.new_id()
    ids = {"target_task_data": task.id, "target_data": region}

    def construct(endpoint: str) -> Activity:
        shared = {"kind": kind, "endpoint": endpoint, "device_num": _DEVICE, "task_data": parent.id}
        yield {"event": "target_emi", **shared, **ids}
        yield {"event": "target", **shared, "target_id": region}

    yield from construct(BEGIN)
    for operation in operations:
        details: Event = {"host_op_id": machine.new_id()}
        if operation:
            inbound = "from" in operation
            details["optype"] = f"ompt_target_data_{operation}"
            details["src_device_num"] = _DEVICE if inbound else _HOST
            details["dest_device_num"] = _HOST if inbound else _DEVICE
            details["bytes"] = step["elements"] * _INT_BYTES
        name = "target_data_op" if operation else "target_submit"
        own_ids = ids if operation else {"target_data": region}
        for endpoint in (BEGIN, END) if machine.chance() else ("ompt_scope_beginend",):
            yield {"event": f"{name}_emi", "endpoint": endpoint, **own_ids, **details}
        yield {"event": name, "target_id": region, **details}
    yield from construct(END)
    yield machine.schedule(task, "ompt_task_complete", parent)


def device_end(machine: Machine) -> Activity:
    if machine.device_state:
        yield {"event": "device_unload", **_MODULE}
        yield {"event": "device_finalize", "device_num": _DEVICE}
