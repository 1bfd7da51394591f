"""Reads what LLVM's openmp/runtime/test/ompt/callback.h prints."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.spec.data import builtin
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import flag_names
from ompt_lint.trace.events import BEGIN, END, NEVER, Event, Field, Header, event_fields
from ompt_lint.trace.readers.labels import SECOND_PROCESS

_EVENT = re.compile(r"(?<!\d)(\d{1,20}): (?:([A-Za-z_]\w*): )?ompt_event_(\w+)")
_ARGUMENT = re.compile(r" (\w+)=(?:[A-Za-z_|]*=)?(-?\w+)")
_REFUSED = re.compile(r"0: Could not register callback 'ompt_callback_(\w+)'")
_NULL_ID = 2**64 - 1


@dataclass(frozen=True)
class Spelling:
    """`fixed` is what the printed name implies; `fields` maps printed keys to arguments."""

    fixed: Event
    fields: Mapping[str, tuple[str, Callable[[str], Any]]]
    required: tuple[str, ...]


def _profile() -> Any:
    return builtin("profiles/callback-h.yaml")


def recognizes(line: str) -> bool:
    return bool(("ompt_event_" in line and _EVENT.search(line)) or _REFUSED.search(line))


def read(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[Event]]:
    callbacks = dict(_profile()["callbacks"])
    before = []
    for number, line in lines:
        if refused := _REFUSED.search(line):
            callbacks[_profile()["renamed"].get(refused[1], refused[1])] = NEVER
        elif event := _EVENT.search(line):
            before.append((number, line))
            # Output sorted by thread has the shutdown among the first lines.
            if event[3] != _profile()["shutdown"] or len(before) > 1:
                break
    return Header(callbacks, ordered=False, exact=False), _events(chain(before, lines))


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
    known, profile = spellings(), _profile()
    tools: set[str | None] = set()
    begun: set[str] = set()
    shutdown = None
    for number, line in lines:
        if "ompt_event_" not in line or not (match := _EVENT.search(line)):
            continue
        thread, tool, name = match.groups()
        tools.add(tool)
        if len(tools) > 1:
            raise InputError("a second tool prints here; give each its own file", line=number)
        if name == "thread_begin":
            # Each thread_begin draws a new id, so one that repeats is another process's.
            if thread in begun:
                raise InputError(SECOND_PROCESS, line=number)
            begun.add(thread)
        spelling = known.get(name)
        if spelling is None:
            if name == profile["shutdown"]:
                shutdown = number
            elif name not in profile["derived"]:
                raise InputError(f"unknown event 'ompt_event_{name}'", line=number)
            continue
        event = {**spelling.fixed, "thread": int(thread), "line": number}
        for key, text in _ARGUMENT.findall(line, match.end()):
            if target := spelling.fields.get(key):
                try:
                    event[target[0]] = target[1](text)
                except ValueError as error:
                    raise InputError(f"cannot read {key}={text[:40]}", line=number) from error
        for key in spelling.required:
            if key not in event:
                raise InputError(f"ompt_event_{name} lacks its {key}", line=number)
        yield event
    if shutdown:
        yield {"event": "finalize", "thread": 0, "line": shutdown}


@cache
def spellings() -> Mapping[str, Spelling]:
    """By the name after `ompt_event_`."""
    table = {}
    for entry in _profile()["events"]:
        declared = event_fields()[entry["event"]]
        fields = {key: (name, _parser(declared[name])) for key, name in entry["fields"].items()}
        required = tuple(dict.fromkeys(name for name, _ in fields.values()))
        endpoints = {"_begin": BEGIN, "_end": END} if entry.get("paired") else {"": None}
        for name, implied in entry["names"].items():
            fixed = {key: tuple(v) if isinstance(v, list) else v for key, v in implied.items()}
            for suffix, endpoint in endpoints.items():
                ends = {"endpoint": endpoint} if endpoint else {}
                event = {"event": entry["event"], **fixed, **ends}
                table[entry.get("prefix", "") + name + suffix] = Spelling(event, fields, required)
    return table


def _parser(field: Field) -> Callable[[str], Any]:
    if field.kind == "flags":
        return partial(_flags, str(field.enum))
    if field.enum:
        names = {v: name for name, v in load_interface(None).enums[field.enum].values.items()}
        return lambda text: names.get(int(text), int(text))
    if field.kind == "id":
        return _id
    return _number


def _flags(enum: str, text: str) -> tuple[str | int, ...]:
    return flag_names(enum, int(text))


def _number(text: str) -> int:
    """Some releases print ids in hexadecimal without a prefix; only their identity matters."""
    if text in ("yes", "no"):
        return int(text == "yes")
    return int(text, 10 if text.isdigit() else 16)


def _id(text: str) -> int | None:
    number = _number(text)
    return None if number in (0, _NULL_ID) else number
