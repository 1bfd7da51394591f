"""Generates the recording tool's C from the interface's declarations."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from ompt_lint.execute.inquiry_source import inquiry_constants
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Param, Signature
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.versions import DATES
from ompt_lint.trace import compact
from ompt_lint.trace.compact import Layout, layouts
from ompt_lint.trace.events import (
    CALLBACK_PREFIX,
    END,
    SOMETIMES,
    callback_signatures,
    event_fields,
    older_forms,
    recording,
    settable_callbacks,
)

C_FOLDER = Path(__file__).with_name("c")
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_STORED_TYPES = {"i": "int32_t", "I": "uint32_t", "q": "int64_t", "Q": "uint64_t"}


def c_file(name: str) -> str:
    return (C_FOLDER / name).read_text(encoding="utf-8")


def recorder_source() -> str:
    generated = {
        "generated-constants.h": _constants,
        "generated-records.h": _records,
        "generated-callbacks.h": _callbacks,
    }
    return translation_unit(C_FOLDER, "recorder.c", generated)


def translation_unit(
    folder: Path, name: str, generated: Mapping[str, Callable[[], Iterable[str]]]
) -> str:
    """The file, with the folder's files and the generated ones in place of `#include "…"`."""
    if name in generated:
        return "\n".join(generated[name]())
    text = (folder / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda match: translation_unit(folder, match[1], generated), text)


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


def _value(enumerator: str) -> int:
    return load_interface(None).enumerators[enumerator].value


def _constants() -> Iterator[str]:
    magic = "".join(f"\\{byte:03o}" for byte in compact.MAGIC)
    ranks = "".join(f'"{launcher["rank"]}", ' for launcher in recording()["launchers"])
    yield f'#define COMPACT_MAGIC "{magic}"'
    yield f"#define COMPACT_VERSION {compact.VERSION}"
    yield f"#define AT_LIMIT {compact.AT_LIMIT}"
    yield f"#define FIRST_DISPATCHING_ANSWER {_value(SOMETIMES)}"
    yield f"static const char layout_table[] = {json.dumps(compact.table_text())};"
    yield f"static const char *const rank_variables[] = {{{ranks}NULL}};"
    callers = "".join(f'{{"{key}", "{value}"}}, ' for key, value in recording()["callers"].items())
    yield "static const struct { const char *prefix, *families; }"
    yield f"  callers[] = {{{callers}{{NULL}}}};"
    offload = builtin("profiles/toolchains.yaml")["offload"]
    yield f"#define OFFLOAD_LIBRARY {json.dumps(offload['library'])}"
    yield f"#define NAME_THAT_OFFLOAD_OPENS {json.dumps(offload['opens'])}"
    libraries = builtin("profiles/toolchains.yaml")["runtime"]["thread_libraries"].items()
    pairs = "".join(f"{{{json.dumps(symbol)}, {json.dumps(name)}}}, " for symbol, name in libraries)
    yield "static const struct { const char *symbol, *name; }"
    yield f"  thread_libraries[] = {{{pairs}{{NULL}}}};"
    dates = [*DATES.values()]
    yield f"static const unsigned openmp_versions[] = {{{', '.join(map(str, dates))}, 0}};"
    yield f"enum {{ LATEST_OPENMP = {dates[-1]} }};"
    yield from inquiry_constants()


def _records() -> Iterator[str]:
    for number, layout in enumerate(layouts(), 1):
        yield from _writer(number, layout)


def _writer(number: int, layout: Layout) -> Iterator[str]:
    """`record_NAME(fields…)`, and `record_NAME_without(absent, fields…)` if some are optional."""
    function = f"{'note' if layout.is_note else 'record'}_{layout.name}"
    given = layout.fields[layout.is_note :]
    params: dict[str, str] = {}
    for field in given:
        params[f"{field.name}_"] = field.codec.c_type
        if field.kind == "array":
            params[f"{field.name}__count"] = "int64_t"
    declared = [f"{c_type} {name}" for name, c_type in params.items()]
    for index, field in enumerate(layout.fields):
        if field.optional:
            yield f"#define NO_{layout.name}_{field.name} {1 << index}u"
    if layout.has_mask:
        yield f"static inline void {function}_without(unsigned absent, {', '.join(declared)}) {{"
    else:
        yield f"static inline void {function}({', '.join(declared) or 'void'}) {{"
    members = ["record_t start", *["uint32_t absent"] * layout.has_mask]
    members += (f"{_STORED_TYPES[field.codec.code]} {field.name}_" for field in layout.fields)
    yield f"  struct __attribute__((packed)) {{ {'; '.join(members)}; }} *record;"
    tails = {f"{field.name}_": field.codec.tail for field in given if field.codec.tail}
    for name, tail in tails.items():
        yield f"  const uint32_t {name}items = {tail.c_count.format(name)};"
        yield f"  const uint64_t {name}bytes = tail_bytes({name}items, {tail.item_bytes});"
    sizes = ["aligned(sizeof *record)", *(f"aligned({name}bytes)" for name in tails)]
    yield f"  void *place = record = reserve({' + '.join(sizes)});"
    yield "  if (!place) return;"
    if layout.has_mask:
        yield "  record->absent = absent;"
    for field in given:
        name = f"{field.name}_"
        value = f"{name}items" if name in tails else field.codec.c_store.format(name)
        yield f"  record->{name} = {value};"
    if tails:
        yield "  char *tail = (char *)place + aligned(sizeof *record);"
    yield from (f"  tail = copy_tail(tail, {name}, {name}bytes);" for name in tails)
    yield f"  commit_{'note' if layout.is_note else 'event'}(place, {number});\n}}"
    if layout.has_mask:
        call = f"{function}_without({', '.join(['0', *params])});"
        yield f"static inline void {function}({', '.join(declared)}) {{ {call} }}"


