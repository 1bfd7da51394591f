"""OMPT names that nothing declares."""

import re
from collections.abc import Iterator
from pathlib import Path

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.typos import mistyped
from ompt_lint.errors import did_you_mean, nearest
from ompt_lint.source.c.names import pasted_names
from ompt_lint.source.c.preprocess.includes import c_files_beside
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.identity import may_name_public_header
from ompt_lint.source.workspace import Workspace

_EVENTS = "ompt_callbacks_t"


@check("emit/names-are-declared")
def names_are_declared(context: RuntimeContext) -> Hits:
    interface = context.interface
    slots = _slots(context)
    familiar = context.profile.words
    uses = [t for t in _uses(context) if t.offset not in slots and t.text not in familiar]
    for token in (*uses, *(token for token, _ in slots.values())):
        expected = slots[token.offset][1] if token.offset in slots else None
        if expected == _EVENTS:
            is_known = token.text in interface.events or token.text in context.facts(_header_words)
        else:
            is_known = _is_declared(context, token.text) or (
                not expected and _may_come_from_outside(context, token.text)
            )
        if not is_known:
            candidates = interface.enums[expected].values if expected else interface.names
            yield context.hit(
                token,
                fix=_only_reading(token.text, list(candidates)) if expected else None,
                hint=did_you_mean(token.text, set(candidates) - {token.text}),
                found=token.text,
                expected=expected and f"a value of {expected}",
            )


def _only_reading(name: str, candidates: list[str]) -> str | None:
    """The one candidate that is left when a stray word is dropped from the name."""
    words = name.split("_")
    shorter = {"_".join(words[:index] + words[index + 1 :]) for index in range(1, len(words) - 1)}
    readings = shorter & set(candidates)
    return readings.pop() if len(readings) == 1 and nearest(name, candidates) in shorter else None


def _slots(context: RuntimeContext) -> dict[int, tuple[Token, str]]:
    """Names in places where only a value of one enum makes sense, by offset."""
    slots = {}
    for function in (*context.unit.functions, *context.unit.macro_bodies):
        for mention in function.mentions(function.function.body or ()):
            if mention.event.text not in function.params:
                slots[mention.event.offset] = mention.event, _EVENTS
        for emission in context.emissions(function):
            for param, argument in emission.bound:
                enum = param.holds or param.type
                for name in argument.names if enum in context.interface.enums else ():
                    if name.text.startswith("ompt_") and name.text not in function.params:
                        slots[name.offset] = name, enum
    text = context.unit.file.text
    return {at: slot for at, slot in slots.items() if text.startswith(slot[0].text, at)}


def _uses(context: RuntimeContext) -> Iterator[Token]:
    for segment in (s for s in context.unit.segments if "ompt_" in context.unit.text_of(s)):
        yield from (token for token in segment.tokens if token.text.startswith("ompt_"))
    for macro in (macro for macro in context.unit.macros if "ompt_" in macro.directive.text):
        texts = ["", *(token.text for token in macro.body), ""]
        for before, token, after in zip(texts, macro.body, texts[2:], strict=False):
            is_fragment = before in ("#", "##") or after == "##" or token.text in macro.params
            if token.text.startswith("ompt_") and not is_fragment:
                yield token


def _header_words(context: RuntimeContext) -> frozenset[str]:
    """The names in the tree's own omp-tools.h, which may be older or newer than ours."""
    names = (context.workspace.memo(_names_in, path) for path in context.public_headers)
    return frozenset().union(*names)


def _names_in(workspace: Workspace, path: Path) -> set[str]:
    return set(re.findall(r"ompt_\w+", workspace.read(path).text))


def _is_declared(context: RuntimeContext, name: str) -> bool:
    interface = context.interface
    if name in (context.facts(_header_words) or {*interface.names, *interface.entry_points}):
        return True
    if any(context.declarations(name, context.unit.closure.paths)):
        return True
    return name not in interface.names and bool(re.fullmatch(context.facts(_pasted), name))


def _may_come_from_outside(context: RuntimeContext, name: str) -> bool:
    if not _sees_all(context):
        # So near an enumerator, a missing header is the less likely explanation.
        is_sound = name in context.interface.names or name.endswith("_t")
        return is_sound or not mistyped(name, context.interface.enumerators)
    includers = map(context.unit_of, context.facts(_includers))
    return any(any(context.declarations(name, each.closure.paths)) for each in includers)


def _pasted(context: RuntimeContext) -> str:
    return "|".join(
        {pattern for macro in context.unit.all_macros for pattern in pasted_names(macro)}
    )


def _includers(context: RuntimeContext) -> list[Path]:
    """Files beside this one that include it, and so may declare names for it."""
    path = context.file.path
    return [f.path for f in c_files_beside(context.workspace, path, f'include "{path.name}"')]


def _sees_all(context: RuntimeContext) -> bool:
    """Whether every header that could declare a name was found."""
    missing = (include.name for include in context.unit.closure.missing if include.quoted)
    harmless = context.profile.generated_headers
    if not all(name in harmless or may_name_public_header(name) for name in missing):
        return False
    # A file that includes nothing is a fragment of whatever includes it.
    return bool(context.unit.headers or context.facts(_includers))
