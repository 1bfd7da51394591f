"""The part of a gate that notices when a runtime changes what it is free to choose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ompt_lint.execute.bench import Result
from ompt_lint.model.choices import AND, ANY

_USUAL = "usual"
_Accepted = str | tuple[str, ...]


def stored_choices(runs: Iterable[Result]) -> dict[str, Any]:
    """Each question's usual answer, and the steps that have another."""
    seen: dict[str, dict[tuple[str, int], set[str]]] = defaultdict(lambda: defaultdict(set))
    for run in runs:
        for (question, step), answer in run.choices.items():
            seen[question][run.scenario.name, step].add(answer)
    questions: dict[str, Any] = {}
    for question, places in sorted(seen.items()):
        answers = [(place, _accepted(each)) for place, each in sorted(places.items())]
        [(usual, _)] = Counter(answer for _, answer in answers).most_common(1)
        others: dict[str, dict[int, _Accepted]] = defaultdict(dict)
        for (scenario, step), accepted in answers:
            if accepted != usual:
                others[scenario][step] = accepted
        questions[question] = {_USUAL: usual, "but": dict(others)} if others else usual
    scenarios = {scenario for places in seen.values() for scenario, _ in places}
    return {"scenarios": sorted(scenarios), "questions": questions}


def _accepted(answers: set[str]) -> _Accepted:
    """Where runs differ, any of the values that they had may come, on any thread."""
    if ANY in answers or len(answers) == 1:
        return ANY if ANY in answers else min(answers)
    return tuple(sorted({value for answer in answers for value in answer.split(AND)}))


def changed_choices(stored: Mapping[str, Any], result: Result) -> Iterator[tuple[int, str]]:
    """The step and the words of each change. A question that is new to the file is none."""
    name = result.scenario.name
    for (question, step), answer in result.choices.items() if name in stored["scenarios"] else ():
        known = stored["questions"].get(question, ANY)
        if isinstance(known, Mapping):
            known = known["but"].get(name, {}).get(step, known[_USUAL])
        if ANY in (known, answer) or known == answer:
            continue
        if isinstance(known, str):
            yield step, f"{question} was {known}, and is now {answer}"
        else:
            new = (value for value in answer.split(AND) if value not in known)
            yield from ((step, f"{question} was {' or '.join(known)}, and is now {v}") for v in new)
