"""A regression test in the style of LLVM's openmp/runtime/test/ompt."""

from collections.abc import Iterator

from ompt_lint.execute.bench import Result, scenario_environment
from ompt_lint.execute.program import features
from ompt_lint.execute.reproducer.files import comment, needs_the_tool, program_source
from ompt_lint.model.judge import RUN_RULES, Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import Event, event_fields
from ompt_lint.trace.readers.callback_h import spellings

_QUOTE = "//> "
_UNSTABLE_KINDS = ("id", "address")


def lit_test(result: Result, failure: Failure, kept: Scenario) -> str:
    """Fails on a runtime that has the defect, and passes once the events are as required.

    `kept` is the result's scenario, with the requirements of other defects ignored.
    """
    if checks := [] if needs_the_tool(result.scenario) else list(_checks(result, failure)):
        commands = _printing_commands(result)
        body = ['#include "callback.h"', program_source(result, failure), *checks]
    else:
        # FileCheck cannot follow ids across threads, so the test holds the scenario itself.
        commands = [
            f"sed -n 's,^{_QUOTE},,p' %s > %t.yaml",
            "ompt-lint conform --compiler %clang %t.yaml",
        ]
        body = [_QUOTE + line for line in kept.to_yaml().splitlines()]
    requirement = failure.first.requirement
    lines = [
        *(f"// RUN: {command}" for command in commands),
        "// REQUIRES: ompt",
        *(["// UNSUPPORTED: gcc"] if result.compiler.family == "clang" else []),
        "",
        comment(f"{requirement.reference}: {requirement.says}."),
        *body,
    ]
    return "\n".join(lines).rstrip() + "\n"


def _printing_commands(result: Result) -> list[str]:
    scenario = result.scenario
    flags = [f for f in result.compiler.flags(features(scenario)) if f != "-fopenmp"]
    flags += [f"-O{scenario.optimize}"] if scenario.optimize else []
    settings = [f"{name}={value}" for name, value in scenario_environment(scenario).items()]
    run = " ".join([*(["env", *settings] if settings else []), "%libomp-run"])
    return [" ".join(["%libomp-compile", *flags]), f"{run} > %t.out", "FileCheck %s < %t.out"]


def _checks(result: Result, failure: Failure) -> Iterator[str]:
    violation = failure.first
    if violation.rule in RUN_RULES:
        yield "// CHECK: 0: ompt_event_runtime_shutdown"
        return
    if violation.rule == "work-coverage" and "start" not in (violation.wanted or {}):
        return
    if violation.wanted:
        event = violation.wanted
        change = sum(each.wanted == event for each in failure.violations)
    elif violation.rule == "unexpected-event":
        event = _pinned(violation.event)
        change = -sum(_pinned(each.event) == event for each in failure.violations)
    else:
        return
    if not (printed := _printed(event)):
        return
    pattern, shown = printed
    seen = sum(_has(each, shown) for each in result.events)
    callback = event["event"]
    yield f"// CHECK-NOT: {{{{^}}}}0: Could not register callback 'ompt_callback_{callback}'"
    if seen + change:
        yield f"// CHECK-COUNT-{seen + change}: {pattern}"
    yield f"// CHECK-NOT: {pattern}"


def _pinned(event: Event) -> Event:
    fields = event_fields()[event["event"]].values()
    return {"event": event["event"], **{f.name: event[f.name] for f in fields if f.enum}}


def _has(event: Event, shown: Event) -> bool:
    for name, value in shown.items():
        found = event.get(name)
        if isinstance(value, frozenset):
            if found not in value:
                return False
        elif not (set(value) <= set(found or ()) if isinstance(value, tuple) else found == value):
            return False
    return True


def _printed(event: Event) -> tuple[str, Event] | None:
    """A FileCheck pattern for the event, and the arguments that the pattern tells apart."""
    for name, spelling in spellings().items():
        if not _has(event, spelling.fixed):
            continue
        shown, pattern = dict(spelling.fixed), f"ompt_event_{name}:"
        if shown.get("work_type") == "ompt_work_loop":
            kinds = load_interface(None).enums["ompt_work_t"].values
            shown["work_type"] = frozenset(
                kind for kind in kinds if kind.startswith("ompt_work_loop")
            )
            pattern = pattern.replace("loop", "loop{{(_[a-z]+)?}}")
        for key, (argument, _) in spelling.fields.items():
            value = event.get(argument)
            if value is None or argument in shown:
                continue
            if event_fields()[event["event"]][argument].kind in _UNSTABLE_KINDS:
                return None
            shown[argument] = value
            if isinstance(value, tuple):
                pattern += f"{{{{.*}}}} {key}=" + "".join(
                    f"{{{{[a-z_|]*}}}}{flag}" for flag in value
                )
            else:
                text = {"has_dependences": "yes" if value else "no"}.get(key, value)
                pattern += f"{{{{.*}}}} {key}={text}{{{{([^0-9]|$)}}}}"
        return pattern, shown
    return None
