"""Lines and comments."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, TypedDict

from ompt_lint.checks.registry import Hits, Regex, check
from ompt_lint.checks.review.context import ReviewContext
from ompt_lint.findings.finding import Fix
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.review.conventions import format_options

_UNBREAKABLE = re.compile(r"^\s*#\s*(include|error|warning|pragma)|://|^\W*\S+\s*$|^//=+-")
_FORMAT_SWITCH = re.compile(r"(?://|/\*) clang-format (on|off)")
_SENTENCE_START = re.compile(r"(?:(?:TODO|FIXME|NOTE)\S*: )?(?:[A-Z][a-z]+|A),? [a-z]")
_NOT_PROSE = re.compile(r"[;{}=|]|://|  \S.*  \S|^\s*(?:[-*@\\]|\d+[.)] |  )|\w\(.*[^)]$")
_SENTENCE_END = re.compile(r"(?:^| )[A-Za-z]*[a-z]$")


class Form(TypedDict):
    """`cites` matches a citation in any form, and `write` respells it from the groups."""

    cites: Regex
    write: str


@check("review/line-length")
def line_length(context: ReviewContext) -> Hits:
    options = format_options(context.workspace, context.file.path)
    limit, is_formatted = options["ColumnLimit"], True
    for number, line in enumerate(context.file.lines if limit and context.is_covered else (), 1):
        if switch := _FORMAT_SWITCH.search(line):
            is_formatted = switch[1] == "on"
        width = len(line.rstrip().expandtabs(options["TabWidth"]))
        if width > limit and is_formatted and not _UNBREAKABLE.search(line):
            column = max(len(line.rstrip()) - (width - limit), 0) + 1
            yield Hit(number, column, {"width": width, "limit": limit}, width - limit)


def _paragraphs(code: ReviewContext) -> Iterator[list[Token]]:
    """Runs of `//` comments that have their lines to themselves."""
    run: list[Token] = []
    for token in code.everything:
        is_line = token.kind == "comment" and token.text.startswith("//")
        if run and not (is_line and code.file.text.count("\n", run[-1].end, token.offset) == 1):
            yield run
            run = []
        if is_line:
            line, column = code.file.position(token.offset)
            if not code.file.lines[line - 1][: column - 1].strip():
                run.append(token)
    if run:
        yield run


@check("review/full-stop")
def full_stop(context: ReviewContext, min_words: Annotated[int, ("minimum", 1)]) -> Hits:
    for run in _paragraphs(context):
        lines = [token.text.lstrip("/!").removeprefix(" ").rstrip() for token in run]
        if any(re.search(r"[-=*/]{4}", token.text) for token in run):
            continue  # a banner or a heading
        start = max((at + 1 for at, line in enumerate(lines) if not line), default=0)
        text = " ".join(lines := lines[start:])
        is_prose = _SENTENCE_START.match(text) and not any(map(_NOT_PROSE.search, lines))
        if is_prose and len(text.split()) >= min_words and _SENTENCE_END.search(text):
            end = run[-1].offset + len(run[-1].text.rstrip())
            line, column = context.file.position(end - 1)
            limit = format_options(context.workspace, context.file.path)["ColumnLimit"]
            fix = Fix("add a full stop", (context.file.edit(end, end, "."),))
            yield Hit(line, column, fix=None if column == limit else fix)


@check("review/citation-form")
def citation_form(context: ReviewContext, forms: Sequence[Form]) -> Hits:
    for comment in context.everything:
        for form in forms if comment.kind == "comment" else ():
            for match in re.finditer(form["cites"], comment.text):
                if (wanted := match.expand(form["write"])) != match[0]:
                    token = Token("comment", match[0], comment.offset + match.start())
                    yield context.hit(token, fix=wanted, expected=wanted, found=match[0])
