"""Splits Fortran into logical statements and directives, in either source form."""

import logging
import re
from collections.abc import Iterator, Sequence

from fparser.common.readfortran import FortranStringReader, Line
from fparser.common.sourceinfo import FortranFormat
from msgspec import Struct, field

from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops.grammar import grammar

_FREE_SENTINEL = re.compile(r"[ \t]*!\$omp(?![\w$])", re.IGNORECASE)
_FIXED_SENTINEL = re.compile(r"[!c*]\$omp(?!x)", re.IGNORECASE)
_FREE_CONDITIONAL = re.compile(r"^([ \t]*)!\$(?=[ \t&])")
_FIXED_CONDITIONAL = re.compile(r"^()[!cC*]\$(?=[ \d]{3})")
_INCLUDE = re.compile(r"(?i)^([ \t]*)include[ \t]*['\"].*")
_FIXED_WIDTH = 72

# The reader logs what it then passes over; a nest that it spoils is reported as undecided.
logging.getLogger("fparser").addHandler(logging.NullHandler())
logging.getLogger("fparser").propagate = False


class Statement(Struct, frozen=True):
    line: int
    text: str
    label: int | None = None
    name: str | None = None


class DirectiveLine(Struct):
    """The text after the sentinels, in lower case, and where each character came from."""

    line: int
    text: str = ""
    offsets: list[int] = field(default_factory=list)


def logical_lines(file: SourceFile, live: set[int]) -> list[Statement | DirectiveLine]:
    """`live` holds the numbers of the lines that the preprocessor keeps."""
    is_free = file.language == "fortran-free"
    sentinel = _FREE_SENTINEL if is_free else _FIXED_SENTINEL
    conditional = _FREE_CONDITIONAL if is_free else _FIXED_CONDITIONAL
    directives: list[DirectiveLine] = []
    code = []
    continued = False
    for number, line in enumerate(file.lines, 1):
        match = sentinel.match(line) if number in live else None
        if not match:
            # `use` tells a scope that it has unseen names; the reader would open an include.
            kept = _INCLUDE.sub(r"\1use included_", conditional.sub(r"\1  ", line))
            code.append(_without_sequence_number(kept, is_free) if number in live else "")
            continue
        code.append("")
        start = match.end()
        text = _without_sequence_number(line, is_free)[start:].partition("!")[0].rstrip()
        if not is_free:
            continued = text[:1] not in ("", " ", "\t", "0")
            text, start = text[1:], start + 1
        elif continued and text.lstrip().startswith("&"):
            start += text.index("&") + 1
            text = text.partition("&")[2]
        if not continued or not directives:
            directives.append(DirectiveLine(number))
        continued = text.endswith("&")
        text = text.removesuffix("&")
        offset = file.offset(number) + start
        directives[-1].text += "".join(character.lower()[0] for character in text)
        directives[-1].offsets += range(offset, offset + len(text))
    return sorted([*_statements(code, is_free), *directives], key=lambda item: item.line)


def _without_sequence_number(line: str, is_free: bool) -> str:
    """Compilers can be told to read past column 72, so only a card number there is dropped."""
    has_number = re.fullmatch(r"[A-Za-z]{0,5} *\d{3,8}\s*", line[_FIXED_WIDTH:])
    return line[:_FIXED_WIDTH] if has_number and not is_free else line


def _statements(code: Sequence[str], is_free: bool) -> Iterator[Statement]:
    reader = FortranStringReader("\n".join(code) + "\n", ignore_comments=True)
    reader.set_format(FortranFormat(is_free, False))
    reader.exit_on_error = False
    for item in reader:
        if isinstance(item, Line):
            yield Statement(item.span[0], item.line, item.label, item.name and item.name.lower())


def directive_tokens(directive: DirectiveLine, is_free: bool) -> list[Token]:
    """Keywords may run together, as in ENDDO; in fixed form blanks may also split one."""
    known = grammar()
    words = {*known.leaves, "end"} | (set() if is_free else known.clause_names)
    result: list[Token] = []
    run: list[Token] = []
    depth = 0
    for token in [*code_tokens(directive.text), Token("punct", "", 0)]:
        if token.kind == "name" and depth == 0:
            run.append(token)
            continue
        for group in [[each] for each in run] if is_free else [run]:
            offsets = [at for each in group for at in range(each.offset, each.end)]
            pieces = _segmented("".join(each.text for each in group), words)
            for piece in pieces or ():
                result.append(Token("name", piece, offsets[0]))
                del offsets[: len(piece)]
            result += group if pieces is None else ()
        run = []
        depth += (token.text == "(") - (token.text == ")")
        result.append(token)
    return result[:-1]


def _segmented(text: str, words: set[str]) -> list[str] | None:
    endings: dict[int, list[str]] = {len(text): []}
    for start in reversed(range(len(text))):
        fits = [w for w in words if text.startswith(w, start) and start + len(w) in endings]
        if word := max(fits, key=len, default=None):
            endings[start] = [word, *endings[start + len(word)]]
    return endings.get(0)
