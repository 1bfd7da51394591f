"""An id is used only between its creation and its end, and moves through allowed states."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any

from ompt_lint.trace.events import Event, callback_signatures, settable_callbacks
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared
from ompt_lint.trace.requirements import Requirement, callbacks_of
from ompt_lint.trace.violations import (
    Accepted,
    Term,
    Violation,
)

ABSENT = "absent"
# With more objects alive, an event is kept as its names and values, which take a third of the room.
_MANY = 10_000
_Kept = Event | tuple[Any, ...]
_UNSEEN: tuple[str, int, _Kept] = (ABSENT, 0, {})
_NAMES: dict[tuple[str, ...], tuple[str, ...]] = {}


def _packed(event: Event) -> _Kept:
    names = tuple(event)
    return _NAMES.setdefault(names, names), *event.values()


def _unpacked(kept: _Kept) -> Event:
    return kept if isinstance(kept, dict) else dict(zip(kept[0], kept[1:], strict=True))


class Lifetime(Monitor):
    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        super().__init__(requirement, shared)
        # For each live object: its state, its nesting depth, and the event that put it there.
        self._live: dict[Any, tuple[str, int, _Kept]] = {}

    def can_judge(self) -> bool:
        changes = [
            transition["at"]
            for transition in self.settings["transitions"]
            if ("to" in transition or "depth" in transition) and "with" not in transition
        ]
        header = self.shared.header
        # An inquiring tool gives the buffer callbacks to each device, so no answer promises them.
        registered = settable_callbacks() if header.about.get("inquire") else callback_signatures()
        return header.always(*callbacks_of(changes) & set(registered))

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        always = self.shared.header.always
        transitions = [
            transition
            for transition in self.settings["transitions"]
            if sample.matches(transition["at"])
            and always(*transition.get("with", ()))
            and not any(map(always, transition.get("without", ())))
        ]
        if any(
            transition.get("to", ABSENT) != ABSENT or "depth" in transition
            for transition in transitions
        ):
            self.wake()
        for transition in transitions:
            # While nothing is alive, a step that allows the absent state has nothing to do.
            if ABSENT not in transition["from"] or not self.sleeps():
                yield self._handler(transition)

    def unfinished(self) -> Iterator[Violation]:
        for key, (state, _, kept) in self._live.items():
            witness = self.settings.get("may_vanish", {}).get(state)
            unseen = witness and not self.shared.header.always(witness)
            if state in self.settings.get("must_leave", ()) and not unseen:
                details = {"object": self._name(key), "state": state}
                about = {"event": self.settings["ended_by"]}
                fields: Event = {"argument": state, "about": about, "details": details}
                yield Violation(
                    self.requirement, "missing-event", _unpacked(kept), "unended", **fields
                )

    def _name(self, key: Any) -> object:
        if key == ():
            return self.settings["of"]
        number = key[-1] if isinstance(key, tuple) else key
        return Term("object", {"kind": self.settings["of"], "id": number})

    def _handler(self, transition: Mapping[str, Any]) -> Handler:
        """Takes a legal step itself, and leaves depths and violations to `_move`."""
        live, allowed, target = self._live, frozenset(transition["from"]), transition.get("to")
        names = transition["key"]
        key_of = itemgetter(*names) if names else lambda event: ()
        is_plain, is_compound = "depth" not in transition, len(names) > 1

        def step(event: Event) -> None:
            try:
                key = key_of(event)
            except KeyError:
                return
            if key is None or (is_compound and None in key):
                return
            state, depth, _ = live.get(key, _UNSEEN)
            if depth or not is_plain or state not in allowed:
                self._move(transition, key, event)
            elif target == ABSENT:
                live.pop(key, None)
            elif target and target != state:
                live[key] = (target, 0, event if len(live) < _MANY else _packed(event))

        return step

    def _move(self, transition: Mapping[str, Any], key: Any, event: Event) -> None:
        state, depth, cause = self._live.get(key, _UNSEEN)
        if state in transition.get("keeps", ()):
            return
        target = transition.get("to", state)
        new_depth = depth + transition.get("depth", 0)
        if state not in transition["from"] or new_depth < 0 or (target == ABSENT and depth):
            absent = self.settings["absent"]
            found = (
                Term("since", {"state": state, "line": _unpacked(cause)["line"]})
                if cause
                else Term("absent", {"words": absent})
            )
            expected: object = Accepted([absent if s == ABSENT else s for s in transition["from"]])
            if state in transition["from"]:
                found, expected = (
                    Term("too-deep", {"state": state, "depth": depth + 1}),
                    Term("allowed-depth"),
                )
            fields = {"expected": expected, "found": found, "details": {"object": self._name(key)}}
            self.report("id-lifetime", event, "state", **fields)
        if target == ABSENT:
            self._live.pop(key, None)
        elif target != state:
            self._live[key] = (target, 0, event)
        elif new_depth != depth:
            self._live[key] = (state, max(new_depth, 0), cause)
