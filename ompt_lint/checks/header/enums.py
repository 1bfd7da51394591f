"""Enumerators and constants, and the macro tables that repeat them."""

from collections.abc import Iterator, Sequence

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.errors import did_you_mean
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.tokens import Token, integer_value
from ompt_lint.source.calls import calls_in

_INT_BITS = 0xFFFFFFFF


@check("header/enumerator-values")
def enumerator_values(context: HeaderContext) -> Hits:
    declared = [pair for item in context.declarations.values() for pair in item.enumerators]
    listed = [(row[0], integer_value(row[-1].text)) for row in _table_rows(context)]
    for name, value in (*declared, *listed):
        specified = context.interface.enumerators.get(name.text)
        if specified and value is not None and value & _INT_BITS != specified.value & _INT_BITS:
            form = "#x" if context.interface.enums[specified.enum].flags else "d"
            expected, found = format(specified.value, form), format(value, form)
            yield context.mismatch(name, specified, expected, found)


@check("header/event-signatures")
def event_signatures(context: HeaderContext) -> Hits:
    interface = context.interface
    for name, signature, *_ in _table_rows(context):
        event, listed = interface.events.get(name.text), interface.signatures.get(signature.text)
        if event and listed and listed.params != event.signature.params:
            expected = event.signature.name
            yield context.mismatch(
                signature, event, expected, listed.name, fix=expected, event=event
            )


def _table_rows(context: HeaderContext) -> Iterator[list[Token]]:
    """The rows `macro(enumerator, ..., value)` of the header's X-macro tables."""
    for row in (call for macro in context.macros for call in calls_in(macro.body, macro.params)):
        if len(row.arguments) > 1 and all(len(cell) == 1 for cell in row.arguments):
            yield [cell[0] for cell in row.arguments]


@check("header/constant-values")
def constant_values(context: HeaderContext) -> Hits:
    for macro in context.macros:
        constant = context.interface.constants.get(macro.name)
        found = "".join(token.text for token in without_casts(macro.body))
        if constant and _bits(found) is not None and _bits(found) != _bits(constant.value):
            yield context.mismatch(macro.name_token, constant, constant.value, found)


def _bits(text: str) -> int | None:
    digits = text.strip("{}")
    value = integer_value(digits.lstrip("~-"))
    return None if value is None else {"~": ~value, "-": -value}.get(digits[0], value)


@check("header/extra-enumerators")
def extra_enumerators(
    context: HeaderContext, colliding: bool, vendor_prefixes: Sequence[str]
) -> Hits:
    for enum, declared in context.pairs(context.interface.enums, "enum"):
        current = [item for item in enum.enumerators if item.exists_in(context.version)]
        absent = [item.name for item in current if item.name not in context.enumerators]
        for name, value in declared.enumerators:
            if name.text in enum.values or name.text.startswith(tuple(vendor_prefixes)):
                continue
            owners = [item.name for item in current if item.value == value & _INT_BITS]
            # With its owner absent this is a misspelling, not a second meaning for the number.
            owner = next((owner for owner in owners if owner not in absent), None)
            if bool(owner) == colliding:
                hint = did_you_mean(name.text, absent)
                yield context.hit(name, enum, enum=enum, owner=owner, hint=hint)
