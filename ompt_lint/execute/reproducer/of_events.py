"""Checks that show a wrong, missing or unexpected event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ompt_lint.execute.reproducer.check import PROBE, Check, Doubt, all_of, c_value, never, tests_of
from ompt_lint.execute.reproducer.tallies import balance, counting, is_like, misplaced, unbalanced
from ompt_lint.execute.results import Result
from ompt_lint.model.judge.failures import subject_event
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import (
    END,
    Event,
    callback_signatures,
    describe,
    event_fields,
    kinds_of,
    recording,
    settable_callbacks,
)
from ompt_lint.trace.violations import Accepted, Term, Violation

# What the tool calls the ids that the tracker knows.
_ROLES = {
    "current_task": ("current", "the current task"),
    "current_parallel": ("known[current].region", "the current region"),
    "starting_league": ("new_region", "the league that has just begun"),
    "new-task": ("new_task", "the task that was just created"),
}
_LONGEST_LOOP = 0x10000
_DOACROSS = ("_source", "_sink")


def event_checks(violation: Violation, kin: Sequence[Violation], run: Result) -> Iterator[Check]:
    """`kin` are the run's violations with the same signature."""
    event, name = violation.event, subject_event(violation)
    if name not in settable_callbacks():
        return
    if name == "dispatch" and violation.problem in ("dispatched-set", "parts"):
        yield from _of_chunks(violation, run.events)
    elif violation.rule == "missing-event" or name != event["event"]:
        wanted = {**(violation.wanted or violation.subject), "event": name}
        kinds = {
            key: value for key, value in kinds_of(wanted).items() if isinstance(value, str | tuple)
        }
        if violation.problem == "no-end":
            yield balance(event, kinds)
        yield from unbalanced(kinds, run, len(kin))
        yield counting(kinds, run, len(kin), is_whole=False)
        yield from misplaced(event, run)
    elif violation.argument in event:
        yield from _of_argument(violation, kin, run)
    else:
        yield from _of_ids(violation) if violation.rule == "id-lifetime" else ()
        yield from unbalanced(kinds_of(event), run, len(kin))
        fewer = counting(kinds_of(event), run, -len(kin))
        # An event that names the wrong object is not one too many, unless it creates that again.
        is_misnamed = violation.rule == "id-lifetime" and name not in recording()["creates"]
        yield replace(fewer, doubt=Doubt.GUESS) if is_misnamed else fewer
        yield from misplaced(event, run)


def reading_all_data(run: Result) -> Check:
    """For a pointer that leads nowhere. A tool dies of it before it can tell what it has found."""
    ids = {
        name: [
            f"ID({p.name})" for p in callback_signatures()[name].params if p.type == "ompt_data_t *"
        ]
        for name in run.registered
    }
    code = {name: [f"COUNT({' + '.join(each)});"] for name, each in ids.items() if each}
    remark = "The tool here only reads the data that it is given."
    return Check(before=code, with_all=True, remark=remark)


def late_start(violation: Violation) -> Check:
    check = never("return from a routine before the tool has started", PROBE, "!host_lookup")
    return replace(check, probe=(violation.event["step"], "leave"))


def _of_chunks(violation: Violation, events: Sequence[Event]) -> Iterator[Check]:
    wanted = violation.wanted or {}
    kinds = {"event": "dispatch", **({"kind": wanted["kind"]} if "kind" in wanted else {})}
    chunks = [each for each in events if is_like(each, kinds)]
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
    least = sum(each.get("iterations", 0) for each in chunks) + wanted.get("missing", 1)
    yield Check(
        "iterations are dispatched",
        least,
        before={"dispatch": [chunk, f"COUNT({is_chunk} ? chunk->iterations : 0);"]},
    )


def _of_argument(violation: Violation, kin: Sequence[Violation], run: Result) -> Iterator[Check]:
    event, argument, expected = violation.event, violation.argument, violation.expected
    name, found = event["event"], event[argument]
    field, tests = event_fields()[name][argument], tests_of(event, leaving_out=argument)
    subject = (
        f"events {describe({k: v for k, v in event.items() if k != argument})} whose {argument}"
    )
    if isinstance(expected, Term) and expected.name == "on-line":
        begin = next(e for e in run.events if e["line"] == expected.values["line"])
        if field.kind == "id" and begin[argument] is None:
            counted = f"events {describe(begin)} whose {argument} is NULL"
            yield never(counted, begin["event"], all_of(*tests_of(begin), f"!{argument}"))
        yield _of_pair(violation, begin, subject)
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
        check = never(f"{subject} are {show(listed)}", name, wrong)
        # It goes by their types, and those of a doacross loop recur in every iteration.
        is_doacross = any(str(each["dependence_type"]).endswith(_DOACROSS) for each in found)
        yield replace(check, doubt=Doubt.GUESS) if is_doacross else check
    elif field.kind in ("enum", "flags", "number"):
        is_parameter = argument not in ("start", "iterations")
        value = argument if is_parameter else f"((ompt_dispatch_chunk_t *)instance.ptr)->{argument}"
        more = [] if field.enum else [f"{value} == {c_value(found)}"]
        # The value that is wrong in one event may be due in another.
        others = (v for each in run.failures for v in each.violations if v.argument == argument)
        change = sum(each.expected in (found, Accepted(found)) for each in others) - sum(
            each.event.get(argument) == found for each in kin
        )
        if change < 0:
            yield counting(kinds_of(event) | {argument: found}, run, change, True, *more)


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
    elif value in (None, Accepted(None)) and not roles:
        yield never(f"{subject} is not NULL", name, all_of(*tests, f"{argument} != NULL"))
    elif argument == "thread_data":
        yield never(
            f"{subject} is not the thread's", name, all_of(*tests, "thread_data != own_data")
        )


def _of_ids(violation: Violation) -> Iterator[Check]:
    event = violation.event
    ids = [each.name for each in event_fields()[event["event"]].values() if each.kind == "id"]
    for name in (each for each in ids if event.get(each) == 0):
        counted = f"events {describe(event)} whose {name} is ompt_data_none"
        yield never(counted, event["event"], all_of(*tests_of(event), name, f"!{name}->value"))
    ended = " || ".join(f"known[ID({each})].ended" for each in ids if event.get(each))
    if ended and getattr(violation.found, "name", "") == "absent":
        condition = all_of(*tests_of(event), f"({ended})")
        yield never(f"events {describe(event)} that name what has ended", event["event"], condition)
