"""A site's arguments, against the event's signature and the routine's contract."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.emit.status import implemented_events
from ompt_lint.checks.registry import Subject, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.expressions import split_list
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.tokens import split_at
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Event


@check("emit/argument-count")
def argument_count(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(RuntimeContext)
    for emission in context.all_emissions():
        site, signature = emission.site, emission.event.signature
        written = [token for argument in site.arguments for token in argument.tokens]
        judged_elsewhere = site.helper or isinstance(site.event, Expanded)
        forwards = any(token.text in ("...", "__VA_ARGS__") for token in written)
        # Without types, `a < b, c > (d)` is one call of a template or two comparisons.
        at_most = sum(len(split_at(argument.tokens)) or 1 for argument in site.arguments)
        if len(site.arguments) <= len(signature.params) <= at_most or judged_elsewhere or forwards:
            continue
        words = {token.text for token in written}
        macros = (m for m in (*context.unit.macros, *context.unit.header_macros) if m.name in words)
        if all(len(split_list(macro.body)) < 2 for macro in macros):
            yield subject.hit(
                site.event,
                signature.reference,
                may_vary=True,
                event=emission.event.name,
                count=len(site.arguments),
                needed=len(signature.params),
                expected=", ".join(param.name for param in signature.params),
                found=f"{len(site.arguments)} arguments",
            )


@check("emit/argument-enum")
def argument_enum(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(RuntimeContext)
    enums, enumerators = context.interface.enums, context.interface.enumerators
    for emission in context.all_emissions():
        for param, argument in emission.bound:
            wanted = param.holds or param.type
            for name in argument.names:
                enum = enumerators[name.text].enum if name.text in enumerators else wanted
                judged_elsewhere = all(isinstance(t, Expanded) for t in (name, emission.site.event))
                if enum != wanted and not judged_elsewhere:
                    yield subject.hit(
                        name,
                        (enums.get(wanted) or emission.event.signature).reference,
                        event=emission.event.name,
                        parameter=param.name,
                        constant=name.text,
                        expected=wanted,
                        found=enum,
                    )


@check("emit/argument-matches-routine")
def argument_matches_routine(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(RuntimeContext)
    for emission in context.all_emissions():
        if fixed := builtin("routines.yaml")["events"].get(emission.event.name):
            hits = _wrong_values(context, emission, emission.event.name, fixed, fixed["arguments"])
            yield from () if isinstance(emission.site.event, Expanded) else hits
        if contract := _contract(context, emission.function.name):
            routine = _routine(context, emission.function.name)
            for event, allowed in contract["emits"].items():
                if context.same_event(event, emission.event):
                    yield from _wrong_values(context, emission, routine, contract, allowed)


def _wrong_values(
    context: RuntimeContext,
    emission: Emission,
    routine: str,
    contract: Mapping[str, Any],
    allowed: Mapping[str, Sequence[str]],
) -> Iterator[Hit]:
    for param, argument in emission.bound:
        if not (values := allowed.get(param.name)):
            continue
        # A value that depends on a condition we cannot decide is wrong only if all its options are.
        options = context.constants(argument, param.type)
        if len(options) == len(argument.sources) and not any(o.text in values for o in options):
            is_literal = list(argument.tokens) == options and len(values) == 1
            yield context.subject.hit(
                options[0],
                f"OpenMP {contract['section']}",
                fix_to=values[0] if is_literal else None,
                may_vary=list(argument.tokens) != options,
                routine=routine,
                event=emission.event.name,
                expected=" or ".join(values),
                found=options[0].text,
            )


@check("emit/event-belongs-to-routine")
def event_belongs_to_routine(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(RuntimeContext)
    for emission in context.all_emissions():
        contract = _contract(context, emission.function.name)
        if contract and contract.get("only") and emission.event.name not in contract["emits"]:
            yield subject.hit(
                emission.site.event,
                f"OpenMP {contract['section']}",
                routine=_routine(context, emission.function.name),
                expected=" or ".join(contract["emits"]),
                found=emission.event.name,
            )


@check("emit/routine-emits-its-events")
def routine_emits_its_events(subject: Subject) -> Iterator[Hit]:
    """Only of the events that the runtime says it implements."""
    context = subject.facts(RuntimeContext)
    # Any variant will do: an #if may leave the OMPT code out on purpose.
    emitted: dict[str, dict[str, Event]] = {}
    for function in context.unit.functions:
        events = emitted.setdefault(function.name, {})
        events.update((each.event.name, each.event) for each in context.emissions(function))
    for function in context.unit.functions:
        contract = _contract(context, function.name)
        delegates = (function.words - {function.name}) & context.profile.entry_points.keys()
        if not contract or delegates:
            continue
        for event in contract["emits"]:
            is_emitted = any(
                context.same_event(event, other) for other in emitted[function.name].values()
            )
            if not is_emitted and event in subject.facts(implemented_events):
                routine = _routine(context, function.name)
                reference = f"OpenMP {contract['section']}"
                yield subject.hit(
                    function.function.name, reference, routine=routine, expected=event
                )


def _routine(context: RuntimeContext, function: str) -> str:
    """A function that bears an API routine's own name needs no entry in the profile."""
    return context.profile.entry_points.get(
        function, function if function.startswith("omp_") else ""
    )


def _contract(context: RuntimeContext, function: str) -> Any:
    return builtin("routines.yaml")["routines"].get(_routine(context, function))
