"""Calls of ompt_set_callback and of the lookup function."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.checks.typos import mistyped
from ompt_lint.errors import did_you_mean
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.expressions import call_arguments, without_casts
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import closing_index
from ompt_lint.source.tool.lookups import lookups
from ompt_lint.source.tool.references import is_null
from ompt_lint.source.tool.registrations import has_initializer_parameters

_UNTYPED = ("ompt_interface_fn_t", "ompt_callback_t")


@check("tool/entry-point-names", vendor_prefixes=STRING_LIST)
def entry_point_names(subject: Subject, vendor_prefixes: Sequence[str]) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    known = context.interface.entry_points
    texts = [subject.file.text, *(header.text for header in context.program.headers)]
    for lookup in (lookup for flow in context.definitions for lookup in lookups(flow)):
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
        if lookup.name not in known and is_ours and not is_vendors:
            yield subject.hit(lookup.string, found=lookup.name, hint=hint)


@check("tool/host-lookups")
def host_lookups(subject: Subject) -> Iterator[Hit]:
    """The initializer's lookup function is the host's, also in a helper that only it calls."""
    context = subject.facts(ToolContext)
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
                yield subject.hit(lookup.string, entry.reference, name=entry.name)


@check("tool/entry-point-types")
def entry_point_types(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    for lookup in (lookup for flow in context.definitions for lookup in lookups(flow)):
        entry, cast = context.interface.entry_points.get(lookup.name), lookup.cast
        is_typed = cast and cast.text in context.interface.signatures and cast.text not in _UNTYPED
        if entry and cast and is_typed and cast.text != f"{entry.name}_t":
            yield subject.hit(
                cast, entry.reference, name=entry.name, expected=f"{entry.name}_t", found=cast.text
            )


@check("tool/set-callback-result")
def set_callback_result(subject: Subject) -> Iterator[Hit]:
    """One hit for each function. A cast to void says that the result is not wanted."""
    context = subject.facts(ToolContext)
    setters = context.registry.setters
    dropped: dict[int, dict[int, Hit]] = {}
    for flow in (flow for flow in context.definitions if flow.words & setters):
        for step in (step for step in flow.body.steps if step.kind == "statement"):
            tokens = step.tokens
            while len(tokens) > 2 and tokens[1].text in (".", "->", "::"):
                tokens = tokens[2:]
            arguments = call_arguments(tokens, 1) if tokens[0].text in setters else None
            is_whole = arguments and closing_index(tokens, 1) == len(tokens) - 1
            if arguments and is_whole and not is_null(arguments[-1]):
                event = spelling(without_casts(arguments[0])).replace(" ", "")
                hits = dropped.setdefault(flow.function.name.offset, {})
                hits[tokens[0].offset] = subject.hit(tokens[0], event=event)
    for hits in dropped.values():
        remark = f"this function drops {len(hits)} such results" if len(hits) > 1 else ""
        yield replace(hits[min(hits)], remark=remark)


@check("tool/one-form-of-each-event")
def one_form_of_each_event(subject: Subject) -> Iterator[Hit]:
    """Only where both calls always run: trying one form and then the other is right."""
    context = subject.facts(ToolContext)
    items = (link.registration for link in context.links)
    calls = [(item, *item.place) for item in items if item.place and item.form == "call"]
    for item, flow, step in calls:
        event = context.interface.events.get(item.role)
        for other, other_flow, other_step in calls if event and event.excludes else ():
            together = other_flow is flow and other_step.route == step.route and other_step != step
            if event and other.role == event.excludes and together:
                later = item if step.number > other_step.number else other
                first, last = sorted((step.number, other_step.number))
                if not any(
                    _unregisters(between, (item.role, other.role))
                    for between in flow.body.steps[first:last]
                ):
                    yield subject.hit(
                        later.token,
                        event.reference,
                        may_vary=True,
                        event=event.name,
                        other=other.role,
                    )


def _unregisters(step: Step, events: Sequence[str]) -> bool:
    calls = filter(None, (call_arguments(step.tokens, i) for i in range(len(step.tokens))))
    return any(spelling(arguments[0]) in events and is_null(arguments[-1]) for arguments in calls)
