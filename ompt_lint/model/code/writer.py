"""Writes the frame of a scenario's program: marks around each step, and checks of the result."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ompt_lint.model.code.c import C
from ompt_lint.model.code.fortran import Fortran
from ompt_lint.model.code.syntax import Lines, Syntax, Text
from ompt_lint.model.steps import Step

if TYPE_CHECKING:
    from ompt_lint.model.scenario import Scenario

LANGUAGES: dict[str, Syntax] = {"c": C(), "c++": C(), "fortran": Fortran()}
THREAD = "omp_get_thread_num()"
FIRST_THREAD = f"{THREAD} == 0"
# Starts a line that only says which step the following lines belong to.
_OWNER = "\0"


@dataclass(frozen=True)
class Code:
    """`owners` has, for each line, the number of the innermost step that it belongs to."""

    lines: list[str]
    owners: list[int]

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


@dataclass
class Writer:
    """`marks` adds the calls that the model reads; `checks` makes the program check its result.

    A reproducer has no marks. It may call its tool at the step and phase of `probe`, have the stack
    painted before each step, and tell the tool the `answers` of routines.
    """

    marks: bool = True
    checks: bool = True
    language: str = "c"
    probe: tuple[int, str] | None = None
    paints: bool = False
    answers: bool = False
    scenario: "Scenario" = field(init=False)
    _name: str = field(init=False, default="")
    _outlined: list[str] = field(init=False, default_factory=list)

    @property
    def syntax(self) -> Syntax:
        return LANGUAGES[self.language]

    def write(self, scenario: "Scenario", name: str, first: Lines = (), last: Lines = ()) -> Code:
        """The scenario as a function, between `first` and `last`."""
        self.scenario, self._name, self._outlined = scenario, name, []
        verdicts = [
            self.helper("expect_done", step.number, Text(f"the work done by {step.kind}"))
            for step in scenario.steps.values()
            if self._is_counted(step)
        ]
        function = self.syntax.function(
            name, [*first, *self._step(scenario.root), *verdicts, *last]
        )
        lines, owners, owner = [], [], 0
        for line in (*self._outlined, *function):
            if line.startswith(_OWNER):
                owner = int(line[1:])
            else:
                lines.append(line)
                owners.append(owner)
        return Code(list(self.syntax.indented(lines)), owners)

    def function(self, scenario: "Scenario", head: str) -> str:
        """The scenario as a C function that has the given first line."""
        first = self.syntax.function("main", ())[0]
        return self.write(scenario, "main").text.replace(first, f"{head} {{", 1)

    def helper(self, name: str, *arguments: object) -> str:
        return self.syntax.call(f"ompt_lint_{name}", *map(self.syntax.argument, arguments))

    def check(self, step: Step, what: str, expected: object, found: object) -> list[str]:
        return [self.helper("expect", step.number, Text(what), expected, found)] * self.checks

    def due(self, step: Step, amount: object, condition: str = "") -> list[str]:
        """Each run of a body counts its number plus one as done. This is what that must come to."""
        if not self._is_counted(step):
            return []
        call = [self.helper("due", step.number, amount)]
        return self.syntax.when(condition, call) if condition else call

    def done(self, step: Step, amount: object) -> list[str]:
        return [self.helper("done", step.number, amount)] * self._is_counted(step)

    def reduction(self, step: Step) -> str:
        modifier = "task, " if step["task_modifier"] else ""
        return f"reduction({modifier}+: sum{step.number})" if step["reduction"] else ""

    def body(
        self,
        step: Step,
        value: object = 0,
        size: object = 0,
        first: Lines = (),
        last: Lines = (),
        braces: bool = True,
    ) -> list[str]:
        """The block with the steps that `step` holds. `value` numbers this run of it."""
        s, number = self.syntax, step.number
        lines = [*first, *self.done(step, f"{value} + 1")]
        if any(
            inner["only"] is not None or (inner["orders"] and self.checks) for inner in step.steps
        ):
            lines[:0] = s.variable("long", f"at{number}", value)
        if step.variables:
            lines += s.storage("long", f"deps{number}", len(step.variables) + len(step.steps))
        lines += (line for inner in step.steps for line in self._step(inner))
        lines += last
        untied = step["untied"] if step.definition.creates_tasks else step["in_untied"]
        untied = untied and not step.definition.starts_members
        opening = "begin", number, f"s{number}", value, size
        lines = self._marked(f"b{number}", opening, "end", lines, untied)
        return s.scope(lines) if braces else lines

    def team_state(self, team: Step, static: bool = False) -> tuple[list[str], list[str]]:
        """Declares what the team's steps share, and checks it when the team is done."""
        inner = (s for s in team.walk() if s is not team and s.outer.team is team)
        states = [step.definition.team_state(step, self, static) for step in inner]
        return [x for before, _ in states for x in before], [
            x for _, after in states for x in after
        ]

    def in_thread(self, step: Step, lines: Lines) -> Lines:
        """Runs the lines in a new thread, and joins it. Only C has this."""
        name, token = f"{self._name}_thread{step.number}", f"s{step.number}"
        self._outlined += f"{_OWNER}{step.number}", f"static void {name}(long {token}) {{"
        self._outlined += (*lines, "}", f"{_OWNER}0")
        return [self.helper("in_thread", name, token if self.marks else 0)]

    def _is_counted(self, step: Step) -> bool:
        # The tasks of a long taskloop have nowhere to count.
        counts = step.definition.counts_work and not (
            step.definition.creates_tasks and step["marked"] is False
        )
        return self.checks and counts and not step["may_skip"] and not step["cancelled"]

    def _step(self, step: Step) -> Lines:
        s, outer = self.syntax, step.parent.number if step.parent else 0
        value = s.address(f"deps{outer}") if step["depends"] else 0
        opening = "enter", step.number, f"b{outer}" if step.parent else 0, value
        code = step.definition.code(step, self)
        lines = self._marked(f"s{step.number}", opening, "leave", code, step["in_untied"])
        if step["only"] is not None:
            lines = s.when(f"at{outer} == {step['only']}", lines)
        elif self.marks:
            lines = s.scope(lines)
        return [f"{_OWNER}{step.number}", *lines, f"{_OWNER}{outer}"]

    def _marked(
        self, token: str, opening: tuple[object, ...], closing: str, lines: Lines, untied: bool
    ) -> list[str]:
        s, (name, *arguments) = self.syntax, opening
        if not self.marks:
            before, after = (
                [self.helper("probe")] if self.probe == (arguments[0], phase) else []
                for phase in (name, closing)
            )
            painting = [self.helper("paint")] if self.paints and name == "enter" else []
            return [*before, *painting, *lines, *after]
        call = f"ompt_lint_{name}({', '.join(map(s.argument, arguments))})"
        opened = s.variable("long", token, call)
        # An untied task also leaves its blocks, and runs their cleanups, each time it is suspended.
        if s.has_cleanups and not untied and self.scenario.has("cancel"):
            return [*opened, f"AT_EXIT({closing}, {token});", *lines]
        return [*opened, *lines, self.helper(closing, token)]
