"""C, written so that it is C++ as well."""

import json
from collections.abc import Iterator
from importlib.resources import files

from ompt_lint.model.code.syntax import Clauses, Lines, Syntax, Text

_TYPES = {"lock": "omp_lock_t", "nest_lock": "omp_nest_lock_t", "event": "omp_event_handle_t"}


class C(Syntax):
    sentinel = "#pragma omp"
    loop_directive = "for"
    true, false = "1", "0"
    has_cleanups = True

    def construct(self, name: str, clauses: Clauses, body: Lines, closing: Clauses = ()) -> Lines:
        return [self.directive(name, *clauses, *closing), *body]

    def scope(self, lines: Lines) -> list[str]:
        inner = list(lines)
        return ["{", *inner, "}"] if inner else ["{}"]

    braces = scope

    def function(self, name: str, lines: Lines) -> list[str]:
        return [f"{'int' if name == 'main' else 'EXPORTED void'} {name}(void) {{", *lines, "}"]

    def unit(self, functions: Lines) -> list[str]:
        prelude = (files(__package__) / "prelude.h").read_text(encoding="utf-8")
        return [*prelude.splitlines(), "", *functions]

    def indented(self, lines: Lines) -> Iterator[str]:
        depth = 0
        for line in lines:
            depth -= line.startswith("}")
            yield "  " * depth + line
            depth += line.endswith("{")

    def variable(self, type: str, name: str, value: object = None, static: bool = False) -> Lines:
        initial = "" if value is None else f" = {value}"
        return [f"{'static ' * static}{_TYPES.get(type, type)} {name}{initial};"]

    def storage(self, type: str, name: str, count: int | None = None) -> Lines:
        pointer = f"{_TYPES.get(type, type)} *"
        return [f"{pointer}{name} = ({pointer})calloc({count or 1}, sizeof *{name});"]

    def index(self, type: str, name: str) -> Lines:
        return ()

    def loop(
        self, type: str, name: str, count: int, stride: int, body: Lines, declares: bool = True
    ) -> Lines:
        # gcc refuses `i < 0` for an unsigned index, so a loop without iterations runs from 1 to 1.
        start, end = (0, count * stride) if count else (1, 1)
        advance = f"{name}++" if stride == 1 else f"{name} += {stride}"
        index = f"{type} {name}" if declares else name
        if stride < 0:
            return [f"for ({index} = {count * -stride}; {name} > 0; {name} -= {-stride})", *body]
        return [f"for ({index} = {start}; {name} < {end}; {advance})", *body]

    def logical(self, name: str, stride: int) -> str:
        return name if stride == 1 else f"{name} / {stride}"

    def when(self, condition: str, lines: Lines, otherwise: Lines = ()) -> list[str]:
        other = list(otherwise)
        return [f"if ({condition}) {{", *lines, *["} else {"] * bool(other), *other, "}"]

    def guard(self, condition: str, block: Lines) -> Lines:
        return [f"if ({condition})", *block]

    def assign(self, name: str, value: object) -> str:
        return f"{name} = {value};"

    def add(self, name: str, amount: object) -> str:
        return f"{name} += {amount};"

    def call(self, name: str, *arguments: object) -> str:
        return f"{name}({', '.join(map(str, arguments))});"

    def discard(self, expression: str) -> str:
        return f"{expression};"

    def argument(self, value: object) -> str:
        return self.quoted(value) if isinstance(value, Text) else str(value)

    def literal(self, value: object) -> str:
        return str(value)

    def quoted(self, text: str) -> str:
        # A backslash keeps "??" from starting a trigraph.
        return json.dumps(text).replace("?", "\\?")

    def element(self, name: str, index: object) -> str:
        return f"{name}[{index}]"

    def section(self, name: str, count: int) -> str:
        return f"{name}[0:{count}]"

    def address(self, name: str) -> str:
        return f"(long){name}"

    def remainder(self, value: str, divisor: int) -> str:
        return f"{value} % {divisor}"

    def lock_test(self, kind: str, lock: str) -> str:
        return f"omp_test_{kind}({lock})"
