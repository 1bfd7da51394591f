"""What the header's version has and the header lacks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.header.records import record_pairs
from ompt_lint.checks.registry import Hits, check
from ompt_lint.languages import is_header
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.project import project_files
from ompt_lint.spec.declarations import Declaration, Enumerator
from ompt_lint.spec.versions import VERSIONS


class Absence(NamedTuple):
    """It `is_overtaken` if the header has something as new."""

    item: Declaration
    owner: str
    place: Token
    is_overtaken: bool = False


@check("header/absences")
def absences(
    context: HeaderContext, kind: Literal["enumerator", "declaration", "unfinished"]
) -> Hits:
    """A lack that is not certain is `unfinished`."""
    for item, owner, place, is_overtaken in (*_enumerators(context), *_declarations(context)):
        # Real headers mix versions, and none says which it claims.
        is_certain = is_overtaken or item.since == VERSIONS[0] or context.requested_version
        own_kind = "enumerator" if isinstance(item, Enumerator) else "declaration"
        if context.is_required(item) and kind == (own_kind if is_certain else "unfinished"):
            hit = context.hit(
                place, item, owner=owner, expected=item, since=item.since, version=context.version
            )
            if not is_certain and context.facts(_is_a_tools_copy):
                hit = replace(hit, at_most="note", remark="this is a tool's copy of the header")
            yield hit


def _is_a_tools_copy(context: HeaderContext) -> bool:
    """A tool's author takes the header as a runtime has it, and would not complete it."""
    if context.file.path.suffix != ".h":
        return False
    paths = project_files(context.workspace, context.file.path.parent)
    sources = [path for path in paths if not is_header(path) and context.workspace.find(path)]
    identities = list(map(context.identity_of, sources))
    return any(each.is_tool for each in identities) and not any(each.runtime for each in identities)


def _enumerators(context: HeaderContext) -> Iterator[Absence]:
    for enum, declared in context.pairs(context.interface.enums, "enum"):
        present = {name.text for name, _ in declared.enumerators}
        adopted = {item.since for item in enum.enumerators if item.name in present}
        for item in (item for item in enum.enumerators if item.name not in present):
            is_overtaken = item.since < context.version or item.since in adopted
            yield Absence(item, enum.name, declared.name, is_overtaken)


def _declarations(context: HeaderContext) -> Iterator[Absence]:
    for record, declared in record_pairs(context):
        present = {member.name.text for member in declared.fields}
        for member in (
            each for each in record.members if record.union and each.name not in present
        ):
            yield Absence(member, f"the union '{declared.name.text}'", declared.name)
    # An excerpt is held to what it declares; the whole header also to what it leaves out.
    if not context.identity.is_whole:
        return
    present = {*context.declarations, *(macro.name for macro in context.macros)}
    # A constant may as well be an enumerator.
    present |= context.interface.constants.keys() & set(re.findall(r"\w+", context.file.code))
    # After a compile error, a declaration that is spelt out may just not have been parsed.
    unparsed = context.file.text if context.c_errors else ""
    first = min((each.name for each in context.declarations.values()), key=lambda t: t.offset)
    interface = context.interface
    # The tool defines ompt_start_tool, and the ARB's own header lacks later functions of OMPD.
    ompd = (each for each in interface.functions.values() if each.name.startswith("ompd_"))
    functions = (each for each in ompd if each.since == VERSIONS[0])
    for item in (*interface.types.values(), *interface.constants.values(), *functions):
        if item.name not in present and item.name not in unparsed:
            yield Absence(item, "the header", first)
