"""Pointers that the specification lets the runtime pass as NULL."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product

from msgspec import Struct

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.tool.context import Callback, ToolContext
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import atoms, evaluate, spelling
from ompt_lint.source.c.names import is_declarator, is_member
from ompt_lint.source.c.steps import Fork, Step
from ompt_lint.source.c.tokens import Token, text_of_token
from ompt_lint.source.calls import calls_in
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Param

# A statement that may not come back: a jump, a fatal error, or a macro that we cannot see into.
_LEAVES = re.compile(
    r"((std )?:: )?(return|goto|throw|[A-Z_]+ \("
    r"|\w*(assert|abort|exit|die|fatal|fail|panic|terminate|unreachable|trap|longjmp))"
)


class NullCall(Struct, frozen=True):
    """A call in which `pointer` is NULL. `watched` are the variables that may reveal it."""

    pointer: str
    values: Mapping[str, str]
    watched: frozenset[str]

    def takes(self, fork: Fork) -> bool | None:
        """None when the branch depends on the call in a way that we cannot work out."""
        if fork.kind == "lambda":  # It runs where it is called.
            return None
        if self.watched.isdisjoint(token.text for token in fork.condition):
            return True
        if fork.kind == "switch":
            value = self.values.get(spelling(fork.condition))
            return value in fork.labels if value and "default" not in fork.labels else None
        condition = fork.formula
        truths = {atom: self._truth(atom) for atom in atoms(condition)}
        result = evaluate(condition, {a: truth for a, truth in truths.items() if truth is not None})
        return None if result is None else result == (fork.arm == 0)

    def _truth(self, atom: str) -> bool | None:
        if atom == self.pointer:
            return False
        left, _, right = atom.partition(" == ")
        for variable, constant in ((left, right), (right, left)):
            if variable in self.values and constant.startswith("ompt_"):
                return self.values[variable] == constant
        return None


@check("tool/nullable-pointers")
def nullable_pointers(context: ToolContext, readers: Sequence[str]) -> Hits:
    """`readers` are library functions that read through their pointer arguments."""
    for callback in context.callbacks:
        for variable, param in callback.params.items():
            for call in _null_calls(context, callback, variable, param):
                if place := next(_dereferences(context, callback.flow, call, readers), None):
                    when = " and ".join(f"{name} is {value}" for name, value in call.values.items())
                    when = f" when {when}" if when else ""
                    yield context.hit(place, callback.signature, pointer=variable, when=when)
                    break


def _null_calls(
    context: ToolContext, callback: Callback, variable: str, param: Param
) -> Iterator[NullCall]:
    if not param.nullable or not variable:
        return
    local = {spec.name: name for name, spec in callback.params.items()}
    fixed = builtin("routines.yaml")["events"].get(callback.role, {}).get("arguments", {})
    options = {
        local.get(name, ""): [value for value in values if value in fixed.get(name, values)]
        for name, values in param.null_when.items()
    }
    enums = context.interface.enums
    selectors = {name for name, spec in callback.params.items() if spec.holds or spec.type in enums}
    for choice in product(*options.values()):
        values = {name: value for name, value in zip(options, choice, strict=True) if name}
        yield NullCall(variable, values, _derived(callback.flow, {variable, *selectors}))


def _derived(flow: Flow, variables: set[str]) -> frozenset[str]:
    copies = {
        name
        for name, writes in flow.writes.items()
        if any(token.text in variables for write in writes for token in write.value)
    }
    return frozenset(variables | copies)


def _dereferences(
    context: ToolContext, flow: Flow, call: NullCall, readers: Sequence[str], depth: int = 0
) -> Iterator[Token]:
    for step in flow.body.steps:
        if _redeclares(step, call.pointer):
            return
        taken = [call.takes(fork) for fork in step.route]
        if False in taken:
            continue
        has_pointer = call.pointer in map(text_of_token, step.tokens)
        if has_pointer and None not in taken and not _tests_first(step, call):
            uses = (at for at, token in enumerate(step.tokens) if token.text == call.pointer)
            places = [step.tokens[at] for at in uses if _is_dereferenced(step.tokens, at)]
            places += [
                argument[0]
                for inner in (calls_in(step.tokens) if depth < 2 else ())
                for at, argument in enumerate(inner.arguments)
                if spelling(argument) == call.pointer
                and _reads(context, inner.name.text, at, readers, depth)
            ]
            yield from sorted(places, key=lambda token: token.offset)
        tested = (token.text for fork in step.route for token in fork.condition)
        depends = not call.watched.isdisjoint((*tested, *(token.text for token in step.tokens)))
        rewrites = any(write.step is step for write in flow.writes.get(call.pointer, ()))
        rewrites |= bool(re.search(rf"[(,] & {call.pointer} [,)]", spelling(step.tokens)))
        if rewrites or (depends and _LEAVES.match(spelling(step.tokens[:4]))):
            return


def _redeclares(step: Step, name: str) -> bool:
    return any(
        token.text == name and following.text in (":", "=") and is_declarator(step.tokens, index)
        for index, (token, following) in enumerate(pairwise(step.tokens))
    )


def _tests_first(step: Step, call: NullCall) -> bool:
    """Whether the step has `?:`, `&&` or `||` after something that could tell."""
    texts = [token.text for token in step.tokens] + [""]
    last = max((i for i, text in enumerate(texts) if text in ("?", "&&", "||")), default=0)
    return any(texts[i] in call.watched and texts[i + 1] != "->" for i in range(last))


def _is_dereferenced(tokens: Sequence[Token], index: int) -> bool:
    before = [token.text for token in tokens[max(index - 2, 0) : index]]
    if is_member(tokens, index) or re.search("sizeof|decltype|typeof", spelling(tokens[:index])):
        return False
    if spelling(tokens[index + 1 : index + 2]) in ("->", "[", "("):
        return before[-1:] != ["&"] or (index > 1 and tokens[index - 2].kind != "punct")
    return before[-1:] == ["*"] and not is_declarator(tokens, index)


def _reads(
    context: ToolContext, callee: str, position: int, readers: Sequence[str], depth: int
) -> bool:
    helpers = [flow for flow in context.defined(callee) if position < len(flow.params)]
    # A test of any parameter may be what keeps a helper off the pointer.
    watched = ((f, _derived(f, {*f.params, *f.function.template_params})) for f in helpers)
    calls = ((flow, NullCall(flow.params[position], {}, names)) for flow, names in watched)
    all_read = all(any(_dereferences(context, *each, readers, depth + 1)) for each in calls)
    return callee in readers or (bool(helpers) and all_read)
