"""Finds code of a given shape, in given surroundings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from ompt_lint.checks.registry import Hits, Regex, Subject, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.findings.finding import Fix
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import TYPE_WORDS
from ompt_lint.source.c.logic import evaluate, spelling
from ompt_lint.source.c.names import is_member
from ompt_lint.source.c.patterns import Match, literal_names, matches, with_pragmas_spread
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import route_facts
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.review.conventions import is_exempt
from ompt_lint.source.tool.program import Program
from ompt_lint.source.written import Written

Place = Annotated[str, ("pattern", r"^(callback|initialize|finalize|omp[tx]_callback_\w+)$")]
_NO_USE = re.compile(r"(?!std |return |else )\w+ ::|(sizeof|decltype|_*typeof_*) \(")
_PLACEHOLDER = re.compile(r"\$(?:\.\.\.)?(\w+)")


@check("code/pattern")
def code_pattern(
    subject: Subject,
    pattern: str | Sequence[str],
    where: Mapping[str, Regex] = {},
    in_interface: Sequence[str] = (),
    not_defined_here: Sequence[str] = (),
    unless: str | None = None,
    scope: Literal["bodies", "file", "directives"] = "bodies",
    inside: Place | None = None,
    outside: Place | None = None,
    guarded_by: str | None = None,
    not_guarded_by: str | None = None,
    at: str | None = None,
    replacement: str | None = None,
    among: Literal["emit", "header", "lit", "review", "tool"] | None = None,
    paths: Sequence[str] = (),
) -> Hits:
    """docs/extending.md describes the parameters."""
    if not subject.is_among(paths) or (inside and not subject.identity.is_tool):
        return
    if among == "review" and is_exempt(subject.file, subject.workspace):
        return
    files = [subject.file, *(_program(subject).headers if scope == "bodies" else ())]
    shapes = [
        shape
        for shape in ([pattern] if isinstance(pattern, str) else pattern)
        if all(any(name in file.text for file in files) for name in literal_names(shape))
    ]

    def fits(match: Match) -> bool:
        texts = {name: _text(value) for name, value in match.bindings.items()}
        return (
            all(re.fullmatch(where[name], texts[name]) for name in where.keys() & texts.keys())
            and all(_kind(subject, texts.get(name, "")) for name in in_interface)
            and not any(texts.get(name) in _own_names(subject, scope) for name in not_defined_here)
        )

    reported: set[int] = set()
    for tokens, flow in _places(subject, scope, inside) if shapes else ():
        for match in (match for shape in shapes for match in matches(shape, tokens)):
            first = match.tokens[0]
            if (
                first.offset not in reported
                and _is_use(tokens, match.start)
                and fits(match)
                and not (unless and any(map(fits, matches(unless, match.tokens))))
                and (not guarded_by or _is_guarded(flow, guarded_by, match))
                and not (not_guarded_by and _is_guarded(flow, not_guarded_by, match))
                and ((role := _role(subject, inside, flow, first)) or not inside)
                and not _role(subject, outside, flow, first)
            ):
                reported.add(first.offset)
                found = match.bindings.get(at or "") or match.tokens
                hit = subject.hit(found[0], fix=_fix(subject, match, replacement))
                function = flow.name if flow else ""
                values = {"function": function, "event": role, "found": _text(match.tokens)}
                yield replace(hit, values=values | _values(subject, match, in_interface))


def _program(subject: Subject) -> Program:
    return subject.workspace.memo(Program, subject.file.path, subject.flags)


def _own_names(subject: Subject, scope: str) -> set[str]:
    program = _program(subject)
    if scope == "directives":
        return program.macro_names
    # A macro under an #if is a stand-in for builds that lack the real thing.
    macros = (macro for macro in program.macros if evaluate(macro.condition, {}))
    return {flow.name for flow in program.definitions} | {macro.name for macro in macros}


def _kind(subject: Subject, name: str) -> str:
    if name in subject.interface.enumerators:
        return "an enumerator"
    return "a type" if name in subject.interface.types else ""


def _places(
    subject: Subject, scope: str, inside: str | None
) -> Iterator[tuple[Sequence[Token], Flow | None]]:
    """The tokens to search, each run with its function."""
    if scope != "bodies":
        written = subject.workspace.memo(Written, subject.file.path)
        runs = [written.tokens] if scope == "file" else written.directives
        yield from ((tokens, None) for tokens in runs)
        return
    program, tool = _program(subject), _tool(subject)
    subject.report_stray_braces(variant.stray_brace for variant in program.variants)
    reached = tool.reached(inside) if tool and inside else {}
    callbacks = [callback.flow for callback in tool.callbacks] if tool else []
    for flow in dict.fromkeys([*callbacks, *program.every_form]) if reached or not inside else ():
        if not inside or flow.function.name.offset in reached:
            yield with_pragmas_spread(flow.function.body or ()), flow


def _tool(subject: Subject) -> ToolContext | None:
    return subject.facts(ToolContext) if subject.identity.is_tool else None


def _role(subject: Subject, place: str | None, flow: Flow | None, token: Token) -> str:
    """The event, or other role, of a function in `place` that the token runs inside."""
    if not place or not flow or not (tool := _tool(subject)):
        return ""
    reaches = tool.reached(place).get(flow.function.name.offset, ())
    return next((each.role for each in reaches if each.runs(tool.program, flow, token)), "")


def _is_use(tokens: Sequence[Token], start: int) -> bool:
    """`free(p)` is not `pool.free(p)`, `Pool::free(p)`, `void free(p)` or `sizeof(free(p))`."""
    before = spelling(tokens[max(start - 2, 0) : start])
    has_type = before.rpartition(" ")[2] in TYPE_WORDS
    is_declared = has_type and spelling(tokens[start + 1 : start + 2]) == "("
    return not (is_declared or is_member(tokens, start) or _NO_USE.fullmatch(before))


def _is_guarded(flow: Flow | None, guard: str, match: Match) -> bool:
    """Whether a test of that shape must have held, or with a leading ! failed, on the way here."""
    shape = guard.strip().removeprefix("!")
    wanted = {id(token) for token in match.tokens}
    steps = flow.body.steps if flow else ()
    facts = route_facts(next((s.route for s in steps if wanted & {*map(id, s.tokens)}), ()))
    atoms = (code_tokens(atom) for atom, held in facts.items() if held == (shape == guard.strip()))
    return any(
        all(test.text(name) == match.text(name) for name in test.bindings.keys() & match.bindings)
        for atom in atoms
        for test in matches(shape, atom)
        if len(test.tokens) == len(atom)
    )


def _values(subject: Subject, match: Match, in_interface: Sequence[str]) -> dict[str, str]:
    values = {name.lower(): _text(value) for name, value in match.bindings.items()}
    values |= {f"{name.lower()}_kind": _kind(subject, match.text(name)) for name in in_interface}
    return {"head": _text(match.tokens).partition("(")[0].strip(), **values}


def _fix(subject: Subject, match: Match, replacement: str | None) -> Fix | None:
    file, found = subject.file, match.tokens
    start, end = found[0].offset, found[-1].end
    is_written = spelling(code_tokens(file.text[start:end])) == spelling(found)
    if replacement is None or not is_written or any(isinstance(t, Expanded) for t in found):
        return None
    written = {name: file.text[v[0].offset : v[-1].end] for name, v in match.bindings.items() if v}
    new = _PLACEHOLDER.sub(lambda name: written.get(name[1], ""), replacement)
    return Fix(f"write {new}", (file.edit(start, end, new),))


def _text(tokens: Sequence[Token]) -> str:
    """With blanks only where they are needed, and after commas."""
    pairs = zip([Token("punct", "", 0), *tokens], tokens, strict=False)
    return "".join(
        " " * ("punct" not in (before.kind, token.kind) or before.text == ",") + token.text
        for before, token in pairs
    )
