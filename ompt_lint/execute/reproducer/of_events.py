"""Checks that show a wrong, missing or unexpected event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ompt_lint.execute.reproducer.check import PROBE, Check, all_of, c_value, never, tests_of
from ompt_lint.model.judge.failures import subject_event
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import (
    END,
    Event,
    describe,
    event_fields,
    kinds_of,
    recording,
    settable_callbacks,
)
from ompt_lint.trace.violations import Term, Violation

# What the tool calls the ids that the tracker knows.
_ROLES = {
    "current_task": ("current", "the current task"),
    "current_parallel": ("known[current].region", "the current region"),
    "starting_league": ("new_region", "the league that has just begun"),
    "new-task": ("new_task", "the task that was just created"),
}
_LONGEST_LOOP = 0x10000


def event_checks(
    violation: Violation, kin: Sequence[Violation], events: Sequence[Event]
) -> Iterator[Check]:
    """`kin` are the run's violations with the same signature."""
    event, name = violation.event, subject_event(violation)
    if name not in settable_callbacks():
        return
    if violation.rule == "work-coverage" and violation.problem in ("dispatched-set", "parts"):
        yield from _of_chunks(violation, events)
    elif violation.rule == "missing-event" or name != event["event"]:
        wanted = {**(violation.wanted or violation.subject), "event": name}
        kinds = {
            key: value for key, value in kinds_of(wanted).items() if isinstance(value, str | tuple)
        }
        if violation.problem == "no-end":
            yield _balance(event, kinds)
        yield _counting(kinds, events, len(kin), is_whole=False)
    elif violation.argument in event:
        yield from _of_argument(violation, kin, events)
    else:
        yield from _of_ids(violation) if violation.rule == "id-lifetime" else ()
        yield _counting(kinds_of(event), events, -len(kin))


def late_start(violation: Violation) -> Check:
    check = never("return from a routine before the tool has started", PROBE, "!host_lookup")
    return replace(check, probe=(violation.event["step"], "leave"))


def _counting(
    kinds: Event, events: Sequence[Event], change: int, is_whole: bool = True, *more: str
) -> Check:
    """A run that is right has `change` more such events than this one."""
    seen = sum(_is_like(each, kinds, is_whole) for each in events)
    code = {kinds["event"]: [f"COUNT({all_of(*tests_of(kinds, is_whole=is_whole), *more)});"]}
    values = [f"{key} {show(kinds[key])}" for key in kinds.keys() - kinds_of(kinds).keys()]
    counted = " with ".join([f"events {describe(kinds)}", *values])
    if change > 0:
        return Check(counted, least=seen + change, before=code)
    return Check(counted, most=max(seen + change, 0), before=code)


def _balance(begin: Event, end: Event) -> Check:
    """A fix may add the end, or take the begin away."""
    code = {begin["event"]: [f"COUNT({all_of(*tests_of(begin))});"]}
    closing = f"COUNT(-({all_of(*tests_of(end))}));"
    code[end["event"]] = [*code.get(end["event"], ()), closing]
    return Check(f"events {describe(begin)} without an end", most=0, before=code)


def _is_like(event: Event, kinds: Event, is_whole: bool) -> bool:
    def fits(wanted: object, found: object) -> bool:
        if is_whole or found is None:
            return wanted == found
        if isinstance(wanted, tuple) and isinstance(found, tuple):
            return set(wanted) <= set(found)
        return (
            str(found).startswith("ompt_work_loop")
            if wanted == "ompt_work_loop"
            else wanted == found
        )

    return all(fits(value, event.get(key)) for key, value in kinds.items())


def _of_chunks(violation: Violation, events: Sequence[Event]) -> Iterator[Check]:
    kinds = {
        "event": "dispatch",
        **({"kind": violation.wanted["kind"]} if violation.wanted else {}),
    }
    chunks = [each for each in events if _is_like(each, kinds, True)]
    is_chunk = all_of(*tests_of(kinds) or ["kind >= ompt_dispatch_ws_loop_chunk"])
    chunk = "const ompt_dispatch_chunk_t *chunk = instance.ptr;"
    step = violation.event.get("step")
    begins = (
        e for e in events if e["event"] == "work" and e.get("step") == step and e.get("count")
    )
    if (count := next(begins, {}).get("count", _LONGEST_LOOP)) < _LONGEST_LOOP:
        loop = f"for (uint64_t i = 0; {is_chunk} && i < chunk->iterations; i++)"
        mark = f"  if (chunk->start + i < {count}) COUNT(!dispatched[chunk->start + i]++);"
        yield Check(
            "different iterations are dispatched", count, before={"dispatch": [chunk, loop, mark]}
        )
    least = sum(each.get("iterations", 0) for each in chunks) + (violation.wanted or {}).get(
        "missing", 1
    )
    yield Check(
        "iterations are dispatched",
        least,
        before={"dispatch": [chunk, f"COUNT({is_chunk} ? chunk->iterations : 0);"]},
    )


