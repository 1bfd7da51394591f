"""Reads the JSON Lines that `record` and `model` write, and writes a trace that was read so."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple
from typing import Any

import orjson

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import (
    FORMAT_NAME,
    FORMAT_VERSION,
    Event,
    Header,
    callback_signatures,
    event_fields,
    json_lines,
)
from ompt_lint.trace.modules import Module

_MOST_FORMS = 10_000
_FLAG_TYPES = frozenset({str, int})


def recognizes(line: str) -> bool:
    start = line.lstrip().startswith("{")
    return start and (f'"{FORMAT_NAME}"' in line or ('"event"' in line and '"thread"' in line))


def read(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[Event]]:
    number, line = next(lines)
    return _header(_parse(line, number), number), _events(lines)


def stored_lines(header: Header, events: Iterable[Event]) -> Iterator[bytes]:
    """Fresh from a reader, an event holds just what is stored, and its line."""
    yield from map(str.encode, json_lines(header, ()))
    for event in events:
        del event["line"]
        yield orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)


def _parse(line: str, number: int) -> dict[str, Any]:
    try:
        record = orjson.loads(line)
    except ValueError as error:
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
    modules = _modules(record.pop("modules", []), number)
    return Header(callbacks, about=record, modules=modules)


def _modules(entries: Any, number: int) -> tuple[Module, ...]:
    with suppress(TypeError):
        modules = tuple(Module(**entry) for entry in entries)
        if all(
            list(map(type, astuple(each))) == [str, int, int, int, int, str] for each in modules
        ):
            return modules
    raise InputError("each of 'modules' needs a path, a base, a start and an end", line=number)


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
    # Lines with the same name, keys and types of value are valid alike. Each form has its flags.
    forms: dict[tuple[Any, ...], list[str]] = {}
    for number, line in lines:
        if '"event"' not in line:
            if recognizes(line):
                raise InputError("a second trace starts here; give each its own file", line=number)
            if line.lstrip().startswith('{"'):
                _parse(line, number)
            continue  # A blank line, or the program's own output.
        try:
            event = orjson.loads(line)
            flags = forms[(event["event"], *event, *map(type, event.values()))]
        except (ValueError, LookupError, TypeError):
            flags = _validated(event := _parse(line, number), number)
            if len(forms) < _MOST_FORMS:
                forms[(event["event"], *event, *map(type, event.values()))] = flags
        for key in flags:
            event[key] = tuple(event[key])
            if not _FLAG_TYPES.issuperset(map(type, event[key])):
                raise _wrong_type(event, key, number)
        event["line"] = number
        yield event


def _validated(event: Event, number: int) -> list[str]:
    """The names of the event's flags."""
    name = event.get("event")
    if type(name) is not str or name not in event_fields():
        hint = did_you_mean(str(name), event_fields())
        raise InputError(f"unknown event '{name}'{hint}", line=number)
    if type(event.get("thread")) is not int:
        raise InputError("'thread' must be an integer", line=number)
    for key, field in event_fields()[name].items():
        if key not in event and field.required:
            raise InputError(f"{name} lacks '{key}'", line=number)
        if key in event and type(event[key]) not in field.codec.json_types:
            raise _wrong_type(event, key, number)
    return [key for key, field in event_fields()[name].items() if field.kind == "flags"]


def _wrong_type(event: Event, key: str, number: int) -> InputError:
    expected = event_fields()[event["event"]][key].codec.json_wording
    return InputError(f"'{key}' must be {expected}", line=number)
