"""A function body as a list of steps, each with the branches that lead to it, and as a tree."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from ompt_lint.source.c.expressions import STATEMENT_KEYWORDS
from ompt_lint.source.c.logic import Condition, implied, parse_condition, spelling
from ompt_lint.source.c.tokens import (
    CLOSERS,
    Token,
    indexes_of,
    split_at,
    text_of_token,
    with_symbols,
)

_JUMPS = frozenset({"return", "break", "continue", "goto", "throw", "exit", "abort", "_Exit"})
_BRACKETS = frozenset("()[]{}")
_CANNOT_START = frozenset(
    {"&&", "||", "==", "!=", "<", ">", "<=", ">=", "=", "?", ",", ".", "->", "|", "/", ")", "]"}
)


class Fork(Struct, frozen=True, dict=True):
    """One arm of the `if`, `switch`, loop or lambda that starts at token number `origin`.

    An `if` has the arms 0 and 1; `inferred` marks one reached because the other one left.
    """

    kind: str
    origin: int
    arm: int = 0
    test: tuple[Token, ...] = ()
    labels: tuple[str, ...] = ()
    inferred: bool = False

    @property
    def condition(self) -> Sequence[Token]:
        """The test without an initializer or a loop's increment; a range-based `for` has none."""
        parts = split_at(self.test, ";") if ";" in map(text_of_token, self.test) else ()
        if len(parts) > 1:
            return parts[1]
        return () if self.kind == "for" else self.test

    @cached_property
    def formula(self) -> Condition:
        return parse_condition(self.condition)

    @cached_property
    def facts(self) -> dict[str, bool]:
        """What is certain in this arm."""
        if self.kind in ("if", "while", "for") and self.condition:
            return implied(self.formula, self.arm == 0)
        if self.kind == "switch" and len(self.labels) == 1 and self.labels != ("default",):
            return {f"{spelling(self.condition)} == {self.labels[0]}": True}
        return {}


Route = tuple[Fork, ...]


class Step(Struct, frozen=True):
    """`kind` is statement, test, switch, case or pragma. `number` is its place in the body."""

    kind: str
    tokens: tuple[Token, ...]
    route: Route
    number: int

    @property
    def returns(self) -> bool:
        in_lambda = any(fork.kind == "lambda" for fork in self.route)
        return self.tokens[0].text == "return" and not in_lambda


class Flaw(Struct, frozen=True):
    """A syntax error at `token`, in the statement that `context` starts."""

    token: Token
    cause: str
    context: tuple[Token, ...]


class Compound(Struct, frozen=True):
    """`kind` is block, if, while, for, do, switch, catch, or label with its name as the `test`.

    `numbers` are those of the steps inside it. The step of its test stands before it.
    """

    kind: str
    test: Sequence[Token]
    arms: tuple[list["Step | Compound"], ...]
    numbers: range


class Body(Struct, frozen=True):
    """The `tree` leaves out the bodies of lambdas, which do not run where they stand."""

    steps: list[Step]
    flaws: list[Flaw]
    unterminated: list[Step]
    tree: list[Step | Compound]


def route_facts(route: Route) -> dict[str, bool]:
    return {atom: truth for fork in route for atom, truth in fork.facts.items()}


def exclusive(one: Route, other: Route) -> bool:
    """Whether two routes of one body take different arms of the same branch."""
    arms = {fork.origin: fork for fork in one}
    return any(
        fork.origin in arms
        and arms[fork.origin].arm != fork.arm
        and set(fork.labels).isdisjoint(arms[fork.origin].labels)
        for fork in other
    )


def dominates(earlier: Step, later: Step) -> bool:
    """Whether `later` cannot be reached without `earlier`."""
    arms = {(fork.origin, fork.arm) for fork in later.route}
    return earlier.number < later.number and all(
        (fork.origin, fork.arm) in arms for fork in earlier.route
    )


def parse_body(tokens: Sequence[Token]) -> Body:
    """The braces among `tokens` must balance; anything else may be wrong."""
    code = [t for t in tokens if t.kind != "directive" or "pragma" in t.text[:12]]
    parser = _Parser(with_symbols(code))
    parser.block(0, len(parser.tokens), ())
    return parser.body


