"""Checks that show a wrong answer of an entry point."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ompt_lint.execute.reproducer.check import (
    ANSWER_PARAMETERS,
    INITIALIZER,
    PROBE,
    SIGNAL,
    START,
    Check,
    Code,
    Doubt,
    all_of,
    c_value,
    never,
    tests_of,
)
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import CALLBACK_PREFIX, Event, describe
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.inquiry.memory import PROGRAM, SAMPLE
from ompt_lint.trace.violations import Term, Violation
from ompt_lint.trace.wording import words

_TASK_INFO = (
    "int task_flags, thread_num;",
    "ompt_data_t *task, *region;",
    "ompt_frame_t *frame;",
    "int result = get_task_info({level}, &task_flags, &task, &frame, &region, &thread_num);",
)
_PARALLEL_INFO = (
    "int size;",
    "ompt_data_t *region;",
    "int result = get_parallel_info({level}, &region, &size);",
)
_BEFORE_THE_FIRST = {
    "ompt_enumerate_states": "ompt_state_undefined",
    "ompt_enumerate_mutex_impls": "0",
}
# How the tool tells that a frame is at each place. `{}` is the address.
_FRAME_TESTS = {
    "unset": "(uint64_t){0} < 4096",  # What an unset register holds differs between programs.
    "address": "{0}",
    "returned": "{0} && (char *){0} <= (char *)__builtin_frame_address(0) + sizeof(void *)",
    "out-of-order": "is_below_younger({1}, {0})",
}


def answer_checks(violation: Violation, events: Sequence[Event]) -> Iterator[Check]:
    record = violation.event
    if record.get("entry") in _BEFORE_THE_FIRST:
        yield _of_enumeration(violation)
    elif record["event"] == "answer":
        yield _of_answer(record)
    elif record["event"] == "registration":
        yield _of_registration(record)
    elif record["event"] in ("thread_info", "task_info", "parallel_info", "fault", "mark"):
        yield from _at_its_occasion(violation, events)


def asking_everywhere() -> Check:
    """For a run that an inquiry has ended."""
    lines = [
        "for (int level = 0; level < 8; level++) {",
        *(f"  {line.format(level='level')}" for line in _TASK_INFO),
        "  get_parallel_info(level, &region, &thread_num);",
        "}",
    ]
    places = (PROBE, "parallel_begin", "task_create", "sync_region", "work")
    return Check(before=dict.fromkeys(places, lines), probe=(0, "leave"), with_all=True)


def _of_enumeration(violation: Violation) -> Check:
    record = violation.event
    entry = record["entry"]
    asking = f"(result = {entry.removeprefix('ompt_')}(item, &item, &name)) == 1"
    lines = [
        f"int item = {_BEFORE_THE_FIRST[entry]}, result, count = 0;",
        "const char *name = NULL;",
    ]
    lines.append(f"while (count++ < 256 && {asking})")
    if record["event"] == "answer":
        return never(f"ends of {entry} other than 0", INITIALIZER, "result != 0", *lines, "  ;")
    name = record["name"]
    has_name = "!name" if name is None else f"name && !strcmp(name, {json.dumps(name)})"
    counted = f"items of {entry} with the value {record['value']} and the name {show(name)}"
    return never(counted, INITIALIZER, f"item == {record['value']} && {has_name}", *lines)


def _of_registration(record: Event) -> Check:
    def setting(name: str) -> str:
        return f"set_callback({CALLBACK_PREFIX}{name}, (ompt_callback_t)ignore)"

    counted = f"answers {record['answer']} for {record['callback']}"
    first = [f"{setting(record['beside'])};"] if record["beside"] else []
    counted += f" beside {record['beside']}" if record["beside"] else ""
    return never(
        counted, INITIALIZER, f"{setting(record['callback'])} == {record['answer']}", *first
    )


def _of_answer(record: Event) -> Check:
    entry, what = record["entry"], record["what"]
    counted = f"wrong answers of {entry}, about {what}"
    if entry.endswith("lookup") and what.startswith("ompt_"):
        place = INITIALIZER if entry == "lookup" else "device_initialize"
        return never(f"lookups that lack {what}", place, f'lookup && !lookup("{what}")')
    if (entry, what) == (START, "omp_version"):
        return never(
            f"starts with omp_version {record['found']}", START, f"version == {record['found']}"
        )
    if entry == "ompt_get_callback" and not record["expected"]:
        asking = ["ompt_callback_t found;", "COUNT(get_callback(ompt_callback_flush, &found));"]
        return Check(counted, most=0, before={PROBE: asking}, probe=(0, "leave"))
    if entry == "ompt_get_callback":
        asked = "get_callback(ompt_callback_thread_begin, &found)"
        setting = "set_callback(ompt_callback_thread_begin, (ompt_callback_t)ignore);"
        asking = ["ompt_callback_t found;", f"COUNT(!{asked} || found != (ompt_callback_t)ignore);"]
        if "initializer" in what:
            return Check(counted, most=0, before={INITIALIZER: [setting, *asking]})
        return Check(
            counted, most=0, before={INITIALIZER: [setting], PROBE: asking}, probe=(0, "leave")
        )
    is_this = f"!strcmp(entry, {json.dumps(entry)}) && !strcmp(what, {json.dumps(what)})"
    comparing = [
        f"static void record_answer{ANSWER_PARAMETERS} {{",
        f"  if ({is_this} && found != expected)",
        '    COUNT(1), printf("%s: %s is %ld, not %ld\\n", entry, what, found, expected);',
        "}",
    ]
    # The program expects the answer of a callback, unless it expects to hear that there is none.
    is_answered = entry == "omp_control_tool" and record["expected"] >= 0
    before: Code = {"control_tool": []} if is_answered else {}
    return Check(counted, most=0, before=before, declarations=comparing)


def _at_its_occasion(violation: Violation, events: Sequence[Event]) -> Iterator[Check]:
    record = violation.event
    earlier = [e for e in events if e["thread"] == record["thread"] and e["line"] <= record["line"]]
    latest = next(e for e in reversed(earlier) if e["event"] not in ("result", *inquiry_records()))
    during = (
        PROGRAM
        if record["event"] == "mark"
        else next(e["during"] for e in reversed(earlier) if "during" in e)
    )
    asking, condition = _question(violation, latest)
    if not condition:
        return
    level = f" of level {record['level']}" if "level" in record else ""
    counted = f"answers whose {violation.argument}{level} is {words(violation.found)}"
    check = Check(counted, most=0) if record["event"] != "fault" else Check()
    if violation.argument.endswith("_frame_flags") and violation.found != "other bits":
        check = replace(check, doubt=Doubt.GUESS)  # A fix may change the frame, and not its flags.
    lines = [*asking, f"COUNT({condition});"]
    if during == PROGRAM:
        for mark in [e for e in earlier if e["event"] == "mark"][-1:]:
            opening = next(
                e for e in events if e["event"] == "mark" and e["token"] == mark["token"]
            )
            yield replace(check, before={PROBE: lines}, probe=(opening["step"], mark["phase"]))
    elif during == SAMPLE:
        yield _sampled(check, lines, latest if violation.problem == "wait" else None)
    else:
        guarded = [f"if ({all_of(*tests_of(latest))}) {{", *(f"  {line}" for line in lines), "}"]
        where = f"{check.counted} in {describe(latest)}" if check.counted else ""
        yield replace(check, counted=where, after={latest["event"]: guarded})


def _sampled(check: Check, lines: list[str], wait: Event | None) -> Check:
    noting = {
        "thread_begin": ["threads[__sync_fetch_and_add(&thread_count, 1) % 256] = pthread_self();"]
    }
    if wait and wait["event"] == "mutex_acquire":
        noting |= {
            "mutex_acquire": [f"is_waiting = {all_of(*tests_of(wait))};"],
            "mutex_acquired": ["is_waiting = 0;"],
        }
    elif wait:
        begins = "endpoint == ompt_scope_begin" + (
            f" && kind == {wait['kind']}" if "kind" in wait else ""
        )
        noting |= {
            "sync_region_wait": [f"is_waiting = {begins};"],
            "task_schedule": ["is_waiting = 0;"],
        }
    counted = f"{check.counted} in a thread that {'waits' if wait else 'is sampled'}"
    lines = ["if (!is_waiting) return;", *lines] if wait else lines
    return replace(check, counted=counted, before={**noting, SIGNAL: lines})


def _question(violation: Violation, latest: Event) -> tuple[list[str], str]:
    """The code that asks, and the condition that the answer is wrong."""
    record, level = violation.event, violation.event.get("level", 0)
    if record["event"] == "thread_info":
        return _about_thread(violation, latest)
    about_regions = (
        record["event"] == "parallel_info" or record.get("entry") == "ompt_get_parallel_info"
    )
    asking = [
        line.format(level=level) for line in (_PARALLEL_INFO if about_regions else _TASK_INFO)
    ]
    if record["event"] == "fault":
        if about_regions:
            return asking, "result == 2 && ID(region)"
        sparing = f"get_task_info({level}, NULL, NULL, &frame, NULL, NULL);"
        read = "ID(region) + ID(task) + (frame ? frame->exit_frame.value : 0)"
        return [*asking[:-1], sparing, asking[-1]], f"result == 2 && {read}"
    own = f"region_at({level})" if about_regions else f"task_at({level})"
    given = "ID(region)" if about_regions else "ID(task)"
    if violation.argument == "result":
        return asking, f"result != ({own} ? 2 : 0)"
    if violation.argument == ("parallel_data" if about_regions else "task_data"):
        return asking, f"result == 2 && {given} != {own}"
    if about_regions:
        return asking, f"result == 2 && {given} == {own} && size == {violation.found}"
    wrong = _about_task(violation, f"known[{own}]")
    alike = [f"known[{own}].flags == {c_value(violation.stay.flags)}"] if violation.stay else []
    is_same = [] if record["event"] == "mark" else [f"{given} == {own}"]
    return asking, wrong and all_of("result == 2", *is_same, *alike, wrong)


def _about_task(violation: Violation, tracked: str) -> str:
    argument, found, expected = violation.argument, violation.found, violation.expected
    if argument in ("exit_frame", "enter_frame") and isinstance(found, Term):
        return _FRAME_TESTS.get(found.name, "").format(
            f"frame->{argument}.ptr", violation.event["level"]
        )
    if argument.endswith("_frame_flags") and isinstance(expected, Term):
        owner = "ompt_frame_application" if expected.values.get("owner") == "application" else "0"
        is_set = f"frame->{argument.removesuffix('_flags')}.ptr"
        if found == "other bits":
            declared = "ompt_frame_application | ompt_frame_stackaddress"
            return f"{is_set} && (frame->{argument} & ~({declared}))"
        return f"{is_set} && (frame->{argument} & ompt_frame_application) != {owner}"
    return {
        "flags": f"task_flags == {c_value(found)}",
        "parallel_data": f"{'region && ' if found else ''}ID(region) != {tracked}.region",
        "thread_num": f"thread_num != {tracked}.index",
    }.get(argument, "")


def _about_thread(violation: Violation, latest: Event) -> tuple[list[str], str]:
    argument, found = violation.argument, violation.found
    if argument in ("state", "wait_id"):
        wrong = f"state == {show(found)}" if argument == "state" else "!awaited"
        return ["ompt_wait_id_t awaited = 0;", "int state = get_state(&awaited);"], wrong
    if argument == "task_frame" and isinstance(found, Term):
        test = _FRAME_TESTS.get(found.name, "!{0}").format(
            "encountering_task_frame->enter_frame.ptr", 0
        )
        return [], f"!encountering_task_frame || ({test})"
    if argument == "caller":
        told = "known[known[current].region].flags & ompt_parallel_invoker_runtime"
        return [], f"!known[current].index && is_called_by_runtime() != !!({told})"
    return [], "own_data && get_thread_data() != own_data" if argument == "thread_data" else ""
