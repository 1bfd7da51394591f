"""What the types written in one configuration of a file are, by libclang.

It gets our own preprocessor's output, so includes may be missing. clang reads a type that it
cannot resolve as int, so every name on the way to an answer must be free of errors.
"""

from collections.abc import Sequence
from typing import Any

from clang.cindex import CursorKind, Diagnostic, TypeKind, conf
from msgspec import Struct

from ompt_lint.source.c.clang import stand_ins, translation_unit
from ompt_lint.source.c.ctype import FUNCTION, CType, canonical
from ompt_lint.source.c.tokens import Token
from ompt_lint.spec.data import builtin
from ompt_lint.spec.interface import Interface

_PROBE = "ompt_lint_probe"
_OPTIONS = {"c": ["-std=gnu17"], "c++": ["-std=gnu++20", "-fno-access-control"]}
_INDIRECT = (TypeKind.POINTER, TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE)
_ALIASES = (CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL)


class Scope(Struct, frozen=True):
    """Where a type is written: in namespaces, perhaps in a class, after local declarations."""

    namespaces: tuple[str, ...] = ()
    owner: str = ""
    local_declarations: str = ""


def resolved_types(
    code: Sequence[Token], language: str, scope: Scope, types: Sequence[str], interface: Interface
) -> list[CType | None]:
    """None for a type that `code` does not declare in full."""
    words = (token.text for token in code if token.kind != "directive")
    text = " ".join(f"{word}\n" if word in (";", "}") else word for word in words)
    probes = [f"typedef __typeof__({each}) {_PROBE}_{index};" for index, each in enumerate(types)]
    if language == "c++":
        probes = [f"using {_PROBE}_{index} = {each};" for index, each in enumerate(types)]
        base = f": {scope.owner}" if scope.owner else ""
        opening = "".join(f"namespace {name} {{" for name in scope.namespaces)
        probes = [f"{opening} struct {_PROBE} {base} {{", scope.local_declarations, *probes, "};"]
        probes.append("}" * len(scope.namespaces))
    text = "\n".join([text, ";", *probes])
    options = ["-fno-spell-checking", *_OPTIONS[language]]
    system = builtin("profiles/system-types.yaml")
    before = [
        system["c"],
        system["c++"] * (language == "c++"),
        stand_ins(interface.types, interface),
    ]
    unit = translation_unit("tool", text, language, options, "".join(before))
    faulty = {each.location.line for each in unit.diagnostics if each.severity >= Diagnostic.Error}
    first = text.count("\n", 0, text.index(_PROBE)) + 1
    found = {
        cursor.spelling: cursor
        for top in unit.cursor.get_children()
        if top.location.line >= first and _is_here(top)
        for cursor in top.walk_preorder()
        if cursor.kind in _ALIASES
    }
    cursors = (found.get(f"{_PROBE}_{index}") for index in range(len(types)))
    return [
        _described(cursor.underlying_typedef_type.get_canonical(), interface)
        if cursor is not None and _is_sound(cursor, faulty, set())
        else None
        for cursor in cursors
    ]


def _is_here(cursor: Any) -> bool:
    return cursor.location.file is not None and cursor.location.file.name == "tool"


def _is_sound(alias: Any, faulty_lines: set[int], seen: set[int]) -> bool:
    if alias.hash in seen:
        return True
    seen.add(alias.hash)
    # An error in an unnamed struct's members leaves it a struct, so only the last line counts.
    is_faulty = _is_here(alias) and alias.extent.end.line in faulty_lines
    if is_faulty or conf.lib.clang_isInvalidDeclaration(alias):
        return False
    used = (child.referenced for child in alias.get_children() if child.kind == CursorKind.TYPE_REF)
    return all(_is_sound(each, faulty_lines, seen) for each in used if each.kind in _ALIASES)


def _described(kind: Any, interface: Interface) -> CType | None:
    is_reference = kind.kind in _INDIRECT[1:]
    pointers = 0
    while kind.kind in _INDIRECT or kind.get_array_element_type().kind != TypeKind.INVALID:
        kind = kind.get_pointee() if kind.kind in _INDIRECT else kind.get_array_element_type()
        pointers += 1
    const = bool(pointers) and kind.is_const_qualified()
    if kind.kind in (TypeKind.FUNCTIONPROTO, TypeKind.FUNCTIONNOPROTO):
        return CType(FUNCTION, 1)
    if kind.kind in (TypeKind.RECORD, TypeKind.ENUM):
        name = kind.get_declaration().spelling
        size = kind.get_size() if kind.kind == TypeKind.ENUM else None
        if name not in interface.types:
            return CType(f"own {name}", pointers, const, is_reference, size)
    else:
        name = kind.spelling
    base = canonical(name, interface, {})
    return base and CType(base.base, pointers, const, is_reference)
