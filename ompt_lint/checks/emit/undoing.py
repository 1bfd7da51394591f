"""A frame that is set is cleared, and a wait state that is entered is left, along every path."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import dropwhile
from typing import Literal

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.paths import EXIT, IDLE, UNKNOWN, Mark, Succession
from ompt_lint.source.c.places import assignments
from ompt_lint.source.c.steps import Step, exclusive
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.calls import calls_in
from ompt_lint.source.emit.protocols import Protocol
from ompt_lint.source.emit.roles import role_of
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.thread_info import Store, stores_to
from ompt_lint.source.file import mentions_ompt
from ompt_lint.spec.runtimes import NOTHING

_SET = "set"
_GUARD = r"(?i)\w*(frame|state)\w*(guard|raii|scope)(_t)?"
_MAX_UNDOER_TOKENS = 250
Undone = Literal["enter_frame", "exit_frame", "state"]


class _Undoing(Protocol):
    """A _SET mark's detail is the token that did it, perhaps in a callee."""

    def __init__(self, context: RuntimeContext, what: Undone) -> None:
        super().__init__(context.unit.functions)
        self._context, self._what = context, what
        state = context.profile.thread_state
        self._members: set[str] = {state.state, state.record} if what == "state" else {what}
        self.words = {what}
        if what == "state":
            self.words = {*state.setters, state.record, *_wait_states(context)}
        self._invokers: set[str] = set()
        if what == "exit_frame":  # What calls a region's code sets it.
            pattern = context.profile.deeds.get("the region's code", NOTHING)
            self._invokers = context.unit.matching(pattern)
            self.words |= self._invokers

    def own_marks(self, function: Emitter) -> Iterable[Mark]:
        for step, call in function.calls(self._invokers):
            if function in self._context.unit.fully_built:
                yield Mark(_SET, call.name, step.number, call.name)
        if self._what != "state":
            yield from _handed_on(function, self._what, self.defined)
        stores = list(stores_to(function, self._members))
        for store in (each for each in stores if not _clears_a_relative(function, each, stores)):
            is_set = not store.is_none and not _restores(function, store, self._members)
            if self._what == "state":
                is_set = bool(waits_in(self._context, function, store))
            kind, detail = (_SET, store.token) if is_set else (IDLE, None)
            yield Mark(kind, store.token, store.step.number, detail)

    def effect(self, function: Emitter, successions: Sequence[Succession]) -> Mark | None:
        if self.hands_over(function) or re.fullmatch(function.profile.bystanders, function.name):
            return None
        if _undoes(successions):
            is_own = not self.words.isdisjoint(function.words)
            is_small = len(function.function.body or ()) <= _MAX_UNDOER_TOKENS
            return Mark(IDLE) if is_own or is_small else None
        left = (last for last, mark in successions if (last.kind, mark.kind) == (_SET, EXIT))
        return None if function.is_called_by_programs else next(left, None)

    def hands_over(self, function: Emitter) -> bool:
        """A constructor does so to its destructor, and any function to that of its guard."""
        is_listed = self._what in function.profile.hands_over.get(function.name, ())
        return is_listed or _is_constructor(function) or self._has_guard(function)

    def _has_guard(self, function: Emitter) -> bool:
        """A variable of a class that may undo it, by its code here or else by its name."""
        guards = (function.words & self._guards) | function.matching(_GUARD)
        types = (token.text for before in function.locals.values() for token in before)
        return bool(guards) and not guards.isdisjoint(types)

    @cached_property
    def _guards(self) -> set[str]:
        return {f.name for f in self.functions if _is_constructor(f) and f.words & self.words}


def _handed_on(function: Emitter, member: str, defined: Set[str]) -> Iterator[Mark]:
    """Where the frames are overwritten whole, or go to a function that we cannot see."""

    def is_frames(tokens: Sequence[Token], step: Step) -> bool:
        places = function.places.of(tokens, step)
        is_address = spelling(without_casts(tokens)[:1]) == "&"
        return any(
            role_of(function.profile, each) == "frames" or (is_address and each.name == member)
            for each in places
        )

    sites = {site.step.number for site in function.sites}
    suspects = function.matching("(?i).*frame.*")
    for step in (each for each in function.steps_with(suspects) if each.number not in sites):
        values = [target for target, _, _ in assignments(step)]
        for call in calls_in(step.tokens) if step.kind == "statement" else ():
            name = call.name.text
            is_known = name in defined or name in function.profile.functions or name.isupper()
            values += [] if is_known else call.arguments
        if any(is_frames(each, step) for each in values):
            yield Mark(UNKNOWN, step.tokens[0], step.number)


def _is_constructor(function: Emitter) -> bool:
    """Or a destructor."""
    return function.owners[-1:] == [function.name]


def _clears_a_relative(function: Emitter, store: Store, stores: Sequence[Store]) -> bool:
    """Whether the function sets only the frame of this one's parent, or of its child."""

    def family(each: Store) -> list[str]:
        return [part for part in each.owner if not re.fullmatch(function.profile.ancestors, part)]

    sets = [each for each in stores if not each.is_none] if store.is_none else []
    return bool(sets) and all(s.owner != store.owner and family(s) == family(store) for s in sets)


