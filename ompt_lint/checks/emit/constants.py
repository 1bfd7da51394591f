"""An enumerator must mean what the test around it has found, and flags must be complete."""

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from functools import cache

from ompt_lint.checks.emit.arguments import foreign_values
from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.expressions import outermost
from ompt_lint.source.c.flow import Source
from ompt_lint.source.c.logic import (
    Condition,
    conjunction,
    evaluate,
    implied,
    negation,
    parse_condition,
    spelling,
)
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import code_tokens
from ompt_lint.source.emit.choices import Choice, choices_of
from ompt_lint.source.emit.sites import Emitter

# A test further out is about something else.
_NEAREST_TESTS = 3


@check("emit/constant-fits-its-test")
def constant_fits_its_test(context: RuntimeContext) -> Hits:
    kinds = {**context.meanings["goes_with"], **context.profile.kinds}
    groups: dict[Hashable, dict[str, list[str]]] = {}
    for key, name in ((key, name) for key, names in kinds.items() for name in names):
        groups.setdefault(context.group_of(name), {}).setdefault(key, []).append(name)
    used = context.unit.words & context.interface.enumerators.keys()
    mapped = {name for name in used if context.group_of(name) in groups}
    for function in (*context.unit.functions, *context.unit.macro_bodies):
        choices = [c for c in choices_of(function, mapped) if not isinstance(c.token, Expanded)]
        known = {hit.line for hit in foreign_values(context, function)} if choices else set()
        for choice in (each for each in choices if context.line_of(each.token) not in known):
            fitting = groups[context.group_of(choice.token.text)]
            if wrong := _contradicted(function, choice, fitting):
                test, expected = f"{wrong} holds", fitting[wrong][0]
                yield context.hit(choice.token, test=test, expected=expected, found=choice.token)
            elif excluded := _excluded(function, choice, fitting, context.profile.kinds):
                test, expected = f"{excluded} does not hold", "it only where that holds"
                yield context.hit(choice.token, test=test, expected=expected, found=choice.token)
            elif later := _overwritten(function, choice, choices):
                test, expected = "the case above falls through", "a break"
                yield context.hit(later.token, test=test, expected=expected, found=later.token)
            elif any(_is_other_arm(other, choice) for other in choices):
                test = "the test of ?: holds or not"
                yield context.hit(
                    choice.token, test=test, expected="two values", found=choice.token
                )


def _excluded(
    function: Emitter, choice: Choice, kinds: Mapping[str, Sequence[str]], own: Container[str]
) -> str | None:
    """The one of the runtime's `own` kinds that it stands for, if its test rules that out."""
    keys = [key for key, names in kinds.items() if choice.token.text in names]
    if len(keys) != 1 or keys[0] not in own or len(kinds[keys[0]]) > 1:
        return None
    (part, truth), *others = _parts(keys[0])
    facts = [implied(test) for test in choice.tests(function)[:1]]
    is_excluded = not others and any(_is_among(part, not truth, each) for each in facts)
    return keys[0] if is_excluded else None


def _overwritten(function: Emitter, choice: Choice, choices: Sequence[Choice]) -> Choice | None:
    """The choice of the next case, if this one's case runs on into it and both have one target."""
    sign = spelling(choice.step.tokens[-2:-1])
    following = function.body.steps[choice.step.number + 1 :]
    if sign != "=" or not following or following[0].kind != "case":
        return None
    step = next((each for each in following if each.kind != "case"), None)
    for other in (each for each in choices if each.step is step):
        is_same = spelling(other.step.tokens[:-1]) == spelling(choice.step.tokens[:-1])
        if is_same and other.token.text != choice.token.text:
            return other
    return None


def _is_other_arm(one: Choice, other: Choice) -> bool:
    is_same = one.token.text == other.token.text and one.step is other.step
    return is_same and bool(one.arms) and other.arms == (*one.arms[:-1], negation(one.arms[-1]))


