"""What a callback does with the values that it gets, and what it must not call."""

from collections.abc import Iterator, Sequence

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.source.c.expressions import Tokens, outermost, unwrapped
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Fork
from ompt_lint.source.c.tokens import Token, split_at
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Enumerator


@check("tool/flags-are-masked")
def flags_are_masked(context: ToolContext, alone: Sequence[str] = ()) -> Hits:
    """`alone` are flags that no runtime sends together with another."""
    for callback in context.callbacks:
        flow = callback.flow
        for variable, param in callback.params.items():
            if not param.holds:
                continue
            enum = context.interface.enums[param.holds]
            for place, flag in _comparisons(flow, variable):
                if flag in enum.values and flag not in alone:
                    expected = f"{variable} & {flag}"
                    yield context.hit(place, enum, variable=variable, flag=flag, expected=expected)


def _comparisons(flow: Flow, variable: str) -> Iterator[tuple[Token, str]]:
    """Each test of the whole variable against one name; of a switch, the first."""
    switches: set[int] = set()
    changed = min((write.step.number for write in flow.writes.get(variable, ())), default=None)
    for step in flow.body.steps[:changed]:
        parts = split_at(step.tokens[step.tokens[0].text == "return" :], ";")
        pairs = [pair for part in parts for pair in _equalities(part)]
        if step.kind == "case" and step.route and step.route[-1].origin not in switches:
            pairs.append((step.tokens[-1], step.route[-1].condition, step.tokens[1:]))
        for place, *operands in pairs:
            left, right = (
                " or ".join(spelling(source.tokens) for source in flow.sources(operand, step))
                for operand in operands
            )
            if variable in (left, right):
                yield place, right if left == variable else left
                if step.kind == "case" and right.startswith("ompt_"):
                    switches.add(step.route[-1].origin)


def _equalities(tokens: Tokens) -> Iterator[tuple[Token, Tokens, Tokens]]:
    is_near = any(token.text in ("==", "!=") for token in tokens)
    operator, operands = outermost(tokens) if is_near else ("", ())
    if operator in ("==", "!="):
        yield unwrapped(tokens)[len(operands[0])], operands[0], operands[1]
    yield from (pair for each in operands if operator for pair in _equalities(each))


@check("tool/switches-keep-up")
def switches_keep_up(context: ToolContext, fatal: Sequence[str]) -> Hits:
    """A default handles the rest, unless it calls something `fatal`."""
    # By the switch's place, so that cases under #if count whichever variant has them.
    switches: dict[tuple[str, Token], set[str]] = {}
    for flow in (flow for flow in context.definitions if "switch" in flow.words):
        for step in flow.body.steps:
            switch = next((fork for fork in reversed(step.route) if fork.kind == "switch"), None)
            if switch and switch.test:
                labels = switches.setdefault((flow.name, switch.test[0]), set())
                if step.kind == "case":
                    labels.add(step.tokens[-1].text)
                elif _is_default(switch, step.route) and _callee(step.tokens) in fatal:
                    labels.add("fatal")
    for (function, place), labels in switches.items():
        if "default" in labels and "fatal" not in labels:
            continue
        missed = [
            item
            for item in context.interface.enumerators.values()
            if item.refines in labels
            and item.name not in labels
            and not _is_tested(context, function, item.name, place)
            and item.exists_in(context.version)
            and _can_arrive(context, function, item)
        ]
        if missed:
            handled = " and ".join(dict.fromkeys(str(item.refines) for item in missed))
            expected = ", ".join(item.name for item in missed)
            yield context.hit(place, missed[0], handled=handled, expected=expected)


def _callee(tokens: Sequence[Token]) -> str:
    return next((token.text for token in tokens if token.text not in ("std", "::")), "")


def _is_default(switch: Fork, route: Sequence[Fork]) -> bool:
    return "default" in switch.labels and route[-1] is switch


def _is_tested(context: ToolContext, function: str, value: str, switch: Token) -> bool:
    """An `if` may deal with a value before the switch sees it."""
    steps = (step for flow in context.defined(function) for step in flow.body.steps)
    tested = (token for step in steps if step.kind == "test" for token in step.tokens)
    return any(token.text == value and token.offset < switch.offset for token in tested)


def _can_arrive(context: ToolContext, function: str, value: Enumerator) -> bool:
    """False if the function serves only events that never get this value."""
    roles = {callback.role for callback in context.callbacks if callback.flow.name == function}
    if value.only_for:
        return value.only_for in roles
    contracts = [
        arguments
        for routine in builtin("routines.yaml")["routines"].values()
        for event, arguments in routine["emits"].items()
        if event in roles and routine.get("only")
    ]
    listed = {name for arguments in contracts for names in arguments.values() for name in names}
    return value.name in listed or listed.isdisjoint(context.interface.enums[value.enum].values)
