"""Generates a reproducer's tool: the recorder's callbacks and inquiries, printing as they go."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from ompt_lint.execute.inquiry_source import inquiry_constants
from ompt_lint.execute.recorder_source import (
    c_file,
    callback_source,
    event_number,
    stand_ins_source,
)
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import c_value
from ompt_lint.trace.context import BODY_DONE
from ompt_lint.trace.events import (
    ALWAYS,
    BEGIN,
    SOMETIMES,
    Field,
    event_fields,
    older_forms,
    settable_callbacks,
)

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_RECORD_CALL = re.compile(r"\brecord_(\w+?)(?:_without)?\(")
_NO_INQUIRIES = """\
enum { inquiring };
#define inquire_after(...)
#define inquire_device(...)
#define inquire_start(...)
#define inquire_finish()
"""
_INQUIRIES = """\
static int inquiring, (*get_task_info)(int, int *, data_t **, void **, data_t **, int *);
static int is_listed(const char *list, const char *name) {
  size_t length = strlen(name);
  for (const char *at = list; (at = strstr(at, name)); at += length)
    if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length])) return 1;
  return 0;
}
"""
_PRINTS = {
    "id": "put_id({0})",
    "enum": "put_enum({1}, {0})",
    "flags": "put_flags({1}, {0})",
    "text": '{0} ? PUT("\\"%.120s\\"", {0}) : PUT("NULL")',
    "number": 'PUT("%lld", (long long){0})',
}
_DEPENDENCES = (
    'for (int i = 0; i < {0}_count; i++) PUT(i ? "," : ""), put_enum({1}, {0}[i].dependence_type)'
)


def _expanded(name: str) -> str:
    return _INCLUDE.sub(lambda match: _expanded(match[1]), c_file(name))


def tool_source(
    compiled: Sequence[str],
    registered: Sequence[str],
    settings: Mapping[str, str] | None,
    starts: bool,
) -> str:
    """`settings` are the variables for the inquiries; with None, those are left out.

    Unless it `starts`, the runtime does not see it as a tool.
    """
    table = (
        f'  {{"{name}", {event_number(name)}, (void (*)(void))on_{name}, '
        f"{json.dumps(older_forms().get(name)).replace('null', 'NULL')}}},"
        for name in compiled
    )
    callbacks = [line for name in compiled for line in callback_source(name)]
    callbacks += "static const callback_t callbacks[] = {", *table, "};"
    if settings is None:
        parts = [_NO_INQUIRIES, *callbacks, _expanded("checks.c")]
    else:
        first_dispatching = (
            f"#define FIRST_DISPATCHING_ANSWER {c_value('ompt_set_result_t', SOMETIMES)}"
        )
        parts = [first_dispatching, *inquiry_constants(), _INQUIRIES, _expanded("inquire.c")]
        parts += *callbacks, _expanded("marks.c")
    code = "\n".join([*parts, *(_start(registered, settings) if starts else ())])
    records = [name for name in event_fields() if name in _RECORD_CALL.findall(code)]
    stand_ins = stand_ins_source().partition("<dlfcn.h>\n")[2]
    return "\n".join([c_file("printer.c"), *_printers(records), code, stand_ins])


def _start(registered: Sequence[str], settings: Mapping[str, str] | None) -> Iterator[str]:
    always = c_value("ompt_set_result_t", ALWAYS)
    yield "static int initialize(lookup_t lookup, int initial_device_num, data_t *data) {"
    yield '  int (*set)(int, void *) = (int (*)(int, void *))lookup("ompt_set_callback");'
    for name in registered:
        answer = f"set({event_number(name)}, (void *)on_{name})"
        yield f'  if ({answer} != {always}) start_line("not promised: {name}"), end_line();'
    if settings is not None:
        yield from (f'  setenv("{name}", "{value}", 1);' for name, value in settings.items())
        yield '  inquiring = getenv("OMPT_LINT_INQUIRE") != NULL;'
        yield '  *(void **)&get_task_info = lookup("ompt_get_task_info");'
    yield "  inquire_start(lookup, initial_device_num);\n  return 1;\n}"
    yield "static void finalize(data_t *data) { inquire_finish(); record_finalize(); }"
    yield "void *ompt_start_tool(unsigned version, const char *runtime) {"
    yield "  static void *tool[3] = {(void *)initialize, (void *)finalize};"
    yield "  return tool;\n}"


def printed_fields(record: str) -> list[Field]:
    fields = event_fields()[record].values()
    return [f for f in fields if f.kind in _PRINTS or f.codec.name == "dependences"]


def _printers(records: Sequence[str]) -> Iterator[str]:
    used = {_enum_of(field) for name in records for field in printed_fields(name)}
    for name, enum in load_interface(None).enums.items():
        if name in used:
            rows = "".join(f'{{{value}u, "{key}"}}, ' for key, value in enum.values.items())
            yield f"static const name_t {name}[] = {{{rows}{{0}}}};"
    for name in records:
        yield from _printer(name)


def _enum_of(field: Field) -> str | None:
    return "ompt_dependence_type_t" if field.codec.name == "dependences" else field.enum


def _printer(record: str) -> Iterator[str]:
    """The functions that the recorder has under these names, for its binary records."""
    fields = list(event_fields()[record].values())
    params = ["unsigned absent"]
    for field in fields:
        params.append(f"{field.codec.c_type} {field.name}_")
        params += [f"int64_t {field.name}__count"] * (field.kind == "array")
    bits = {f.name: f"NO_{record}_{f.name}" for f in fields if f.optional}
    if bits and record in ("mark", *settable_callbacks()):
        yield f"enum {{ {', '.join(f'{bit} = {1 << i}' for i, bit in enumerate(bits.values()))} }};"
    else:
        bits = {}
    arguments = "0, __VA_ARGS__" if fields else "0"
    yield f"#define record_{record}(...) record_{record}_without({arguments})"
    yield f"static void record_{record}_without({', '.join(params)}) {{"
    yield f'  start_line("{record}");'
    if record in ("task_info", "parallel_info"):
        yield '  PUT(" during=\\"%s\\"", during);'
    for field in printed_fields(record):
        value = (
            field.codec.c_store.format(f"{field.name}_")
            if field.kind == "number"
            else f"{field.name}_"
        )
        put = _PRINTS.get(field.kind, _DEPENDENCES).format(value, _enum_of(field))
        guard = f"if (!(absent & {bits[field.name]})) " if field.name in bits else ""
        yield f'  {guard}{{ PUT(" {field.name}="); {put}; }}'
    yield "  end_line();"
    yield from (f"  {line}" for line in _following(record))
    yield "}"


def _following(record: str) -> Iterator[str]:
    """What the event tells of ids. `lines.py` does the same for a recorded trace."""
    if record == "thread_info":
        yield "during = during_;"
    elif record == "parallel_begin":
        yield "begin_region(id_of(parallel_data_));"
    elif record == "parallel_end":
        yield 'set_state(id_of(parallel_data_), "ended"), new_region = 0;'
    elif record == "implicit_task":
        yield f"if (endpoint_ == {c_value('ompt_scope_endpoint_t', BEGIN)})"
        yield "  begin_task(id_of(parallel_data_), id_of(task_data_)), new_region = 0;"
        yield "else end_task(id_of(task_data_));"
    elif record == "task_schedule":
        over = (
            f"prior_task_status_ == {c_value('ompt_task_status_t', each)}" for each in BODY_DONE
        )
        yield f"switch_tasks(id_of(prior_task_data_), {' || '.join(over)}, id_of(next_task_data_));"
