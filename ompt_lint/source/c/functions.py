"""Splits one configuration's tokens into function definitions and other declarations."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.tokens import Token, closing_index, indexes_of, split_at, text_of_token

_ATTRIBUTES = frozenset(
    {"__attribute__", "__declspec", "alignas", "noexcept", "throw", "decltype", "requires"}
)
_UNUSED = re.compile(r"[A-Z_]*UNUSED[A-Z_]*|__\w*unused")
_ATTRIBUTE_SIGN = re.compile(r"__|\[|UNUSED")
_MAX_TEMPLATE_DEPTH = 32
_ENDS_OF_HEADS = frozenset("{};")
_ANGLES = {"<": 1, ">": -1, ">>": -2}
_SCOPE_KEYWORDS = frozenset({"namespace", "class", "struct", "union"})
TYPE_WORDS = frozenset(
    {"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double"}
)
QUALIFIERS = frozenset(
    {"const", "volatile", "restrict", "__restrict", "__restrict__", "struct", "union", "enum"}
)
TYPE_KEYWORDS = TYPE_WORDS | QUALIFIERS


class Parameter(Struct, frozen=True):
    type: tuple[Token, ...]
    name: Token | None


class Function(Struct, frozen=True):
    """A definition, or a prototype, whose `body` is None.

    `scopes` holds "C" for each enclosing extern "C" block, else the scope's keyword and name.
    """

    name: Token
    prefix: tuple[Token, ...]
    params: tuple[Parameter, ...]
    template_params: tuple[str, ...]
    body: tuple[Token, ...] | None
    scopes: tuple[str, ...]
    class_params: tuple[str, ...] = ()

    @property
    def owners(self) -> list[str]:
        """The namespaces and classes that it is in, outermost first."""
        named = [scope.partition(" ")[2] for scope in self.scopes if " " in scope]
        is_qualified = len(self.prefix) > 1 and self.prefix[-1].text == "::"
        return [*named, self.prefix[-2].text] if is_qualified else named

    @property
    def is_member(self) -> bool:
        in_class = any(scope != "C" and not scope.startswith("namespace") for scope in self.scopes)
        return in_class or (bool(self.prefix) and self.prefix[-1].text == "::")


class Declaration(Struct, frozen=True):
    tokens: tuple[Token, ...]
    scopes: tuple[str, ...]


class UnbalancedBracesError(Exception):
    def __init__(self, brace: Token) -> None:
        self.brace = brace


def top_level(tokens: Sequence[Token]) -> Iterator[Function | Declaration]:
    marks = indexes_of(tokens, _ENDS_OF_HEADS)
    closers = _brace_pairs(tokens, marks)
    scopes: tuple[str, ...] = ()
    class_params: list[tuple[str, ...]] = [()]
    head: list[Token] = []
    done = 0
    for index in marks:
        if index < done:
            continue
        head += [token for token in tokens[done:index] if token.kind != "directive"]
        text, done = tokens[index].text, index + 1
        if text != "{":
            if head:
                yield _function(head, None, scopes) or Declaration(tuple(head), scopes)
            head = []
            if text == "}":
                scopes = scopes[:-1]
                class_params.pop()
        elif scope := _scope_opened_by(head):
            scopes += (scope,)
            names, rest = _split_template(head)
            # A specialization's parameters are deduced, and do not take the arguments in order.
            is_special = any(each.text == "<" for each in split_at(rest, ":")[0])
            class_params.append(() if is_special else names)
            head = []
        else:
            done = closers[index] + 1
            if function := _function(head, tuple(tokens[index + 1 : done - 1]), scopes):
                yield replace(function, class_params=class_params[-1])
                head = []
            else:
                head += tokens[index:done]


def _brace_pairs(tokens: Sequence[Token], marks: Sequence[int]) -> dict[int, int]:
    closers = {}
    opened = []
    for index in marks:
        if (text := tokens[index].text) == "{":
            opened.append(index)
        elif text == "}":
            if not opened:
                raise UnbalancedBracesError(tokens[index])
            closers[opened.pop()] = index
    if opened:
        raise UnbalancedBracesError(tokens[opened[-1]])
    return closers


def _scope_opened_by(head: list[Token]) -> str | None:
    texts = [token.text for token in _split_template(head)[1]]
    if texts[-2:] == ["extern", '"C"']:
        return "C"
    if not texts or "=" in texts or "enum" in texts or "typedef" in texts or "(" in texts:
        return None
    keyword = next((text for text in texts if text in _SCOPE_KEYWORDS), None)
    if not keyword:
        return None
    # The last name before any base, as in `class EXPORTED Tool final : Base` or `namespace a::b`.
    names = takewhile(
        lambda text: text not in (":", "<", "final"), texts[texts.index(keyword) + 1 :]
    )
    return " ".join([keyword, *list(names)[-1:]])


def _split_template(head: list[Token]) -> tuple[tuple[str, ...], list[Token]]:
    """The names of the template's parameters, and the declaration after them."""
    if "template" not in (texts := [token.text for token in head]):
        return (), head
    if (end := closing_angle(head, (start := texts.index("template")) + 1)) is None:
        return (), head
    declarators = (split_at(part, "=")[0] for part in split_at(head[start + 2 : end]) if part)
    return tuple(part[-1].text for part in declarators if part), head[end + 1 :]


