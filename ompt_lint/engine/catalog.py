"""Our rules together with users' own rules and extensions. Loading them runs no code of theirs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, is_typeddict

from ompt_lint.checks.areas import AREAS
from ompt_lint.checks.registry import checks_of
from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.rules import Rule, builtin_rules, rule_from_document
from ompt_lint.source.bounds import LEADS_OUTSIDE, Bounds, real_path
from ompt_lint.source.trees import is_planted_link
from ompt_lint.spec.data import first_violation, line_in, read_validated
from ompt_lint.spec.runtimes import runtime_profiles

_NEED_A_FUNCTION = ("inside", "outside", "guarded_by", "not_guarded_by")
_SEE_CHANGELOG = "if an earlier release had it, CHANGELOG.md says what to write now"
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean"}


class Catalog(NamedTuple):
    rules: Mapping[str, Rule]
    extensions: tuple[Path, ...] = ()


@cache
def load_catalog(folders: tuple[Path, ...] = (), bounds: Bounds | None = None) -> Catalog:
    """In each folder, YAML under spec/ extends the interface and all other YAML is rules.

    The links in a folder that lies within `bounds` must stay there.
    """
    rules = dict(builtin_rules())
    extensions = []
    for folder in dict.fromkeys(map(real_path, folders)):
        paths = sorted(
            path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml")
        )
        if not paths:
            raise InputError("holds no YAML file" if folder.is_dir() else "no such folder", folder)
        for path in paths:
            if is_planted_link(path) or (
                bounds and bounds.holds(folder) and not bounds.holds(path)
            ):
                raise InputError(LEADS_OUTSIDE, path)
            if path.is_relative_to(folder / "spec"):
                extensions.append(path)
                continue
            rule = rule_from_document(read_validated(path, "rule"), path)
            if rule.id in rules:
                raise _error(f"{rule.id} is already defined by {rules[rule.id].origin}", path, "id")
            validate_check(rule, path)
            rules[rule.id] = rule
    if extensions:
        from ompt_lint.spec.interface import load_interface

        load_interface(None, tuple(extensions))
        runtime_profiles(tuple(extensions))
    return Catalog(rules, tuple(extensions))


def validate_check(rule: Rule, path: Path) -> None:
    """Raises InputError unless the rule names a check and gives it parameters that it takes."""
    area = rule.check.partition("/")[0]
    check = checks_of(area).get(rule.check) if area in AREAS else None
    if not check:
        known = [name for area in AREAS for name in checks_of(area)]
        cause = f"no check '{rule.check}'{did_you_mean(rule.check, known)} ({_SEE_CHANGELOG})"
        raise _error(cause, path, "check")
    _, *parameters = signature(check.judge).parameters.values()
    required = [item.name for item in parameters if item.default is Parameter.empty]
    if violation := first_violation(rule.params, _object_schema(check.parameters, required)):
        keys, cause = violation
        if not rule.params.keys() <= check.parameters.keys():
            cause += f" ({_SEE_CHANGELOG})"
        raise _error(f"with: {cause}", path, "with" if rule.params else "check", *keys)
    if rule.check == "code/pattern":
        _validate_patterns(rule, path)


def _object_schema(types: Mapping[str, Any], required: Iterable[str]) -> dict[str, Any]:
    properties = {name: _schema(kind) for name, kind in types.items()}
    return {"properties": properties, "additionalProperties": False, "required": list(required)}


def _schema(kind: Any) -> dict[str, Any]:
    """The JSON Schema of a parameter's type. `Annotated` adds pairs of keys and values to it."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return {**_schema(parts[0]), **dict(parts[1:])}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin is Sequence:
        return {"type": "array", "items": _schema(parts[0])}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _schema(parts[1])}
    if is_typeddict(kind):
        return {"type": "object", **_object_schema(kind.__annotations__, kind.__annotations__)}
    options = [_schema(part) for part in parts if part is not type(None)]
    return {"anyOf" if options[1:] else "allOf": options} if origin else {"type": _JSON_TYPES[kind]}


def _validate_patterns(rule: Rule, path: Path) -> None:
    from ompt_lint.source.c.patterns import parse_pattern

    params = rule.params
    shapes = [params["pattern"]] if isinstance(params["pattern"], str) else params["pattern"]
    tests = [params[key] for key in ("unless", "guarded_by", "not_guarded_by") if key in params]
    try:
        parts = [part for each in (*shapes, *tests) for part in parse_pattern(each)]
    except InputError as error:
        raise _error(error.cause, path, "with") from error
    bound = {part.lstrip("$.") for part in parts if part[0] == "$"}
    used = [
        name
        for key in ("where", "in_interface", "not_defined_here")
        for name in params.get(key, ())
    ]
    used += re.findall(r"\$(?:\.\.\.)?(\w+)", params.get("replacement", ""))
    for name in filter(None, (*used, params.get("at"))):
        if name not in bound:
            raise _error(f"the pattern has no ${name}{did_you_mean(name, bound)}", path, "with")
    if params.get("scope", "bodies") != "bodies" and params.keys() & _NEED_A_FUNCTION:
        raise _error(f"{', '.join(_NEED_A_FUNCTION)} need 'scope: bodies'", path, "with")


def _error(cause: str, path: Path, *keys: Any) -> InputError:
    return InputError(cause, path, line_in(path, keys))