def _of_argument(
    violation: Violation, kin: Sequence[Violation], events: Sequence[Event]
) -> Iterator[Check]:
    event, argument, expected = violation.event, violation.argument, violation.expected
    name, found = event["event"], event[argument]
    field, tests = event_fields()[name][argument], tests_of(event, leaving_out=argument)
    subject = (
        f"events {describe({k: v for k, v in event.items() if k != argument})} whose {argument}"
    )
    if isinstance(expected, Term) and expected.name == "on-line":
        yield _of_pair(
            violation, next(e for e in events if e["line"] == expected.values["line"]), subject
        )
    elif argument == "initial_value":
        stale = " || ".join(f"{each}->value" for each in recording()["creates"][name]["new"])
        yield never(
            f"events {describe(event)} whose data is not ompt_data_none",
            name,
            all_of(*tests, f"({stale})"),
        )
    elif field.kind == "id":
        yield from _of_id(violation, tests, subject)
    elif isinstance(violation.found, Term) and argument in ("codeptr_ra", "instance"):
        address = "instance.ptr" if argument == "instance" else argument
        if violation.found.name == "in-runtime":
            yield never(
                f"{subject} lies in the runtime", name, all_of(*tests, f"is_in_runtime({address})")
            )
        yield never(
            f"{subject} is not of the program's call",
            name,
            all_of(*tests, f"!is_on_stack({address})"),
        )
    elif argument == "deps":
        wrong = all_of(f"ndeps == {len(found)}", *map(_dependence_test, range(len(found)), found))
        listed = violation.found.values.get("items") if isinstance(violation.found, Term) else found
        yield never(f"{subject} are {show(listed)}", name, wrong)
    elif field.kind in ("enum", "flags", "number"):
        is_parameter = argument not in ("start", "iterations")
        value = argument if is_parameter else f"((ompt_dispatch_chunk_t *)instance.ptr)->{argument}"
        more = [] if field.enum else [f"{value} == {c_value(found)}"]
        yield _counting(kinds_of(event) | {argument: found}, events, -len(kin), True, *more)


def _dependence_test(index: int, item: Event) -> str:
    kind = item["dependence_type"]
    if isinstance(kind, str):
        return f"deps[{index}].dependence_type == {kind}"
    # It was never set, so it may be anything that is no type.
    types = load_interface(None).enums["ompt_dependence_type_t"].values.values()
    return all_of(*(f"deps[{index}].dependence_type != {value}" for value in types))


def _of_pair(violation: Violation, begin: Event, subject: str) -> Check:
    event, argument = violation.event, violation.argument
    is_id = event_fields()[event["event"]][argument].kind == "id"
    value = f"ID({argument})" if is_id else f"(uint64_t){argument}"
    closes = event["event"] == "parallel_end" or (
        event["event"] == begin["event"] and event.get("endpoint") == END
    )
    keeping = [
        f"if ({all_of(*tests_of(begin, argument))})",
        f"  begun[++open_count % 256] = {value};",
    ]
    comparing = [
        f"if ({all_of(*tests_of(event, argument), 'open_count')})",
        f"  COUNT(begun[open_count{'--' if closes else ''} % 256] != {value});",
    ]
    counted = f"{subject} is not that of {describe(begin)}"
    return Check(
        counted, most=0, before={event["event"]: comparing}, after={begin["event"]: keeping}
    )


def _of_id(violation: Violation, tests: Sequence[str], subject: str) -> Iterator[Check]:
    event, argument, expected = violation.event, violation.argument, violation.expected
    name, found = event["event"], event[argument]
    value = expected.values.get("value") if isinstance(expected, Term) else expected
    roles = [
        role
        for role in _ROLES
        if role == getattr(expected, "name", "") or (value and event.get(role) == value)
    ]
    for code, words in (_ROLES[role] for role in roles[:1]):
        is_given = [code] if found is None else [code, argument]
        yield never(
            f"{subject} is not {words}",
            name,
            all_of(*tests, *is_given, f"ID({argument}) != {code}"),
        )
    if not found:
        wrong = f"!{argument}" if found is None else f"{argument} && !{argument}->value"
        yield never(
            f"{subject} is {'NULL' if found is None else 'ompt_data_none'}",
            name,
            all_of(*tests, wrong),
        )
    elif not roles:
        yield never(f"{subject} is not NULL", name, all_of(*tests, argument))


def _of_ids(violation: Violation) -> Iterator[Check]:
    event = violation.event
    ids = (
        f.name
        for f in event_fields()[event["event"]].values()
        if f.kind == "id" and event.get(f.name)
    )
    ended = " || ".join(f"known[ID({each})].ended" for each in ids)
    if ended and getattr(violation.found, "name", "") == "absent":
        condition = all_of(*tests_of(event), f"({ended})")
        yield never(f"events {describe(event)} that name what has ended", event["event"], condition)
