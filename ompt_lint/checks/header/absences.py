"""What the header's version has and the header lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.header.records import record_pairs
from ompt_lint.checks.registry import Subject, check
from ompt_lint.findings.rules import Hit
from ompt_lint.languages import is_header
from ompt_lint.source.c.preprocess.includes import macros_of
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.project import project_files
from ompt_lint.spec.declarations import Declaration


@dataclass(frozen=True)
class Absence:
    kind: str
    declaration: Declaration
    owner: str
    place: Token
    certain: bool


@check("header/absences", kind={"enum": ["enumerator", "declaration", "unfinished"]})
def absences(subject: Subject, kind: str) -> Iterator[Hit]:
    for absence in subject.facts(_absences):
        if kind == (absence.kind if absence.certain else "unfinished"):
            declaration = absence.declaration
            hit = subject.hit(
                absence.place,
                declaration.reference,
                owner=absence.owner,
                expected=declaration.name,
                since=declaration.since,
                version=subject.facts(HeaderContext).version,
            )
            if not absence.certain and subject.facts(_is_a_tools_copy):
                hit = replace(hit, at_most="note", remark="this is a tool's copy of the header")
            yield hit


def _is_a_tools_copy(subject: Subject) -> bool:
    """A tool's author takes the header as a runtime has it, and would not complete it."""
    if subject.file.path.suffix != ".h":
        return False
    paths = project_files(subject.workspace, subject.file.path.parent)
    sources = [path for path in paths if not is_header(path) and subject.workspace.find(path)]
    identities = list(map(subject.identity_of, sources))
    return any(each.is_tool for each in identities) and not any(each.runtime for each in identities)


def _absences(subject: Subject) -> list[Absence]:
    context = subject.facts(HeaderContext)
    return [*_enumerators(context), *_union_members(context), *_declarations(context)]


def _enumerators(context: HeaderContext) -> Iterator[Absence]:
    for enum, declared in context.pairs(context.interface.enums, "enum"):
        present = {name.text for name, _ in declared.enumerators}
        adopted = {item.since for item in enum.enumerators if item.name in present}
        for item in enum.enumerators:
            if context.is_required(item) and item.name not in present:
                is_overtaken = item.since < context.version or item.since in adopted
                certain = context.is_settled(item) or is_overtaken
                yield Absence("enumerator", item, enum.name, declared.name, certain)


def _union_members(context: HeaderContext) -> Iterator[Absence]:
    for record, declared in record_pairs(context):
        present = {member.name.text for member in declared.fields}
        for member in record.members if record.union else ():
            if context.is_required(member) and member.name not in present:
                owner = f"the union '{declared.name.text}'"
                yield Absence(
                    "declaration", member, owner, declared.name, context.is_settled(member)
                )


def _declarations(context: HeaderContext) -> Iterator[Absence]:
    subject = context.subject
    if not context.is_whole:
        return
    macros = subject.workspace.memo(macros_of, subject.file.path)
    present = {*context.declarations, *(macro.name for macro in macros)}
    # A constant may as well be an enumerator.
    present |= context.interface.constants.keys() & set(re.findall(r"\w+", subject.file.code))
    # After a compile error, a declaration that is spelt out may just not have been parsed.
    unparsed = subject.file.text if context.c_errors else ""
    first = min(
        (declared.name for declared in context.declarations.values()), key=lambda t: t.offset
    )
    for item in (*context.interface.types.values(), *context.interface.constants.values()):
        if context.is_required(item) and item.name not in present and item.name not in unparsed:
            yield Absence("declaration", item, "the header", first, context.is_settled(item))
