"""Generates the stand-in runtime's C from the interface's declarations."""

import json
from collections.abc import Iterator
from pathlib import Path

from ompt_lint.execute import toolchain
from ompt_lint.execute.recorder_source import event_number, translation_unit
from ompt_lint.exercise.profile import liberties, profile
from ompt_lint.exercise.samples import SAMPLE_PLACES
from ompt_lint.exercise.script import FLAGS, STEPS
from ompt_lint.spec.declarations import Declaration, Param, Signature
from ompt_lint.spec.header import interface_header
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.versions import DATES
from ompt_lint.trace.events import callback_signatures, older_forms, settable_callbacks

C_FOLDER = Path(__file__).with_name("c")
LIBRARY_FLAGS = (
    "-shared",
    "-fPIC",
    "-pthread",
    "-fvisibility=hidden",
    "-g",
    "-O1",
    "-w",
    "-U_FORTIFY_SOURCE",
    "-fno-builtin",
    "-Wl,-z,now,--no-as-needed",
    "-lrt",
)


def c_source(name: str) -> str:
    generated = {
        "generated-interface.h": interface_header,
        "generated-tables.h": _tables,
        "generated-calls.h": _calls,
    }
    return translation_unit(C_FOLDER, name, generated)


def _versions(item: Declaration) -> str:
    return f"{DATES[item.since]}, {DATES[item.removed] if item.removed else 'UINT32_MAX'}"


def _tables() -> Iterator[str]:
    first_step = max(map(event_number, settable_callbacks())) + 1
    yield f"enum {{ {', '.join(f'LIBERTY_{name}'.replace('-', '_') for name in liberties())} }};"
    yield f"enum {{ {', '.join(f'{name} = {bit}' for name, bit in FLAGS.items())} }};"
    yield f"typedef enum {{ {', '.join(SAMPLE_PLACES)} }} sample_place_t;"
    yield f"enum {{ BEFORE_STEPS = {first_step - 1}, {', '.join(f'OP_{s}' for s in STEPS)} }};"
    yield "static const struct { const char *name; } events[] = {"
    yield from (f'  [{event_number(name)}] = {{"{name}"}},' for name in settable_callbacks())
    yield from (f'  [OP_{step}] = {{"{step.upper()}"}},' for step in STEPS)
    yield "};\nstatic const struct { int events[2]; const char *names; } exclusive_events[] = {"
    for newer, older in older_forms().items():
        yield f'  {{{{{event_number(newer)}, {event_number(older)}}}, "{newer} and {older}"}},'
    yield "};"
    yield "static const struct { int value; const char *name; unsigned since, removed; }"
    yield "states[] = {"
    for state in load_interface(None).enums["ompt_state_t"].enumerators:
        if state.name != "ompt_state_undefined":
            yield f'  {{{state.value}, "{state.name}", {_versions(state)}}},'
    names = ", ".join(map(json.dumps, toolchain.profile()["runtime"]["names"]))
    yield f"}};\nstatic const char *const runtime_names[] = {{{names}}};"


def _calls() -> Iterator[str]:
    for owner in ("host", "device"):
        yield from _lookup(owner)
    yield "static void call(int event, ompt_callback_t callback, const uint64_t *word) {"
    yield "  switch (event) {"
    for name in settable_callbacks():
        signature = callback_signatures()[name]
        arguments = ", ".join(_argument(name, signature, param) for param in signature.params)
        yield f"  case {event_number(name)}: (({signature.name})callback)({arguments}); break;"
    yield "  }\n}"
    for returns, routines in profile()["routines"].items():
        for name, value in routines.items():
            yield f'EXPORTED {returns} {name}(long A) {{ called("{name}"); return {value}; }}'
    for name, value in profile()["companion_routines"].items():
        yield f"EXPORTED long {name}(void) {{ return {value}; }}"


def _lookup(owner: str) -> Iterator[str]:
    yield f"static ompt_interface_fn_t {owner}_lookup(const char *name) {{"
    yield "  static const entry_point_t entries[] = {"
    for name, entry in load_interface(None).entry_points.items():
        if entry.device == (owner == "device"):
            # The conversion makes the compiler hold our function to the declared type.
            typed = f"(ompt_interface_fn_t)(1 ? {name} : ({name}_t)0)"
            yield f'    {{"{name}", {_versions(entry)}, {typed}}},'
    yield f'  }};\n  return look_up(entries, COUNT(entries), name, "{owner}-lookup");\n}}'


def _argument(callback: str, signature: Signature, param: Param) -> str:
    special = profile()["arguments"]
    plain = {"ompt_data_t *": "data(WORD)", "ompt_id_t *": "&data(WORD)->value"}
    usual = plain.get(param.type, f"({param.type})WORD")
    if param.type == "ompt_data_t":
        usual = "(ompt_data_t){WORD}"
    text: str = special.get(f"{callback}.{param.name}", special.get(param.name, usual))
    word = f"word[{signature.params.index(param)}]"
    return text.replace("WORD", word).replace("EXTRA", f"word + {len(signature.params)}")
