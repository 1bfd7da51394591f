"""A registered function against its event's signature, which the cast hides from the compiler."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec import Struct

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.tool.context import ToolContext
from ompt_lint.findings.rules import Cause
from ompt_lint.source.c.ctype import FUNCTION, CType, canonical
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.identity import is_draft_name
from ompt_lint.source.tool.links import Link, Target
from ompt_lint.source.tool.references import Reference
from ompt_lint.source.tool.registrations import LIFECYCLE
from ompt_lint.source.tool.signatures import Typer, Typing
from ompt_lint.spec.declarations import Signature

_ENUM_BYTES = 4


class Difference(Struct, frozen=True):
    """`breaks` when values would be misread; otherwise the types only disagree."""

    place: Token
    part: str
    expected: str
    found: str
    breaks: bool

    @property
    def values(self) -> dict[str, Any]:
        return {"part": self.part, "expected": self.expected, "found": self.found}


class Fit(NamedTuple):
    """How one typing of a function fits a signature. `doubt` says what could not be judged."""

    target: Target
    worst: Difference | None
    doubt: str = ""


@check("tool/callback-signatures")
def callback_signatures(context: ToolContext, breaking: bool) -> Hits:
    judged: list[tuple[str, Token | None, list[Fit]]] = [
        (link.registration.role, link.registration.token, fits)
        for link, fits in context.facts(_fits_of_links)
    ]
    for role, flow, _ in context.registered_elsewhere:
        if signature := context.signature_of(role):
            judged.append((role, None, fits_of(context, flow, signature)))
    for role, registration, fits in judged:
        signature = context.signature_of(role)
        for target, worst, _ in _blamed(fits):
            if not signature or not worst or worst.breaks != breaking:
                continue
            path, function = target.program.file.path, target.flow.function
            is_here = path == context.file.path
            # What a template gets from its arguments is this registration's fault alone.
            is_bound = bool(target.reference.owner_arguments)
            place = worst.place if is_here and not is_bound else registration or worst.place
            roles = {each[0] for each in judged if target.flow in {f.target.flow for f in each[2]}}
            cause = None if is_bound else Cause(str(path), f"{worst.place.offset} {signature.name}")
            may_vary = is_here and (len(fits) > 1 or len(roles) > 1)
            values: dict[str, Any] = {"function": function.name, "event": role, **worst.values}
            yield context.hit(place, signature, may_vary=may_vary, same_as=cause, **values)


def _blamed(fits: Sequence[Fit]) -> Sequence[Fit]:
    """Of overloads or namesakes, the likeliest stands for all. Each #if variant must fit."""
    targets = {fit.target.flow: fit.target.program for fit in fits}
    is_overloaded = len(set(targets.values())) > 1 or any(
        len(targets.keys() & flows) > 1
        for program in targets.values()
        for flows in program.configurations
    )
    if not is_overloaded:
        return fits
    return [min(fits, key=lambda fit: (bool(fit.worst), -len(fit.target.flow.params)))]


@check("tool/callbacks-are-visible")
def callbacks_are_visible(context: ToolContext) -> Hits:
    for (what, _), causes in _doubts(context, context.facts(_fits_of_links)).items():
        for token, cause in causes[:1]:
            yield context.hit(token, what=what, cause=cause, function=token, event=what)


def _fits_of_links(context: ToolContext) -> list[tuple[Link, list[Fit]]]:
    results = []
    for link in context.links:
        signature, place = context.signature_of(link.registration.role), link.registration.place
        fits = (
            fits_of(context, t, signature, place and place[0]) for t in link.targets if signature
        )
        results.append((link, list(chain(*fits))))
    doubts = _doubts(context, results)
    context.judged.update(registrations=sum(not each for each in doubts.values()))
    context.judged.update(registrations_found=len(doubts))
    return results


def _doubts(
    context: ToolContext, results: Sequence[tuple[Link, list[Fit]]]
) -> dict[tuple[str, str], list[tuple[Token, str]]]:
    """For each event and function, why it was not judged in full."""
    doubts: dict[tuple[str, str], list[tuple[Token, str]]] = {}
    results = [each for each in results if each[0].registration.role not in LIFECYCLE]
    has_rows = any(link.registration.form != "call" for link, _ in results)
    for link, fits in results:
        item = link.registration
        name = link.targets[0].flow.name if link.targets else item.token.text
        causes = [fit.doubt for fit in fits if fit.doubt]
        if item.role not in context.interface.events:
            causes = ["no OpenMP version has this event; declare it in an extension"]
        elif not item.function:
            if has_rows and item.form == "call":
                continue
            causes = ["its function is known only when the tool runs"]
        elif not fits:
            causes = [f"no function {name} was found; if it lies elsewhere, give -I or -p"]
        elif any(fit.worst and fit.worst.breaks for fit in fits):
            causes = []
        elif not any(target.has_body for target in link.targets):
            causes.append(f"only a prototype of {name} was found, so its body was not read")
        doubts.setdefault((item.role, name), []).extend((item.token, cause) for cause in causes)
    forms = (form for role, form, *_ in context.elsewhere() if role not in LIFECYCLE)
    asked = [each.string for each in context.lookups if each.name == "ompt_set_callback"]
    if calls := context.registry.open_calls:
        for call in () if has_rows or any(form != "call" for form in forms) else calls:
            cause = "no table that pairs events with functions was found"
            doubts["an event that is not a constant", str(call.offset)] = [(call, cause)]
    if not any(doubts.values()):
        for token in _lost_functions(context):
            doubts[token.text, ""] = [(token, "the event that it is registered for was not found")]
    if asked and not (calls or doubts or has_rows or any(forms)):
        doubts["any event", ""] = [
            (asked[0], "no call of ompt_set_callback with an event was found")
        ]
    return doubts


