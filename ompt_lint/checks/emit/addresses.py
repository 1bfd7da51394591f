"""A program's call gives the return address and the enter_frame that events deeper down need."""

import re
from collections.abc import Iterable, Sequence

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.paths import EXIT, IDLE, START, UNKNOWN, Mark, Succession
from ompt_lint.source.c.steps import Step, route_facts
from ompt_lint.source.calls import Call
from ompt_lint.source.emit.protocols import Protocol
from ompt_lint.source.emit.roles import role_of_parameter
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.thread_info import Store, stores_to

_GIVEN = "given"
# The details of marks that use what was given. Only the last makes do without it.
_LOAD, _CALL, _LOAD_OR_TAKE = _NEEDS = "load", "call", "load or take"


class _StoredAddress(Protocol):
    def __init__(self, context: RuntimeContext) -> None:
        super().__init__(context.unit.fully_built)
        spelt = self._spelt = context.profile.return_addresses
        self._loaders = context.unit.matching(spelt.loaded_by)
        self.words = {*spelt.stores, *spelt.loads, *spelt.loads_or_takes, *self._loaders}
        self._is_in_its_tree = context.is_in_its_tree
        stores = [macro for macro in context.unit.all_macros if macro.name in spelt.stores]
        self._is_scoped = bool(spelt.guard) and all(
            spelt.guard in m.directive.text for m in stores if m.body
        )

    def own_marks(self, function: Emitter) -> Iterable[Mark]:
        for step in function.steps_with({self._spelt.guard}):
            yield Mark(_GIVEN, step.tokens[0], step.number, is_scoped=True)
        for store in stores_to(function, set(function.profile.code_addresses)):
            if store.owner[-1] == function.profile.thread_state.record and not store.is_none:
                yield Mark(_GIVEN, store.token, store.step.number)
        for step, call in function.calls(self.words):
            name = call.name.text
            if name in self._spelt.stores:
                yield Mark(_GIVEN, call.name, step.number, is_scoped=self._is_scoped)
            elif name in self._loaders:
                if self._is_in_its_tree or not function.words.isdisjoint(self._spelt.stores):
                    yield Mark(IDLE, call.name, step.number, _CALL)
            elif name in self._spelt.loads and not any(
                _falls_back(function, step, take)
                for take, _ in function.calls({*self._spelt.takes})
            ):
                yield Mark(IDLE, call.name, step.number, _LOAD)
            else:
                yield Mark(IDLE, call.name, step.number, _LOAD_OR_TAKE)

    def effect(self, function: Emitter, successions: Sequence[Succession]) -> Mark | None:
        """A function that programs call needs it too when the runtime does, or it takes its own."""
        uses = [last for last, mark in successions if mark.detail in _NEEDS]
        if function.is_called_by_programs:
            is_needed = any(last.kind == _GIVEN or _is_helped(successions, last) for last in uses)
            return Mark(UNKNOWN, detail=_CALL) if is_needed else None
        return Mark(UNKNOWN, detail=_CALL) if START in uses else None


def _falls_back(function: Emitter, load: Step, take: Step) -> bool:
    """Whether an address is taken in place of a loaded one that is NULL."""
    loaded = function.paths.written.get(load.number, {}).keys()
    is_beside = any(token.text in loaded for token in take.tokens)
    return take is load or (is_beside and not any(map(route_facts(take.route).get, loaded)))


def _is_helped(successions: Sequence[Succession], last: Mark) -> bool:
    return any(each == last and mark.detail == _LOAD_OR_TAKE for each, mark in successions)


@check("emit/return-address-is-stored")
def return_address_is_stored(context: RuntimeContext) -> Hits:
    for function, successions in _StoredAddress(context).successions.items():
        yield from _unserved(context, function, successions)
    spelt = context.profile.return_addresses
    for function in context.unit.fully_built:
        for _, call in function.calls({*spelt.stores, *spelt.loads, *spelt.loads_or_takes}):
            if (thread := _literal_argument(call)) is not None:
                fault = f"it names that of thread {thread}"
                yield context.hit(call.name, user=call.name, fault=fault)


def _unserved(
    context: RuntimeContext, function: Emitter, successions: Sequence[Succession]
) -> Hits:
    served = {mark for last, mark in successions if last.kind == _GIVEN}
    reported: set[str] = set()
    for last, mark in successions:
        if last.kind != IDLE or mark.detail not in (_LOAD, _CALL):
            continue
        use, name = context.unit.as_defined(function, mark.token)
        earlier, _ = context.unit.as_defined(function, last.token)
        if last in served:
            fault = f"{earlier.text} has already used it up"
            yield context.hit(use, user=use, fault=fault)
        elif last.detail is None and last != START:
            yield context.hit(
                earlier, user=use, fault="this store ends with its block, before that"
            )
        elif mark.detail == _LOAD and not context.is_in_its_tree:
            continue
        elif function.is_called_by_programs and use.text not in reported:
            reported.add(use.text)
            is_last = _is_tail_call(function, mark)
            remark = "only a compiler that makes this call a jump mends that" if is_last else ""
            yield context.hit(use, user=use, fault=f"{name} has stored none", remark=remark)


