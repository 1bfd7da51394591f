"""Calls of ompt_set_callback and of the lookup function."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.checks.typos import mistyped
from ompt_lint.errors import did_you_mean
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.calls import calls_by, calls_in
from ompt_lint.source.tool.lookups import lookups
from ompt_lint.source.tool.references import is_null
from ompt_lint.source.tool.registrations import has_initializer_parameters

_UNTYPED = {"ompt_interface_fn_t", "ompt_callback_t"}
_OWNERS = re.compile(r"(\w+ (\.|->|::) ?)*")


@check("tool/entry-point-names")
def entry_point_names(context: ToolContext, vendor_prefixes: Sequence[str]) -> Hits:
    known = context.interface.entry_points
    texts = [context.file.text, *(header.text for header in context.program.headers)]
    for lookup in (each for each in context.lookups if each.name not in known):
        typedef = re.compile(rf"\(\s*\*\s*{re.escape(lookup.name)}_t\s*\)")
        is_standard = f"{lookup.name}_t" in context.interface.types
        is_declared = not is_standard and any(map(typedef.search, texts))
        hint = did_you_mean(lookup.name, known)
        if lookup.is_certain:
            is_ours = lookup.name.startswith("ompt_") or bool(hint)
        else:
            is_ours = lookup.name.startswith("ompt_get_") or bool(mistyped(lookup.name, known))
        is_vendors = lookup.name.startswith(tuple(vendor_prefixes)) or is_declared
        if lookup.name.startswith("ompt_callback_"):
            hint = "; callbacks are registered, not looked up"
        if is_ours and not is_vendors:
            yield context.hit(lookup.string, found=lookup.name, hint=hint)


@check("tool/host-lookups")
def host_lookups(context: ToolContext) -> Hits:
    """The initializer's lookup function is the host's, also in a helper that only it calls."""
    hosts = {each.flow for each in context.callbacks if each.role == "initialize"}
    hosts.update(filter(has_initializer_parameters, context.definitions))
    for flow in (each for each in context.definitions if each.params and any(lookups(each))):
        callers = {other for other in context.definitions if flow.name in other.words}
        is_helper = callers and callers <= hosts and "static" in spelling(flow.function.prefix)
        is_registered = any(each.flow is flow for each in context.callbacks)
        if flow not in hosts and (not is_helper or is_registered):
            continue
        # A lambda in it may be the device's callback, with a lookup function of its own.
        texts = (token.text for token in flow.function.body or ())
        shadowed = {name for kind, name in pairwise(texts) if kind == "ompt_function_lookup_t"}
        for lookup in lookups(flow):
            entry = context.interface.entry_points.get(lookup.name)
            if entry and entry.device and lookup.callee in set(flow.params) - shadowed:
                yield context.hit(lookup.string, entry, name=entry.name)


@check("tool/entry-point-types")
def entry_point_types(context: ToolContext) -> Hits:
    for lookup in context.lookups:
        entry, cast = context.interface.entry_points.get(lookup.name), lookup.cast
        wrong = context.interface.signatures.keys() - _UNTYPED - {f"{lookup.name}_t"}
        if entry and cast and cast.text in wrong:
            yield context.hit(cast, entry, name=entry, expected=f"{entry.name}_t", found=cast)


@check("tool/set-callback-result")
def set_callback_result(context: ToolContext) -> Hits:
    """One hit for each function. A cast to void says that the result is not wanted."""
    dropped: dict[int, dict[Token, str]] = {}
    for flow in context.definitions:
        for step, call in calls_by(flow, context.registry.setters):
            is_first = _OWNERS.fullmatch(spelling(step.tokens[: call.start]))
            is_whole = step.kind == "statement" and is_first and call.end == len(step.tokens)
            if is_whole and call.arguments and not is_null(call.arguments[-1]):
                event = spelling(without_casts(call.arguments[0])).replace(" ", "")
                dropped.setdefault(flow.function.name.offset, {})[call.name] = event
    for calls in dropped.values():
        first, count = min(calls, key=lambda name: name.offset), len(calls)
        remark = f"this function drops {count} such results" if count > 1 else ""
        yield context.hit(first, remark=remark, event=calls[first])


@check("tool/one-form-of-each-event")
def one_form_of_each_event(context: ToolContext) -> Hits:
    """Only where both calls always run: trying one form and then the other is right."""
    items = (link.registration for link in context.links)
    choosy = {flow.name for flow in context.definitions if _registers_by_choice(context, flow)}
    calls = [
        (item, *item.place)
        for item in items
        if item.place and item.form == "call"
        if choosy.isdisjoint(token.text for token in item.place[1].tokens)
    ]
    for item, flow, step in calls:
        event = context.interface.events.get(item.role)
        for other, other_flow, other_step in calls if event and event.excludes else ():
            together = other_flow is flow and other_step.route == step.route and other_step != step
            if event and other.role == event.excludes and together:
                first, last = sorted((step.number, other_step.number))
                if not _unregister(flow.body.steps[first:last], (item.role, other.role)):
                    later = item if step.number == last else other
                    yield context.hit(
                        later.token, event, may_vary=True, event=event, other=other.role
                    )


def _registers_by_choice(context: ToolContext, wrapper: Flow) -> bool:
    """Whether one of its parameters decides if it calls ompt_set_callback."""
    steps = (step for step, _ in calls_by(wrapper, context.registry.setters))
    tested = {token.text for step in steps for fork in step.route for token in fork.test}
    return not (tested - context.registry.setters).isdisjoint(wrapper.params)


def _unregister(steps: Sequence[Step], events: Sequence[str]) -> bool:
    lists = filter(None, (call.arguments for step in steps for call in calls_in(step.tokens)))
    return any(spelling(arguments[0]) in events and is_null(arguments[-1]) for arguments in lists)