def closing_angle(tokens: Sequence[Token], opening: int) -> int | None:
    """Where the template argument list at `opening` ends, if there is one."""
    if opening >= len(tokens) or tokens[opening].text != "<":
        return None
    depth, index = 0, opening
    while index < len(tokens) and (text := tokens[index].text) not in (";", "{", "&&", "||", ")"):
        depth += _ANGLES.get(text, 0)
        if not 0 < depth < _MAX_TEMPLATE_DEPTH:
            return index if depth <= 0 else None
        index = ((text == "(" and closing_index(tokens, index)) or index) + 1
    return None


def _function(
    head: list[Token], body: tuple[Token, ...] | None, scopes: tuple[str, ...]
) -> Function | None:
    template_params, head = _split_template(head)
    found = None
    index = 0
    while index < len(head):
        text = head[index].text
        if (
            text == "typedef"
            or (text == "{" and not found)
            or (text == "=" and head[index - 1].text != "operator")
        ):
            return None
        if found and text == ":" and head[-1].text not in (")", "}", "..."):
            return None  # The brace belongs to a constructor's member initializer.
        if found and text in (":", "->"):
            break
        if text == "(":
            end = closing_index(head, index)
            if end is None:
                return None
            if index and head[index - 1].text not in _ATTRIBUTES:
                found = index, end
            index = end
        index += 1
    if not found:
        return None
    opening, end = found
    name_at = start = opening - 1
    if head[name_at].text == ")":  # The name is made by a macro: NAME(real_name)(parameters).
        name_at -= 1
        start = max(name_at - 2, 0)
        if body is None:
            return None
    elif head[name_at].text == ">":
        angles = [i for i in range(1, name_at) if closing_angle(head, i) == name_at]
        name_at = start = angles[0] - 1 if angles else name_at
    params = parameters(tuple(head[opening + 1 : end]))
    return Function(head[name_at], tuple(head[:start]), params, template_params, body, scopes)


@lru_cache(maxsize=1 << 12)  # Every configuration of a file has mostly the same heads.
def parameters(tokens: tuple[Token, ...]) -> tuple[Parameter, ...]:
    parts, written = split_at(tokens), " ".join([token.text for token in tokens])
    if _ATTRIBUTE_SIGN.search(written):
        parts = list(map(without_attributes, parts))
    if len(parts) == 1 and [token.text for token in parts[0]] == ["void"]:
        return ()
    if "=" in written:
        parts = [part and split_at(part, "=")[0] for part in parts]
    return tuple(map(_parameter, parts))


def _parameter(tokens: list[Token]) -> Parameter:
    if len(tokens) > 2 and tokens[-1].text == "]":
        opening = next((i for i, token in enumerate(tokens) if token.text == "["), 0)
        element = _parameter(tokens[:opening])
        return Parameter((*element.type, Token("punct", "*", tokens[opening].offset)), element.name)
    is_named = (
        len(tokens) > 1
        and tokens[-1].kind == "name"
        and tokens[-1].text not in TYPE_KEYWORDS
        and tokens[-2].text != "::"
        and not QUALIFIERS.issuperset(map(text_of_token, tokens[:-1]))
    )
    return Parameter(tuple(tokens[:-1]), tokens[-1]) if is_named else Parameter(tuple(tokens), None)


def without_attributes(tokens: Sequence[Token]) -> list[Token]:
    if not _ATTRIBUTE_SIGN.search(" ".join([token.text for token in tokens])):
        return list(tokens)
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        pair = [token.text for token in tokens[index : index + 2]]
        if pair in (["__attribute__", "("], ["__declspec", "("]):
            index = closing_index(tokens, index + 1) or index
        elif pair == ["[", "["]:
            index = closing_index(tokens, index) or index
        elif _UNUSED.fullmatch(pair[0]):
            if pair[1:] == ["("] and (end := closing_index(tokens, index + 1)):
                kept += tokens[index + 2 : end]
                index = end
        else:
            kept.append(tokens[index])
        index += 1
    return kept
