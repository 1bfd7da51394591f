"""What a C compiler rejects."""

from collections.abc import Iterator, Sequence

from ompt_lint.checks.header.context import HeaderContext
from ompt_lint.checks.registry import Subject, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.logic import evaluate, spelling
from ompt_lint.source.c.preprocess.conditions import condition_at, segments_of
from ompt_lint.source.c.preprocess.configurations import LITERALS, defining
from ompt_lint.source.c.tokens import Token, closing_index, split_at
from ompt_lint.source.file import mentions_ompt

_MAX_ERRORS = 20
_C = {**LITERALS, **defining({"__cplusplus": False})}


@check("header/compiles-as-c")
def compiles_as_c(subject: Subject) -> Iterator[Hit]:
    errors = subject.facts(HeaderContext).c_errors
    explained = {hit.line for hit in member_initializers(subject)} if errors else set()
    first_on_line = {
        subject.file.position(place.offset)[0]: (place, cause) for place, cause in reversed(errors)
    }
    lines = sorted(first_on_line.keys() - explained)
    for line in lines[:_MAX_ERRORS]:
        place, cause = first_on_line[line]
        yield subject.hit(place, cause=cause)
    if len(lines) > _MAX_ERRORS:
        subject.cannot_judge(f"more than {_MAX_ERRORS} lines are not C", lines[_MAX_ERRORS])


@check("header/member-initializers")
def member_initializers(subject: Subject) -> Iterator[Hit]:
    """In the public header any is wrong; elsewhere, one in an unnamed struct of OMPT data."""
    is_public = subject.facts(HeaderContext).is_public
    segments = subject.workspace.memo(segments_of, subject.file.path)
    tokens = [token for s in segments for token in s.tokens if token.kind != "directive"]
    for index, token in enumerate(tokens):
        if token.text not in ("struct", "union"):
            continue
        opening = next(
            (i for i in (index + 1, index + 2) if spelling(tokens[i : i + 1]) == "{"), None
        )
        end = opening and closing_index(tokens, opening)
        if not opening or not end:
            continue
        is_unnamed_typedef = opening == index + 1 and tokens[index - 1].text == "typedef"
        must_be_c = is_unnamed_typedef and mentions_ompt(spelling(tokens[opening : end + 2]))
        for member in _initialized(tokens[opening + 1 : end]) if is_public or must_be_c else ():
            in_c = evaluate(condition_at(segments, member.offset), _C) is not False
            if is_public and in_c:
                yield subject.hit(member, member=member.text, problem="C has none")
            elif must_be_c:
                problem = "an unnamed typedef struct must be valid C"
                yield subject.hit(member, member=member.text, problem=problem)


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