class _Parser:
    """Each method takes an index and returns the next one, with whether control jumped away."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens] + ["", ""]
        self.body = Body([], [], [], [])
        self._arms = [self.body.tree]
        self.closers: dict[int, int] = {}
        opened: list[int] = []
        for index in indexes_of(tokens, _BRACKETS):
            if (text := self.texts[index]) in CLOSERS:
                opened.append(index)
                continue
            if text == "}":
                while opened and self.texts[opened[-1]] != "{":
                    opened.pop()
            if opened and CLOSERS[self.texts[opened[-1]]] == text:
                self.closers[opened.pop()] = index

    def block(self, index: int, end: int, route: Route) -> tuple[bool, Route]:
        """Whether control jumps away, and the route at the block's end."""
        jumped = False
        outer = route
        while index < end:
            if self.texts[index] == "case" or self.texts[index : index + 2] == ["default", ":"]:
                index, outer = self._label(index, end, outer, falls_through=not jumped)
                route, jumped = outer, False
                continue
            index, leaves, learnt = self._statement(index, end, route)
            jumped |= leaves
            route += learnt
        return jumped, route

    def _statement(self, index: int, end: int, route: Route) -> tuple[int, bool, Route]:
        """Also returns the arms that every later statement of the block is in."""
        text = self.texts[index]
        if index >= end or text == ";":
            return index + 1, False, ()
        if self.tokens[index].kind == "directive":
            self._add("pragma", index, index + 1, route)
            return self._statement(index + 1, end, route)
        if text == "{" and index in self.closers:
            first = self._open_arm()
            jumped, reached = self.block(index + 1, self.closers[index], route)
            self._close("block", (), first)
            return self.closers[index] + 1, jumped, reached[len(route) :]
        if text == "[" == self.texts[index + 1] and index in self.closers:  # An attribute.
            return self._statement(self.closers[index] + 1, end, route)
        if text == "if":
            return self._if(index, end, route)
        if text in ("for", "while", "switch", "catch"):
            test, after = self._test(index, end, route, "switch" if text == "switch" else "test")
            fork = Fork(text, index, test=test)
            return self._nested(fork, after, end, route), False, ()
        if text == "do":
            return self._do(index, end, route), False, ()
        if text in ("try", "else"):
            if text == "else":
                self._flaw(index, "'else' has no 'if'", index, min(index + 40, end))
            return self._statement(index + 1, end, route)[0], False, ()
        if self.tokens[index].kind == "name" and self.texts[index + 1] == ":":
            self._close("label", self.tokens[index : index + 1], self._open_arm())
            return index + 2, False, ()
        callee = self.texts[index + 2] if self.texts[index : index + 2] == ["std", "::"] else text
        return self._simple(index, end, route), callee in _JUMPS, ()

    def _if(self, index: int, end: int, route: Route) -> tuple[int, bool, Route]:
        test, after = self._test(index, end, route, "test")
        first, then = self._open_arm(), Fork("if", index, 0, test)
        after, then_jumps, _ = self._statement(after, end, (*route, then))
        else_jumps = False
        self._open_arm()
        if after < end and self.texts[after] == "else":
            otherwise = (*route, Fork("if", index, 1, test))
            after, else_jumps, _ = self._statement(after + 1, end, otherwise)
        self._close("if", then.condition, first, arms=2)
        survivor = Fork("if", index, int(then_jumps), test, inferred=True)
        return after, then_jumps and else_jumps, (survivor,) if then_jumps != else_jumps else ()

    def _nested(self, fork: Fork, index: int, end: int, route: Route) -> int:
        first = self._open_arm()
        after = self._statement(index, end, (*route, fork))[0]
        self._close(fork.kind, fork.condition if fork.kind != "for" else fork.test, first)
        return after

    def _do(self, index: int, end: int, route: Route) -> int:
        """Its body always runs, so it adds no fork."""
        first = self._open_arm()
        after = self._statement(index + 1, end, route)[0]
        test: tuple[Token, ...] = ()
        if after < end and self.texts[after] == "while":
            test, after = self._test(after, end, route, "test")
        self._close("do", test, first)
        return after

    def _open_arm(self) -> int:
        self._arms.append([])
        return len(self.body.steps)

    def _close(self, kind: str, test: Sequence[Token], first: int, arms: int = 1) -> None:
        compound = Compound(kind, test, (*self._arms[-arms:],), range(first, len(self.body.steps)))
        del self._arms[-arms:]
        self._arms[-1].append(compound)

    def _append(self, step: Step) -> None:
        if step.tokens:
            self.body.steps.append(step)
            self._arms[-1].append(step)

    def _test(
        self, keyword: int, end: int, route: Route, kind: str
    ) -> tuple[tuple[Token, ...], int]:
        opening = keyword + 1 + (self.texts[keyword + 1] == "constexpr")
        closing = self.closers.get(opening) if self.texts[opening] == "(" else None
        if closing is not None and self.texts[closing + 1] not in _CANNOT_START:
            return self._add_around(kind, opening + 1, closing, route), closing + 1
        # Read on to the brace as if it were all the condition, so that one slip is one finding.
        stop = next((i for i in range(opening, end) if self.texts[i] in ("{", ";")), end)
        if closing is not None:
            cause = f"expected a statement after the condition, found '{self.texts[closing + 1]}'"
            self._flaw(closing + 1, cause, keyword, stop)
        else:
            missing = ")" if self.texts[opening] == "(" else "("
            self._flaw(keyword, f"the condition lacks a '{missing}'", keyword, stop)
        return self._add("broken", opening, stop, route), stop

    def _label(self, index: int, end: int, route: Route, falls_through: bool) -> tuple[int, Route]:
        colon = next((i for i in range(index, end) if self.texts[i] == ":"), end)
        tokens = self._add("case", index, colon, route)
        if not route or route[-1].kind != "switch":
            return colon + 1, route
        last = route[-1]
        labels = (*(last.labels if falls_through else ()), spelling(tokens[1:]) or "default")
        return colon + 1, (*route[:-1], Fork("switch", last.origin, index, last.test, labels))

    def _simple(self, start: int, end: int, route: Route) -> int:
        index = start
        while index < end and self.texts[index] != ";":
            text = self.texts[index]
            is_label = text == "default" and self.texts[index + 1] == ":"
            if index > start and (is_label or text in STATEMENT_KEYWORDS):
                break
            if text == "{" and self.texts[index - 1] == ")" and self._is_macro_loop(start, index):
                self._add("test", start, index, route)
                return self._nested(Fork("for", start), index, end, route)
            if text in CLOSERS and index in self.closers:
                index = self.closers[index]
            elif text in CLOSERS or text in (")", "]"):
                cause = "is never closed" if text in CLOSERS else "closes nothing"
                stop = next((i for i in range(index, end) if self.texts[i] == ";"), end)
                self._flaw(index, f"'{text}' {cause}", start, stop)
                self._add("broken", start, stop, route)
                return stop + 1
            index += 1
        if self.texts[start] in _CANNOT_START:
            self._flaw(start, f"a statement cannot start with '{self.texts[start]}'", start, index)
        self._add_around("statement", start, index, route)
        return index + (self.texts[index] == ";")

    def _add_around(self, kind: str, start: int, end: int, route: Route) -> tuple[Token, ...]:
        """Adds a step, then the bodies nested in it as steps of their own."""
        tokens: list[Token] = []
        bodies = []
        for brace in range(start, end) if "{" in self.texts[start:end] else ():
            if brace >= start and self.texts[brace] == "{" and self._has_statements(brace):
                tokens += self.tokens[start : brace + 1]
                start = self.closers[brace]
                bodies.append(brace)
        step = Step(kind, (*tokens, *self.tokens[start:end]), route, len(self.body.steps))
        self._append(step)
        if kind == "statement" and self.texts[end] != ";":
            self.body.unterminated.append(step)
        for brace in bodies:
            self._open_arm()
            self.block(brace + 1, self.closers[brace], (*route, Fork("lambda", brace)))
            self._arms.pop()
        return step.tokens

    def _is_macro_loop(self, start: int, brace: int) -> bool:
        return self.tokens[start].kind == "name" and self.closers.get(start + 1) == brace - 1

    def _has_statements(self, brace: int) -> bool:
        """A list of values has none of its own, whatever the lambdas in it have."""
        index, end = brace + 1, self.closers.get(brace, 0)
        while index < end and self.texts[index] not in (";", "try", *STATEMENT_KEYWORDS):
            index = self.closers.get(index, index) + 1
        return index < end

    def _add(self, kind: str, start: int, end: int, route: Route) -> tuple[Token, ...]:
        tokens = tuple(self.tokens[start:end])
        self._append(Step(kind, tokens, route, len(self.body.steps)))
        return tokens

    def _flaw(self, index: int, cause: str, start: int, end: int) -> None:
        self.body.flaws.append(Flaw(self.tokens[index], cause, tuple(self.tokens[start:end])))
