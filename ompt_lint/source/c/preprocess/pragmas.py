"""A pragma in any of its three spellings."""

from collections.abc import Sequence

from ompt_lint.source.c.tokens import Token, closing_index, code_tokens, directive_tokens


def pragma_at(tokens: Sequence[Token], index: int) -> tuple[list[Token], int] | None:
    """The words of a `#pragma a b`, `_Pragma("a b")` or `__pragma(a b)`, and its last index."""
    token = tokens[index]
    if token.kind == "directive" and "pragma" in token.text:
        name, *words = directive_tokens(token) or [token]
        return (words, index) if name.text == "pragma" else None
    if token.text not in ("_Pragma", "__pragma") or index + 1 == len(tokens):
        return None
    if tokens[index + 1].text != "(" or not (end := closing_index(tokens, index + 1)):
        return None
    words = list(tokens[index + 2 : end])
    if len(words) == 1 and words[0].kind == "string":
        words = code_tokens(words[0].text.partition('"')[2][:-1].replace('\\"', '"'))
    return [Token(word.kind, word.text, token.offset) for word in words], end
