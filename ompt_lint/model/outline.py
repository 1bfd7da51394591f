"""Prints what the model accepts for each step of a scenario."""

from collections.abc import Iterator
from typing import Any

from ompt_lint.model.patterns import BodyRuns, Choice, Expander, Expect, Repeat, Sequence
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import ALWAYS, Header
from ompt_lint.trace.requirements import Strictness
from ompt_lint.trace.wording import accepted_values

# Facts that only an execution can tell, as the outline shows them.
_UNKNOWN = {"index": "its number", "size": "the team's size", "thread_data": "its thread"}


def outline(scenario: Scenario, strictness: Strictness) -> str:
    expander = Expander(Header(dict.fromkeys(scenario.callbacks, ALWAYS)), strictness)
    lines = []
    for step in scenario.steps.values():
        for title, pattern, observed in _roles(step):
            facts = {**step.facts, **_UNKNOWN, "ran": True, "first": False, **observed}
            if sequence := list(_lines(expander.expand(pattern, facts), "  ")):
                lines += [f"{step.path}{title}:", *sequence]
    return "".join(line + "\n" for line in lines)


def _roles(step: Step) -> Iterator[tuple[str, str, dict[str, Any]]]:
    if not step.parent:
        yield ", the initial task", "initial_task", {}
    yield "", step.kind, {}
    if step.definition.starts_members:
        yield ", each member", f"{step.kind} member", {"alone": step["threads"] == 1}
    if step.kind in ("single", "cancellation_point") or (step["test"] and step["shared"]):
        yield ", where the body does not run", step.kind, {"ran": False}


def _lines(sequence: Sequence, indent: str) -> Iterator[str]:
    for element in sequence:
        if isinstance(element, BodyRuns) or element == Choice(((BodyRuns(),), ())):
            yield f"{indent}(the body runs)"
        elif isinstance(element, Expect):
            yield f"{indent}{_expectation(element)}"
        elif isinstance(element, Repeat):
            if inner := list(_lines(element.part, indent + "  ")):
                yield from (f"{indent}any number of times:", *inner)
        elif isinstance(element, Choice):
            parts = [list(_lines(part, indent + "  ")) for part in element.alternatives]
            for number, part in enumerate(filter(None, parts)):
                word = "or" if number else "either" if all(parts) else "optionally"
                yield from (f"{indent}{word}:", *part)


def _expectation(expect: Expect) -> str:
    selector = {
        k: v for _, more in ((None, expect.selector), *expect.also) for k, v in more.items()
    }
    arguments = (f"{name}: {accepted_values(v)}" for name, v in selector.items() if name != "event")
    return f"{selector['event']}({'; '.join(arguments)})  [{expect.requirement.id}]"
