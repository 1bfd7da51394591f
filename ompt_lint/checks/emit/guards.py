"""A callback that no tool registered is a null pointer, so each site needs its own test."""

import re
from itertools import zip_longest
from typing import Literal

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import dominates


@check("emit/guard")
def guard(context: RuntimeContext, tests: Literal["another", "none"]) -> Hits:
    for emission in context.all_emissions:
        if _is_guarded(context, emission) or not _is_judged_here(context, emission):
            continue
        site, event = emission.site, emission.event.name
        others = sorted(site.guards)
        if not others and tests == "none":
            yield context.hit(site.event, may_vary=True, event=event, expected=f"a test of {event}")
        # A misspelt flag is an unknown name, which has its own rule.
        elif others and tests == "another" and set(others) <= context.interface.events.keys():
            tested = (m.event for f in site.step.route for m in emission.function.mentions(f.test))
            *_, token = site.event, *(each for each in tested if each.text in others)
            found = token.text if token.text in others else others[0]
            yield context.hit(token, may_vary=True, event=event, expected=event, found=found)


def _is_guarded(context: RuntimeContext, emission: Emission) -> bool:
    if any(context.same_event(name, emission.event) for name in emission.site.guards):
        return True
    tested = {token.text for fork in emission.site.step.route for token in fork.test}
    predicates = (f for f in context.unit.functions if f.name in tested)
    if any(emission.event.name in predicate.words for predicate in predicates):
        return True
    return _is_vouched_for(context, emission) or _is_remembered(context, emission)


def _is_vouched_for(context: RuntimeContext, emission: Emission) -> bool:
    """By an assertion, or by a test anywhere around a lambda, which runs where it is called."""
    function, site = emission.function, emission.site
    in_lambda = any(fork.kind == "lambda" for fork in site.step.route) and not site.guards
    tests = [step for step in function.body.steps if step.kind == "test"] if in_lambda else []
    return any(
        mention.event.text == site.event.text
        for step in (*tests, *(each for each in function.assertions if dominates(each, site.step)))
        for mention in function.mentions(step.tokens)
    )


def _is_remembered(context: RuntimeContext, emission: Emission) -> bool:
    """Whether a tested variable, perhaps a member or a global, is set from the event's flag."""
    function, event = emission.function, emission.site.event.text
    variables = {
        token.text
        for fork in emission.site.step.route
        for token, following in zip_longest(fork.test, [t.text for t in fork.test[1:]])
        if token.kind == "name"
        and following not in ("(", ".", "->")
        and "ompt_callback" not in token.text
    }
    writes = (write for name in variables for write in function.writes.get(name, ()))
    if any(event in function.guards(write.step) for write in writes):
        return True
    setting = rf"\b(?:{'|'.join(map(re.escape, variables))})\s*(?:=(?!=)|[({{])[^;{{]*\b{event}\b"
    return bool(variables and re.search(setting, context.file.text))


def _is_judged_here(context: RuntimeContext, emission: Emission) -> bool:
    """A macro or helper with no test at all leaves it to its callers; one with a test does not."""
    function, site = emission.function, emission.site
    if site.helper or isinstance(site.event, Expanded):
        inherited = site.guards - function.guards(site.step)
        own_tests = (token for fork in site.step.route for token in fork.test)
        if inherited or any(isinstance(t, Expanded) and t.text in site.guards for t in own_tests):
            return False
    if site.guards:
        return True
    if function.is_macro:
        return False
    is_called = any(function.name in f.words for f in context.unit.functions if f is not function)
    is_exported = context.file.language == "header"
    return not (function.name in context.helpers and (is_called or is_exported))
