"""Finds code of a given shape, in given surroundings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ompt_lint.checks.registry import REGEX, STRING_LIST, Subject, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.findings.finding import Fix
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.names import is_member
from ompt_lint.source.c.patterns import (
    Match,
    literal_names,
    matches,
    parse_pattern,
    with_pragmas_spread,
)
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import route_facts
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.c.variants import variants
from ompt_lint.source.tool.program import Program

_PATTERN = {"type": "string"}
_PLACE = {"type": "string", "pattern": r"^(callback|initialize|finalize|omp[tx]_callback_\w+)$"}
_PLACEHOLDER = re.compile(r"\$(\w+)")


@check(
    "code/pattern",
    pattern={"type": ["string", "array"], "items": _PATTERN},
    where={"type": "object", "additionalProperties": REGEX},
    not_defined_here=STRING_LIST,
    inside=_PLACE,
    outside=_PLACE,
    guarded_by=_PATTERN,
    not_guarded_by=_PATTERN,
    replacement={"type": "string"},
    paths=STRING_LIST,
)
def code_pattern(
    subject: Subject,
    pattern: str | Sequence[str],
    where: Mapping[str, str] | None = None,
    not_defined_here: Sequence[str] = (),
    inside: str | None = None,
    outside: str | None = None,
    guarded_by: str | None = None,
    not_guarded_by: str | None = None,
    replacement: str | None = None,
    paths: Sequence[str] = (),
) -> Iterator[Hit]:
    """In function bodies, both as written and with macros expanded."""
    if not subject.is_among(paths) or (inside and not subject.identity.is_tool):
        return
    program = subject.workspace.memo(Program, subject.file.path, subject.flags)
    texts = [file.text for file in (program.file, *program.headers)]
    shapes = [
        shape
        for shape in map(parse_pattern, [pattern] if isinstance(pattern, str) else pattern)
        if all(any(name in text for text in texts) for name in literal_names(shape))
    ]
    roles = _reached(subject, inside or outside or "") if shapes else {}
    if not shapes or (inside and not roles):
        return
    own = {flow.name for flow in program.definitions}
    reported: set[int] = set()
    for flow in subject.facts(_bodies):
        role = roles.get(flow.function.name.offset)
        if (inside and not role) or (outside and role):
            continue
        tokens = with_pragmas_spread(flow.function.body or ())
        for match in (match for shape in shapes for match in matches(shape, tokens)):
            values = {name: _text(value) for name, value in match.bindings.items()}
            found = tokens[match.start : match.end]
            if (
                found[0].offset not in reported
                and all(re.fullmatch(r, values[n]) for n, r in (where or {}).items() if n in values)
                and own.isdisjoint(values.get(name) for name in not_defined_here)
                and (not guarded_by or _is_guarded(flow, found, guarded_by, match))
                and not (not_guarded_by and _is_guarded(flow, found, not_guarded_by, match))
            ):
                reported.add(found[0].offset)
                values = {name.lower(): value for name, value in values.items()}
                values = {"function": flow.name, "event": role or "", **values}
                yield _hit(subject, found, match, values, replacement)


@check("code/no-openmp-in-callbacks", routines=REGEX)
def no_openmp_in_callbacks(subject: Subject, routines: str = r"omp_\w+") -> Iterator[Hit]:
    """For users' rules that name this check by its earlier name, tool/no-openmp-in-callbacks."""
    shapes = ["$ROUTINE(...)", "#pragma omp $DIRECTIVE"]
    for hit in code_pattern(subject, shapes, {"ROUTINE": routines}, ["ROUTINE"], "callback"):
        yield replace(hit, values={"event": hit.values["event"], "what": hit.values["head"]})


def _bodies(subject: Subject) -> list[Flow]:
    program = subject.workspace.memo(Program, subject.file.path, subject.flags)
    subject.report_stray_braces(variant.stray_brace for variant in program.variants)
    plain = variants(program.segments, (variant.configuration for variant in program.variants))
    same = {flow.function for flow in program.definitions}
    written = dict.fromkeys(f for each in plain for f in each.functions if f.body and f not in same)
    is_tool = subject.identity.is_tool
    callbacks = [each.flow for each in subject.facts(ToolContext).callbacks] if is_tool else []
    return list(dict.fromkeys([*callbacks, *program.definitions, *map(Flow, written)]))


def _reached(subject: Subject, place: str) -> dict[int, str]:
    """The role in which each function runs, by where its name is: callbacks, and what they call."""
    reached: dict[int, str] = {}
    if not place or not subject.identity.is_tool:
        return reached
    context = subject.facts(ToolContext)
    for callback in context.callbacks:
        is_event = callback.role in context.interface.events
        pending = [callback.flow] if place in (callback.role, "callback" * is_event) else []
        seen = set(pending)
        for flow in pending:
            reached.setdefault(flow.function.name.offset, callback.role)
            pending += (
                called := [f for f in context.definitions if f not in seen and _calls(flow, f)]
            )
            seen.update(called)
    return reached


def _calls(caller: Flow, callee: Flow) -> bool:
    """Other classes' members are left out: without types, a name does not say whose it is."""
    is_foreign = callee.function.is_member and callee.function.owners != caller.function.owners
    if callee.name not in caller.words or is_foreign:
        return False
    tokens = caller.function.body or ()
    return any(
        token.text == callee.name and following.text in ("(", "<") and not is_member(tokens, index)
        for index, (token, following) in enumerate(pairwise(tokens))
    )


def _is_guarded(flow: Flow, found: Sequence[Token], guard: str, match: Match) -> bool:
    """Whether a test of that shape must have held, or with a leading ! failed, on the way here."""
    shape = parse_pattern(guard)
    truth = shape[0] != "!"
    wanted = {id(token) for token in found}
    step = next((s for s in flow.body.steps if not wanted.isdisjoint(map(id, s.tokens))), None)
    facts = route_facts(step.route) if step else {}
    for atom in (code_tokens(atom) for atom, held in facts.items() if held == truth):
        for test in matches(shape[not truth :], atom):
            shared = test.bindings.keys() & match.bindings.keys()
            if test.end - test.start == len(atom) and all(
                spelling(test.bindings[name]) == spelling(match.bindings[name]) for name in shared
            ):
                return True
    return False


def _hit(
    subject: Subject,
    found: Sequence[Token],
    match: Match,
    values: Mapping[str, str],
    replacement: str | None,
) -> Hit:
    text, file = _text(found), subject.file
    head = text.partition("(")[0].strip()
    hit = subject.hit(found[0])
    hit = replace(hit, values={**values, "head": head, "found": text})
    start, end = found[0].offset, found[-1].end
    is_written = spelling(code_tokens(file.text[start:end])) == spelling(found)
    if replacement is None or not is_written or any(isinstance(t, Expanded) for t in found):
        return hit
    written = {name: file.text[v[0].offset : v[-1].end] for name, v in match.bindings.items()}
    new = _PLACEHOLDER.sub(lambda name: written.get(name[1], name[0]), replacement)
    return replace(hit, fix=Fix(f"write {new}", (file.edit(start, end, new),)))


def _text(tokens: Sequence[Token]) -> str:
    """With blanks only where they are needed, and after commas."""
    pairs = zip([Token("punct", "", 0), *tokens], tokens, strict=False)
    return "".join(
        " " * ("punct" not in (before.kind, token.kind) or before.text == ",") + token.text
        for before, token in pairs
    )
