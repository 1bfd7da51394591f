"""Rules: one YAML file each, holding the wording, the check's parameters and the examples."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.finding import SEVERITIES, Finding, Fix, Severity
from ompt_lint.spec.data import RULES_DIR, read_builtin
from ompt_lint.spec.versions import VERSIONS

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Cause(NamedTuple):
    """What several files' findings may come down to. The one in `path` is the best to report."""

    path: str
    detail: str = ""


@dataclass(frozen=True)
class Hit:
    """What a check saw. The rule turns it into a finding.

    `values` fill the rule's message; `expected` and `found` among them are also shown on their
    own. `reference` replaces the rule's when the check knows a more exact section. `at_most`
    lowers its severity for the reason in `remark`. With `may_vary`, it may hold only in some #if
    configurations. With `is_closing`, it is about the end of something that starts elsewhere.
    """

    line: int
    column: int
    values: Mapping[str, object] = field(default_factory=dict)
    length: int = 1
    fix: Fix | None = None
    reference: str | None = None
    at_most: Severity = "error"
    remark: str = ""
    may_vary: bool = False
    cause: Cause | None = None
    is_closing: bool = False


class Example(NamedTuple):
    code: str
    path: str = "example.c"
    files: Mapping[str, str] = {}
    spec: str | None = None
    line: int | None = None
    says: str | None = None
    fixed: str | None = None


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    summary: str
    check: str
    message: str
    why: str
    reference: str
    fails: tuple[Example, ...]
    passes: tuple[Example, ...]
    params: Mapping[str, Any] = field(default_factory=dict)
    since: str = VERSIONS[0]
    origin: Path | None = None

    @cached_property
    def family(self) -> str:
        return self.id.partition("/")[0]

    def finding(self, path: str, hit: Hit, source_line: str | None = None) -> Finding:
        values = {name: str(value) for name, value in hit.values.items()}
        # Not str.format: that would let a rule file reach into Python objects.
        message = PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), self.message)
        return Finding(
            rule=self.id,
            severity=max(self.severity, hit.at_most, key=SEVERITIES.index),
            path=path,
            line=hit.line,
            column=hit.column,
            message=f"{message} ({hit.remark})" if hit.remark else message,
            length=hit.length,
            expected=values.get("expected"),
            found=values.get("found"),
            reference=hit.reference or self.reference,
            source_line=source_line,
            fix=hit.fix,
        )


def rule_from_document(document: Mapping[str, Any], origin: Path) -> Rule:
    fields = {key: value for key, value in document.items() if key not in ("version", "with")}
    for kind in ("fails", "passes"):
        fields[kind] = tuple(Example(**example) for example in document[kind])
    return Rule(**fields, params=document.get("with", {}), origin=origin)


@cache
def builtin_rules() -> Mapping[str, Rule]:
    paths = sorted(RULES_DIR.glob("*/*.yaml"))
    rules = (rule_from_document(read_builtin(path), path) for path in paths)
    return {rule.id: rule for rule in rules}


def matching(rules: Mapping[str, Rule], names: Iterable[str]) -> set[str]:
    """The ids that `names` stand for; a name is an id or a family."""
    ids: set[str] = set()
    for name in names:
        named = {rule.id for rule in rules.values() if name.rstrip("/") in (rule.id, rule.family)}
        if not named:
            known = [*rules, *{rule.family for rule in rules.values()}]
            raise InputError(f"no rule or family '{name}'{did_you_mean(name, known)}")
        ids |= named
    return ids
