"""What a C compiler rejects."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import evaluate, spelling
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.preprocess.conditions import code_of, condition_at, segments_of
from ompt_lint.source.c.preprocess.configurations import LITERALS, defining
from ompt_lint.source.c.tokens import Token, split_at
from ompt_lint.source.file import mentions_ompt

_RECORDS = ("struct $...TAG { $...BODY }", "union $...TAG { $...BODY }")
_MAX_ERRORS = 20
# An unnamed typedef that is not a plain list of members up to its first closing brace.
_MAY_INITIALIZE = re.compile(r"""typedef\s+(?:struct|union)\s*(?:#|\{[^{}=#"']*+[^}])""")
_C = {**LITERALS, **defining({"__cplusplus": False})}


@check("header/compiles-as-c")
def compiles_as_c(context: HeaderContext) -> Hits:
    errors = context.c_errors
    explained = {hit.line for hit in member_initializers(context)} if errors else set()
    first_on_line = {
        context.file.position(place.offset)[0]: (place, cause) for place, cause in reversed(errors)
    }
    lines = sorted(first_on_line.keys() - explained)
    for line in lines[:_MAX_ERRORS]:
        place, cause = first_on_line[line]
        yield context.hit(place, cause=cause)
    if len(lines) > _MAX_ERRORS:
        context.cannot_judge(f"more than {_MAX_ERRORS} lines are not C", lines[_MAX_ERRORS])


@check("header/member-initializers")
def member_initializers(context: HeaderContext) -> Hits:
    """In the public header any is wrong; elsewhere, one in an unnamed struct of OMPT data."""
    if not (context.is_public or _MAY_INITIALIZE.search(context.file.code)):
        return
    segments = context.workspace.memo(segments_of, context.file.path)
    tokens = code_of(segments)
    for match in (match for shape in _RECORDS for match in matches(shape, tokens)):
        tag, body = match.bindings.values()
        end = match.start + len(match.tokens)
        is_unnamed_typedef = not tag and tokens[match.start - 1].text == "typedef"
        must_be_c = is_unnamed_typedef and mentions_ompt(spelling(tokens[match.start : end + 1]))
        for member in (
            _initialized(body) if len(tag) < 2 and (context.is_public or must_be_c) else ()
        ):
            in_c = evaluate(condition_at(segments, member.offset), _C) is not False
            if context.is_public and in_c:
                yield context.hit(member, member=member, problem="C has none")
            elif must_be_c:
                problem = "an unnamed typedef struct must be valid C"
                yield context.hit(member, member=member, problem=problem)


def _initialized(body: Sequence[Token]) -> Iterator[Token]:
    for declaration in split_at(body, ";"):
        texts = [token.text for token in declaration]
        starts = (i for i, text in enumerate(texts) if text in ("=", "{") and i > 1)
        start = next(starts, None)
        if start is None or {"static", "using", "operator"} & set(texts[:start]):
            continue
        is_nested_type = texts[start] == "{" and {"struct", "union", "enum"} & set(texts[:start])
        is_method = "(" in texts[:start] and texts[texts.index("(") + 1] != "*"
        if not is_nested_type and not is_method:
            names = [token for token in declaration[:start] if token.kind == "name"]
            yield from names[-1:]
