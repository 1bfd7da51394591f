"""Free-form Fortran 2008. Loops count from 1, as Fortran programs do."""

import re
from collections.abc import Iterator
from importlib.resources import files

from ompt_lint.model.code.syntax import Clauses, Lines, Syntax, Text

_TYPES = {
    "int": "integer",
    "long": "integer(8)",
    "lock": "integer(omp_lock_kind)",
    "nest_lock": "integer(omp_nest_lock_kind)",
    "event": "integer(omp_event_handle_kind)",
}
_OPENS = re.compile(r"(block|do |else$|recursive |program |if .* then$)")
_CLOSES = ("end ", "else")


class _Declaration(str):
    """Moves to the top of the scope that holds it."""


def _hoisted(lines: Lines) -> list[str]:
    ordered = sorted(lines, key=lambda line: not isinstance(line, _Declaration))
    # As plain strings, they stay here when an outer scope is closed.
    return [str.__str__(line) for line in ordered]


class Fortran(Syntax):
    sentinel = "!$omp"
    loop_directive = "do"
    true, false = ".true.", ".false."
    has_cleanups = False

    def construct(self, name: str, clauses: Clauses, body: Lines, closing: Clauses = ()) -> Lines:
        lines = list(body)
        # A region that starts with BLOCK ends with it, so the end directive would be misread.
        start = ["continue"] * (lines[:1] == ["block"])
        return [
            self.directive(name, *clauses),
            *start,
            *lines,
            self.directive("end", name, *closing),
        ]

    def captured(self, names: Lines) -> str:
        listed = ", ".join(names)
        return listed and f"firstprivate({listed})"

    def scope(self, lines: Lines) -> list[str]:
        inner = list(lines)
        declares = any(isinstance(line, _Declaration) for line in inner)
        return ["block", *_hoisted(inner), "end block"] if declares else inner

    def braces(self, lines: Lines) -> list[str]:
        return list(lines)

    def function(self, name: str, lines: Lines) -> list[str]:
        kind = "program" if name == "main" else "subroutine"
        head = "program main" if name == "main" else f"recursive subroutine {name}() bind(c)"
        uses = ("use omp_lib", "use ompt_lint", "implicit none")
        return [head, *uses, *_hoisted(lines), f"end {kind}"]

    def unit(self, functions: Lines) -> list[str]:
        prelude = (files(__package__) / "prelude.f90").read_text(encoding="utf-8")
        return [*prelude.splitlines(), "", *functions]

    def indented(self, lines: Lines) -> Iterator[str]:
        depth = 0
        for line in lines:
            depth -= line.startswith(_CLOSES)
            yield "  " * depth + line
            depth += bool(_OPENS.match(line))

    def variable(self, type: str, name: str, value: object = None, static: bool = False) -> Lines:
        if static:
            return [_Declaration(f"{_TYPES[type]}, save :: {name} = {value}")]
        declared = _Declaration(f"{_TYPES[type]} :: {name}")
        return [declared] if value is None else [declared, self.assign(name, value)]

    def storage(self, type: str, name: str, count: int | None = None) -> Lines:
        if count is None:
            return [_Declaration(f"{_TYPES[type]}, pointer :: {name}"), f"allocate({name})"]
        declared = _Declaration(f"{_TYPES[type]}, pointer :: {name}(:)")
        return [declared, f"allocate({name}(0:{count - 1}))", self.assign(name, 0)]

    def index(self, type: str, name: str) -> Lines:
        return self.variable(type, name)

    def loop(
        self, type: str, name: str, count: int, stride: int, body: Lines, declares: bool = True
    ) -> Lines:
        step, last = f", {stride}" if stride != 1 else "", self.literal(count * abs(stride))
        bounds = f"{last}, 1" if stride < 0 else f"1, {last}"
        return [f"do {name} = {bounds}{step}", *body, "end do"]

    def logical(self, name: str, stride: int) -> str:
        return f"({name} - 1)" if stride == 1 else f"({name} - 1) / {stride}"

    def when(self, condition: str, lines: Lines, otherwise: Lines = ()) -> list[str]:
        other = list(otherwise)
        return [f"if ({condition}) then", *lines, *["else"] * bool(other), *other, "end if"]

    def assign(self, name: str, value: object) -> str:
        return f"{name} = {self.literal(value)}"

    def call(self, name: str, *arguments: object) -> str:
        return f"call {name}({', '.join(map(str, arguments))})"

    def discard(self, expression: str) -> str:
        return f"call ompt_lint_discard({expression})"

    def argument(self, value: object) -> str:
        if isinstance(value, Text):
            return f"{self.quoted(value)} // char(0)"
        return f"{value}_8" if isinstance(value, int) else f"int({value}, 8)"

    def literal(self, value: object) -> str:
        return f"{value}_8" if isinstance(value, int) and value >= 2**31 else str(value)

    def quoted(self, text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    def element(self, name: str, index: object) -> str:
        return f"{name}({index})"

    def section(self, name: str, count: int) -> str:
        return f"{name}(0:{count - 1})"

    def address(self, name: str) -> str:
        return f"loc({name}(0))"

    def remainder(self, value: str, divisor: int) -> str:
        return f"mod(int({value}), {divisor})"

    def lock_test(self, kind: str, lock: str) -> str:
        return f"omp_test_{kind}({lock})" + (" > 0" if kind == "nest_lock" else "")
