"""Reads what ompt-printf prints with OMPT_PRINTF_MODE=3."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import ALWAYS, Event, Field, Header, event_fields, recording
from ompt_lint.trace.readers.labels import SECOND_PROCESS

_LINE = re.compile(r"\[(-?\d{1,20})\]\[(callback_\w+|tool_\w+|ompt_start_tool)\] *(.*)")
_THREAD = re.compile(r"\[-?\d{1,20}\]")
_MOST_CANDIDATES = 2
_ANSWER = re.compile(r"(\w+) = (\w+)")
_NULL = "(nil)"
_CHUNK_KINDS = frozenset(recording()["chunk_kinds"])


def recognizes(line: str) -> bool:
    return "][" in line and bool(_LINE.search(line))


def _of_one_process(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    started = False
    for number, line in lines:
        if "[ompt_start_tool] omp_version" in line:
            if started:
                raise InputError(SECOND_PROCESS, line=number)
            started = True
        yield number, line


def read(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[Event]]:
    lines = _of_one_process(lines)
    callbacks = dict.fromkeys(recording()["device_callbacks"], ALWAYS)
    first = []
    for number, line in lines:
        match = _LINE.search(line)
        if match and match[2].startswith("callback_"):
            first.append((number, line))
            break
        if match and (answer := _ANSWER.fullmatch(match[3].strip())):
            callbacks[answer[1]] = f"ompt_set_{answer[2]}"
    return Header(callbacks, ordered=False), _events(chain(first, lines))


def _rejoined(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, re.Match[str]]]:
    """The tool prints a thread's number by itself, so the program's output may come between."""
    threads: set[str] = set()
    for number, line in lines:
        match = _LINE.search(line)
        if not match:
            before, bracket, rest = line.partition("[callback_")
            threads.update(_THREAD.findall(before)[: _MOST_CANDIDATES - len(threads)])
            if not bracket:
                continue
            if len(threads) != 1:
                raise InputError("other output hides which thread printed this event", line=number)
            match = _LINE.search(threads.pop() + bracket + rest)
        threads.clear()
        if match:
            yield number, match


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
    finalized = None
    for number, match in _rejoined(lines):
        name, text = match[2].removeprefix("callback_"), match[3]
        if name == "tool_finalize":
            finalized = number
        if not match[2].startswith("callback_"):
            continue
        if name not in event_fields():
            raise InputError(f"unknown event '{match[2]}'", line=number)
        if not text.strip():
            cause = "the events have no arguments; run again with OMPT_PRINTF_MODE=3"
            raise InputError(cause, line=number)
        if (event := _event(name, text, number)) is not None:
            yield {"event": name, "thread": int(match[1]), "line": number, **event}
    if finalized:
        yield {"event": "finalize", "thread": -1, "line": finalized}


def _event(name: str, text: str, number: int) -> Event | None:
    """None for a line that adds detail under a callback's name, such as one dependence."""
    fields = event_fields()[name]
    event: Event = {}
    for part in text.strip().split(" | "):
        key, _, value = part.partition(" = ")
        field = fields.get(key.lstrip("*").removesuffix("->value"))
        if field and field.kind != "array":
            try:
                event[field.name] = _value(field, value.strip())
            except ValueError as error:
                raise InputError(f"cannot read {key} = {value[:40]}", line=number) from error
    if name == "dispatch" and event.get("kind") in _CHUNK_KINDS:
        event.pop("instance", None)
    about_a_device = name.startswith(("device_", "buffer_"))
    complete = text.startswith(next(iter(fields))) and len(event) >= min(len(fields), 2)
    if not event or (about_a_device and not complete):
        return None
    for field in fields.values():
        if field.kind in ("enum", "flags", "id") and field.name not in event:
            raise InputError(f"{name} lacks its {field.name}", line=number)
    if name.startswith("thread_") or name == "flush":
        del event["thread_data"]  # Only its address is printed.
    return event


def _value(field: Field, text: str) -> Any:
    if field.kind == "enum":
        return _enumerator(str(field.enum), text)
    if field.kind == "flags":
        return _flags(str(field.enum), text)
    if field.kind == "text":
        return text
    if text.endswith(f"({_NULL})") or text == _NULL:
        return None
    return int(text.partition(" ")[0], 0)


@cache
def _short_names(enum: str) -> Mapping[str, str]:
    """Each enumerator under every tail of its name; the shortest enumerator wins."""
    names = sorted(load_interface(None).enums[enum].values, key=len, reverse=True)
    return {name.split("_", cut)[-1]: name for name in names for cut in range(1, 5)}


def _enumerator(enum: str, text: str) -> str:
    return _short_names(enum).get(text, text)


@lru_cache(maxsize=1024)
def _flags(enum: str, text: str) -> tuple[str, ...]:
    words = re.findall(r"discarded_task|[a-z]+", text)
    return tuple(_enumerator(enum, word) for word in words)