def _callbacks() -> Iterator[str]:
    for name in settable_callbacks():
        yield from callback_source(name)
    yield "static const callback_t callbacks[] = {"
    for name in settable_callbacks():
        older = json.dumps(older_forms()[name]) if name in older_forms() else "NULL"
        yield f'  {{"{name}", {event_number(name)}, (void (*)(void))on_{name}, {older}}},'
    yield "};"


def callback_source(name: str) -> Iterator[str]:
    signature = callback_signatures()[name]
    params = ", ".join(f"{plain_type(param)} {param.name}" for param in signature.params)
    fields = event_fields()[name]
    yield f"static {signature.returns} on_{name}({params}) {{"
    yield "  unsigned absent = 0;"
    yield "  const void *site = __builtin_return_address(0);"
    yield f'  linger_in("{name}");'
    yield from (f"  {line}" for line in (*_creation(name, signature), *_unpacking(name)))
    code = "codeptr_ra" if "codeptr_ra" in fields else "NULL"
    kinds = [each.name for each in fields.values() if each.enum]
    kind = " ^ ".join(f"(uint64_t)(unsigned){each} << {8 * n}" for n, each in enumerate(kinds))
    measure = f"rarity_of(site, {code}, {kind or 0}, __builtin_frame_address(0))"
    yield f"  const int rarity = counts_events ? {measure} : RARE;"
    yield from _thinned(name, (f"    {line}" for line in _recording(name, signature, code)))
    yield "}" if signature.returns == "void" else "  return 0;\n}"


def _recording(name: str, signature: Signature, code: str) -> Iterator[str]:
    fields, lengths = event_fields()[name], recording()["arrays"].get(name, {})
    arguments = [f"{field}, {lengths[field]}" if field in lengths else field for field in fields]
    if any(field.optional for field in fields.values()):
        yield f"record_{name}_without({', '.join(['absent', *arguments])});"
    else:
        yield f"record_{name}({', '.join(arguments)});"
    frame = next((param.name for param in signature.params if "ompt_frame_t" in param.type), "NULL")
    yield f"note_module_of({code});"
    yield "if (notes_chains) note_chain(site);"
    if name.startswith(("target", "device_")):
        yield "if (!has_device_event) has_device_event = 1;"
    yield f'if (inquiring && rarity >= asks_from) inquire_after("{name}", {code}, {frame});'
    if hook := recording()["inquiry_hooks"].get(name):
        yield f"if (inquiring) {hook};"


def _thinned(name: str, recording_it: Iterable[str]) -> Iterator[str]:
    """A part that has a callback of which the profile says nothing is never taken out."""
    hooks = recording()["thinning"].get(name)
    weight = "rarity" if hooks is not None else "NEEDED"
    before, after = ((hooks or {}).get(key, "") for key in ("before", "after"))
    yield "  const int is_limited = trace_limit != UINT64_MAX;"
    yield f"  if (is_limited) {{ enter_callback(); {before}; weigh({weight}); }}"
    yield f"  if (!is_limited || {weight} == NEEDED || !own_writer()->is_muted) {{"
    yield from recording_it
    yield f"  }}\n  if (is_limited) {{ {after}; leave_callback(); }}"


def _creation(name: str, signature: Signature) -> Iterator[str]:
    creation = recording()["creates"].get(name, {})
    starts = (
        f"if (endpoint != {_value(END)}) " if signature.index_of("endpoint") is not None else ""
    )
    if "new" in creation:
        yield "uint64_t initial_value = 0;"
        yield from (f"{starts}initial_value |= give_id({param});" for param in creation["new"])
        yield f"if (!initial_value) absent |= NO_{name}_initial_value;"
    yield from (f"{starts}give_id({param});" for param in creation.get("fresh", ()))
    flag = f"(flags & {_value(creation['if_flag'])}) && " if "if_flag" in creation else ""
    for param in creation.get("if_unset", ()):
        yield f"{starts}if ({flag}{param} && !{param}->value) give_id({param});"


def _unpacking(name: str) -> Iterator[str]:
    for param, entry in recording()["unpacked"].get(name, {}).items():
        members = load_interface(None).records[entry["record"]].members
        tests = (
            "(" + " || ".join(f"{other} == {_value(value)}" for value in values) + ")"
            for other, values in entry["when"].items()
        )
        yield f"const char *{param}_record = {' && '.join(tests)} ? {param}.ptr : NULL;"
        for member in members:
            read = f"*(const {member.type} *)({param}_record + {member.offset})"
            yield f"{member.type} {member.name} = {param}_record ? {read} : 0;"
        packed = " | ".join(f"NO_{name}_{member.name}" for member in members)
        yield f"absent |= {param}_record ? NO_{name}_{param} : {packed};"
