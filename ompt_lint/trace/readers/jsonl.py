"""Reads the JSON Lines that `record` and `model` write."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import (
    FORMAT_NAME,
    FORMAT_VERSION,
    Event,
    Header,
    callback_signatures,
    event_fields,
)

_NOTHING = type(None)
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "enum": ((str, int), "an enumerator's name"),
    "flags": ((list,), "a list of enumerators' names"),
    "id": ((int, _NOTHING), "an id or null"),
    "number": ((int,), "an integer"),
    "address": ((int, _NOTHING), "an integer or null"),
    "text": ((str, _NOTHING), "a string or null"),
    "array": ((list,), "a list"),
}
_REQUIRED_KINDS = ("enum", "flags", "id")
_decode = json.JSONDecoder().decode


def recognizes(line: str) -> bool:
    start = line.lstrip().startswith("{")
    return start and (f'"{FORMAT_NAME}"' in line or ('"event"' in line and '"thread"' in line))


def read(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[Event]]:
    number, line = next(lines)
    return _header(_parse(line, number), number), _events(lines)


def _parse(line: str, number: int) -> dict[str, Any]:
    try:
        record = _decode(line)
    except (ValueError, RecursionError) as error:
        cause = "not valid JSON" if line.endswith("\n") else "the last line is cut short"
        raise InputError(f"{cause}: {getattr(error, 'msg', error)}", line=number) from error
    if not isinstance(record, dict):
        raise InputError("expected a JSON object", line=number)
    return record


def _header(record: dict[str, Any], number: int) -> Header:
    if record.pop("format", None) != FORMAT_NAME:
        raise InputError(f'the header line with "format": "{FORMAT_NAME}" is missing', line=number)
    if (version := record.pop("version", None)) != FORMAT_VERSION:
        cause = f"trace format version {version}; this release reads version {FORMAT_VERSION}"
        raise InputError(cause, line=number)
    callbacks = record.pop("callbacks", None)
    if not isinstance(callbacks, dict):
        raise InputError("the header needs 'callbacks', an object", line=number)
    answers = list(load_interface(None).enums["ompt_set_result_t"].values)
    for name, answer in callbacks.items():
        if name not in callback_signatures():
            hint = did_you_mean(name, callback_signatures())
            raise InputError(f"unknown callback '{name}'{hint}", line=number)
        if answer not in answers and not isinstance(answer, int):
            raise InputError(f"'{answer}' is not one of {', '.join(answers)}", line=number)
    return Header(callbacks, about=record)


@cache
def _layouts() -> dict[str, tuple[tuple[str, tuple[type, ...], bool], ...]]:
    return {
        name: tuple(
            (f.name, _TYPES[f.kind][0], f.kind in _REQUIRED_KINDS and name != "mark")
            for f in fields.values()
        )
        for name, fields in event_fields().items()
    }


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
    layouts = _layouts()
    for number, line in lines:
        if '"event"' not in line:
            if recognizes(line):
                raise InputError("a second trace starts here; give each its own file", line=number)
            if line.lstrip().startswith('{"'):
                _parse(line, number)
            continue  # A blank line, or the program's own output.
        event = _parse(line, number)
        name = event.get("event")
        layout = layouts.get(name) if type(name) is str else None
        if layout is None:
            hint = did_you_mean(str(name), layouts)
            raise InputError(f"unknown event '{name}'{hint}", line=number)
        if type(event.get("thread")) is not int:
            raise InputError("'thread' must be an integer", line=number)
        for key, types, required in layout:
            if key not in event:
                if required:
                    raise InputError(f"{name} lacks '{key}'", line=number)
            elif type(event[key]) not in types:
                expected = _TYPES[event_fields()[event["event"]][key].kind][1]
                raise InputError(f"'{key}' must be {expected}", line=number)
        if type(flags := event.get("flags")) is list:
            if not all(type(flag) in (str, int) for flag in flags):
                raise InputError(f"'flags' must be {_TYPES['flags'][1]}", line=number)
            event["flags"] = tuple(flags)
        event["line"] = number
        yield event
