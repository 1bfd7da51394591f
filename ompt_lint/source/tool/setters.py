"""The names by which a tool reaches ompt_set_callback."""

from collections.abc import Iterator, Sequence

from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import indexes_of
from ompt_lint.source.calls import calls_by
from ompt_lint.source.tool.program import Program
from ompt_lint.source.tool.references import aliases, is_null

EVENTS = "ompt_callbacks_t"
SETTER = "ompt_set_callback_t"
_ANY_FUNCTION = {"ompt_callback_t", "void *"}


def setters_in(program: Program) -> Iterator[str]:
    yield "ompt_set_callback"
    types = {name for name, meant in aliases(program.declarations) if spelling(meant) == SETTER}
    types.add(SETTER)
    signs = {*types, '"ompt_set_callback"'}
    bodies = (flow.function.body or () for flow in program.definitions if flow.words & signs)
    for tokens in (*program.declarations, *bodies):
        for index in indexes_of(tokens[:-1], signs):
            if tokens[index].kind == "string":
                starts = (i for i in range(index, 0, -1) if tokens[i].text in ("=", ";", "{"))
                if tokens[start := next(starts, 0)].text == "=":
                    yield tokens[start - 1].text
            elif tokens[index + 1].kind == "name":
                yield tokens[index + 1].text
    for flow in program.functions:
        typed = (p for p in flow.function.params if spelling(p.type) in types)
        yield from (param.name.text for param in typed if param.name)


def wrappers_among(flows: Sequence[Flow], setters: frozenset[str]) -> frozenset[str]:
    """The functions that call a setter, their callers, and the lambdas that they hold."""
    callers = [flow for flow in flows if flow.words & setters]
    wrappers = {flow.name for flow in (*callers, *filter(_takes_callback, flows))}
    wrappers |= {flow.name for flow in flows if flow.words & wrappers}
    writes = (each[0] for flow in callers for each in flow.writes.values())
    return frozenset(wrappers | {w.variable for w in writes if spelling(w.value[:1]) == "["})


def _takes_callback(flow: Flow) -> bool:
    """For a wrapper of which only the prototype is in sight."""
    params = flow.function.params if flow.function.body is None else ()
    types = {spelling(param.type) for param in params}
    return EVENTS in types and bool(types & _ANY_FUNCTION)


def forwarders_among(flows: Sequence[Flow], setters: frozenset[str]) -> dict[str, int]:
    """The wrappers whose caller chooses the event, each with the place of that argument."""
    found = {
        flow.name: [spelling(param.type) for param in flow.function.params].index(EVENTS)
        for flow in filter(_takes_callback, flows)
    }
    pending = [*found.items(), *((name, 0) for name in setters)]
    for name, place in pending:
        for flow, call in ((f, call) for f in flows for _, call in calls_by(f, [name])):
            if len(call.arguments) <= place or is_null(call.arguments[-1]):
                continue
            event = spelling(without_casts(call.arguments[place]))
            if event in flow.params and flow.name not in found:
                found[flow.name] = flow.params.index(event)
                pending.append((flow.name, found[flow.name]))
    return found


def lambda_holders(flow: Flow, step: Step) -> Iterator[str]:
    """The variables that get the lambdas which a step is in."""
    for depth in (depth for depth, fork in enumerate(step.route) if fork.kind == "lambda"):
        *_, around = (each for each in flow.body.steps[: step.number] if len(each.route) <= depth)
        held = (each[0] for each in flow.writes.values() if each[0].step is around)
        yield from (write.variable for write in held if "[" in spelling(write.value[:2]))
