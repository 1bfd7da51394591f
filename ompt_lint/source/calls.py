"""Finds calls among C and C++ tokens."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ompt_lint.source.c.expressions import call_arguments, split_list
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import closing_angle
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token, closing_index


class Call(NamedTuple):
    """`tokens[start:end]` is `name<template_arguments>(arguments)` or `(*name)(arguments)`."""

    name: Token
    template_arguments: list[list[Token]]
    arguments: list[list[Token]]
    start: int
    end: int


def calls_in(tokens: Sequence[Token], names: Container[str] | None = None) -> Iterator[Call]:
    for index, token in enumerate(tokens[:-2]):
        if (names is None or token.text in names) and token.kind == "name":
            starred = tokens[index + 1].text == ")" and spelling(tokens[index - 2 : index]) == "( *"
            angle = closing_angle(tokens, index + 1) or index
            if (arguments := call_arguments(tokens, opening := angle + 1 + starred)) is not None:
                types, end = split_list(tokens[index + 2 : angle]), closing_index(tokens, opening)
                yield Call(token, types, arguments, index - 2 * starred, (end or 0) + 1)


def calls_by(flow: Flow, names: Iterable[str]) -> Iterator[tuple[Step, Call]]:
    if called := flow.words.intersection(names):
        yield from (
            (step, call) for step in flow.body.steps for call in calls_in(step.tokens, called)
        )
