"""The callback sites of one function, with those of the helpers it calls."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.expressions import call_arguments, without_casts
from ompt_lint.source.c.flow import Flow, Source
from ompt_lint.source.c.functions import Function
from ompt_lint.source.c.logic import atoms, implied, parse_condition, spelling
from ompt_lint.source.c.names import is_declarator
from ompt_lint.source.c.paths import Paths
from ompt_lint.source.c.places import Places
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import Fork, Step, route_facts
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.calls import Call, calls_by
from ompt_lint.source.emit.spelling import Mention, mentions, tool_test
from ompt_lint.source.sieve import containing, matching
from ompt_lint.spec.runtimes import RuntimeProfile

_MAX_CALL_DEPTH = 3


class Argument(Struct, frozen=True):
    tokens: tuple[Token, ...]
    sources: tuple[Source, ...]

    @property
    def names(self) -> list[Token]:
        return [source.name for source in self.sources if source.name]


class Site(Struct, frozen=True):
    """A call of an event's callback. `helper` is set when the step only calls what emits it."""

    event: Token
    arguments: tuple[Argument, ...]
    step: Step
    guards: frozenset[str]
    helper: str | None = None


class Emitter(Flow):
    """A function of the runtime. `is_macro` marks a macro's body standing in for one."""

    def __init__(
        self,
        function: Function,
        profile: RuntimeProfile,
        is_macro: bool = False,
        constants: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(function)
        self._constants = constants or {}
        self.profile = profile
        self.is_macro = is_macro

    @cached_property
    def sites(self) -> list[Site]:
        if not (named := containing("ompt_callback_")(self.words)):
            return []
        return [
            Site(event, self._arguments(arguments, step), step, self.guards(step, start))
            for step in self.steps_with(named | self._copies.keys())
            for event, start, end in self._callees(step.tokens)
            if (arguments := call_arguments(step.tokens, end)) is not None
        ]

    @cached_property
    def places(self) -> Places:
        return Places(self, self.profile.outputs)

    @cached_property
    def paths(self) -> Paths:
        return Paths(self, partial(tool_test, self.profile))

    @property
    def is_static(self) -> bool:
        return any(token.text == "static" for token in self.function.prefix)

    @property
    def is_called_by_programs(self) -> bool:
        return not self.is_static and bool(re.fullmatch(self.profile.called_by_programs, self.name))

    def matching(self, pattern: str) -> set[str]:
        """The words of its body that a regular expression matches."""
        return matching(pattern)(self.words)

    def calls(self, names: Set[str]) -> list[tuple[Step, Call]]:
        """In the order in which they run: a call comes after those in its arguments."""
        return sorted(calls_by(self, names), key=lambda pair: (pair[0].number, pair[1].end))

    def is_about_the_tool(self, fork: Fork) -> bool:
        """Whether the fork only asks whether a tool is listening."""
        tested = atoms(fork.formula)
        return fork.kind == "if" and all(tool_test(self.profile, atom) for atom in tested)

    @cached_property
    def assertions(self) -> list[Step]:
        return [step for step in self.body.steps if "assert" in step.tokens[0].text.lower()]

    def _callees(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        """The callbacks named directly or by a local copy; `(*callback)` counts whole."""
        copies = (
            Mention(replace(token, text=self._copies[token.text]), index, index + 1)
            for index, token in enumerate(tokens if self._copies else ())
            if token.text in self._copies
            and not (is_declarator(tokens, index) and tokens[index - 1].text != "*")
        )
        for event, start, end in (*mentions(tokens, self.profile.callbacks), *copies):
            around = spelling([*tokens[max(start - 2, 0) : start], *tokens[end : end + 1]])
            yield Mention(event, start, end + (around == "( * )"))

    @cached_property
    def _copies(self) -> dict[str, str]:
        """The event of each local variable that only ever holds one callback."""
        values = {
            name: without_casts(writes[0].value)
            for name, writes in self.writes.items()
            if len(writes) == 1
            and "ompt_callback_" in spelling(writes[0].value)
            and name in self.locals
        }
        return {
            name: mention.event.text
            for name, value in values.items()
            for mention in mentions(value, self.profile.callbacks)
            if (mention.start, mention.end) == (0, len(value))
        }

    def mentions(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        """Of an event's flag or its callback."""
        return mentions(tokens, [*self.profile.flags, *self.profile.callbacks])

    def guards(self, step: Step, before: int = 0) -> frozenset[str]:
        """The events known to have a callback at a step's token number `before`."""
        facts = route_facts(step.route)
        certain = [code_tokens(atom) for atom, truth in facts.items() if truth]
        earlier = step.tokens[:before]
        operands = ([token] for token in earlier if token.text in self._copies)
        return frozenset(self._events_in([*certain, earlier, *operands]))

    def _events_in(self, expressions: Sequence[Sequence[Token]], hops: int = 2) -> Iterator[str]:
        for tokens in expressions:
            yield from (mention.event.text for mention in self.mentions(tokens))
            if hops and len(tokens) == 1:  # The test was kept in a variable.
                for write in self.writes.get(tokens[0].text, ()):
                    facts = implied(parse_condition(write.value))
                    certain = [code_tokens(atom) for atom, truth in facts.items() if truth]
                    yield from self._events_in(certain, hops - 1)

    def all_sites(self, helpers: Mapping[str, "Emitter"], depth: int = 0) -> list[Site]:
        """Its own sites and its helpers', as if their bodies stood at the calls."""
        sites = list(self.sites)
        for name in sorted(self.words & helpers.keys()) if depth < _MAX_CALL_DEPTH else ():
            helper = helpers[name]
            if name != self.name:
                inner = helper.all_sites(helpers, depth + 1)
                calls = calls_by(self, [name])
                sites += [self._inline(site, helper, *call) for call in calls for site in inner]
        return sorted(sites, key=lambda site: site.step.number)

    def _inline(self, site: Site, helper: "Emitter", step: Step, call: Call) -> Site:
        passed = call.passed_to(helper)

        def at_call(source: Source) -> Iterator[Source]:
            if source.name and source.name.text in passed:
                yield from self.sources(passed[source.name.text], step)
            else:
                yield Source(
                    tuple(Expanded(t.kind, t.text, call.name.offset) for t in source.tokens)
                )

        arguments = tuple(
            Argument((call.name,), tuple(new for old in argument.sources for new in at_call(old)))
            for argument in site.arguments
        )
        event = Expanded("name", site.event.text, call.name.offset)
        return Site(event, arguments, step, site.guards | self.guards(step), helper.name)

    def _arguments(self, arguments: list[list[Token]], step: Step) -> tuple[Argument, ...]:
        return tuple(
            Argument(tuple(tokens), tuple(map(self._resolved, self.sources(tokens, step))))
            for tokens in arguments
        )

    def _resolved(self, source: Source) -> Source:
        name = source.name
        value = name and self._constants.get(name.text)
        if not name or not value or name.text in (*self.params, *self.locals):
            return source
        return replace(source, tokens=(Expanded("name", value, name.offset),))
