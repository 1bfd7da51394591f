"""Expands C tokens, and lifts directives and unroll hints out from among them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.preprocess.macros import Expander, expand
from ompt_lint.source.c.preprocess.pragmas import pragma_at
from ompt_lint.source.c.tokens import Token, closing_index, indexes_of, split_at, text_of_token
from ompt_lint.source.loops.expansion import Expansion
from ompt_lint.source.loops.grammar import grammar

_STATEMENTS = ("for", "while", "do", "if", "switch", "return")
_OPENCL_QUALIFIERS = ("kernel", "global", "local", "private", "read_only", "write_only")
_ONLY_CXX_KEYWORDS = ("class", "delete", "new", "operator", "template", "this", "try", "using")
# With directives and names in capitals, these are all that does not go into the code as it is.
_SPECIAL = frozenset(
    ["_Pragma", "__pragma", "__attribute__", "__attribute", "[", *_ONLY_CXX_KEYWORDS]
    + [prefix + word for prefix in ("", "__") for word in (*_OPENCL_QUALIFIERS, "constant")]
)


class Stream(Struct):
    """Plain code. Directives and hints are filed under the index of the token that follows."""

    code: list[Token] = field(default_factory=list)
    directives: dict[int, list[list[Token]]] = field(default_factory=dict)
    hints: list[tuple[int, list[Token]]] = field(default_factory=list)
    statement_macros: set[str] = field(default_factory=set)


def stream_of(tokens: Sequence[Token], source: Expansion) -> Stream:
    tokens = expand(tokens, source.outer_macros, source.expandable)
    # Macros are expanded inside OpenMP's pragmas too, as they are defined at each.
    in_pragmas = Expander(source.outer_macros, source.expandable)
    stream = Stream()
    special = _SPECIAL | {
        text for text in set(map(text_of_token, tokens)) if text.isupper() or text[:1] == "#"
    }
    done = 0
    for index in indexes_of(tokens, special):
        if index < done:
            continue
        stream.code += tokens[done:index]
        token = tokens[index]
        after = tokens[index + 1].text if index + 1 < len(tokens) else ""
        end: int | None = None
        directives: list[list[Token]] = []
        if pragma := pragma_at(tokens, index):
            words, end = in_pragmas.run(pragma[0]), pragma[1]
            directives = [words[1:]] if spelling(words[:1]) == "omp" else []
        elif token.text in ("__attribute__", "__attribute") and after == "(":
            end = closing_index(tokens, index + 1)
            attributes = split_at(tokens[index + 3 : end - 1]) if end else []
            stream.hints += [(len(stream.code), item) for item in attributes if _is_hint(item)]
        elif token.text == "[" == after:
            end = closing_index(tokens, index)
            directives = list(_attribute_directives(tokens[index + 2 : end - 1])) if end else []
        elif token.kind == "directive":
            end = index
            in_pragmas.run([token])
        elif (end := _statement_macro_end(tokens, index, stream.code)) is not None:
            stream.statement_macros.add(token.text)
            stream.code += [token, replace(token, kind="punct", text=";")]
        if end is None:
            _append(stream.code, token, source.file.language)
        for directive in filter(None, directives):
            stream.directives.setdefault(len(stream.code), []).append(directive)
        done = (index if end is None else end) + 1
    stream.code += tokens[done:]
    return stream


def _statement_macro_end(tokens: Sequence[Token], index: int, code: Sequence[Token]) -> int | None:
    """For an unknown macro that stands before a statement, most often for a pragma.

    What it holds need not be C, and would cost the parser the rest of the function.
    """
    if not tokens[index].text.isupper() or tokens[index].kind != "name" or not code:
        return None
    if code[-1].text not in (";", "{", "}", ")", "else") or index + 1 == len(tokens):
        return None
    end = closing_index(tokens, index + 1) if tokens[index + 1].text == "(" else index
    if end is None or end + 1 == len(tokens):
        return None
    following, inside = tokens[end + 1], tokens[index + 2 : end]
    if following.text in _STATEMENTS or pragma_at(tokens, end + 1):
        return end
    has_clauses = (
        word := spelling(inside[:1])
    ) in grammar().leaves or word in grammar().other_directives
    return end if has_clauses and following.text != ";" and code[-1].text != ")" else None


def _attribute_directives(inside: Sequence[Token], is_omp: bool = False) -> Iterator[list[Token]]:
    if spelling(inside[:3]) == "using omp :":
        inside, is_omp = inside[3:], True
    for item in split_at(inside):
        is_scoped = spelling(item[:2]) == "omp ::"
        item = item[2:] if is_scoped else item
        if item and (is_omp or is_scoped):
            if item[0].text == "directive":
                yield item[2:-1]
            elif item[0].text == "sequence":
                yield from _attribute_directives(item[2:-1], True)


def _is_hint(attribute: Sequence[Token]) -> bool:
    return bool(attribute) and attribute[0].text.strip("_") == grammar().unroll_hint.name


def _append(code: list[Token], token: Token, language: str | None) -> None:
    """Adds the token in a form that a C++ grammar without type information reads rightly."""
    text = token.text
    if language == "opencl" and text.removeprefix("__") in _OPENCL_QUALIFIERS:
        return
    if language == "opencl" and text.removeprefix("__") == "constant":
        token = replace(token, text="const")
    elif language in ("c", "opencl") and text in _ONLY_CXX_KEYWORDS:
        token = replace(token, text=f"{text}_")
    code.append(token)
