"""A variable for the tool that is set under one test and used under another."""

from collections.abc import Iterator

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import NULLS, spelling
from ompt_lint.source.c.names import is_declarator, is_member
from ompt_lint.source.c.paths import IDLE, Mark
from ompt_lint.source.c.steps import Step, dominates
from ompt_lint.source.emit.sites import Emitter

_UNSET, _NULL, _READ, _FOLLOWED = "unset", "null", "read", "followed"


@check("emit/variable-is-set")
def variable_is_set(context: RuntimeContext) -> Hits:
    for function in context.unit.functions:
        if not function.sites and not function.words & context.profile.records.keys():
            continue
        for variable in _candidates(context, function):
            marks = list(_marks(function, variable))
            uses = [mark for mark in marks if mark.observes]
            if not any(mark.kind in (_UNSET, _NULL) for mark in marks) or all(
                _is_set_before(function, marks, use) for use in uses
            ):
                continue
            for last, mark in function.paths.successions(marks, {}):
                is_fault = mark.kind == _FOLLOWED or (last.kind, mark.kind) == (_UNSET, _READ)
                if (
                    is_fault
                    and last.kind in (_UNSET, _NULL)
                    and not _may_be_set_by_macro(context, function, variable)
                ):
                    yield context.hit(
                        mark.token, fault="be NULL" if last.kind == _NULL else "have no value"
                    )
                    break


def _candidates(context: RuntimeContext, function: Emitter) -> list[str]:
    """The pointers and scalars that go to a tool, or point to its state."""
    passed = {
        t.text for site in function.sites for argument in site.arguments for t in argument.tokens
    }
    scalars = {*context.interface.enums, *context.interface.scalars, "int"}
    return [
        variable
        for variable, before in function.locals.items()
        if before
        and (before[-1].text == "*" or before[-1].text in scalars)
        and "static" not in spelling(before)
        and (variable in passed or any(token.text in context.profile.records for token in before))
    ]


def _marks(function: Emitter, variable: str) -> Iterator[Mark]:
    sites = {site.step.number for site in function.sites}
    for step in function.steps_with({variable}):
        for index, token in enumerate(step.tokens):
            if token.text == variable and not is_member(step.tokens, index):
                kind = _kind_of_use(step, index, step.number in sites)
                if kind:
                    yield Mark(kind, token, step.number, observes=kind in (_READ, _FOLLOWED))


def _kind_of_use(step: Step, index: int, is_site: bool) -> str | None:
    before = step.tokens[index - 1].text if index else ""
    following, value = (spelling(step.tokens[at : at + 1]) for at in (index + 1, index + 2))
    if following == "->":
        is_tested = any(token.text in ("?", "&&", "||") for token in step.tokens[:index])
        return None if is_tested else _FOLLOWED
    if is_site and following != "=":
        return _READ
    if step.kind == "statement" and is_declarator(step.tokens, index):
        if following in ("", ","):
            return _UNSET
        return (
            _NULL if following == "=" and value in NULLS and len(step.tokens) == index + 3 else IDLE
        )
    # Whatever else names it may write it, as through a reference, or shows that it was thought of.
    return None if before == "*" and index == 1 else IDLE


def _is_set_before(function: Emitter, marks: list[Mark], use: Mark) -> bool:
    steps = function.body.steps
    return any(m.kind == IDLE and dominates(steps[m.number], steps[use.number]) for m in marks)


def _may_be_set_by_macro(context: RuntimeContext, function: Emitter, variable: str) -> bool:
    macros = (macro for macro in context.unit.all_macros if macro.name in function.words)
    return any(t.text == variable and variable not in m.params for m in macros for t in m.body)