def _lost_functions(context: ToolContext) -> list[Token]:
    """Those that are cast to a callback or handed to a wrapper, and that no link leads to."""
    linked = {target.flow.name for link in context.links for target in link.targets}
    lost = [name for name in context.registry.handed if name.text not in linked]
    return [name for name in lost if all(c.flow.name != name.text for c in context.callbacks)]


def fits_of(
    context: ToolContext, target: Target | Flow, signature: Signature, within: Flow | None = None
) -> list[Fit]:
    """A plain Flow is a function of this file. `within` is the one that registers it."""
    if isinstance(target, Flow):
        target = Target(context.program, target, Reference(target.function.name))
    function = target.flow.function
    words = (token.text for param in function.params for token in param.type)
    if old := next(filter(is_draft_name, words), None):
        return [Fit(target, None, f"{old} belongs to OMPT as it was before OpenMP 5.0")]
    if function.body is None and not function.params and context.file.language == "c":
        return [Fit(target, None, f"the prototype of {function.name.text} lists no parameters")]
    typings = Typer(context.project, context.interface).typings(target, context.program, within)
    return [_fit(context, target, typing, signature) for typing in typings]


def _fit(context: ToolContext, target: Target, typing: Typing, signature: Signature) -> Fit:
    written = [param.text for param in typing.params]
    unknown = [param.text for param in typing.params if not param.type]
    if len(written) != len(signature.params):
        # An unknown macro or a pack may stand for any number of parameters.
        is_short = len(written) < len(signature.params)
        for text in unknown:
            if "..." in text or (is_short and text.partition(" (")[0].isupper()):
                return Fit(target, None, f"'{text}' may stand for several parameters")
        lists = signature.parameter_list, f"({', '.join(written)})"
        return Fit(
            target, Difference(target.flow.function.name, "its parameter list", *lists, True)
        )
    pairs = enumerate(zip(typing.params, signature.params, strict=True), 1)
    parts = [(ours, f"parameter {n} ({theirs.name})", theirs.type) for n, (ours, theirs) in pairs]
    parts += [(typing.result, "its result", signature.returns)] if typing.result else []
    differences = [
        Difference(ours.place, part, expected, ours.text, _breaks(context, wanted, ours.type))
        for ours, part, expected in parts
        if (wanted := canonical(expected, context.interface, {}))
        and ours.type
        and ours.type != wanted
        and not (ours.type.base == FUNCTION and wanted.base in context.interface.signatures)
    ]
    worst = max(differences, key=lambda difference: difference.breaks, default=None)
    is_open = unknown and not (worst and worst.breaks)
    doubt = f"the type '{unknown[0]}' is not known; give -I or -p" if is_open else ""
    return Fit(target, worst, doubt)


def _breaks(context: ToolContext, wanted: CType, actual: CType) -> bool:
    if wanted.base in context.interface.signatures and not wanted.pointers:
        return not actual.pointers
    if wanted.pointers and actual.pointers:
        is_opaque = any(kind.base == "void" and kind.pointers == 1 for kind in (wanted, actual))
        # The first letter of an integer's name is its sign, which may differ.
        is_alike = wanted.base[1:] == actual.base[1:] and wanted.pointers == actual.pointers
        return not (is_opaque or is_alike)
    enums = context.interface.enums
    sizes = [
        _ENUM_BYTES if kind.base in enums and not kind.pointers else kind.integer_bytes
        for kind in (wanted, actual)
    ]
    return None in sizes or sizes[0] != sizes[1] or {wanted.base, actual.base} <= enums.keys()


@check("tool/parameter-order")
def parameter_order(context: ToolContext, synonyms: Mapping[str, Sequence[str]]) -> Hits:
    """Where the types fit either way, only the names can show that two were swapped."""
    for callback in (each for each in context.callbacks if each.params):
        function, signature = callback.flow.function, callback.signature
        ours = [param.name for param in signature.params]
        meant = {name: own for own in reversed(ours) for name in synonyms.get(own, ())}
        meanings = [
            name if name in ours else meant.get(name, name) for name in callback.flow.params
        ]
        index = signature.misplaced(meanings)
        name = None if index is None else function.params[index].name
        if index is None or not name or meanings.count(meanings[index]) > 1:
            continue
        fits = fits_of(context, callback.flow, signature)
        if not any(fit.worst and fit.worst.breaks for fit in fits):
            yield context.hit(
                name,
                signature,
                function=callback.flow.name,
                event=callback.role,
                number=index + 1,
                expected=ours[index],
                found=name.text,
            )
