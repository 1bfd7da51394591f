"""Rules as a list, an explanation or a reference page."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import fill, indent

from ompt_lint.findings.rules import Example, Rule
from ompt_lint.report.markdown import escape

FORMAT_VERSION = 1


def explanation(rule: Rule) -> str:
    parts = [f"{rule.id} ({rule.severity}): {rule.summary}", fill(rule.why, 100)]
    parts.append(f"Reference: {rule.reference}")
    for label, example in _examples(rule):
        parts.append(f"{label}:\n{indent(example.code.rstrip(), '    ')}")
        parts += [
            f"  with {name}:\n{indent(text.rstrip(), '    ')}"
            for name, text in example.files.items()
        ]
        if example.fixed is not None:
            parts.append(f"--fix makes it:\n{indent(example.fixed.rstrip(), '    ')}")
    return "\n\n".join(parts) + "\n"


def _examples(rule: Rule) -> Iterator[tuple[str, Example]]:
    for label, examples in (("Reported", rule.fails), ("Not reported", rule.passes)):
        example = examples[0]
        option = f", --spec {example.spec}" if example.spec else ""
        yield f"{label} ({example.path}{option})", example


def _has_fix(rule: Rule) -> bool:
    return any(example.fixed is not None for example in rule.fails)


def _text(rules: Sequence[Rule]) -> str:
    width = max((len(rule.id) for rule in rules), default=0)
    return "".join(f"{rule.id:{width}}  {rule.severity:7}  {rule.summary}\n" for rule in rules)


def _json(rules: Sequence[Rule]) -> str:
    keys = ("id", "severity", "summary", "why", "reference", "since")
    entries = [
        {key: getattr(rule, key) for key in keys} | {"fix": _has_fix(rule)} for rule in rules
    ]
    return json.dumps({"version": FORMAT_VERSION, "rules": entries}, indent=2) + "\n"


def _markdown(rules: Sequence[Rule]) -> str:
    lines = [
        "# Rules",
        "",
        "Generated from `rules/` by `ompt-lint rules --format markdown -o docs/rules.md`.",
        "`ompt-lint explain ID` adds a failing example and a correct look-alike.",
    ]
    for family, members in groupby(rules, lambda rule: rule.family):
        lines += ["", f"## {family}", "", "| Rule | Severity | Reports | Why | Reference |"]
        lines.append("|---|---|---|---|---|")
        for rule in members:
            severity = rule.severity + (", fix" if _has_fix(rule) else "")
            cells = map(
                escape, (severity, rule.summary, re.sub(r"\s+", " ", rule.why), rule.reference)
            )
            lines.append(f"| `{rule.id}` | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


LISTINGS: Mapping[str, Callable[[Sequence[Rule]], str]] = {
    "text": _text,
    "json": _json,
    "markdown": _markdown,
}
