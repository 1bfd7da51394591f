"""`conform -v`: the text report with every cause, callback and scenario."""

from ompt_lint.blame.blamed import Blamed
from ompt_lint.report.conform import text


def render(conformance: Blamed) -> str:
    return text.render(conformance, in_full=True)
