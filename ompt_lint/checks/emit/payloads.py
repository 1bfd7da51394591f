"""A union argument must hold what the event's kind promises."""

import re
from collections.abc import Mapping

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.flow import Write
from ompt_lint.source.c.functions import QUALIFIERS
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import Step, exclusive
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.roles import FRAME_ADDRESS, RETURN_ADDRESS, role_named
from ompt_lint.spec.data import builtin

_POINTEES: dict[str | None, str] = {RETURN_ADDRESS: "code", FRAME_ADDRESS: "a frame"}
_EMPTY = ("ompt_data_none", "{ 0 }", "{ }", "0", "NULL", "nullptr")


@check("emit/payload-matches-kind")
def payload_matches_kind(context: RuntimeContext) -> Hits:
    for emission in context.all_emissions:
        rule = builtin("routines.yaml")["payloads"].get(emission.event.name)
        if not rule or emission.site.helper:
            continue
        arguments = {param.name: argument for param, argument in emission.bound}
        selector, payload = arguments.get(rule["selector"]), arguments.get(rule["argument"])
        if not selector or not payload or len(payload.tokens) != 1:
            continue
        for source in selector.sources:
            kind = source.name
            if not kind or not (wanted := rule["holds"].get(kind.text)):
                continue
            flaw = _flaw(context, emission, payload.tokens[0], source.step, wanted)
            # What a macro's body decides alone is reported where the macro is defined.
            if flaw and not (isinstance(kind, Expanded) and isinstance(flaw[0], Expanded)):
                (place, found), reference = flaw, f"OpenMP {rule['section']}"
                expected = _describe(wanted["member"], wanted.get("points_to"))
                yield context.hit(
                    place, reference, may_vary=True, kind=kind, expected=expected, found=found
                )


def _flaw(
    context: RuntimeContext,
    emission: Emission,
    variable: Token,
    kind_step: Step | None,
    wanted: Mapping[str, str],
) -> tuple[Token, str] | None:
    function, site = emission.function, emission.site
    if variable.text == "ompt_data_none":
        return variable, "nothing"
    if variable.text not in function.locals or _may_be_filled(emission, variable.text):
        return None
    writes = [
        write
        for write in function.reaching(variable.text, site.step)
        if not (kind_step and exclusive(write.step.route, kind_step.route))
    ]
    if any(write.member is None and spelling(write.value) not in _EMPTY for write in writes):
        return None
    stores = [write for write in writes if write.member]
    if not stores:
        return variable, "nothing"
    held = [(write.member or "", _pointee(context, emission, write)) for write in stores]
    if any(m == wanted["member"] and to in (None, wanted.get("points_to", to)) for m, to in held):
        return None
    return stores[-1].step.tokens[0], _describe(*held[-1])


def _may_be_filled(emission: Emission, variable: str) -> bool:
    """Through its address, or by an earlier call that gets it as a reference."""
    sites = {site.step.number for site in emission.function.sites}
    steps = emission.function.body.steps[: emission.site.step.number]
    argument = re.compile(rf"[(,] {re.escape(variable)} [,)]")
    is_lent = any(argument.search(spelling(s.tokens)) for s in steps if s.number not in sites)
    return is_lent or emission.function.escapes(variable)


def _pointee(context: RuntimeContext, emission: Emission, write: Write) -> str | None:
    """What the stored pointer points to, if that is certain."""
    value = without_casts(write.value)
    if not value or write.member == "value":
        return None
    if spelling(value) in _EMPTY:
        return "nothing"
    if pointee := _POINTEES.get(role_named(context.profile, value[0].text)):
        return pointee
    if len(value) == 2 and value[0].text == "&":
        declaration = emission.function.declaration(value[1])
        words = [token.text for token in declaration if token.text not in {*QUALIFIERS, "static"}]
        is_known = len(words) == 1 and (words[0] in context.interface.types or "int" in words[0])
        return words[0] if is_known else None
    return None


def _describe(member: str, pointee: str | None) -> str:
    return f".{member} pointing to {pointee}" if pointee else f".{member}"
