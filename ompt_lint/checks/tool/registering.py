"""Calls of ompt_set_callback and of the lookup function."""

from collections.abc import Iterator, Sequence

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.tool.context import Context
from ompt_lint.checks.typos import mistyped
from ompt_lint.errors import did_you_mean
from ompt_lint.findings.rules import Hit
from ompt_lint.source.logic import spelling
from ompt_lint.source.steps import Step
from ompt_lint.source.tokens import closing_index
from ompt_lint.source.tool.lookups import lookups
from ompt_lint.source.values import call_arguments, without_casts

_NULLS = ("0", "NULL", "nullptr")
_UNTYPED = ("ompt_interface_fn_t", "ompt_callback_t")


@check("tool/entry-point-names", vendor_prefixes=STRING_LIST)
def entry_point_names(subject: Subject, vendor_prefixes: Sequence[str]) -> Iterator[Hit]:
    context = subject.facts(Context)
    known = context.interface.entry_points
    texts = [subject.file.text, *(header.text for header in context.program.headers)]
    for lookup in (lookup for flow in context.definitions for lookup in lookups(flow)):
        is_declared = any(f"(*{lookup.name}_t)" in text for text in texts)
        hint = did_you_mean(lookup.name, known)
        if lookup.is_certain:
            is_ours = lookup.name.startswith("ompt_") or bool(hint)
        else:
            is_ours = lookup.name.startswith("ompt_get_") or bool(mistyped(lookup.name, known))
        is_vendors = lookup.name.startswith(tuple(vendor_prefixes)) or is_declared
        if lookup.name not in known and is_ours and not is_vendors:
            yield subject.hit(lookup.string, found=lookup.name, hint=hint)


@check("tool/entry-point-types")
def entry_point_types(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(Context)
    for lookup in (lookup for flow in context.definitions for lookup in lookups(flow)):
        entry, cast = context.interface.entry_points.get(lookup.name), lookup.cast
        is_typed = cast and cast.text in context.interface.signatures and cast.text not in _UNTYPED
        if entry and cast and is_typed and cast.text != f"{entry.name}_t":
            yield subject.hit(
                cast, entry.reference, name=entry.name, expected=f"{entry.name}_t", found=cast.text
            )


@check("tool/set-callback-result")
def set_callback_result(subject: Subject) -> Iterator[Hit]:
    """A cast to void says that the result is not wanted; so does unregistering."""
    context = subject.facts(Context)
    setters = context.registry.setters
    for flow in (flow for flow in context.definitions if flow.words & setters):
        for step in (step for step in flow.body.steps if step.kind == "statement"):
            tokens = step.tokens
            while len(tokens) > 2 and tokens[1].text in (".", "->", "::"):
                tokens = tokens[2:]
            arguments = call_arguments(tokens, 1) if tokens[0].text in setters else None
            is_whole = arguments and closing_index(tokens, 1) == len(tokens) - 1
            if arguments and is_whole and spelling(without_casts(arguments[-1])) not in _NULLS:
                event = spelling(without_casts(arguments[0])).replace(" ", "")
                yield subject.hit(tokens[0], event=event)


@check("tool/one-form-of-each-event")
def one_form_of_each_event(subject: Subject) -> Iterator[Hit]:
    """Only where both calls always run: trying one form and then the other is right."""
    context = subject.facts(Context)
    calls = [(item, *item.call) for item in context.registry.registrations if item.call]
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
                        later.name, event.reference, event=event.name, other=other.role
                    )


def _unregisters(step: Step, events: Sequence[str]) -> bool:
    calls = filter(None, (call_arguments(step.tokens, i) for i in range(len(step.tokens))))
    return any(
        spelling(arguments[0]) in events and spelling(without_casts(arguments[-1])) in _NULLS
        for arguments in calls
    )
