"""Follows one protocol through the functions of a file, and from callees to their callers."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property

from msgspec.structs import replace

from ompt_lint.source.c.paths import UNKNOWN, Mark, Succession
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.spelling import HAS_TOOL

_MAX_CALL_DEPTH = 4


class Protocol:
    """A subclass says which `words` concern it, what a function marks, and what a call does."""

    words: Set[str]

    def __init__(self, functions: Sequence[Emitter]) -> None:
        self.functions = functions
        self.effects: dict[str, Mark] = {}

    def own_marks(self, function: Emitter) -> Iterable[Mark]:
        raise NotImplementedError

    def effect(self, function: Emitter, successions: Sequence[Succession]) -> Mark | None:
        """The mark that a call of the function stands for."""
        raise NotImplementedError

    @cached_property
    def successions(self) -> dict[Emitter, list[Succession]]:
        """In a run with a tool, for each function that takes part."""
        found: dict[Emitter, list[Succession]] = {}
        news = self.words
        for _ in range(_MAX_CALL_DEPTH):
            affected = [each for each in self.functions if not news.isdisjoint(each.words)]
            found |= {function: self._follow(function) for function in affected}
            effects = {f.name: mark for f in affected if (mark := self.effect(f, found[f]))}
            news = effects.keys() - self.effects.keys()
            self.effects |= effects
        return found

    def _follow(self, function: Emitter) -> list[Succession]:
        marks = list(self.own_marks(function))
        taken = {mark.token for mark in marks}
        for step, call in function.calls(self.effects.keys() - {function.name}):
            if call.name not in taken:
                effect = self.effects[call.name.text]
                marks.append(replace(effect, token=call.name, number=step.number))
        if not marks:
            return []
        return function.paths.successions([*marks, *self.strangers(function)], {HAS_TOOL: True})

    def strangers(self, function: Emitter) -> Iterator[Mark]:
        """Calls of OMPT code that we cannot see, and that may do anything."""
        profile = function.profile
        known = {*profile.words, *profile.return_addresses.names, *profile.thread_state.setters}
        names = (
            function.matching(r"(?i)(\w*_)?ompt_?(?!callback_)\w*(?<!_t)") - known - self.defined
        )
        names -= function.matching(profile.bystanders)
        for step in function.steps_with(names):
            first: Token = step.tokens[0]
            if first.text in names and (len(step.tokens) == 1 or step.tokens[1].text in "(<"):
                yield Mark(UNKNOWN, first, step.number)

    @cached_property
    def defined(self) -> set[str]:
        return {function.name for function in self.functions}
