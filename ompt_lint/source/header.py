"""What a header declares, as libclang sees it on an LP64 target."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, Diagnostic, TypeKind, conf
from msgspec import Struct, field

from ompt_lint.source.c.clang import is_stand_in, translation_unit
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Flags, Workspace

_BUILD_VARIABLE = re.compile(r"@\w+@")
_NOT_FOUND = re.compile(r"'(.*)' file not found( with <angled> include.*)?")


class Field(Struct, frozen=True):
    """A member or a parameter. `record` is the member's type when that has no name."""

    name: Token
    type: str
    offset: int = 0
    record: "Declared | None" = None


class Declared(Struct, frozen=True):
    """A typedef or a function. `kind` is enum, struct, union, function, other or invalid."""

    name: Token
    kind: str
    type: str = ""
    size: int = 0
    fields: tuple[Field, ...] = ()
    enumerators: tuple[tuple[Token, int], ...] = ()


class ParsedHeader(Struct):
    declarations: dict[str, Declared] = field(default_factory=dict)
    typedefs: dict[str, str] = field(default_factory=dict)
    errors: list[tuple[Token, str]] = field(default_factory=list)
    missing_includes: list[str] = field(default_factory=list)


def parse_header(
    workspace: Workspace, file: SourceFile, flags: Flags, language: str, before: str = ""
) -> ParsedHeader:
    """`language` is c or c++. `before` is a line of declarations that the header may rely on."""
    text = _BUILD_VARIABLE.sub(lambda match: "0".ljust(len(match[0])), file.text)
    options = [*(f"-D{d}" for d in flags.defines), *(f"-I{d}" for d in flags.include_dirs)]
    name = str(file.path.parent / "header under check")
    outside: list[str] = []
    while True:  # libclang opens includes itself. What it should not have read is then hidden.
        unit = translation_unit(name, text, language, options, before, outside)
        included = (each.include.name for each in unit.get_includes())
        theirs = [each for each in included if not is_stand_in(each) and each not in outside]
        if not (stray := next((each for each in theirs if not workspace.admits(each)), None)):
            break
        outside.append(stray)
    for path in (*theirs, *outside):
        workspace.find(Path(path))
    reader = _Reader(file, name)
    reader.header.missing_includes += outside
    for diagnostic in unit.diagnostics:
        reader.add_diagnostic(diagnostic)
    for cursor in _declarations(unit.cursor):
        reader.add(cursor)
    for include in reader.header.missing_includes:
        for folder in (file.path.parent, *flags.include_dirs):
            workspace.exists(folder / include)
    return reader.header


def _declarations(parent: Any) -> Iterator[Any]:
    for cursor in parent.get_children():
        if cursor.kind in (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL):
            yield from _declarations(cursor)
        elif cursor.kind in (CursorKind.TYPEDEF_DECL, CursorKind.FUNCTION_DECL):
            yield cursor


class _Reader:
    def __init__(self, file: SourceFile, name: str) -> None:
        self.header = ParsedHeader()
        self._file = file
        self._name = name
        self._bytes = file.text.encode()

    def add_diagnostic(self, diagnostic: Any) -> None:
        if match := _NOT_FOUND.fullmatch(diagnostic.spelling):
            if not match[2]:  # Otherwise it lay beside the header, and clang has read it.
                self.header.missing_includes.append(match[1])
        elif diagnostic.severity >= Diagnostic.Error and self._is_here(diagnostic.location):
            place = Token("punct", "", self._offset(diagnostic.location))
            self.header.errors.append((place, diagnostic.spelling))

    def add(self, cursor: Any) -> None:
        name = cursor.spelling
        is_typedef = cursor.kind == CursorKind.TYPEDEF_DECL
        written = cursor.underlying_typedef_type if is_typedef else cursor.type
        if is_typedef:
            self.header.typedefs[name] = written.spelling
            tag = written.get_canonical().get_declaration().spelling
            if tag != name and written.spelling.partition(" ")[0] in ("struct", "union", "enum"):
                self.header.typedefs.setdefault(tag, name)
        if name.startswith("omp") and self._is_here(cursor.location):
            self.header.declarations[name] = self._declared(cursor, self._token(cursor), written)

    def _declared(self, cursor: Any, name: Token, written: Any) -> Declared:
        resolved = written.get_canonical()
        definition = resolved.get_declaration()
        # A member of a broken type is dropped from its record without a further error.
        is_invalid = conf.lib.clang_isInvalidDeclaration(definition)
        if is_invalid or any(self._holds_error(part) for part in (cursor, definition)):
            return Declared(name, "invalid")
        if resolved.kind == TypeKind.ENUM:
            constants = (
                c for c in definition.get_children() if c.kind == CursorKind.ENUM_CONSTANT_DECL
            )
            values = tuple((self._token(c), c.enum_value) for c in constants)
            return Declared(name, "enum", written.spelling, resolved.get_size(), enumerators=values)
        if resolved.kind == TypeKind.RECORD:
            kind = "union" if definition.kind == CursorKind.UNION_DECL else "struct"
            members = tuple(map(self._member, resolved.get_fields()))
            return Declared(name, kind, written.spelling, resolved.get_size(), members)
        if function := _function_type(written, is_pointer=cursor.kind == CursorKind.TYPEDEF_DECL):
            types = (
                list(function.argument_types()) if function.kind == TypeKind.FUNCTIONPROTO else []
            )
            params = [c for c in cursor.get_children() if c.kind == CursorKind.PARM_DECL]
            names = map(self._token, params) if len(params) == len(types) else [name] * len(types)
            fields = tuple(map(Field, names, (kind.spelling for kind in types)))
            return Declared(name, "function", function.get_result().spelling, fields=fields)
        return Declared(name, "other", written.spelling)

    def _member(self, cursor: Any) -> Field:
        name = self._token(cursor)
        definition = cursor.type.get_declaration()
        is_unnamed = definition.kind in (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL) and (
            definition.is_anonymous()
        )
        record = self._declared(cursor, name, cursor.type) if is_unnamed else None
        width = f" : {cursor.get_bitfield_width()}" if cursor.is_bitfield() else ""
        return Field(name, cursor.type.spelling + width, cursor.get_field_offsetof() // 8, record)

    def _holds_error(self, cursor: Any) -> bool:
        if not self.header.errors or not self._is_here(cursor.location):
            return False
        start, end = self._offset(cursor.extent.start), self._offset(cursor.extent.end)
        return any(start <= place.offset <= end for place, _ in self.header.errors)

    def _token(self, cursor: Any) -> Token:
        """A name that a macro produced is placed where the macro's text spells it."""
        name, offset = cursor.spelling, self._offset(cursor.location)
        if not self._file.text.startswith(name, offset):
            spelt = re.search(rf"\b{re.escape(name)}\b", self._file.text)
            offset = spelt.start() if spelt else offset
        return Token("name", name, offset)

    def _is_here(self, location: Any) -> bool:
        return location.file is not None and location.file.name == self._name

    def _offset(self, location: Any) -> int:
        if not self._is_here(location):
            return 0
        return len(self._bytes[: location.offset].decode(errors="ignore"))


def _function_type(written: Any, is_pointer: bool) -> Any:
    """The function that a type is, or points to, with its parameters' types as written."""
    while (alias := written.get_declaration()).kind == CursorKind.TYPEDEF_DECL:
        written = alias.underlying_typedef_type
    function = written.get_pointee() if is_pointer else written
    kinds = (TypeKind.FUNCTIONPROTO, TypeKind.FUNCTIONNOPROTO)
    if function.kind in kinds:
        return function
    return function.get_canonical() if function.get_canonical().kind in kinds else None
