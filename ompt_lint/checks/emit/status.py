"""What ompt_set_callback answers for an event, against whether anything emits it."""

import os.path
import re
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.errors import InputError
from ompt_lint.languages import C_FAMILY, language_of
from ompt_lint.source.c.preprocess.configurations import defining
from ompt_lint.source.c.preprocess.macros import Macro, expand
from ompt_lint.source.c.variants import visible

_PROMISES = ("ompt_set_always", "ompt_set_sometimes", "ompt_set_sometimes_paired")
_DENIALS = ("ompt_set_never", "ompt_set_impossible", "ompt_set_error")


class Status(Struct, frozen=True):
    macro: Macro
    event: str
    answer: str


def implemented_events(context: RuntimeContext) -> set[str]:
    statuses = _statuses(context, [*context.unit.header_macros, *context.unit.macros])
    return {status.event for status in statuses if status.answer in _PROMISES}


@check("emit/status-matches-sites")
def status_matches_sites(
    context: RuntimeContext, case: Literal["never-emitted", "denied", "unjudged"]
) -> Hits:
    statuses = _statuses(context, context.unit.macros)
    if not statuses:
        return
    places, doubts = context.facts(_survey)
    unjudged: dict[str, list[Status]] = {}
    for status in statuses:
        name, event = status.macro.name_token, context.interface.events[status.event]
        place = places.get(event.id)
        if place and status.answer in _DENIALS and case == "denied":
            yield context.hit(name, event=event.name, found=status.answer, place=place)
        elif not place and status.answer in _PROMISES:
            if event.name in doubts:
                unjudged.setdefault(doubts[event.name], []).append(status)
            elif case == "never-emitted":
                yield context.hit(name, event=event.name, found=status.answer)
    for cause, group in unjudged.items() if case == "unjudged" else ():
        yield context.hit(group[0].macro.name_token, count=len(group), cause=cause)


def _statuses(context: RuntimeContext, macros: list[Macro]) -> list[Status]:
    template = context.profile.status_macro or ""
    events = {template.replace("EVENT", event): event for event in context.interface.events}
    if events.keys().isdisjoint(macro.name for macro in macros):
        return []
    macros = visible(macros, defining(dict.fromkeys(context.profile.switches, True)))
    names = {macro.name for macro in macros}
    answers = ((m, expand(m.body, macros, names)) for m in macros if m.name in events)
    return [Status(m, events[m.name], answer[0].text) for m, answer in answers if len(answer) == 1]


def _survey(context: RuntimeContext) -> tuple[dict[int, str], dict[str, str]]:
    """Where each event is emitted, and why the search for some events was incomplete."""
    workspace, folder = context.workspace, context.file.path.parent
    elsewhere = context.profile.emitted_elsewhere or {"events": "(?!)", "folders": []}
    others = [Path(os.path.normpath(folder / name)) for name in elsewhere["folders"]]
    others = list(filter(workspace.exists, others))
    events = context.interface.events
    places: dict[int, str] = {}
    doubts: dict[str, str] = {}
    if not others:
        remote = (event for event in events if re.match(elsewhere["events"], event))
        doubts = dict.fromkeys(remote, "the library that emits them is not in this tree")
    for path in (path for root in (folder, *others) for path in workspace.walk(root)):
        if language_of(path) not in C_FAMILY:
            continue
        try:
            if context.identity_of(path).runtime is context.profile:
                for emitted in context.emitters_in(path).values():
                    for event in emitted.keys() & events.keys():
                        place = f"{os.path.relpath(path, folder)}:{emitted[event]}"
                        # This file is read as an excerpt, whose lines are not the user's.
                        place = path.name if path == context.file.path else place
                        places.setdefault(events[event].id, place)
        except InputError as error:
            doubts = dict.fromkeys(events, f"{path.name}: {error.cause}")
    if not places:
        doubts = dict.fromkeys(events, "no file beside this one emits any event")
    return places, doubts
