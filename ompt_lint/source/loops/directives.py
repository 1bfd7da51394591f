"""Parses the tokens after `omp`, in any language."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.c.expressions import is_expression, split_list
from ompt_lint.source.c.tokens import Token, closing_index, split_at
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.tree import Clause, Directive, Place


def spell(tokens: Sequence[Token]) -> str:
    """The tokens as text, with a space wherever they did not touch."""
    return "".join(
        token.text if not index or tokens[index - 1].end == token.offset else f" {token.text}"
        for index, token in enumerate(tokens)
    )


def name_words(tokens: Sequence[Token]) -> tuple[str, ...]:
    """The words of the directive's name; just the first for one that takes no loop."""
    leaves = grammar().leaves
    words = [tokens[0].text]
    if words[0] in leaves and not leaves[words[0]].effect:
        for token in tokens[1:]:
            if token.text not in leaves or leaves[token.text].effect:
                break
            words.append(token.text)
    return tuple(words)


class DirectiveParser(Struct, frozen=True):
    """`expressions` reads a comma-separated list."""

    place: Callable[[Token], Place]
    expressions: Callable[[Sequence[Token]], list[Expr]]
    may_be_macro: Callable[[Token], bool]

    def directive(self, tokens: Sequence[Token]) -> Directive:
        words = name_words(tokens)
        has_loops = words[-1] in grammar().takes_loops
        clauses = tuple(self._clauses(tokens[len(words) :])) if has_loops else ()
        return Directive(words, self.place(tokens[0]), spell(tokens), clauses)

    def with_arguments(self, name: Token, inside: Sequence[Token]) -> Clause:
        place = self.place(name)
        if not inside or not all(split_at(inside)):
            return Clause(name.text, place, (), "an expression is missing")
        if not all(map(is_expression, split_list(inside))):
            return Clause(name.text, place, (), f"'{spell(inside)}' is not an expression")
        return Clause(name.text, place, tuple(self.expressions(inside)))

    def _clauses(self, tokens: Sequence[Token]) -> Iterator[Clause]:
        index = 0
        while index < len(tokens):
            name = tokens[index]
            index += 1
            if name.text == ",":
                continue
            is_macro = name.text not in grammar().clause_names and self.may_be_macro(name)
            if index == len(tokens) or tokens[index].text != "(":
                yield Clause(name.text, self.place(name), may_be_macro=is_macro)
                continue
            close = closing_index(tokens, index)
            if close is None:
                yield Clause(name.text, self.place(name), (), "the ')' is missing")
                return
            yield replace(
                self._parenthesized(name, tokens[index + 1 : close]), may_be_macro=is_macro
            )
            index = close + 1

    def _parenthesized(self, name: Token, inside: Sequence[Token]) -> Clause:
        form = grammar().clause(name.text)
        if form.holds_directives:
            return self._apply(name, inside)
        if form.arguments is None:
            return Clause(name.text, self.place(name), ())
        modifier, *rest = split_at(inside, ":") or [[]]
        if rest and modifier and all(token.text in grammar().leaves for token in modifier):
            inside = inside[len(modifier) + 1 :]
        elif rest and modifier and form.modifiers and all(t.text != "?" for t in modifier):
            clause = self.with_arguments(name, inside[len(modifier) + 1 :])
            return replace(clause, modifier=spell(modifier))
        return self.with_arguments(name, inside)

    def _apply(self, name: Token, inside: Sequence[Token]) -> Clause:
        place = self.place(name)
        first, *rest = split_at(inside, ":") or [[]]
        modifier, indices = None, None
        if rest:
            head = next(self._clauses(first), None)
            if head is None:
                return Clause(name.text, place, (), "a loop modifier is missing before ':'")
            modifier, inside = head.name, inside[len(first) + 1 :]
            if head.arguments is not None:
                listed = self.with_arguments(first[0], first[2:-1])
                if listed.malformed:
                    return Clause(name.text, place, (), listed.malformed)
                indices = listed.arguments
        items: list[list[Token]] = []
        for item in split_at(inside) or [[]]:
            if not item:
                return Clause(name.text, place, (), "a directive is missing")
            if items and item[0].text in grammar().clause_names:
                items[-1] += item  # this comma separated two clauses
            else:
                items.append(item)
        directives = tuple(map(self.directive, items))
        return Clause(name.text, place, indices or (), None, modifier, directives)
