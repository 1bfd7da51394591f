"""The part of a gate that notices when a runtime changes what it is free to choose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ompt_lint.execute.bench import Result
from ompt_lint.model.choices import ANY

_USUAL = "usual"


def stored_choices(runs: Iterable[Result]) -> dict[str, Any]:
    """Each question's usual answer, and the steps that have another. Where the runs of a
    scenario differ, any answer is accepted.
    """
    seen: dict[str, dict[tuple[str, int], str]] = defaultdict(dict)
    for run in runs:
        for (question, step), answer in run.choices.items():
            if seen[question].setdefault((run.scenario.name, step), answer) != answer:
                seen[question][run.scenario.name, step] = ANY
    questions: dict[str, Any] = {}
    for question, answers in sorted(seen.items()):
        [(usual, _)] = Counter(sorted(answers.values())).most_common(1)
        others: dict[str, dict[int, str]] = defaultdict(dict)
        for (scenario, step), answer in sorted(answers.items()):
            if answer != usual:
                others[scenario][step] = answer
        questions[question] = {_USUAL: usual, "but": dict(others)} if others else usual
    scenarios = {scenario for answers in seen.values() for scenario, _ in answers}
    return {"scenarios": sorted(scenarios), "questions": questions}


def changed_choices(stored: Mapping[str, Any], result: Result) -> Iterator[tuple[int, str]]:
    """The step and the words of each change. A question that is new to the file is none."""
    name = result.scenario.name
    for (question, step), answer in result.choices.items() if name in stored["scenarios"] else ():
        known = stored["questions"].get(question, ANY)
        if not isinstance(known, str):
            known = known["but"].get(name, {}).get(step, known[_USUAL])
        if ANY not in (known, answer) and known != answer:
            yield step, f"{question} was {known}, and is now {answer}"
