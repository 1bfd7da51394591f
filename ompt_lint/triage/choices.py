"""Keeps what a runtime chose where it is free to, and notices when that changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ompt_lint.spec.data import builtin

# For each question and step, the values that came. None where a gate cannot hold a runtime to them.
Choices = Mapping[tuple[str, int], frozenset[str] | None]
ANY = "any"


class Change(NamedTuple):
    """One that `is_welcome` can do no tool any harm."""

    step: int
    question: str
    before: str
    now: str
    is_welcome: bool = False

    def concerns(self, argument: str) -> bool:
        return argument in self.question.split()


def joined(values: Iterable[str]) -> str:
    """The answer of a run in which all these values came."""
    return " and ".join(sorted(values))


def stored_choices(
    runs: Mapping[str, Sequence[Choices]], usual: dict[str, Any]
) -> dict[str, dict[str, dict[int, Any]]]:
    """By scenario, the answers that are not the usual ones. A new question gets a usual one."""
    seen: dict[str, dict[tuple[str, int], set[frozenset[str] | None]]] = defaultdict(
        lambda: defaultdict(set)
    )
    for scenario, repeats in runs.items():
        for (question, step), values in (item for choices in repeats for item in choices.items()):
            seen[question][scenario, step].add(values)
    exceptions: dict[str, dict[str, dict[int, Any]]] = {
        name: {} for name, each in runs.items() if any(each)
    }
    for question, places in sorted(seen.items()):
        answers = [(place, _stored(values)) for place, values in sorted(places.items())]
        [(commonest, _)] = Counter(repr(answer) for _, answer in answers).most_common(1)
        usual.setdefault(
            question, next(answer for _, answer in answers if repr(answer) == commonest)
        )
        for (scenario, step), answer in answers:
            if answer != usual[question]:
                exceptions[scenario].setdefault(question, {})[step] = answer
    return exceptions


def _stored(answers: set[frozenset[str] | None]) -> str | list[str]:
    """Text joins the values that every run had. Where runs differ, a list has any that may come."""
    if None in answers:
        return ANY
    values = sorted({value for answer in answers for value in answer or ()})
    return joined(values) if len(answers) == 1 else values


def changes(
    choices: Choices, usual: Mapping[str, Any], exceptions: Mapping[str, Mapping[int, Any]]
) -> Iterator[Change]:
    """A question that is new to the file is no change."""
    for (question, step), values in choices.items():
        known = exceptions.get(question, {}).get(step, usual.get(question, ANY))
        if values is None or known == ANY:
            continue
        if isinstance(known, str):
            before, answers = [known], {joined(values)} - {known}
        else:
            before, answers = known, set(values.difference(known))
        for now in sorted(answers):
            yield Change(
                step, question, " or ".join(before), now, _is_welcome(question, before, now)
            )


def _is_welcome(question: str, before: Sequence[str], now: str) -> bool:
    """Going from an answer that no released runtime gives to one that they do undoes a slip."""
    released = set(builtin("profiles/released-choices.yaml")["answers"].get(question, ()))
    return now in released and not released.issuperset(before)
