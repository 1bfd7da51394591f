"""A registered function against its event's signature, which the cast hides from the compiler."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.tool.context import Context
from ompt_lint.findings.rules import Hit
from ompt_lint.source.ctype import CType, canonical
from ompt_lint.source.functions import Function, without_attributes
from ompt_lint.source.logic import spelling
from ompt_lint.source.tokens import Token
from ompt_lint.spec.declarations import Signature

_SPECIFIERS = frozenset({"static", "extern", "inline", "constexpr", '"C"'})
_ENUM_BYTES = 4


@dataclass(frozen=True)
class Difference:
    """`breaks` when values would be misread; otherwise the types only disagree."""

    place: Token
    part: str
    expected: str
    found: str
    breaks: bool


@check("tool/callback-signatures", breaking={"type": "boolean"})
def callback_signatures(subject: Subject, breaking: bool) -> Iterator[Hit]:
    context = subject.facts(Context)
    for role, signature, candidates, arguments, elsewhere in _registered(context):
        results = [(f, differences(context, f, signature, arguments)) for f in candidates]
        # Of overloads one that fits will do; each #if variant of one function must fit.
        is_overloaded = any(
            sum(flow.function in candidates for flow in flows if flow.function.body is not None) > 1
            for flows in context.program.configurations
        )
        if (is_overloaded or elsewhere) and not all(found for _, found in results):
            continue
        for function, found in results:
            worst = max(found, key=lambda difference: difference.breaks, default=None)
            if worst and worst.breaks == breaking:
                yield describe(subject, worst, function.name.text, signature, elsewhere, event=role)


@check("tool/callbacks-are-visible")
def callbacks_are_visible(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(Context)
    declared = {
        flow.name for part in (context.program, *context.included) for flow in part.functions
    }
    for item in context.registry.registrations:
        name = item.name.text
        if item.role not in context.interface.events or item.lambda_function or name in declared:
            continue
        is_variable = item.call and name in (*item.call[0].params, *item.call[0].locals)
        # A file beside this one that has the function checks it there.
        if item.call and not is_variable and all(name not in f.text for f in context.siblings):
            yield subject.hit(item.name, function=name, event=item.role)


def describe(
    subject: Subject,
    difference: Difference,
    function: str,
    signature: Signature,
    place: Token | None = None,
    **values: str,
) -> Hit:
    return subject.hit(
        place or difference.place,
        signature.reference,
        function=function,
        part=difference.part,
        expected=difference.expected,
        found=difference.found,
        **values,
    )


def _registered(
    context: Context,
) -> Iterator[tuple[str, Signature, list[Function], Sequence[str], Token | None]]:
    """The last item is the registration's place, when the function lies in another file."""
    for item in context.registry.registrations:
        if signature := context.signature_of(item.role):
            name = item.name.text
            here = context.defined(name) or [f for f in context.program.functions if f.name == name]
            there = [f for part in context.included for f in part.functions if f.name == name]
            functions = [flow.function for flow in here or there]
            if item.lambda_function:
                functions = [item.lambda_function]
            place = item.name if there and not here else None
            yield item.role, signature, functions, item.template_arguments, place
    for role, name in context.registered_elsewhere:
        if signature := context.signature_of(role):
            yield role, signature, [flow.function for flow in context.defined(name)], (), None


def differences(
    context: Context, function: Function, signature: Signature, arguments: Sequence[str] = ()
) -> list[Difference]:
    """A type that cannot be resolved is taken to fit."""
    written = [
        spelling(param.type).replace(" *", "*").replace("*", " *", 1) for param in function.params
    ]
    is_unspecified = function.body is None and not written and context.subject.file.language == "c"
    # An unknown macro may stand for several parameters.
    has_macro = any(text.partition(" (")[0].isupper() and len(text) > 2 for text in written)
    hides_some = has_macro and len(written) < len(signature.params) and not function.template_params
    if is_unspecified or hides_some or any("..." in text for text in written):
        return []
    if len(written) != len(signature.params):
        expected = ", ".join(f"{p.type} {p.name}".replace("* ", "*") for p in signature.params)
        part = "its parameter list"
        return [Difference(function.name, part, f"({expected})", f"({', '.join(written)})", True)]
    typedefs = {**context.typedefs, **dict.fromkeys(function.template_params, "?")}
    typedefs.update(zip(function.template_params, arguments, strict=False))
    pairs = [
        (ours.name or function.name, f"parameter {number} ({theirs.name})", theirs.type, text)
        for number, (ours, theirs, text) in enumerate(
            zip(function.params, signature.params, written, strict=True), 1
        )
    ]
    result = [
        token for token in without_attributes(function.prefix) if token.text not in _SPECIFIERS
    ]
    pairs.append((function.name, "its result", signature.returns, spelling(result)))
    found = []
    for place, part, expected, text in pairs:
        wanted = canonical(expected, context.interface, {})
        actual = canonical(text, context.interface, typedefs)
        if wanted and actual and wanted != actual:
            found.append(Difference(place, part, expected, text, _breaks(context, wanted, actual)))
    return found


def _breaks(context: Context, wanted: CType, actual: CType) -> bool:
    if wanted.pointers and actual.pointers:
        is_opaque = any(kind.base == "void" and kind.pointers == 1 for kind in (wanted, actual))
        return not is_opaque and (wanted.base, wanted.pointers) != (actual.base, actual.pointers)
    enums = context.interface.enums
    sizes = [
        _ENUM_BYTES if kind.base in enums and not kind.pointers else kind.integer_bytes
        for kind in (wanted, actual)
    ]
    return None in sizes or sizes[0] != sizes[1] or {wanted.base, actual.base} <= enums.keys()


@check(
    "tool/parameter-order",
    synonyms={
        "type": "object",
        "additionalProperties": STRING_LIST,
    },
)
def parameter_order(subject: Subject, synonyms: Mapping[str, Sequence[str]]) -> Iterator[Hit]:
    """Where the types fit either way, only the names can show that two were swapped."""
    context = subject.facts(Context)
    for callback in context.callbacks:
        function, signature = callback.flow.function, callback.signature
        if not callback.params or any(d.breaks for d in differences(context, function, signature)):
            continue
        ours = [param.name for param in signature.params]
        meanings = [
            name
            if name in ours
            else next((own for own in ours if name in synonyms.get(own, ())), name)
            for name in callback.flow.params
        ]
        index = signature.misplaced(meanings)
        name = None if index is None else function.params[index].name
        if index is not None and name and meanings.count(meanings[index]) == 1:
            yield subject.hit(
                name,
                signature.reference,
                function=callback.flow.name,
                event=callback.role,
                number=index + 1,
                expected=ours[index],
                found=name.text,
            )
