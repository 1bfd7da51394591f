"""Conformance as annotations of a runtime's lines, in SARIF."""

from ompt_lint.blame.blamed import Blamed
from ompt_lint.report import formats
from ompt_lint.report.conform.annotations import outcome


def render(conformance: Blamed) -> str:
    return formats.render(outcome(conformance), "sarif")
