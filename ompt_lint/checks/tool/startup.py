"""How the runtime finds and starts a tool."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.checks.tool.signatures import describe, fits_of, own_target
from ompt_lint.checks.typos import mistyped
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.functions import Function, without_attributes
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import code_tokens
from ompt_lint.source.tool.links import files_naming
from ompt_lint.source.tool.program import programs_naming

_START = "ompt_start_tool"
_OUTLIVES_CALL = ("static", "extern", "thread_local", "&")
_VISIBILITY = re.compile(r"#\s*pragma\s+GCC\s+visibility\s+(?:push\s*\(\s*(\w+)|pop)")


@check("tool/loader-has-profile", strings=STRING_LIST)
def loader_has_profile(subject: Subject, strings: Sequence[str]) -> Iterator[Hit]:
    """A file that has the last of these literals, in a project that has all, loads tools."""
    *others, last = [f'"{string}"' for string in strings] or [""]
    if not last or last not in subject.file.code:
        return
    workspace, path = subject.workspace, subject.file.path
    found = {token.text: token for token in reversed(code_tokens(subject.file.text))}
    is_whole = all(literal in found for literal in others)

    def is_asked_for(literal: str) -> bool:
        """And never set: a tool or its launcher sets the variable, with a second argument."""
        call = re.compile(rf"\(\s*{re.escape(literal)}\s*\)")
        paths = (other for ring in files_naming(workspace, path, literal) for other in ring)
        codes = [workspace.read(other).code for other in paths]
        return bool(codes) and all(len(call.findall(each)) == each.count(literal) for each in codes)

    is_tool = bool(subject.facts(ToolContext).registry.registrations)
    if is_whole or (not is_tool and all(map(is_asked_for, others))):
        yield subject.hit(found[others[0] if others and is_whole else last])


@check("tool/start-tool-signature")
def start_tool_signature(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    signature = context.interface.functions[_START]
    for flow in context.defined(_START):
        for fit in fits_of(context, own_target(context, flow), signature):
            yield from [describe(subject, fit.worst, _START, signature)] if fit.worst else []


@check("tool/start-tool-name")
def start_tool_name(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    for flow in () if re.search(rf"\b{_START}\b", subject.file.text) else context.definitions:
        is_shuffled = sorted(flow.name.split("_")) == sorted(_START.split("_"))
        if is_shuffled or mistyped(flow.name, [_START]):
            yield subject.hit(flow.function.name, expected=_START, found=flow.name)


@check("tool/start-tool-linkage")
def start_tool_linkage(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    declarations = _declarations(context)
    for function in (flow.function for flow in context.defined(_START)):
        # A prototype lends its linkage only to a definition in the same namespace.
        lenders = [other for other in declarations if _namespaces(other) == _namespaces(function)]
        has_unknown_macro = any(t.text.isupper() and t.kind == "name" for t in function.prefix)
        is_mangled = not has_unknown_macro and not any(map(_has_c_linkage, lenders))
        if subject.file.language == "c++" and is_mangled and not function.is_member:
            yield subject.hit(function.name, expected='extern "C"')


def _declarations(context: ToolContext) -> list[Function]:
    """A header is read as C, where its extern "C" is hidden; so its text is asked instead."""
    subject = context.subject
    own = [flow.function for flow in context.program.functions if flow.name == _START]
    return own + [
        Function(flow.function.name, flow.function.prefix, (), (), None, ("C",))
        for part in programs_naming(subject.workspace, context.program, subject.flags, _START)[1:]
        for flow in part.functions
        if flow.name == _START and 'extern "C"' in part.file.text
    ]


def _namespaces(function: Function) -> list[str]:
    return [scope for scope in function.scopes if scope != "C"]


def _has_c_linkage(function: Function) -> bool:
    return "C" in function.scopes or 'extern "C"' in spelling(function.prefix)


@check("tool/start-tool-visibility")
def start_tool_visibility(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(ToolContext)
    attributes = " ".join(spelling(function.prefix) for function in _declarations(context))
    for function in (flow.function for flow in context.defined(_START)):
        specifiers = [token.text for token in without_attributes(function.prefix)]
        pushed: list[str] = []
        for pragma in _VISIBILITY.finditer(subject.file.text, 0, function.name.offset):
            pushed = [*pushed, pragma[1]] if pragma[1] else pushed[:-1]
        causes = {
            "it is static": "static" in specifiers,
            "it is in an unnamed namespace": "namespace" in function.scopes
            and not _has_c_linkage(function),
            "its visibility is hidden": re.search(r'"(hidden|internal)"', attributes)
            or (pushed[-1:] in (["hidden"], ["internal"]) and '"default"' not in attributes),
        }
        for cause in (cause for cause, holds in causes.items() if holds and not function.is_member):
            yield subject.hit(function.name, cause=cause)


@check("tool/start-tool-result-lifetime")
def start_tool_result_lifetime(subject: Subject) -> Iterator[Hit]:
    for flow in subject.facts(ToolContext).defined(_START):
        for step in (step for step in flow.body.steps if step.returns):
            for source in flow.sources(step.tokens[1:], step):
                texts = [token.text for token in source.tokens]
                if len(texts) == 2 and texts[0] == "&" and texts[1] in flow.locals:
                    specifiers = {token.text for token in flow.locals[texts[1]]}
                    may_be_macro = any(len(word) > 1 and word.isupper() for word in specifiers)
                    if specifiers.isdisjoint(_OUTLIVES_CALL) and not may_be_macro:
                        yield subject.hit(source.tokens[1], what=f"the local '{texts[1]}'")
                elif texts[:2] == ["&", "("] and texts[-1] == "}":
                    yield subject.hit(source.tokens[0], what="a compound literal")


@check("tool/initializer-result")
def initializer_result(subject: Subject) -> Iterator[Hit]:
    """A return of 0 under a condition is a tool giving up, which is its right."""
    context = subject.facts(ToolContext)
    callees = context.registry.setters | context.registry.wrappers
    for flow in (callback.flow for callback in context.callbacks if callback.role == "initialize"):
        registering = [
            step
            for step in flow.body.steps
            for token, following in pairwise(step.tokens)
            if token.text in callees and following.text in ("(", "<")
        ]
        first = registering[0].number if registering else len(flow.body.steps)
        returns = [step for step in flow.body.steps[first + 1 :] if step.returns]
        values = {
            spelling(s.tokens) for step in returns for s in flow.sources(step.tokens[1:], step)
        }
        is_final = returns and all(fork.inferred for fork in returns[-1].route)
        if is_final and values <= {"0", "false", "EXIT_SUCCESS"}:
            yield subject.hit(returns[-1].tokens[0], function=flow.name)
