"""What an expression can evaluate to, following a function's own variables."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from msgspec import Struct

from ompt_lint.source.c.expressions import ASSIGNMENTS, operand_at, outermost, without_casts
from ompt_lint.source.c.functions import Function
from ompt_lint.source.c.names import declared, is_declarator, is_member
from ompt_lint.source.c.steps import Body, Step, dominates, exclusive, parse_body
from ompt_lint.source.c.tokens import Token, closing_index, indexes_of, split_at

_MAX_HOPS = 4
_WRITING = frozenset({*ASSIGNMENTS, "{", "(", "++", "--"})


class Write(Struct, frozen=True):
    """`variable = value`, or `variable.member = value`; `combines` for `|=`, `++` and the like."""

    variable: str
    member: str | None
    value: tuple[Token, ...]
    step: Step
    combines: bool


class Source(Struct, frozen=True):
    """One expression that a value can come from; `step` is where a variable took it."""

    tokens: tuple[Token, ...]
    step: Step | None = None

    @property
    def name(self) -> Token | None:
        return self.tokens[0] if len(self.tokens) == 1 and self.tokens[0].kind == "name" else None


class Flow:
    """A function's steps, with its variables."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.name = function.name.text
        self.params = [param.name.text if param.name else "" for param in function.params]

    @cached_property
    def owners(self) -> list[str]:
        return self.function.owners

    @cached_property
    def head(self) -> list[Token]:
        """Its name and its parameters' types."""
        return [
            self.function.name,
            *(token for each in self.function.params for token in each.type),
        ]

    @cached_property
    def body(self) -> Body:
        return parse_body(self.function.body or ())

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset([token.text for token in self.function.body or ()])

    def steps_with(self, words: Set[str]) -> list[Step]:
        if not (wanted := self.words & words):
            return []
        return [step for step, own in self._step_words if not wanted.isdisjoint(own)]

    @cached_property
    def _step_words(self) -> list[tuple[Step, set[str]]]:
        return [(step, {token.text for token in step.tokens}) for step in self.body.steps]

    @cached_property
    def locals(self) -> dict[str, tuple[Token, ...]]:
        """Each local variable, with the tokens that precede it in its declaration."""
        return {
            name.text: before
            for step in self.body.steps
            if step.kind in ("statement", "test")
            for name in declared(step.tokens)
            if not _is_in_list(before := step.tokens[: step.tokens.index(name)])
        }

    def declaration(self, use: Token) -> tuple[Token, ...]:
        """As `locals`, for the variable that is in scope where a name is used."""
        body, depth = self.function.body or (), 0
        for token in reversed(body[: body.index(use)] if use in body else ()):
            depth = max(depth + (token.text == "}") - (token.text == "{"), 0)
            for step in self.body.steps if token.text == use.text and not depth else ():
                if token in declared(step.tokens):
                    return step.tokens[: step.tokens.index(token)]
        return ()

    @cached_property
    def writes(self) -> dict[str, list[Write]]:
        found: dict[str, list[Write]] = {}
        for step in self.body.steps:
            for write in _writes(step):
                found.setdefault(write.variable, []).append(write)
        return found

    def sources(self, tokens: Sequence[Token], at: Step, hops: int = _MAX_HOPS) -> Iterator[Source]:
        """Looks through casts, `?:`, `|` and the local variables as they are at a step."""
        for leaf in alternatives(tokens):
            variable = leaf[0].text if len(leaf) == 1 and hops else ""
            writes = [write for write in self.reaching(variable, at) if write.member is None]
            if not writes or variable not in self.locals or self.escapes(variable):
                yield Source(leaf)
            for write in writes:
                for source in self.sources(write.value, write.step, hops - 1):
                    yield Source(source.tokens, source.step or write.step)

    def reaching(self, variable: str, at: Step) -> list[Write]:
        """The earlier writes whose effect a step can still see, in order."""
        visible: list[Write] = []
        for write in self.writes.get(variable, ()):
            if write.step.number >= at.number or exclusive(write.step.route, at.route):
                continue
            if dominates(write.step, at):
                replaced = [old for old in visible if write.member in (None, old.member)]
                visible = [old for old in visible if write.combines or old not in replaced]
            elif any(name.text == variable for name in declared(write.step.tokens)):
                continue  # Another variable of the same name, in a block that has ended.
            visible.append(write)
        return visible

    def escapes(self, variable: str) -> bool:
        """Whether its address is taken, so that anything might write it."""
        return variable in self._addressed

    @cached_property
    def _addressed(self) -> set[str]:
        body = self.function.body or ()
        signs = (index for index in indexes_of(body[:-1], {"&"}) if index)
        return {body[at + 1].text for at in signs if body[at - 1].text in ("(", ",", "=")}


def alternatives(tokens: Sequence[Token]) -> Iterator[tuple[Token, ...]]:
    """The operands that can end up in the value of a `?:` or `|` expression."""
    operator, operands = outermost(tokens)
    if operator in ("?", "|"):
        for operand in operands[1:] if operator == "?" else operands:
            yield from alternatives(operand)
    else:
        bare = without_casts(tokens)
        yield from alternatives(bare) if len(bare) < len(tokens) else [tuple(tokens)]


def _is_in_list(before: Sequence[Token]) -> bool:
    """The b of `{a, b}` is a value, though that of `int a, b` is declared."""
    texts = [token.text for token in before]
    return texts.count("{") > texts.count("}") and "enum" not in texts


def _writes(step: Step) -> Iterator[Write]:
    tokens = step.tokens
    for index in indexes_of(tokens, _WRITING):
        token = tokens[index]
        if index and token.text in ("=", "{", "(") and (writes := _initializer(step, index)):
            yield from writes
            continue
        if token.text in ("++", "--"):
            names = (t for t in tokens[max(index - 1, 0) : index + 2] if t.kind == "name")
            yield from (Write(name.text, None, (token,), step, True) for name in names)
            continue
        if not index or token.text not in ASSIGNMENTS:
            continue
        target, member = index - 1, None
        if index > 2 and tokens[index - 2].text == ".":
            target, member = index - 3, tokens[index - 1].text
        is_through_pointer = target == 1 and tokens[0].text == "*"
        if tokens[target].kind == "name" and not (is_through_pointer or is_member(tokens, target)):
            value = operand_at(tokens, index + 1)
            yield Write(tokens[target].text, member, value, step, token.text != "=")


def _initializer(step: Step, index: int) -> list[Write]:
    """For `T x(value)`, `T x{value}` and `T x = {.member = value}`; `index` follows the x."""
    tokens = step.tokens
    opening = index + (tokens[index].text == "=")
    brackets = ("{",) if opening > index else ("{", "(")
    if opening == len(tokens) or tokens[opening].text not in brackets:
        return []
    if not is_declarator(tokens, index - 1) or not (end := closing_index(tokens, opening)):
        return []
    variable, inside = tokens[index - 1].text, tokens[opening + 1 : end]
    cells = split_at(inside)
    if cells and all(len(cell) > 3 and cell[0].text == "." for cell in cells):
        return [Write(variable, cell[1].text, tuple(cell[3:]), step, False) for cell in cells]
    return [Write(variable, None, inside, step, False)] if len(cells) == 1 else []
