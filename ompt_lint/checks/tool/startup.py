"""How the runtime finds and starts a tool."""

import re
from collections.abc import Sequence

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.checks.tool.signatures import fits_of
from ompt_lint.checks.typos import mistyped
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import Function, without_attributes
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import code_tokens
from ompt_lint.source.calls import calls_by, calls_in
from ompt_lint.source.emit.spelling import hint
from ompt_lint.source.project import files_naming, project_files

_START = "ompt_start_tool"
_ZEROS = {"0", "false", "EXIT_SUCCESS"}
_OUTLIVES_CALL = ("static", "extern", "thread_local", "&")
# Names of macros, from headers that are out of sight, that open extern "C" and that return.
_OPENS_C = re.compile(r"^\s*[A-Z_]*(EXTERN_?C|BEGIN_(C_)?DECLS)[A-Z_]*\b", re.MULTILINE)
_RETURNS = re.compile(r"[A-Z_]*RETURN[A-Z_]*")
_VISIBILITY = re.compile(r"#\s*pragma\s+GCC\s+visibility\s+(?:push\s*\(\s*(\w+)|pop)")


@check("tool/loader-has-profile")
def loader_has_profile(context: ToolContext, strings: Sequence[str]) -> Hits:
    """A file that has the last of these literals, in a project that has all, loads tools."""
    *others, last = [f'"{string}"' for string in strings] or [""]
    if not last or last not in context.file.code:
        return
    workspace, path = context.workspace, context.file.path
    found = {token.text: token for token in reversed(code_tokens(context.file.text))}
    is_whole = all(literal in found for literal in others)

    def is_asked_for(literal: str) -> bool:
        """And never set: a tool or its launcher sets the variable, with a second argument."""
        call = re.compile(rf"\(\s*{re.escape(literal)}\s*\)")
        paths = (other for ring in files_naming(workspace, path, literal) for other in ring)
        codes = [workspace.read(other).code for other in paths]
        return bool(codes) and all(len(call.findall(each)) == each.count(literal) for each in codes)

    is_tool = bool(context.registry.registrations)
    is_loader = is_whole or (not is_tool and all(map(is_asked_for, others)))
    if is_loader and not _has_judged_sites(context):
        yield context.hit(found[others[0] if others and is_whole else last])


def _has_judged_sites(context: ToolContext) -> bool:
    """The file that loads tools need not match the profile that the runtime's other files do."""
    files = map(context.workspace.find, project_files(context.workspace, context.file.path.parent))
    return any(
        profile and hint(profile.callbacks).search(file.code)
        for file in files
        if file and file.mentions_ompt
        for profile in [context.identity_of(file.path).runtime]
    )


def _starts(context: ToolContext) -> list[Flow]:
    """A namesake in a class, or in a namespace beside the real one, is only a helper."""
    free = [flow for flow in context.defined(_START) if not flow.function.is_member]
    return [f for f in free if _has_c_linkage(f.function) or not _namespaces(f.function)] or free


@check("tool/start-tool-signature")
def start_tool_signature(context: ToolContext) -> Hits:
    signature = context.interface.functions[_START]
    for flow in _starts(context):
        for worst in filter(None, (fit.worst for fit in fits_of(context, flow, signature))):
            yield context.hit(worst.place, signature, function=_START, **worst.values)


@check("tool/start-tool-name")
def start_tool_name(context: ToolContext) -> Hits:
    is_named = re.search(rf"{_START}(?<!\w{_START})\b", context.file.text)
    for flow in () if is_named else context.definitions:
        is_shuffled = sorted(flow.name.split("_")) == sorted(_START.split("_"))
        if is_shuffled or mistyped(flow.name, [_START]):
            yield context.hit(flow.function.name, expected=_START, found=flow.name)


