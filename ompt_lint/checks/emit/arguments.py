"""A site's arguments, against the event's signature and the routine's contract."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.emit.status import implemented_events
from ompt_lint.checks.registry import Hits, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.expressions import split_list
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.tokens import Token, split_at
from ompt_lint.source.emit.choices import choices_of
from ompt_lint.source.emit.sites import Argument, Emitter
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Param


class Contract(NamedTuple):
    """For each event, the values that some of its arguments may have."""

    routine: str
    reference: str
    emits: Mapping[str, Mapping[str, Sequence[str]]]
    only: bool = False
    may: bool = False
    values: Sequence[str] = ()


@check("emit/argument-count")
def argument_count(context: RuntimeContext) -> Hits:
    for emission in context.all_emissions:
        site, signature = emission.site, emission.event.signature
        written = [token for argument in site.arguments for token in argument.tokens]
        judged_elsewhere = site.helper or isinstance(site.event, Expanded)
        forwards = any(token.text in ("...", "__VA_ARGS__") for token in written)
        # Without types, `a < b, c > (d)` is one call of a template or two comparisons.
        at_most = sum(len(split_at(argument.tokens)) or 1 for argument in site.arguments)
        if len(site.arguments) <= len(signature.params) <= at_most or judged_elsewhere or forwards:
            continue
        words = {token.text for token in written}
        macros = (m for m in context.unit.all_macros if m.name in words)
        if all(len(split_list(macro.body)) < 2 for macro in macros):
            yield context.hit(
                site.event,
                signature,
                may_vary=True,
                event=emission.event.name,
                count=len(site.arguments),
                needed=len(signature.params),
                expected=", ".join(param.name for param in signature.params),
                found=f"{len(site.arguments)} arguments",
            )


@check("emit/argument-enum")
def argument_enum(context: RuntimeContext) -> Hits:
    enums, enumerators = context.interface.enums, context.interface.enumerators
    for emission in context.all_emissions:
        for param, argument in emission.bound:
            wanted = param.holds or param.type
            for name in argument.names:
                enum = enumerators[name.text].enum if name.text in enumerators else wanted
                judged_elsewhere = all(isinstance(t, Expanded) for t in (name, emission.site.event))
                if enum != wanted and not judged_elsewhere:
                    yield context.hit(
                        name,
                        enums.get(wanted) or emission.event.signature,
                        event=emission.event.name,
                        parameter=param.name,
                        constant=name.text,
                        expected=wanted,
                        found=enum,
                    )


@check("emit/argument-matches-routine")
def argument_matches_routine(context: RuntimeContext) -> Hits:
    for emission in context.all_emissions:
        fixed = builtin("routines.yaml")["events"].get(name := emission.event.name)
        if fixed and not isinstance(emission.site.event, Expanded):
            own = Contract(name, f"OpenMP {fixed['section']}", {name: fixed["arguments"]})
            yield from _wrong_values(context, emission, own)
        yield from breaches(context, emission)
    for function in context.unit.functions:
        yield from foreign_values(context, function)


def foreign_values(context: RuntimeContext, function: Emitter) -> Hits:
    """The enumerators that the function's routine has no use for."""
    if not (contract := _contract(context, function.name)).values:
        return
    group = context.group_of(contract.values[0])
    others = {
        name for name in function.words - {*contract.values} if context.group_of(name) == group
    }
    for choice in choices_of(function, others):
        expected = " or ".join(contract.values[:3])
        routine, token = contract.routine, choice.token
        yield context.hit(
            token, contract.reference, routine=routine, expected=expected, found=token
        )


def breaches(context: RuntimeContext, emission: Emission) -> Hits:
    """The arguments that the function's routine does not allow."""
    return _wrong_values(context, emission, _contract(context, emission.function.name))


def _wrong_values(context: RuntimeContext, emission: Emission, contract: Contract) -> Hits:
    promised = (
        each for event, each in contract.emits.items() if context.same_event(event, emission.event)
    )
    for allowed, (param, argument) in product(promised, emission.bound):
        if not (values := allowed.get(param.name)):
            continue
        # A value that depends on a condition we cannot decide is wrong only if all its options are.
        options = _options(context, param, argument, values)
        if options and not any(option.text in values for option in options):
            is_literal = list(argument.tokens) == options
            yield context.hit(
                options[0],
                contract.reference,
                fix=values[0] if is_literal and len(values) == 1 and not param.holds else None,
                may_vary=not is_literal,
                routine=contract.routine,
                event=emission.event,
                expected=" or ".join(values),
                found=options[0]
                if options[0].kind == "name"
                else f"{param.name} {options[0].text}",
            )


def _options(
    context: RuntimeContext, param: Param, argument: Argument, values: Sequence[str]
) -> list[Token]:
    """What an argument can be, if all is known; of flags, those in the group of `values`."""
    if param.holds:
        is_known = all(source.name or spelling(source.tokens) == "0" for source in argument.sources)
        flags = context.constants(argument, param.holds)
        options = [
            each for each in flags if context.group_of(each.text) == context.group_of(values[0])
        ]
        return options if is_known and len(flags) == len(argument.names) else []
    if param.type in context.interface.enums:
        options = context.constants(argument, param.type)
    else:
        options = [each.tokens[0] for each in argument.sources if spelling(each.tokens).isdigit()]
    return options if len(options) == len(argument.sources) else []


@check("emit/event-belongs-to-routine")
def event_belongs_to_routine(context: RuntimeContext) -> Hits:
    for function, site, event in context.all_emissions:
        routine, reference, emits, only, *_ = _contract(context, function.name)
        if only and event.name not in emits:
            expected = " or ".join(emits)
            yield context.hit(
                site.event, reference, routine=routine, expected=expected, found=event
            )


@check("emit/routine-emits-its-events")
def routine_emits_its_events(context: RuntimeContext) -> Hits:
    """Only of the events that the runtime says it implements.

    An event that the file never emits is one lack, however many routines should emit it.
    """
    functions = context.unit.functions
    lacking: dict[str, dict[Token, Hit]] = {}
    for function in functions:
        routine, reference, emits, _, may, _ = _contract(context, function.name)
        callees = (function.words - {function.name}) & context.profile.entry_points.keys()
        delegated = {event for name in callees for event in _contract(context, name).emits}
        for event in () if may else (each for each in emits if each not in delegated):
            # Any variant will do: an #if may leave the OMPT code out on purpose.
            emitted = (
                e.event for f in functions if f.name == function.name for e in context.emissions(f)
            )
            is_emitted = any(context.same_event(event, other) for other in emitted)
            if not is_emitted and event in context.facts(implemented_events):
                name = function.function.name
                hit = context.hit(name, reference, routine=routine, expected=event)
                lacking.setdefault(event, {})[name] = hit
    for event, (first, *others) in ((event, hits.values()) for event, hits in lacking.items()):
        if not others or any(context.same_event(event, e.event) for e in context.all_emissions):
            yield from (first, *others)
        else:
            yield replace(first, remark=f"{len(others) + 1} routines in this file lack it")


def _contract(context: RuntimeContext, function: str) -> Contract:
    """A function that bears an API routine's own name needs no entry in the profile."""
    own = function if function.startswith("omp_") else ""
    routine = context.profile.entry_points.get(function, own)
    entry = builtin("routines.yaml")["routines"].get(routine, {"section": "", "emits": {}})
    terms = {key: value for key, value in entry.items() if key != "section"}
    return Contract(routine, f"OpenMP {entry['section']}", **terms)
