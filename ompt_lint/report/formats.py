"""Chooses the writer for the findings of `check` and `trace`."""

from collections.abc import Mapping
from importlib import import_module

from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import Rule, builtin_rules


def render(outcome: Outcome, format_name: str, rules: Mapping[str, Rule] | None = None) -> str:
    writer = import_module(f"{__package__}.{format_name}")
    return str(writer.render(outcome, builtin_rules() if rules is None else rules))
