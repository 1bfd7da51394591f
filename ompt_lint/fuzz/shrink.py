"""Makes a failing scenario as small as it can be while it still fails.

Candidates are tried a batch at a time, because a compilation costs more than many runs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.model.scenario import FORMAT_VERSION, Document, Scenario, build_scenario
from ompt_lint.model.steps import Step, option_schemas, split

BATCH = 16

# Given candidates from small to large, returns the first that still fails.
Oracle = Callable[[Sequence[Scenario]], Scenario | None]


def shrink(
    scenario: Scenario, suspect: Step, first_failing: Oracle, keep_going: Callable[[], bool]
) -> Scenario:
    """`suspect` is the step where the failure showed. Most failures need little else."""
    slices = {
        repr(each.document): each for each in _built(_slices(scenario, suspect), scenario.name)
    }
    smaller = [each for each in slices.values() if size(each) < size(scenario)]
    scenario = first_failing(sorted(smaller, key=size)) or scenario
    tried = {repr(scenario.document)}
    while keep_going():
        fresh = {
            repr(each.document): each
            for each in _built(_documents(scenario.document), scenario.name)
        }
        smaller = [
            each for key, each in fresh.items() if key not in tried and size(each) < size(scenario)
        ]
        batch = sorted(smaller, key=size)[:BATCH]
        if not batch:
            break
        found = first_failing(batch)
        passed = batch[: batch.index(found)] if found else batch
        tried.update(repr(each.document) for each in passed)
        scenario = found or scenario
    return scenario


def size(scenario: Scenario) -> tuple[int, int, int]:
    """Steps, then options, then how large the options are."""
    owners = [step.written for step in scenario.steps.values()]
    options = [value for written in owners for key, value in written.items() if key != "steps"]
    steps = sum(step.kind != "finish" for step in scenario.steps.values())
    return steps, len(options), sum(map(_magnitude, options))


def _magnitude(value: Any) -> int:
    return len(value) if isinstance(value, list | str | dict) else int(value or 0)


def _slices(scenario: Scenario, suspect: Step) -> Iterator[Document]:
    """The suspect, with and without its steps, under fewer and fewer of the steps around it."""
    settings = {key: value for key, value in scenario.document.items() if key != "optimize"}
    inner: list[Any]
    for inner in ([], suspect.written.get("steps", [])):
        step = suspect
        while step.parent and step.kind != "finish":
            options = {key: value for key, value in step.written.items() if key != "steps"}
            options |= {"steps": inner} if inner else {}
            inner = [{step.kind: options} if options else step.kind]
            yield from (
                {**kept, "steps": inner} for kept in ({"version": FORMAT_VERSION}, settings)
            )
            step = step.parent
    yield settings


def _built(documents: Iterable[Document], name: str) -> Iterator[Scenario]:
    for document in documents:
        try:
            yield build_scenario(document, name)
        except InputError:
            continue


def _documents(document: Document) -> Iterator[Document]:
    yield {"version": FORMAT_VERSION, "steps": document["steps"]}
    for key in sorted(document.keys() - {"version", "steps"}):
        yield {name: value for name, value in document.items() if name != key}
    callbacks = document.get("callbacks", [])
    for kept in _shorter(callbacks):
        yield {**document, "callbacks": kept}
    for steps in _lists(document["steps"]):
        yield {**document, "steps": steps}


def _shorter(items: list[Any]) -> Iterator[list[Any]]:
    if len(items) > 2:
        yield from (items[: len(items) // 2], items[len(items) // 2 :])
    yield from (items[:index] + items[index + 1 :] for index in range(len(items)))


def _lists(steps: list[Any]) -> Iterator[list[Any]]:
    yield from _shorter(steps)
    for index, item in enumerate(steps):
        before, after = steps[:index], steps[index + 1 :]
        kind, options = split(item)
        yield from ([inner] for inner in _within(item))
        yield [*before, *options.get("steps", ()), *after]
        for simpler in _simpler(kind, dict(options)):
            kept = {name: value for name, value in simpler.items() if value != []}
            yield [*before, {kind: kept} if kept else kind, *after]


def _within(item: Any) -> Iterator[Any]:
    """The step, and every step under it."""
    yield item
    for inner in split(item)[1].get("steps", ()):
        yield from _within(inner)


def _simpler(kind: str, options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if len(options.keys() - {"steps"}) > 1:
        yield {"steps": options.get("steps", [])}
    for name, value in options.items():
        yield {key: kept for key, kept in options.items() if key != name}
        if isinstance(value, list):
            yield from (
                {**options, name: v} for v in (_lists if name == "steps" else _shorter)(value)
            )
        elif type(value) is int:
            least = option_schemas()[kind][name]["minimum"]
            lower = {least, least + 1, value // 16, value // 2, value - 1 if value < 64 else least}
            yield from ({**options, name: v} for v in sorted(lower) if least <= v < value)
