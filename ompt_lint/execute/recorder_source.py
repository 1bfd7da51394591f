"""Generates the recording tool's C from the interface's declarations."""

import json
from collections.abc import Iterator
from importlib.resources import files

from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Param, Signature
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import (
    CALLBACK_PREFIX,
    FORMAT_NAME,
    FORMAT_VERSION,
    SOMETIMES,
    Field,
    callback_signatures,
    event_fields,
    older_forms,
    recording,
    settable_callbacks,
)

_MARKER = "/* GENERATED */"


def c_file(name: str) -> str:
    return (files(__package__) / "c" / name).read_text(encoding="utf-8")


def recorder_source() -> str:
    return c_file("recorder.c").replace(_MARKER, "\n".join(_generated()))


def stand_ins_source() -> str:
    """Entry points that newer compilers call, for runtimes that lack them."""
    names = builtin("profiles/toolchains.yaml")["runtime"]["empty_entry_points"]
    functions = (
        f"void {name}(void *location, int thread) {{\n"
        f'  void (*real)(void *, int) = (void (*)(void *, int))dlsym(RTLD_NEXT, "{name}");\n'
        "  if (real) real(location, thread);\n}\n"
        for name in names
    )
    return "#define _GNU_SOURCE\n#include <dlfcn.h>\n" + "".join(functions)


def plain_type(param: Param) -> str:
    """The parameter's type in words that need no omp-tools.h."""
    interface = load_interface(None)
    if param.type in interface.enums:
        return "int"
    if param.type in interface.scalars:
        return interface.scalars[param.type].type
    spelled = {
        "ompt_data_t": "data_t",
        "ompt_data_t *": "data_t *",
        "ompt_id_t *": "data_t *",
        "const ompt_dependence_t *": "const dependence_t *",
    }
    return spelled.get(param.type, "const void *" if "ompt_" in param.type else param.type)


def event_number(callback: str) -> int:
    return load_interface(None).events[CALLBACK_PREFIX + callback].id


def _generated() -> Iterator[str]:
    interface = load_interface(None)
    start = json.dumps({"format": FORMAT_NAME, "version": FORMAT_VERSION}, separators=(",", ":"))
    yield f"#define FORMAT_FIELDS {json.dumps(start.removesuffix('}'))}"
    yield f"#define FIRST_DISPATCHING_ANSWER {interface.enumerators[SOMETIMES].value}"
    used = {field.enum for fields in event_fields().values() for field in fields.values()}
    for name, enum in interface.enums.items():
        if name in used or name in ("ompt_set_result_t", "ompt_dependence_type_t"):
            rows = (f'{{{value}u, "\\"{key}\\""}}' for key, value in enum.values.items())
            yield f"static const name_t {name}[] = {{{', '.join(rows)}, {{0, NULL}}}};"
    for name in settable_callbacks():
        yield from _callback(name, callback_signatures()[name])
    yield "static const callback_t callbacks[] = {"
    for name in settable_callbacks():
        older = json.dumps(older_forms()[name]) if name in older_forms() else "NULL"
        yield f'  {{"{name}", {event_number(name)}, (void (*)(void))on_{name}, {older}}},'
    yield "  {NULL, 0, NULL, NULL}};"


def _callback(name: str, signature: Signature) -> Iterator[str]:
    params = ", ".join(f"{plain_type(param)} {param.name}" for param in signature.params)
    yield f"static {signature.returns} on_{name}({params}) {{"
    yield "  line_t line;"
    yield f'  start_event(&line, "{name}");'
    yield from (f"  {statement}" for statement in _creation(name, signature))
    for param in signature.params:
        if field := event_fields()[name].get(param.name):
            yield f"  {_write(name, field, param)}"
    yield "  finish(&line);"
    yield "}" if signature.returns == "void" else "  return 0;\n}"


def _creation(name: str, signature: Signature) -> Iterator[str]:
    creation = recording()["creates"].get(name, {})
    enumerators = load_interface(None).enumerators
    starts = ""
    if signature.index_of("endpoint") is not None:
        starts = f"if (endpoint != {enumerators['ompt_scope_end'].value}) "
    for param in creation.get("new", ()):
        yield f"{starts}give_id(&line, {param});"
    for param in creation.get("fresh", ()):
        yield f"{starts}if ({param}) {param}->value = next(&last_id);"
    flag = (
        f"(flags & {enumerators[creation['if_flag']].value}) && " if "if_flag" in creation else ""
    )
    for param in creation.get("if_unset", ()):
        yield f"{starts}if ({flag}{param} && !{param}->value) give_id(&line, {param});"


def _write(callback: str, field: Field, param: Param) -> str:
    name, key = field.name, f'KEY("{field.name}"); '
    if field.kind == "array":
        return key + _write_array(name, recording()["arrays"][callback][name], plain_type(param))
    if param.type == "ompt_data_t":
        kinds = (
            load_interface(None).enumerators[kind].value for kind in recording()["chunk_kinds"]
        )
        is_chunk = " || ".join(f"kind == {value}" for value in kinds)
        members = " ".join(
            f'KEY("{member}"); put_unsigned(&line, ((chunk_t *){name}.ptr)->{member});'
            for member in ("start", "iterations")
        )
        otherwise = f"{key}put_unsigned(&line, {name}.value);"
        return f"if (({is_chunk}) && {name}.ptr) {{ {members} }} else {{ {otherwise} }}"
    if field.enum:
        return f"{key}put_{field.kind}(&line, {field.enum}, {name});"
    if field.kind == "number":
        sign = "signed" if plain_type(param).startswith("int") else "unsigned"
        return f"{key}put_{sign}(&line, {name});"
    return f"{key}put_{field.kind}(&line, {name});"


def _write_array(name: str, length: str, c_type: str) -> str:
    item = f"put_unsigned(&line, (uintptr_t){name}[i]);"
    if "dependence_t" in c_type:
        item = (
            f'put(&line, "{{\\"variable\\":"); put_unsigned(&line, {name}[i].variable.value); '
            f'KEY("dependence_type"); '
            f'put_enum(&line, ompt_dependence_type_t, {name}[i].dependence_type); put(&line, "}}");'
        )
    return (
        f'put(&line, "["); for (long i = 0; {name} && i < (long){length}; i++) '
        f'{{ if (i) put(&line, ","); {item} }} put(&line, "]");'
    )