def _contradicted(
    function: Emitter, choice: Choice, kinds: Mapping[str, Sequence[str]]
) -> str | None:
    """The key of `kinds` that the nearest telling test has found, if the choice does not fit it."""
    tests = choice.tests(function)[:_NEAREST_TESTS]
    around = {atom: truth for test in reversed(tests) for atom, truth in implied(test).items()}
    for test in tests:
        cases = (f for f in _alternatives(test) if evaluate(conjunction(*tests), f) is not False)
        found = [_telling(kinds, facts, around) for facts in cases]
        if any(found):
            misfits = [
                keys[0]
                for keys in found
                if keys and all(choice.token.text not in kinds[k] for k in keys)
            ]
            # A variable may get a first value for all cases, and be told apart later.
            is_final = choice.step.returns or bool(choice.arms)
            return misfits[0] if misfits and (is_final or len(misfits) == len(found)) else None
    return None


def _alternatives(test: Condition) -> Iterator[dict[str, bool]]:
    if isinstance(test, str) or test.operator != "||":
        yield implied(test)
    else:
        yield from (facts for operand in test.operands for facts in _alternatives(operand))


def _telling(
    kinds: Mapping[str, object], new: Mapping[str, bool], around: Mapping[str, bool]
) -> list[str]:
    """The most exact keys that hold, and that `new` has a part in."""
    facts = {**new, **around}
    own = {atom: truth for atom, truth in new.items() if facts[atom] == truth}
    holding = [
        key
        for key in kinds
        if any(_is_among(*part, own) for part in _parts(key))
        and all(_is_among(*part, facts) for part in _parts(key))
    ]
    most = max(map(len, map(_parts, holding)), default=0)
    return [key for key in holding if len(_parts(key)) == most]


@cache
def _parts(key: str) -> list[tuple[str, bool]]:
    return list(implied(parse_condition(code_tokens(key))).items())


def _is_among(end: str, truth: bool, facts: Mapping[str, bool]) -> bool:
    return any(
        value == truth
        and (
            f" {atom}".endswith(f" {end}")
            or (" " not in end and atom.startswith((f"{end} == ", f"{end} ( ")))
        )
        and " < " not in atom
        and " > " not in atom
        for atom, value in facts.items()
    )


@check("emit/one-flag-of-each-group")
def one_flag_of_each_group(context: RuntimeContext) -> Hits:
    for emission in context.own_emissions:
        function, event = emission.function, emission.event
        for param, argument in (
            each for each in emission.bound if each[0].holds and each[1].tokens
        ):
            flags = context.interface.enums[param.holds or ""].values
            sources = [spelling(source.tokens) for source in argument.sources]
            operator, operands = outermost(argument.tokens)
            parts = [
                {
                    spelling(source.tokens)
                    for source in function.sources(operand, emission.site.step)
                }
                for operand in (operands if operator == "|" else ())
            ]
            for source in argument.sources:
                if sign := _wrong_joint(function, source, emission.site.step, flags):
                    fault, token = f"joins two with {sign}", source.tokens[0]
                    yield context.hit(
                        token, event.signature, event=event, fault=fault, expected="|"
                    )
            for group in (each for each in context.meanings["flag_groups"] if each[0] in flags):
                is_known = all(source in flags or source == "0" for source in sources)
                certain = [min(part) for part in parts if part and part <= set(group)]
                if is_known and set(sources).isdisjoint(group):
                    fault = "has none"
                elif len(set(certain)) > 1:
                    fault = f"has {' and '.join(certain)}"
                else:
                    continue
                expected = f"one of {', '.join(group)}"
                token = argument.tokens[0]
                yield context.hit(
                    token, event.signature, event=event, fault=fault, expected=expected
                )


def _wrong_joint(function: Emitter, source: Source, at: Step, flags: Container[str]) -> str | None:
    """An operator between single flags that gives 0 or 1, and not both."""
    operator, operands = outermost(source.tokens)
    if operator not in ("&", "&&", "||") or len(operands) < 2:
        return None
    sides = [list(function.sources(each, source.step or at)) for each in operands]
    names = [{spelling(each.tokens) for each in side} for side in sides]
    is_wrong = all(name in flags for side in names for name in side) and names[0].isdisjoint(
        names[1]
    )
    return operator if is_wrong else None
