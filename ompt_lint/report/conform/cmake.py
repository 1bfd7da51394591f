"""Feature macros as CMake variables."""

from ompt_lint.execute.conform import Conformance
from ompt_lint.report.conform.features import heading, macros


def render(conformance: Conformance) -> str:
    lines = [f"# {line}" for line in heading(conformance)]
    for name, macro in macros(conformance).items():
        lines.append(f"set({name} {macro.value})" + (f" # {macro.comment}" if macro.reason else ""))
    return "".join(line + "\n" for line in lines)
