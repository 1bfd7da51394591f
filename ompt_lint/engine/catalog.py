"""Our rules together with users' own rules and extensions. Loading them runs no code of theirs."""

import re
from collections.abc import Mapping
from functools import cache
from inspect import Parameter, signature
from pathlib import Path
from typing import NamedTuple

from ompt_lint.checks.registry import areas, checks_of
from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.rules import Rule, builtin_rules, rule_from_document
from ompt_lint.source.c.patterns import parse_pattern
from ompt_lint.spec.data import first_violation, read_validated
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.runtimes import runtime_profiles


class Catalog(NamedTuple):
    rules: Mapping[str, Rule]
    extensions: tuple[Path, ...] = ()


@cache
def load_catalog(folders: tuple[Path, ...] = ()) -> Catalog:
    """In each folder, YAML under spec/ extends the interface and all other YAML is rules."""
    rules = dict(builtin_rules())
    extensions = []
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        paths = sorted(
            path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml")
        )
        if not paths:
            raise InputError("holds no YAML file" if folder.is_dir() else "no such folder", folder)
        for path in paths:
            if path.is_relative_to(folder / "spec"):
                extensions.append(path)
                continue
            rule = rule_from_document(read_validated(path, "rule"), path)
            if rule.id in rules:
                raise _error(f"{rule.id} is already defined by {rules[rule.id].origin}", path, "id")
            validate_check(rule, path)
            rules[rule.id] = rule
    if extensions:
        load_interface(None, tuple(extensions))
        runtime_profiles(tuple(extensions))
    return Catalog(rules, tuple(extensions))


def validate_check(rule: Rule, path: Path) -> None:
    """Raises InputError unless the rule names a check and gives it parameters that it takes."""
    area = rule.check.partition("/")[0]
    check = checks_of(area).get(rule.check) if area in areas() else None
    if not check:
        known = [name for area in areas() for name in checks_of(area)]
        raise _error(f"no check '{rule.check}'{did_you_mean(rule.check, known)}", path, "check")
    _, *parameters = signature(check.judge).parameters.values()
    schema = {
        "properties": check.parameters,
        "additionalProperties": False,
        "required": [item.name for item in parameters if item.default is Parameter.empty],
    }
    if violation := first_violation(rule.params, schema):
        raise _error(f"with: {violation[1]}", path, "with" if rule.params else "check")
    if rule.check == "code/pattern":
        _validate_patterns(rule, path)


def _validate_patterns(rule: Rule, path: Path) -> None:
    given = rule.params["pattern"]
    guards = [rule.params[key] for key in ("guarded_by", "not_guarded_by") if key in rule.params]
    try:
        shapes = list(map(parse_pattern, [given] if isinstance(given, str) else given))
        list(map(parse_pattern, guards))
    except InputError as error:
        raise _error(error.cause, path, "with") from error
    bound = {part[1:] for shape in shapes for part in shape if part[0] == "$"}
    used = [*rule.params.get("where", ()), *rule.params.get("not_defined_here", ())]
    for name in (*used, *re.findall(r"\$(\w+)", rule.params.get("replacement", ""))):
        if name not in bound:
            raise _error(f"the pattern has no ${name}{did_you_mean(name, bound)}", path, "with")


def _error(cause: str, path: Path, key: str) -> InputError:
    lines = enumerate(path.read_bytes().splitlines(), 1)
    return InputError(
        cause, path, next((n for n, text in lines if text.startswith(key.encode())), None)
    )