def _is_tail_call(function: Emitter, mark: Mark) -> bool:
    """Of a function that programs call, which then takes the right address itself."""
    steps = function.body.steps
    is_last = steps[mark.number].returns or not any(
        step.number > mark.number and not step.tokens[0].text.isupper() for step in steps
    )
    return is_last and bool(re.fullmatch(function.profile.called_by_programs, mark.token.text))


def _literal_argument(call: Call) -> str | None:
    is_literal = len(call.arguments) == 1 and spelling(call.arguments[0]).isdigit()
    return call.arguments[0][0].text if is_literal else None


@check("emit/return-address-is-the-programs")
def return_address_is_the_programs(context: RuntimeContext) -> Hits:
    spelt = context.profile.return_addresses
    for function in context.unit.functions:
        if function.words.isdisjoint([*spelt.takes, *spelt.stores]):
            continue
        for step, call in function.calls({*spelt.takes, *spelt.stores}):
            if fault := _why_not_the_programs(context, function, step, call):
                yield context.hit(context.unit.as_defined(function, call.name)[0], fault=fault)
                break


def _why_not_the_programs(
    context: RuntimeContext, function: Emitter, step: Step, call: Call
) -> str | None:
    spelt, level = function.profile.return_addresses, _literal_argument(call)
    is_store = call.name.text in spelt.stores
    if not is_store and level != "0":
        is_too_far = level and function.is_called_by_programs
        return "it is that of the program's own caller" if is_too_far else None
    loads = (load for load, _ in function.calls(set(spelt.loads)))
    if not is_store and any(_falls_back(function, load, step) for load in loads):
        return None
    if _is_helper(function):
        return f"only the runtime calls {function.name}"
    if not is_store and context.is_in_its_tree and re.fullmatch(spelt.loaded_by, function.name):
        return f"the runtime calls {function.name} too, and stores the right one for it"
    return None


def _is_helper(function: Emitter) -> bool:
    """Once a function is inlined, its return address is its caller's."""
    is_inlined = any(re.search("(?i)(?<!no)inline", t.text) for t in function.function.prefix)
    is_internal = function.is_static or re.fullmatch(function.profile.internal, function.name)
    return bool(is_internal) and not is_inlined


class _EnterFrame(Protocol):
    def __init__(self, context: RuntimeContext) -> None:
        super().__init__(context.unit.fully_built)
        self._context = context
        self._suspenders = context.unit.matching(context.profile.suspends_the_task)
        events = context.interface.events.values()
        self._events = {
            event.name
            for event in events
            if any(role_of_parameter(param.name) == "frames" for param in event.signature.params)
        }
        self.words = {"enter_frame", *self._suspenders, *self._events}

    def own_marks(self, function: Emitter) -> Iterable[Mark]:
        for store in stores_to(function, {"enter_frame"}):
            if store.is_none or not _is_in_vain(function, store):
                yield Mark(IDLE if store.is_none else _GIVEN, store.token, store.step.number)
        for step, call in function.calls(self._suspenders):
            yield Mark(IDLE, call.name, step.number, _CALL, observes=True)
        for site in (site for site in function.sites if site.event.text in self._events):
            yield Mark(IDLE, site.event, site.step.number, _CALL, observes=True)

    def effect(self, function: Emitter, successions: Sequence[Succession]) -> Mark | None:
        if any((last.kind, mark.kind) == (_GIVEN, EXIT) for last, mark in successions):
            return Mark(UNKNOWN)
        is_needed = any(last == START and mark.detail == _CALL for last, mark in successions)
        is_passed_on = is_needed and not function.is_called_by_programs
        return Mark(IDLE, detail=_CALL, observes=True) if is_passed_on else None


def _is_in_vain(function: Emitter, store: Store) -> bool:
    """Whether it sets a frame only if that is set already, or looks up an ancestor's to set it."""
    facts = route_facts(store.step.route)
    if any(truth and atom.endswith("enter_frame . ptr") for atom, truth in facts.items()):
        return True
    return "(" in store.owner[0] and bool(re.fullmatch(function.profile.ancestors, store.owner[0]))


@check("emit/enter-frame-is-set")
def enter_frame_is_set(context: RuntimeContext) -> Hits:
    for function, successions in (
        _EnterFrame(context).successions.items()
        if context.profile.roles and context.is_in_its_tree
        else ()
    ):
        for last, mark in successions:
            is_ours_to_set = function.is_called_by_programs or last != START
            if last.kind == IDLE and mark.detail == _CALL and is_ours_to_set:
                use, name = context.unit.as_defined(function, mark.token)
                yield context.hit(use, function=name, user=use)
