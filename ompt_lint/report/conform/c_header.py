"""Feature macros as a C header."""

from ompt_lint.execute.conform import Conformance
from ompt_lint.report.conform.features import heading, macros


def render(conformance: Conformance) -> str:
    lines = [f"/* {line} */" for line in heading(conformance)]
    lines += "#ifndef OMPT_LINT_FEATURES_H", "#define OMPT_LINT_FEATURES_H"
    for name, macro in macros(conformance).items():
        lines.append(
            f"#define {name} {macro.value}" + (f" /* {macro.comment} */" if macro.reason else "")
        )
    return "".join(line + "\n" for line in [*lines, "#endif"])
