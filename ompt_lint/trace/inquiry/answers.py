"""Entry points whose answers the tool has already set beside the truth, and the enumerations."""

from collections.abc import Iterator

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import ALWAYS, describe, older_forms
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.inquiry.states import FIRST_VENDOR_STATE

_IMPLEMENTATIONS = "ompt_enumerate_mutex_impls"


@check("answer")
def answer(asked: Asked) -> Iterator[Wrong]:
    if asked["entry"] in asked.settings["entries"] and asked["expected"] != asked["found"]:
        yield Wrong(
            "found", asked["expected"], asked["found"], f"{asked['entry']}: {asked['what']}"
        )


@check("enumerated")
def enumerated(asked: Asked) -> Iterator[Wrong]:
    if asked["entry"] != asked.settings["entry"]:
        return
    value, name, of = asked["value"], asked["name"], f"an item of {asked['entry']}"
    if not name:
        yield Wrong("name", "a name", "NULL" if name is None else "empty", of)
    elif enum := asked.settings.get("enum"):
        declared = load_interface(None).enumerators.get(name)
        if declared and declared.value != value:
            yield Wrong("value", f"{declared.value} for {name}", value, of)
        elif (
            value < FIRST_VENDOR_STATE
            and value not in load_interface(None).enums[enum].values.values()
        ):
            yield Wrong("value", f"an {enum}, or {FIRST_VENDOR_STATE} and above", value, of)
    elif not value:
        yield Wrong("value", "an implementation", "ompt_mutex_impl_none", of)


@check("mutex_acquire", "lock_init")
def mutex_implementation(asked: Asked) -> Iterator[Wrong]:
    listed, impl = asked.ancestry.enumerated.get(_IMPLEMENTATIONS), asked["impl"]
    if listed and impl is not None and impl not in listed and bool(impl) != asked.settings["none"]:
        yield Wrong("impl", f"one that {_IMPLEMENTATIONS} gives", impl, describe(asked.record))


@check("lock_init", "mutex_acquire", "lock_destroy")
def same_implementation(asked: Asked) -> Iterator[Wrong]:
    known, lock = asked.ancestry.implementations, asked["wait_id"]
    if asked["event"] == "lock_init":
        known[lock] = asked["impl"]
    elif asked["event"] == "lock_destroy":
        known.pop(lock, None)
    elif known.get(lock, asked["impl"]) != asked["impl"]:
        yield Wrong("impl", f"{known[lock]} as in lock_init", asked["impl"], describe(asked.record))


@check("registration")
def mandatory(asked: Asked) -> Iterator[Wrong]:
    """Of two forms of one callback that are both listed, either will do. The older comes first."""
    name, listed = asked["callback"], asked.settings["callbacks"]
    if asked["beside"] or name not in listed:
        return
    asked.ancestry.registered[name] = asked["answer"]
    older = older_forms().get(name, "")
    answers = asked["answer"], asked.ancestry.registered.get(older) if older in listed else None
    if ALWAYS not in answers and name not in older_forms().values():
        yield Wrong("answer", ALWAYS, asked["answer"], f"ompt_set_callback for {name}")


@check("registration")
def both_forms(asked: Asked) -> Iterator[Wrong]:
    if asked["beside"] and asked["answer"] not in asked.settings["refusals"]:
        of = f"ompt_set_callback for {asked['callback']} beside {asked['beside']}"
        yield Wrong("answer", asked.settings["refusals"][0], asked["answer"], of)


@check("device_tracing", "target_submit_emi", "device_record", "device_finalize", "target_emi")
def device_records(asked: Asked) -> Iterator[Wrong]:
    """Each submission to a device that promises its records has one before the device ends."""
    devices, name = asked.ancestry.traced_devices, asked["event"]
    if name == "device_tracing" and asked["submissions"] == ALWAYS:
        devices[asked["device_num"]] = set()
    elif name == "target_emi":
        asked.thread.device = asked["device_num"]
    elif name == "target_submit_emi" and asked["endpoint"] != "ompt_scope_end":
        devices.get(asked.thread.device, set()).add(asked["host_op_id"])
    elif name == "device_record":
        devices.get(asked["device_num"], set()).discard(asked["host_op_id"])
    elif name == "device_finalize" and devices.pop(asked["device_num"], None):
        found = "finalized with submissions that no trace record names"
        yield Wrong("device_num", "flushed first", found, "device_finalize")
