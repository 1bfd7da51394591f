"""Finds calls among C and C++ tokens."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec import Struct

from ompt_lint.source.c.expressions import call_arguments, split_list
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import closing_angle
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token, closing_index, indexes_of


class Call(Struct, frozen=True):
    """`tokens[start:end]` is `name<template_arguments>(arguments)` or `(*name)(arguments)`."""

    name: Token
    template_arguments: list[list[Token]]
    arguments: list[list[Token]]
    start: int
    end: int

    def passed_to(self, callee: Flow) -> dict[str, list[Token]]:
        """What each of the callee's parameters gets, its template's too."""
        types = zip(callee.function.template_params, self.template_arguments, strict=False)
        return dict((*types, *zip(callee.params, self.arguments, strict=False)))


def calls_in(tokens: Sequence[Token], names: Container[str] | None = None) -> Iterator[Call]:
    for index in range(len(tokens) - 2) if names is None else indexes_of(tokens[:-2], names):
        following = tokens[index + 1].text
        if following in ("(", ")", "<") and (token := tokens[index]).kind == "name":
            starred = following == ")" and spelling(tokens[index - 2 : index]) == "( *"
            angle = closing_angle(tokens, index + 1) or index
            if (arguments := call_arguments(tokens, opening := angle + 1 + starred)) is not None:
                types, end = split_list(tokens[index + 2 : angle]), closing_index(tokens, opening)
                yield Call(token, types, arguments, index - 2 * starred, (end or 0) + 1)


def calls_by(flow: Flow, names: Iterable[str]) -> Iterator[tuple[Step, Call]]:
    called = flow.words.intersection(names)
    steps = flow.steps_with(called)
    return ((step, call) for step in steps for call in calls_in(step.tokens, called))
