"""A device's trace records and buffers, set beside the callbacks on the host."""

from collections.abc import Iterator

from ompt_lint.trace.codecs import c_value
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.inquiry.tracing import SUBMISSION, Operation
from ompt_lint.trace.violations import Accepted, Term


def _wrong(asked: Asked, argument: str, expected: object, found: object) -> Wrong:
    about = {"event": asked["of"] or SUBMISSION}
    return Wrong("device-record", argument, expected, found, about)


def _operation(asked: Asked) -> Operation | None:
    """The one that the record names, if it is of the record's kind."""
    operation = asked.memory.tracing.operation
    return operation if operation and operation.callback["event"] == asked["of"] else None


@check("device_record")
def record_id(asked: Asked) -> Iterator[Wrong]:
    if asked["of"] and not _operation(asked):
        yield _wrong(asked, "host_op_id", Term("announced-operation"), asked["host_op_id"])


@check("device_record")
def record_device(asked: Asked) -> Iterator[Wrong]:
    if (operation := _operation(asked)) and asked["device_num"] not in operation.devices:
        yield _wrong(asked, "device_num", Accepted(sorted(operation.devices)), asked["device_num"])


@check("device_record")
def record_values(asked: Asked) -> Iterator[Wrong]:
    if not (operation := _operation(asked)):
        return
    for name in asked.settings["fields"]:
        given, found = operation.callback.get(name), asked[name]
        number = c_value("ompt_target_data_op_t", given) if isinstance(given, str) else given
        if None not in (number, found) and number != found:
            yield _wrong(asked, name, given, found)


@check("device_record")
def record_thread(asked: Asked) -> Iterator[Wrong]:
    if asked["thread_id"] == 0:
        yield _wrong(asked, "thread_id", Term("an-identifier"), "ompt_id_none")


@check("device_record")
def record_times(asked: Asked) -> Iterator[Wrong]:
    """A time of 0 is ompt_time_none."""
    if asked["ended"] and asked["ended"] < (asked["began"] or 0):
        yield _wrong(asked, "end_time", Term("after-its-start"), Term("before-its-start"))


@check("device_record")
def record_clock(asked: Asked) -> Iterator[Wrong]:
    operation = _operation(asked)
    if operation and asked["began"] and asked["began"] < operation.clock_before:
        yield _wrong(asked, "time", Term("after-callback"), Term("before-callback"))
    elif asked["now"] and (asked["ended"] or 0) > asked["now"]:
        yield _wrong(asked, "end_time", Term("before-delivery"), Term("after-delivery"))


@check("device_record")
def halted_records(asked: Asked) -> Iterator[Wrong]:
    if (operation := _operation(asked)) and operation.is_barred:
        yield _wrong(asked, "host_op_id", Term("while-tracing"), Term("while-halted"))


@check("device_finalize")
def device_records(asked: Asked) -> Iterator[Wrong]:
    if asked.memory.tracing.undelivered:
        yield Wrong("argument", "device_num", Term("flushed"), Term("unflushed"))


@check("device_control")
def flushed_records(asked: Asked) -> Iterator[Wrong]:
    if count := len(asked.memory.tracing.undelivered):
        yield Wrong("kept-records", asked["command"], 0, count, about={})


@check("buffer_complete", "device_finalize")
def device_buffers(asked: Asked) -> Iterator[Wrong]:
    tracing = asked.memory.tracing
    if asked["event"] == "buffer_complete" and not tracing.was_lent:
        yield Wrong("argument", "buffer", Term("lent-buffer"), Term("other-buffer"))
    elif asked["event"] == "device_finalize" and tracing.unreturned:
        yield Wrong(
            "argument",
            "buffer",
            Term("handed-back"),
            Term("never-handed-back"),
            at=tracing.unreturned[0],
        )
