"""What a traced device owes the tool: records of operations, and the buffers that it was lent."""

from collections import defaultdict
from dataclasses import dataclass, field

from ompt_lint.trace.events import ALWAYS, END, Event

SUBMISSION, DATA_OPERATION = "target_submit_emi", "target_data_op_emi"
TRACING_EVENTS = ("target_", "device_", "buffer_")


@dataclass(slots=True)
class Operation:
    """`devices` may record it. It `is_barred` if they were all paused or stopped."""

    callback: Event
    devices: set[int]
    is_owed: bool
    is_barred: bool
    clock_before: int = 0


@dataclass(slots=True)
class _Device:
    promised: set[str]
    halts: set[str] = field(default_factory=set)
    may_drop: bool = False


class Tracing:
    """After each event, `operation` is the one that a record named, and `was_lent` says whether a
    completed buffer was. `undelivered` and `unreturned` are what a command or an end left behind.
    """

    def __init__(self) -> None:
        self.operation: Operation | None = None
        self.was_lent = True
        self.undelivered: list[Operation] = []
        self.unreturned: list[Event] = []
        self._devices: dict[int, _Device] = {}
        self._device_of_thread: dict[int, int] = {}
        self._operations: dict[int, Operation] = {}
        self._lent: set[int] = set()
        self._untouched: dict[int, Event] = {}

    def feed(self, event: Event) -> None:
        # A trace may leave out any number.
        name, event = event["event"], defaultdict(int, event)
        if name == "device_tracing":
            promised = {SUBMISSION} if event["submissions"] == ALWAYS else set()
            promised |= {DATA_OPERATION} if event["data_operations"] else set()
            self._devices[event["device_num"]] = _Device(promised)
        elif name == "target_emi":
            self._device_of_thread[event["thread"]] = event["device_num"]
        elif name in (SUBMISSION, DATA_OPERATION) and event["endpoint"] != END:
            self._begin(event)
        elif name == "device_clock" and (operation := self._operations.get(event["host_op_id"])):
            operation.clock_before = event["now"]
        elif name == "device_record":
            self._deliver(event)
        elif name == "device_control":
            self._control(event)
        elif name == "buffer_request":
            self._lend(event)
        elif name == "buffer_complete":
            self._take_back(event)
        elif name == "device_finalize":
            self._finalize(event["device_num"])

    def _begin(self, event: Event) -> None:
        name, ends = event["event"], (event.get("src_device_num"), event.get("dest_device_num"))
        numbers = [self._device_of_thread.get(event["thread"])] if name == SUBMISSION else ends
        devices = {n: self._devices[n] for n in numbers if n is not None and n in self._devices}
        # What else a device counts as its activity is left open.
        is_activity = name == SUBMISSION or "transfer" in str(event["optype"])
        owes = (name in d.promised and not d.halts and not d.may_drop for d in devices.values())
        is_barred = all(each.halts for each in devices.values())
        if devices:
            operation = Operation(event, set(devices), is_activity and all(owes), is_barred)
            self._operations[event["host_op_id"]] = operation

    def _deliver(self, record: Event) -> None:
        operation = self.operation = self._operations.get(record["host_op_id"])
        if operation:
            operation.is_owed = False
            # Both ends of a copy between devices may record it.
            if operation.devices == {record["device_num"]}:
                del self._operations[record["host_op_id"]]

    def _control(self, event: Event) -> None:
        device, command = self._devices.get(event["device_num"]), event["command"]
        drains = event["result"] and command in ("flush", "stop")
        self.undelivered = self._owed_by(event["device_num"]) if drains else []
        if not device or not event["result"]:
            return
        if command in ("pause", "stop"):
            device.halts.add(command)
        elif command == "resume":
            device.halts.discard("pause")
        elif command == "start":
            device.halts.discard("stop")
            device.may_drop = False

    def _lend(self, request: Event) -> None:
        if request["buffer"]:
            self._lent.add(request["buffer"])
            self._untouched[request["buffer"]] = request
        elif device := self._devices.get(request["device_num"]):
            device.may_drop = True
            for operation in self._owed_by(request["device_num"]):
                operation.is_owed = False

    def _take_back(self, event: Event) -> None:
        """Unless the tool may delete it, the pointer may lead into a buffer that devices share."""
        start = address = event["buffer"] or 0
        if not event["buffer_owned"]:
            start = max((each for each in self._lent if each <= address), default=address)
        self.was_lent = start in self._lent
        self._untouched.pop(start, None)
        if event["buffer_owned"]:
            self._lent.discard(start)

    def _finalize(self, number: int) -> None:
        self.undelivered = self._owed_by(number)
        for operation in self.undelivered:
            operation.is_owed = False
        was_last = self._devices.pop(number, None) and not self._devices
        self.unreturned = list(self._untouched.values()) if was_last else []

    def _owed_by(self, device: int) -> list[Operation]:
        return [
            each for each in self._operations.values() if each.is_owed and device in each.devices
        ]
