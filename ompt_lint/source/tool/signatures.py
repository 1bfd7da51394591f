"""The types of a registered function's parameters and result."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from ompt_lint.source.c.ctype import CType, canonical
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import Declaration, without_attributes
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.variants import Variant
from ompt_lint.source.tool.links import Target
from ompt_lint.source.tool.program import Program, Project
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.interface import Interface

_SPECIFIERS = frozenset({"static", "extern", "inline", "constexpr", "friend", '"C"', "__inline__"})
_MAX_HEADER_HOPS = 4
_TYPE_DECLARATION = re.compile(
    r"\b(?:struct|class|union|enum(?: class)?)\s+(?P<tag>\w+)\s*[{:;]"
    r"|\busing\s+(?P<alias>\w+)\s*=[^;]*;|\btypedef\b[^;{]*?(?P<typedef>\w+)\s*(?:\)\s*\([^;]*)?;"
    r"|\}\s*(?P<braced>\w+)\s*;"
)
_WORD = re.compile(r"[A-Za-z_]\w*")


class Typed(Struct, frozen=True):
    """A parameter or a result. `type` is None when it could not be resolved."""

    place: Token
    text: str
    type: CType | None


class Typing(Struct, frozen=True):
    params: tuple[Typed, ...]
    result: Typed | None


class Typer(Struct, frozen=True):
    project: Project
    interface: Interface

    def typings(self, target: Target, registrar: Program, within: Flow | None) -> list[Typing]:
        """One for each way that configurations type it."""
        written, result = list(_parameters(target)), _result(target)
        texts = [text for _, text in (*written, *result)]
        plain = [canonical(text, self.interface, {}) for text in texts]
        # Template arguments and a lambda's types are spelt where it is registered.
        named = target.reference
        is_local = bool(named.lambda_function or named.template_arguments or named.owner_arguments)
        program, flow = (registrar, within) if is_local else (target.program, target.flow)
        answers = self._asked(program, flow, texts, is_local) if None in plain else [plain]
        found = []
        for types in answers:
            best = [one or other for one, other in zip(plain, types, strict=True)]
            typed = [Typed(*each, kind) for each, kind in zip(written + result, best, strict=True)]
            found.append(Typing(tuple(typed[: len(written)]), typed[-1] if result else None))
        return list(dict.fromkeys(found))

    def _asked(
        self, program: Program, flow: Flow | None, texts: Sequence[str], is_local: bool
    ) -> Iterator[list[CType | None]]:
        from ompt_lint.source.c.types import Scope, resolved_types

        scope = Scope()
        wanted = set(_WORD.findall(" ".join(texts)))
        if flow:
            scopes = [each.partition(" ") for each in flow.function.scopes]
            namespaces = [name for kind, _, name in scopes if kind == "namespace"]
            owners = [name for name in flow.function.owners if name not in namespaces]
            local = ""
            for step in reversed(flow.body.steps if is_local else ()):
                first, *words = (token.text for token in step.tokens)
                if words and {"using": words[0], "typedef": words[-1]}.get(first) in wanted:
                    local = f"{spelling(step.tokens)};\n{local}"
                    wanted.update(words)
            wanted.update(owners)
            scope = Scope(tuple(namespaces), "::".join(owners), local)
        language = "c" if program.file.language == "c" else "c++"
        headers = [t for each in self._declaring(program, wanted) for t in each.variants[0].tokens]
        # Of the variants that declare the same types, one will do.
        for variant in {_aliases_in(v): v for v in reversed(program.variants_with(flow))}.values():
            code = [*headers, *variant.tokens]
            yield resolved_types(code, language, scope, texts, self.interface)

    def _declaring(self, program: Program, wanted: set[str]) -> Iterator[Program]:
        """The headers that declare the wanted types and their parts, the innermost first.

        One that declares a type in several ways is left out: which of them holds is not known.
        """
        chosen: dict[Path, bool] = {}
        for _ in range(_MAX_HEADER_HOPS):
            wanted = wanted - self.interface.types.keys()
            for file in (program.file, *program.headers):
                declared = self.project.workspace.memo(_type_declarations, file.path, keep=True)
                found = [declared[name] for name in wanted & declared.keys()]
                wanted = wanted.union(*(words for each in found for words in each))
                if found and file is not program.file:
                    chosen[file.path] = all(len(set(filter(None, each))) < 2 for each in found)
        return self.project.programs(path for path in reversed(chosen) if chosen[path])


def _parameters(target: Target) -> Iterator[tuple[Token, str]]:
    """With template arguments put in, and a pack spread out."""
    function, reference = target.flow.function, target.reference
    bound: dict[str, Sequence[str]] = {}
    for names, arguments in (
        (function.class_params, reference.owner_arguments),
        (function.template_params, reference.template_arguments),
    ):
        bound.update((name, arguments[index:]) for index, name in enumerate(names))
    for param in function.params:
        words = [token.text for token in param.type]
        pack = bound.get(words[0]) if words[1:] == ["..."] else None
        single = " ".join((bound[word] or ["?"])[0] if word in bound else word for word in words)
        for text in pack or [single]:
            yield param.name or function.name, text.replace(" *", "*").replace("*", " *", 1)


def _result(target: Target) -> list[tuple[Token, str]]:
    """Nothing where it is deduced, or where an unknown macro may be part of it."""
    function = target.flow.function
    words = [t.text for t in without_attributes(function.prefix) if t.text not in _SPECIFIERS]
    while words[-1:] == ["::"]:
        del words[-2:]
    if words[1:2] == [":"]:  # An access specifier.
        del words[:2]
    is_plain = words and "auto" not in words and not any(map(str.isupper, words))
    return [(function.name, " ".join(words))] if is_plain else []


def _aliases_in(variant: Variant) -> tuple[Declaration, ...]:
    return tuple(
        each for each in variant.declarations if each.tokens[0].text in ("typedef", "using")
    )


def _type_declarations(workspace: Workspace, path: Path) -> dict[str, list[tuple[str, ...]]]:
    """For each declaration of a type's name, the words of its meaning if it is an alias."""
    found: dict[str, list[tuple[str, ...]]] = {}
    for match in _TYPE_DECLARATION.finditer(workspace.read(path).code):
        words = _WORD.findall(match[0]) if match["alias"] or match["typedef"] else ()
        found.setdefault(match[match.lastgroup or 0], []).append(tuple(words))
    return found
