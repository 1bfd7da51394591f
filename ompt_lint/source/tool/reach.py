"""The code of a file that runs inside a callback: its body, and the functions that it calls.

Without types a name can mean several functions. Such a call is not followed.
"""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.expressions import call_arguments
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import Condition, spelling
from ompt_lint.source.c.names import declared, is_member
from ompt_lint.source.c.steps import Step, route_facts
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.calls import Call, calls_in
from ompt_lint.source.tool.program import Program
from ompt_lint.spec.data import builtin

_TRUTHS = {"0": False, "false": False, "1": True, "true": True}
_BLANK = Token("punct", "", 0)


class Reach(Struct, frozen=True):
    """How a function comes to run: for which role, in which builds, with which fixed arguments."""

    role: str
    condition: Condition
    constants: frozenset[tuple[str, bool]] = frozenset()

    def runs(self, program: Program, flow: Flow, token: Token) -> bool:
        body = flow.function.body or ()
        deferring = flow.words.intersection(builtin("profiles/system-types.yaml")["call_later"])
        later = (body[call.start + 1 : call.end] for call in calls_in(body, deferring))
        if not program.can_build(self.condition, [token]) or any(token in run for run in later):
            return False
        steps = flow.body.steps if self.constants else ()
        holding = [step for step in steps if any(t.offset == token.offset for t in step.tokens)]
        return not holding or not all(map(self._may_skip, holding))

    def _may_skip(self, step: Step) -> bool:
        facts, text = route_facts(step.route), spelling(step.tokens)
        return any(
            facts.get(name, value) != value or re.search(rf"\b{name} (\) )?(\?|&&|\|\|)", text)
            for name, value in self.constants
        )


def reached_from(program: Program, flow: Flow, start: Reach) -> Iterator[tuple[Flow, Reach]]:
    pending = [(flow, start)]
    for caller, reach in pending:
        yield caller, reach
        for call in _calls(program, caller):
            if reach.runs(program, caller, call.name):
                callees = _callees(program, caller, call, reach.condition)
                found = ((each, replace(reach, constants=_fixed(each, call))) for each in callees)
                pending += [each for each in found if each not in pending]


def _calls(program: Program, caller: Flow) -> Iterator[Call]:
    """The declaration of a variable counts as a call of its class."""
    tokens, names = caller.function.body or (), caller.words & program.by_name.keys()
    yield from calls_in(tokens, names)
    for index, token in enumerate(tokens[:-2] if names else ()):
        is_class = token.text in names and token.text in program.by_name[token.text][0].owners
        if is_class and tokens[index + 1].kind == "name" and tokens[index + 2].text in (";", "("):
            yield Call(token, [], call_arguments(tokens, index + 2) or [], index, index + 2)


def _callees(program: Program, caller: Flow, call: Call, condition: Condition) -> list[Flow]:
    built = (f for f in program.by_name[call.name.text] if program.can_build(condition, f.head))
    visible = _in_scope(program, caller, call, list(built))
    destructors = [flow for flow in visible if spelling(flow.function.prefix[-1:]) == "~"]
    others, count = [flow for flow in visible if flow not in destructors], len(call.arguments)
    flows = [flow for flow in others if len(flow.params) == count] or [
        flow for flow in others if len(flow.params) > count or "..." in spelling(flow.head)
    ]
    meanings = {(*f.owners, *(spelling(each.type) for each in f.function.params)) for f in flows}
    return [*destructors, *(flows if len(meanings) == 1 else ())]


def _in_scope(program: Program, caller: Flow, call: Call, flows: list[Flow]) -> list[Flow]:
    tokens, function = caller.function.body or (), caller.function
    *_, left, access = _BLANK, _BLANK, *tokens[max(call.start - 2, 0) : call.start]
    if is_member(tokens, call.start):
        classes = _classes_of(program, caller, left, access.text)
        return [f for f in flows if f.function.is_member and classes.intersection(f.owners[-1:])]
    if access.text == "::" and left.text in (*function.class_params, *function.template_params):
        return [flow for flow in flows if flow.function.is_member]
    if access.text == "::" and left.text != "return" and (left.kind == "name" or ">" in left.text):
        names = {left.text} if left.kind == "name" else caller.words
        return [flow for flow in flows if names.intersection(flow.owners)]
    around = [flow for flow in flows if set(flow.owners) <= set(caller.owners)]
    depth = max((len(flow.owners) for flow in around), default=0)
    innermost = [flow for flow in around if len(flow.owners) == depth]
    return innermost or [f for f in flows if not f.function.is_member or f.name in f.owners]


def _classes_of(program: Program, caller: Flow, value: Token, access: str) -> frozenset[str]:
    """The words of a variable's type; for any other value, the caller's words and class."""
    if value.text == "this":
        return frozenset(caller.owners)
    params = (p.type for p in caller.function.params if p.name and p.name.text == value.text)
    outer = (d for d in program.declarations if any(n.text == value.text for n in declared(d)))
    written = caller.declaration(value) or next(params, ()) or next(outer, ())
    words = frozenset(token.text for token in written)
    if not words or "auto" in words:
        return caller.words.union(caller.owners)
    # `->` looks through a smart pointer, but `.` stays with a container.
    return frozenset() if "<" in words and access == "." else words


def _fixed(callee: Flow, call: Call) -> frozenset[tuple[str, bool]]:
    given = call.passed_to(callee).items()
    truths = ((name, _TRUTHS.get(spelling(value))) for name, value in given if name)
    return frozenset((n, each) for n, each in truths if each is not None and n not in callee.writes)
