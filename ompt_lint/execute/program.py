"""A scenario's program as source text, and what it asks of a compiler."""

from collections.abc import Sequence

from ompt_lint.model.code.writer import Code, Writer
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Options, definitions


def batch_code(scenarios: Sequence[Scenario], language: str = "c") -> Code:
    """One file with a function for each scenario, named by `entry_point`."""
    writer = Writer(language=language)
    functions = [writer.write(each, entry_point(i)) for i, each in enumerate(scenarios)]
    prelude = writer.syntax.unit(())
    return Code(
        [*prelude, *(line for code in functions for line in code.lines)],
        [*[0] * len(prelude), *(owner for code in functions for owner in code.owners)],
    )


def plain_source(scenario: Scenario, language: str = "c") -> str:
    """The scenario as a program to read or to record, without marks or checks."""
    writer = Writer(marks=False, checks=False, language=language)
    main = writer.write(scenario, "main")
    # Some steps are calls of the tool, which then has to be declared.
    needs_prelude = language == "fortran" or "ompt_lint_" in main.text or "GOMP_" in main.text
    head = (
        writer.syntax.unit(()) if needs_prelude else ["#include <omp.h>", "#include <stdlib.h>", ""]
    )
    return "".join(line + "\n" for line in head) + main.text


def entry_point(index: int) -> str:
    return f"scenario_{index}"


def features(scenario: Scenario) -> set[str]:
    """What the scenario asks of a compiler; spec/profiles/toolchains.yaml says who lacks what."""
    steps = scenario.steps.values()
    return {name for step in steps for name in step_features(step.kind, step.facts)}


def step_features(kind: str, facts: Options) -> set[str]:
    return definitions()[kind].features(facts)
