"""Syntax errors in OMPT code, which survive for years in branches that no build compiles."""

from functools import cache

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.flaws import flaws
from ompt_lint.source.c.logic import atoms, spelling
from ompt_lint.source.c.preprocess.conditions import brace_surplus, condition_at
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.file import mentions_ompt, ompt_words


@check("emit/syntax")
def syntax(context: RuntimeContext) -> Hits:
    unit = context.unit
    macros = {macro.name for macro in unit.all_macros}
    # The profile's expressions are spelt with macros, but we know what those stand for.
    macros -= context.profile.words

    @cache
    def is_macro(name: str) -> bool:
        return name in macros or name.isupper() or name.lstrip("_").partition("_")[0].isupper()

    for function in (*unit.functions, *unit.macro_bodies):
        if function.is_macro and not function.sites:
            continue
        if not ompt_words(function.words):
            continue

        def may_expand(name: str, params: list[str] = function.params * function.is_macro) -> bool:
            return is_macro(name) or name in params

        for flaw in flaws(function.body, may_expand, context.interface.enumerators):
            switches = atoms(condition_at(unit.segments, flaw.token.offset))
            is_ours = any(map(mentions_ompt, (spelling(flaw.context), *switches)))
            if is_ours and not isinstance(flaw.token, Expanded):
                yield context.hit(flaw.token, cause=flaw.cause)
    yield from _stray_braces(context)


def _stray_braces(context: RuntimeContext) -> Hits:
    """Blames the one OMPT branch whose own braces do not balance, if there is just one."""
    unit = context.unit
    if not any(variant.stray_brace for variant in unit.variants):
        return
    surplus = unit.brace_surplus
    suspects = [
        segment
        for segment in unit.segments
        if surplus[segment.condition]
        and any(map(mentions_ompt, atoms(segment.condition)))
        and brace_surplus([segment])[segment.condition]
    ]
    if len(suspects) == 1:
        lacking = "}" if surplus[suspects[0].condition] > 0 else "{"
        yield context.hit(suspects[0].tokens[0], cause=f"this #if branch lacks a '{lacking}'")
