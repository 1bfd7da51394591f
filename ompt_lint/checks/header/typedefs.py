"""Scalar typedefs and function signatures."""

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.spec.declarations import Declaration, Enum, Record, Scalar, Signature

_KINDS = ("enum", "struct", "union", "function", "other")


@check("header/typedefs")
def typedefs(context: HeaderContext) -> Hits:
    for specified, declared in context.pairs(context.interface.types, *_KINDS):
        if isinstance(specified, Scalar):
            expected, is_right = specified.type, context.same_type(specified.type, declared.type)
        else:
            expected = _kind(specified)
            is_right = declared.kind == expected.split()[0]
        if not is_right:
            found = declared.type if declared.kind == "other" else declared.kind
            yield context.mismatch(declared.name, specified, expected, found)


def _kind(specified: Declaration) -> str:
    if isinstance(specified, Record):
        return "union" if specified.union else "struct"
    if isinstance(specified, Signature):
        return "function pointer"
    return "enum" if isinstance(specified, Enum) else "struct"


@check("header/signatures")
def signatures(context: HeaderContext) -> Hits:
    specified = {**context.interface.signatures, **context.interface.functions}
    for signature, declared in context.pairs(specified, "function"):
        params, fields = signature.params, declared.fields
        faults = []
        if not context.same_type(signature.returns, declared.type):
            faults.append((declared.name, "its result", signature.returns, declared.type))
        if len(params) != len(fields):
            found = f"({', '.join(field.type for field in fields)})"
            faults.append((declared.name, "its parameter list", signature.parameter_list, found))
        else:
            faults += [
                (field.name, f"the type of '{param.name}'", param.type, field.type)
                for param, field in zip(params, fields, strict=True)
                if not context.same_type(param.type, field.type)
            ]
            index = signature.misplaced([field.name.text for field in fields])
            if index is not None and not faults:
                name = fields[index].name
                faults.append((name, f"parameter {index + 1}", params[index].name, name.text))
        for place, part, expected, found in faults[:1]:
            yield context.mismatch(place, signature, expected, found, part=part)
