"""A parsed header beside the interface, and the OpenMP version that it follows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from ompt_lint.checks.registry import Context, Subject
from ompt_lint.errors import InputError
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.ctype import canonical
from ompt_lint.source.c.preprocess.includes import closure_of, macros_of
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.file import has_ompt_name
from ompt_lint.spec.declarations import Declaration
from ompt_lint.spec.interface import load_header_interface
from ompt_lint.spec.versions import VERSIONS

if TYPE_CHECKING:
    from ompt_lint.source.header import Declared, ParsedHeader

D = TypeVar("D", bound=Declaration)


class HeaderContext(Context):
    """`declarations` is empty, and nothing is parsed, unless the file declares an OMPT type."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.interface = load_header_interface(subject.extensions)
        spelt = subject.identity.types
        self.is_public = subject.identity.is_public_header
        # OMPD is optional, so a header is held to all of it only if it has most of it.
        ompd = [name in spelt for name in self.interface.types if name.startswith("ompd_")]
        self._has_ompd = 3 * sum(ompd) > 2 * len(ompd)
        self.c_errors = []
        self.declarations: Mapping[str, Declared] = {}
        self._typedefs: Mapping[str, str] = {}
        if spelt or self.is_public:
            header = self._parse("c")
            self.c_errors = header.errors if self.is_public else []
            if header.errors:  # It may be good C++, and its declarations can then be judged.
                header = min(header, self._parse("c++"), key=lambda parsed: len(parsed.errors))
            if header.errors and not self.is_public:
                # An excerpt takes the interface's other types for granted.
                excerpt = self._parse("c", self.interface.types.keys() - spelt)
                header = min(header, excerpt, key=lambda parsed: len(parsed.errors))
            self._adopt(header)
            subject.judged.update(headers=int(bool(self.declarations)))

    def _parse(self, language: str, granted: Iterable[str] = ()) -> ParsedHeader:
        from ompt_lint.source.c.clang import stand_ins
        from ompt_lint.source.header import parse_header

        before = stand_ins(sorted(granted), self.interface)
        return parse_header(self.workspace, self.file, self.flags, language, before)

    def _adopt(self, header: ParsedHeader) -> None:
        self.declarations, self._typedefs = header.declarations, header.typedefs
        if self.c_errors and header.missing_includes:
            self.c_errors = []
            cause = f"'{header.missing_includes[0]}' was not found; name its folder with -I"
            self.cannot_judge(cause)
        elif header.errors and self.is_public and not self.declarations:
            place, cause = header.errors[0]
            line, _ = self.file.position(place.offset)
            raise InputError(f"no OMPT declaration can be parsed: {cause}", line=line)
        elif self.is_public and not self.declarations and not self._has_other_content():
            raise InputError("declares nothing of OMPT, so there is nothing to judge")
        judged = self.interface.types.keys() - self.interface.handles.keys()
        for name, declared in self.declarations.items():
            if declared.kind == "invalid" and name in judged and not self.c_errors:
                line, _ = self.file.position(declared.name.offset)
                self.cannot_judge(f"the declaration of {name} does not compile", line)

    def _has_other_content(self) -> bool:
        """Whether it has OMPT macros, or includes the real header."""
        if has_ompt_name(self.file.code):
            return True
        closure = closure_of(self.workspace, self.file.path, self.flags.include_dirs)
        return any(self.identity_of(path).types for path in closure.paths[1:])

    def pairs(self, specified: Mapping[str, D], *kinds: str) -> Iterator[tuple[D, Declared]]:
        """What both the interface and the header declare, the header as one of `kinds`."""
        for name, declared in self.declarations.items():
            if name in specified and declared.kind in kinds:
                yield specified[name], declared

    def mismatch(
        self, place: Token, specified: Declaration, expected: Any, found: Any, **values: Any
    ) -> Hit:
        return self.hit(place, specified, name=specified, expected=expected, found=found, **values)

    def same_type(self, expected: str, found: str) -> bool:
        wanted = canonical(expected, self.interface, {})
        return wanted == canonical(found, self.interface, self._typedefs)

    @cached_property
    def macros(self) -> list[Macro]:
        return self.workspace.memo(macros_of, self.file.path) if self.is_public else []

    @cached_property
    def enumerators(self) -> frozenset[str]:
        return frozenset(
            name.text for declared in self.declarations.values() for name, _ in declared.enumerators
        )

    @cached_property
    def version(self) -> str:
        """--spec, or else the newest version of whose new enumerators the header has most."""
        if self.requested_version:
            return self.requested_version
        enums = (e for e, _ in self.pairs(self.interface.enums, "enum") if "ompt_" in e.name)
        known = [each for enum in enums for each in enum.enumerators if not each.extension]
        followed = VERSIONS[0]
        for version in VERSIONS[1:]:
            added = [each.name in self.enumerators for each in known if each.since == version]
            if 2 * sum(added) > len(added):
                followed = version
        return followed

    def is_required(self, declaration: Declaration) -> bool:
        """Deprecated names are not: a header may drop them ahead of the specification."""
        return (
            declaration.exists_in(self.version)
            and not declaration.extension
            and (self._has_ompd or not declaration.name.startswith("ompd_"))
            and not declaration.deprecated_in(self.version)
        )
