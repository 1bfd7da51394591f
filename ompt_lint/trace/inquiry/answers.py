"""Entry points whose answers the tool has already set beside the truth, and the enumerations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import ALWAYS, older_forms
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.inquiry.states import FIRST_VENDOR_STATE
from ompt_lint.trace.violations import Term

_IMPLEMENTATIONS = "ompt_enumerate_mutex_impls"


@check("answer")
def answer(asked: Asked) -> Iterator[Wrong]:
    if asked["entry"] in asked.settings["entries"] and asked["expected"] != asked["found"]:
        yield Wrong("answer", str(asked["what"]), asked["expected"], asked["found"], about={})


@check("enumerated")
def enumerated(asked: Asked) -> Iterator[Wrong]:
    if asked["entry"] != asked.settings["entry"]:
        return
    value, name, wrong = asked["value"], asked["name"], partial(Wrong, "item", about={})
    if not name:
        yield wrong("name", Term("a-name"), None if name is None else Term("empty"))
    elif enum := asked.settings.get("enum"):
        interface = load_interface(None)
        declared = interface.enumerators.get(name)
        if declared and declared.value != value:
            yield wrong(
                "value", Term("declared-value", {"value": declared.value, "name": name}), value
            )
        elif value < FIRST_VENDOR_STATE and value not in interface.enums[enum].values.values():
            yield wrong(
                "value",
                Term("declared-or-vendor", {"type": enum, "first": FIRST_VENDOR_STATE}),
                value,
            )
    elif not value:
        yield wrong("value", Term("an-implementation"), "ompt_mutex_impl_none")


@check("mutex_acquire", "lock_init")
def mutex_implementation(asked: Asked) -> Iterator[Wrong]:
    listed, impl = asked.memory.enumerated.get(_IMPLEMENTATIONS), asked["impl"]
    if listed and impl is not None and impl not in listed and bool(impl) != asked.settings["none"]:
        yield Wrong("argument", "impl", Term("enumerated", {"entry": _IMPLEMENTATIONS}), impl)


@check("lock_init", "mutex_acquire", "lock_destroy")
def same_implementation(asked: Asked) -> Iterator[Wrong]:
    known, lock = asked.memory.implementations, asked["wait_id"]
    if asked["event"] == "lock_init":
        known[lock] = asked["impl"]
    elif asked["event"] == "lock_destroy":
        known.pop(lock, None)
    elif known.get(lock, asked["impl"]) != asked["impl"]:
        yield Wrong("argument", "impl", Term("as-at-init", {"value": known[lock]}), asked["impl"])


@check("registration")
def mandatory(asked: Asked) -> Iterator[Wrong]:
    """Of two forms of one callback that are both listed, either will do. The older comes first."""
    name, listed = asked["callback"], asked.settings["callbacks"]
    if asked["beside"] or name not in listed:
        return
    asked.memory.registered[name] = asked["answer"]
    older = older_forms().get(name, "")
    answers = asked["answer"], asked.memory.registered.get(older) if older in listed else None
    if ALWAYS not in answers and name not in older_forms().values():
        yield Wrong(
            "registration", "answer", ALWAYS, asked["answer"], {"event": name}, asked.record
        )


@check("registration")
def both_forms(asked: Asked) -> Iterator[Wrong]:
    if asked["beside"] and asked["answer"] not in asked.settings["refusals"]:
        refusal, about = asked.settings["refusals"][0], {"event": asked["callback"]}
        yield Wrong("second-registration", "answer", refusal, asked["answer"], about, asked.record)


@check("fault")
def no_fault(asked: Asked) -> Iterator[Wrong]:
    yield replace(asked.wrong("result", Term("an-answer"), Term("memory-fault")), problem="fault")
