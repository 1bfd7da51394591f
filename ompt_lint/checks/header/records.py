"""Structs and unions: their members and their layout."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.spec.declarations import Member, Record

if TYPE_CHECKING:
    from ompt_lint.source.header import Declared, Field

_ENUM_BYTES = 4


def record_pairs(context: HeaderContext) -> Iterator[tuple[Record, Declared]]:
    """Also a member's unnamed union, paired with the name that it later got."""
    records = context.interface.records
    for record, declared in context.pairs(records, "struct", "union"):
        if declared.type not in records or declared.type == record.name:  # Not a mere alias.
            yield record, declared
        for member, field in _matched(record, declared):
            if field.record and field.record.kind != "invalid" and member.type in records:
                yield records[member.type], field.record


def _matched(record: Record, declared: Declared) -> Iterator[tuple[Member, Field]]:
    for field in declared.fields:
        yield from ((member, field) for member in record.members if _names(member, field))


def _names(member: Member | None, field: Field | None) -> bool:
    return bool(member and field and field.name.text in (member.name, member.formerly))


@check("header/member-order")
def member_order(context: HeaderContext) -> Hits:
    for record, declared in record_pairs(context):
        if difference := _first_difference(record, declared):
            member, field = difference
            expected = f"'{member.name}'" if member else "no more members"
            found = f"'{field.name.text}'" if field else "no more members"
            yield context.mismatch((field or declared).name, record, expected, found, record=record)


def _first_difference(
    record: Record, declared: Declared
) -> tuple[Member | None, Field | None] | None:
    """A union's members have no order, and another one harms nobody."""
    pairs = () if record.union else zip_longest(record.members, declared.fields)
    return next(((member, field) for member, field in pairs if not _names(member, field)), None)


@check("header/member-types")
def member_types(context: HeaderContext) -> Hits:
    for record, declared in record_pairs(context):
        for member, field in _mistyped(context, record, declared):
            name = field.name
            yield context.mismatch(
                name, record, member.type, field.type, record=record, member=name
            )


def _mistyped(
    context: HeaderContext, record: Record, declared: Declared
) -> list[tuple[Member, Field]]:
    records = context.interface.records
    return [
        (member, field)
        for member, field in _matched(record, declared)
        if not (field.record and member.type in records and records[member.type].unnamed_since)
        and not context.same_type(member.type, field.type)
    ]


@check("header/layout")
def layout(context: HeaderContext) -> Hits:
    """Reports only a layout that no other fault explains, such as packing or alignment."""
    for record, declared in record_pairs(context):
        measures = [
            (field.name, f"the offset of '{m.name}' in {record.name}", m.offset, field.offset)
            for m, field in _matched(record, declared)
        ]
        measures.append((declared.name, f"the size of {record.name}", record.size, declared.size))
        wrong = [measure for measure in measures if measure[2] != measure[3]]
        if wrong and _has_sound_parts(context, record, declared):
            place, what, expected, found = wrong[0]
            yield context.mismatch(place, record, expected, found, what=what)
    for enum, declared in context.pairs(context.interface.enums, "enum"):
        if declared.size != _ENUM_BYTES:
            what = f"the size of {enum.name}"
            yield context.mismatch(declared.name, enum, _ENUM_BYTES, declared.size, what=what)


def _has_sound_parts(context: HeaderContext, record: Record, declared: Declared) -> bool:
    if _first_difference(record, declared) or _mistyped(context, record, declared):
        return False
    interface = context.interface
    for member, field in _matched(record, declared):
        part = field.record or context.declarations.get(member.type)
        if part and member.type in interface.records:
            inner = interface.records[member.type]
            if part.size != inner.size or not _has_sound_parts(context, inner, part):
                return False
        elif part and member.type in interface.scalars:
            if not context.same_type(member.type, part.type):
                return False
        elif part and part.kind == "enum" and part.size != _ENUM_BYTES:
            return False
    return True
