"""Finds every place in the runtime's OMPT code where a mechanical operator applies.

A bug wraps a piece of source in a test of `BUG(n)`, so that one build holds all of them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import callback_signatures

_NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_DIRECTIVE = re.compile(r"\s*#\s*(\w+)(.*)")
_CALL = re.compile(r"ompt_callbacks\.ompt_callback\(\s*ompt_callback_(\w+)\s*\)\s*\(")
_STATEMENT = re.compile(
    r"(?<=[;{}\n])[ \t]*([*(]*[A-Za-z_][\w.>()\[\]*-]*)\s*(\|?=(?!=)|\+\+|--|\()"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Bug:
    """`before` and `after` go around source[start:end]. In them, `@` is the bug's test."""

    operator: str
    start: int
    end: int
    before: str
    after: str = ""


def find_bugs(name: str, source: str) -> list[Bug]:
    code = _ompt_code(name, _NOT_CODE.sub(lambda m: re.sub(r"[^\n]", " ", m[0]), source))
    finders = (_at_callbacks, _at_enumerators, _at_guards, _at_statements, _at_macros, _at_tests)
    random = Random(name)
    return [bug for finder in finders for bug in finder(code, random, name.startswith("ompt-"))]


def _ompt_code(name: str, code: str) -> str:
    """Blanks directives, and every line that is not OMPT's."""
    conditions: list[bool] = []
    lines = []
    continued = False
    for line in code.split("\n"):
        directive = _DIRECTIVE.match(line)
        if directive and directive[1].startswith("if"):
            conditions.append(bool(re.search(r"(?<!!)OMPT_(SUPPORT|OPTIONAL)", directive[2])))
        elif directive and directive[1] in ("else", "elif"):
            conditions[-1] = False
        elif directive and directive[1] == "endif":
            conditions.pop()
        is_ompt = name.startswith("ompt-") or any(conditions)
        kept = is_ompt and not directive and not (continued and line.lstrip().startswith("#"))
        lines.append(line.replace("\\", " ") if kept else " " * len(line))
        continued = line.endswith("\\")
    return "\n".join(lines)


def _arguments(code: str, opening: int) -> list[tuple[int, int]]:
    """The spans of the arguments after the parenthesis at `opening`."""
    spans, depth, start = [], 0, opening + 1
    for index in range(opening, len(code)):
        depth += (code[index] in _CLOSERS) - (code[index] in _CLOSERS.values())
        if not depth or (depth == 1 and code[index] == ","):
            text = code[start:index]
            spans.append((start + len(text) - len(text.lstrip()), start + len(text.rstrip())))
            start = index + 1
        if not depth:
            break
    return spans


def _replaced(operator: str, span: tuple[int, int], other: str) -> Bug:
    return Bug(operator, *span, f"(@ ? {other} : (", "))")


def _at_callbacks(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    for call in _CALL.finditer(code):
        signature = callback_signatures().get(call[1])
        spans = _arguments(code, call.end() - 1)
        if not signature or len(spans) != len(signature.params):
            continue
        if signature.returns == "void":
            yield Bug("event dropped", call.start(), call.start(), "if (@) {} else ")
            yield Bug("event repeated", call.start(), call.start(), "for (int r_ = 1 + @; r_--;) ")
        data = [
            s for s, p in zip(spans, signature.params, strict=True) if p.type == "ompt_data_t *"
        ]
        for span, param in zip(spans, signature.params, strict=True):
            if param.name == "codeptr_ra":
                yield _replaced("address lost", span, "(const void *)0")
                yield _replaced("address in the runtime", span, "(const void *)__kmp_planted_code")
            elif param.type == "ompt_data_t *":
                yield _replaced("data lost", span, "(ompt_data_t *)0")
                for start, end in (other for other in data if other != span):
                    yield _replaced(
                        "other data", span, f"(ompt_data_t *)({' '.join(code[start:end].split())})"
                    )
            elif not param.holds and re.fullmatch(
                r"(unsigned )?int|uint64_t|size_t|ompt_wait_id_t", param.type
            ):
                yield Bug("number off by one", *span, "(@ + (", "))")


def _at_enumerators(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    interface = load_interface("5.2")
    for word in re.finditer(r"(?<!case )\bompt_[a-z_]+\b", code):
        known = interface.enumerators.get(word[0])
        if known and known.enum in interface.enums and not word[0].startswith("ompt_callback_"):
            others = [name for name in interface.enums[known.enum].values if name != word[0]]
            yield _replaced("other enumerator", word.span(), random.choice(others))


def _at_guards(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    guards = list(re.finditer(r"ompt_enabled\.ompt_callback_\w+", code))
    for guard in guards:
        if others := sorted({each[0] for each in guards} - {guard[0]}):
            yield _replaced("other guard", guard.span(), random.choice(others))


def _at_statements(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    for statement in _STATEMENT.finditer(code):
        start, target, is_call = statement.start(1), statement[1], statement[2] == "("
        starts_statement = code[:start].rstrip().endswith((";", "{", "}", ")", "else", ":"))
        if starts_statement and (not is_call or re.fullmatch(r"__ompt_\w+|ompt_set_\w+", target)):
            yield Bug("statement dropped", start, start, "if (@) {} else ")


def _at_macros(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    for store in re.finditer(r"OMPT_STORE_RETURN_ADDRESS\(", code):
        yield _replaced("address not stored", _arguments(code, store.end() - 1)[0], "-1")
    for frame in re.finditer(r"OMPT_GET_FRAME_ADDRESS\(0\)", code):
        yield _replaced("other frame", frame.span(), "OMPT_GET_FRAME_ADDRESS(1)")


def _at_tests(code: str, random: Random, is_library: bool) -> Iterator[Bug]:
    for test in re.finditer(r"\bif \(", code):
        start, end = _arguments(code, test.end() - 1)[0]
        if "ompt_enabled" not in code[start:end]:
            yield Bug("test inverted", start, end, "(@ != !!(", "))")
    for result in re.finditer(r"\breturn ([^;]+);", code) if is_library else ():
        if not re.search(
            r"NULL|nullptr|&|_data|info$|ret$|fn|address|ompt_(work|sync|set)_", result[1]
        ):
            yield Bug("result off by one", *result.span(1), "(@ + (", "))")


def planted(source: str, bugs: dict[int, Bug]) -> str:
    """The source with every bug in it, on its own line still."""
    pieces = []
    for number, bug in bugs.items():
        # At one position: ends before starts, and a wider span outside a narrower one.
        width = bug.end - bug.start or len(source)
        pieces.append((bug.start, 1, -width, number, bug.before.replace("@", f"BUG({number})")))
        pieces.append((bug.end, 0, width, -number, bug.after))
    parts: list[str] = []
    done = 0
    for position, *_, text in sorted(pieces):
        parts += source[done:position], text
        done = position
    return "".join([*parts, source[done:]])
