"""Enumerators and constants, and the macro tables that repeat them."""

from collections.abc import Iterator, Sequence

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.errors import did_you_mean
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.expressions import call_arguments, unwrapped, without_casts
from ompt_lint.source.c.preprocess.includes import macros_of
from ompt_lint.source.c.tokens import Token, integer_value

_INT_BITS = 0xFFFFFFFF


@check("header/enumerator-values")
def enumerator_values(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(HeaderContext)
    declared = [pair for item in context.declarations.values() for pair in item.enumerators]
    listed = [(row[0], integer_value(row[-1].text)) for row in _table_rows(context)]
    for name, value in (*declared, *listed):
        specified = context.interface.enumerators.get(name.text)
        if specified and value is not None and value & _INT_BITS != specified.value & _INT_BITS:
            form = "#x" if context.interface.enums[specified.enum].flags else "d"
            expected, found = format(specified.value, form), format(value, form)
            yield subject.hit(
                name, specified.reference, name=name.text, expected=expected, found=found
            )


@check("header/event-signatures")
def event_signatures(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(HeaderContext)
    interface = context.interface
    for name, signature, *_ in _table_rows(context):
        event, listed = interface.events.get(name.text), interface.signatures.get(signature.text)
        if event and listed and listed.params != event.signature.params:
            expected = event.signature.name
            yield subject.hit(
                signature,
                event.reference,
                expected,
                event=event.name,
                expected=expected,
                found=listed.name,
            )


def _table_rows(context: HeaderContext) -> Iterator[list[Token]]:
    """The rows `macro(enumerator, ..., value)` of the header's X-macro tables."""
    subject = context.subject
    for macro in subject.workspace.memo(macros_of, subject.file.path) if context.is_public else ():
        for index, token in enumerate(macro.body):
            cells = call_arguments(macro.body, index + 1) if token.text in macro.params else None
            if cells and len(cells) > 1 and all(len(cell) == 1 for cell in cells):
                yield [cell[0] for cell in cells]


@check("header/constant-values")
def constant_values(subject: Subject) -> Iterator[Hit]:
    context = subject.facts(HeaderContext)
    for macro in subject.workspace.memo(macros_of, subject.file.path) if context.is_public else ():
        constant = context.interface.constants.get(macro.name)
        found = "".join(token.text for token in without_casts(unwrapped(macro.body)))
        if constant and _bits(found) is not None and _bits(found) != _bits(constant.value):
            yield subject.hit(
                macro.name_token,
                constant.reference,
                name=macro.name,
                expected=constant.value,
                found=found,
            )


def _bits(text: str) -> int | None:
    digits = text.strip("{}")
    value = integer_value(digits.lstrip("~-"))
    return None if value is None else {"~": ~value, "-": -value}.get(digits[0], value)


@check(
    "header/extra-enumerators",
    colliding={"type": "boolean"},
    vendor_prefixes=STRING_LIST,
)
def extra_enumerators(
    subject: Subject, colliding: bool, vendor_prefixes: Sequence[str]
) -> Iterator[Hit]:
    context = subject.facts(HeaderContext)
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
                yield subject.hit(
                    name, enum.reference, name=name.text, enum=enum.name, owner=owner, hint=hint
                )