@check("emit/is-undone")
def is_undone(context: RuntimeContext, members: Sequence[Undone]) -> Hits:
    for what in members:
        protocol = _Undoing(context, what)
        for function, successions in protocol.successions.items():
            if not protocol.hands_over(function):
                yield from _left_set(context, function, successions, what)
        for function in context.unit.fully_built if context.is_in_its_tree else ():
            is_due = what in context.profile.takes_over.get(function.name, ())
            if (
                is_due
                and not _undoes(protocol.successions.get(function, ()))
                and not any(protocol.strangers(function))
            ):
                where = f"when {function.name} returns, which must undo it for another function"
                yield context.hit(function.function.name, member=what, where=where)


def _left_set(
    context: RuntimeContext, function: Emitter, successions: Sequence[Succession], what: str
) -> Hits:
    undos = [mark.number for last, mark in successions if (last.kind, mark.kind) == (_SET, IDLE)]
    for last, mark in successions:
        if (last.kind, mark.kind) != (_SET, EXIT):
            continue
        assert isinstance(last.detail, Token)
        if mark.number >= 0 and any(_may_follow(function, last, number) for number in undos):
            yield context.hit(mark.token, member=what, where="at this return")
        elif undos or not _leaves_it_to_callers(context, function, last):
            token, name = context.unit.as_defined(function, last.detail)
            yield context.hit(token, member=what, where=f"when {name} returns")


def _may_follow(function: Emitter, mark: Mark, number: int) -> bool:
    steps = function.body.steps
    return mark.number <= number and not exclusive(steps[mark.number].route, steps[number].route)


def _undoes(successions: Sequence[Succession]) -> bool:
    return any(mark.kind == IDLE for _, mark in successions)


def _leaves_it_to_callers(context: RuntimeContext, function: Emitter, mark: Mark) -> bool:
    """Those in this file are judged. A helper that only sets it is meant for others to call."""
    if function.is_called_by_programs:
        return False
    others = (each for each in context.unit.functions if each.name != function.name)
    if any(any(each.calls({function.name})) for each in others):
        return True
    return not any(_works_after(each, mark.detail) for each in context.unit.functions)


def _works_after(function: Emitter, token: Hashable) -> bool:
    """Whether it calls other code than OMPT's after one of its tokens."""
    if token not in (function.function.body or ()):
        return False
    later = dropwhile(lambda step: token not in step.tokens, function.body.steps)
    calls = (step for step in later if any(calls_in(step.tokens)))
    return any(not mentions_ompt(spelling(step.tokens)) for step in calls)


def _restores(function: Emitter, store: Store, members: set[str]) -> bool:
    """Whether it puts back what a variable took from there."""
    places = function.places.of(store.value, store.step)
    taken = (t.text for each in function.sources(store.value, store.step) for t in each.tokens)
    return any(not members.isdisjoint(p.parts) for p in places) or not members.isdisjoint(taken)


def _wait_states(context: RuntimeContext) -> set[str]:
    states = context.interface.enums["ompt_state_t"].values
    return set(filter(re.compile(context.meanings["wait_states"]).fullmatch, states))


def waits_in(context: RuntimeContext, function: Emitter, store: Store) -> list[Token]:
    """The wait states that a write can give the thread, if it can give no other."""
    names = [source.name for source in function.sources(store.value, store.step)]
    waits = [name for name in names if name and name.text in context.facts(_wait_states)]
    return waits if len(waits) == len(names) else []


@check("emit/wait-state-has-id")
def wait_state_has_id(context: RuntimeContext) -> Hits:
    state, needing = context.profile.thread_state, set(context.meanings["states_with_id"])
    setters = {f.name for f in context.unit.functions if state.wait_id in f.words and not f.sites}
    for function in (each for each in context.unit.functions if each.words & needing):
        ids = list(stores_to(function, {state.wait_id}))
        if function.words & (setters - {function.name}) and not ids:
            continue
        stores = list(stores_to(function, {state.state}))
        for store in stores:
            waits = [each for each in waits_in(context, function, store) if each.text in needing]
            later = (each.step.number for each in stores if each.step.number > store.step.number)
            end = min(later, default=len(function.body.steps))
            during = [
                i
                for i in ids
                if i.step.number < end and not exclusive(i.step.route, store.step.route)
            ]
            before = [each for each in during if each.step.number < store.step.number]
            after = [each for each in during if each.step.number > store.step.number]
            if waits and all(each.is_none for each in (*before[-1:], *after)):
                yield context.hit(waits[0], state=waits[0])


@check("emit/wait-state-fits-events")
def wait_state_fits_events(context: RuntimeContext) -> Hits:
    goes_with, waiting = context.meanings["goes_with"], context.facts(_wait_states)
    for function in (each for each in context.unit.functions if each.words & waiting):
        for store in stores_to(function, {context.profile.thread_state.state}):
            kinds = [
                source.name and source.name.text
                for emission in context.emissions(function)
                if not exclusive(emission.site.step.route, store.step.route)
                for param, argument in emission.bound
                if param.type in ("ompt_mutex_t", "ompt_sync_region_t")
                for source in argument.sources
            ]
            if not kinds or not all(kind in goes_with for kind in kinds):
                continue
            allowed = list(dict.fromkeys(state for kind in kinds for state in goes_with[kind]))
            for state in waits_in(context, function, store):
                if state.text not in allowed:
                    yield context.hit(state, kind=kinds[0], expected=allowed[0], found=state)