@check("tool/start-tool-linkage")
def start_tool_linkage(context: ToolContext) -> Hits:
    declarations = _declarations(context)
    for function in (flow.function for flow in _starts(context)):
        # A prototype lends its linkage only to a definition in the same namespace.
        lenders = [other for other in declarations if _namespaces(other) == _namespaces(function)]
        has_unknown_macro = any(t.text.isupper() and t.kind == "name" for t in function.prefix)
        may_be_in_c = has_unknown_macro or _OPENS_C.search(
            context.file.text, 0, function.name.offset
        )
        is_mangled = not may_be_in_c and not any(map(_has_c_linkage, lenders))
        if context.file.language == "c++" and is_mangled:
            yield context.hit(function.name, expected='extern "C"')


def _declarations(context: ToolContext) -> list[Function]:
    """A header is read as C, where its extern "C" is hidden; so its text is asked instead."""
    own = [flow.function for flow in context.program.functions if flow.name == _START]
    return own + [
        Function(flow.function.name, flow.function.prefix, (), (), None, ("C",))
        for part in context.project.visible(context.program, _START)[1:]
        for flow in part.functions
        if flow.name == _START and 'extern "C"' in part.file.text
    ]


def _namespaces(function: Function) -> list[str]:
    return [scope for scope in function.scopes if scope != "C"]


def _has_c_linkage(function: Function) -> bool:
    return "C" in function.scopes or 'extern "C"' in spelling(function.prefix)


@check("tool/start-tool-visibility")
def start_tool_visibility(context: ToolContext) -> Hits:
    attributes = " ".join(spelling(function.prefix) for function in _declarations(context))
    for function in (flow.function for flow in _starts(context)):
        specifiers = [token.text for token in without_attributes(function.prefix)]
        pushed: list[str] = []
        for pragma in _VISIBILITY.finditer(context.file.text, 0, function.name.offset):
            pushed = [*pushed, pragma[1]] if pragma[1] else pushed[:-1]
        causes = {
            "it is static": "static" in specifiers,
            "it is in an unnamed namespace": "namespace" in function.scopes
            and not _has_c_linkage(function),
            "its visibility is hidden": re.search(r'"(hidden|internal)"', attributes)
            or (pushed[-1:] in (["hidden"], ["internal"]) and '"default"' not in attributes),
        }
        for cause in (cause for cause, holds in causes.items() if holds):
            yield context.hit(function.name, cause=cause)


@check("tool/start-tool-result-lifetime")
def start_tool_result_lifetime(context: ToolContext) -> Hits:
    for flow in _starts(context):
        for step in (step for step in flow.body.steps if step.returns):
            for source in flow.sources(step.tokens[1:], step):
                texts = [token.text for token in source.tokens]
                if len(texts) == 2 and texts[0] == "&":
                    specifiers = {token.text for token in flow.declaration(source.tokens[1])}
                    may_be_macro = any(len(word) > 1 and word.isupper() for word in specifiers)
                    if specifiers and specifiers.isdisjoint(_OUTLIVES_CALL) and not may_be_macro:
                        yield context.hit(source.tokens[1], what=f"the local '{texts[1]}'")
                elif texts[:2] == ["&", "("] and texts[-1] == "}":
                    yield context.hit(source.tokens[0], what="a compound literal")


@check("tool/initializer-result")
def initializer_result(context: ToolContext) -> Hits:
    """A return of 0 under a condition is a tool giving up, which is its right."""
    callees = context.registry.setters | context.registry.wrappers
    for flow in (callback.flow for callback in context.callbacks if callback.role == "initialize"):
        first, _ = next(calls_by(flow, callees), (None, None))
        returns = [s for s in flow.body.steps if first and s.number > first.number and s.returns]
        sources = (source for step in returns for source in flow.sources(step.tokens[1:], step))
        is_final = returns and all(fork.inferred for fork in returns[-1].route)
        # In C++ a callee may set the returned variable through a reference.
        calls = calls_in(flow.function.body or ()) if context.file.language != "c" else ()
        lent = {spelling(each) for call in calls for each in call.arguments} & flow.locals.keys()
        is_open = any(spelling(step.tokens[1:]) in lent for step in returns)
        is_open |= any(_RETURNS.fullmatch(token.text) for token in flow.function.body or ())
        if is_final and not is_open and {spelling(each.tokens) for each in sources} <= _ZEROS:
            yield context.hit(returns[-1].tokens[0], function=flow.name)
