"""Generates a scenario's C."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ompt_lint.execute.recorder_source import c_file
from ompt_lint.model.nesting import needs_wide_index
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import TEAMS, Options, Step

Lines = Iterable[str]
_THREAD = "omp_get_thread_num()"
_FIRST_THREAD = f"{_THREAD} == 0"
_TASK_FLAGS = {
    "untied": "untied",
    "mergeable": "mergeable",
    "final": "final(1)",
    "nogroup": "nogroup",
}


def batch_source(scenarios: Sequence[Scenario]) -> str:
    """One translation unit with a function for each scenario, named by `entry_point`."""
    parts = ["#include <omp.h>", "void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);"]
    parts += [c_file("marks.h"), c_file("checks.h")]
    parts += (Writer().function(s, f"void {entry_point(i)}(void)") for i, s in enumerate(scenarios))
    return "\n".join(parts)


def plain_source(scenario: Scenario) -> str:
    """The scenario as a program to read or to record, without marks or checks."""
    main = Writer(marks=False, checks=False).function(scenario, "int main(void)")
    return f"#include <omp.h>\n#include <stdlib.h>\n\n{main}"


def entry_point(index: int) -> str:
    return f"scenario_{index}"


def features(scenario: Scenario) -> set[str]:
    """What the scenario asks of a compiler; spec/profiles/toolchains.yaml has the names."""
    return {
        name for step in scenario.steps.values() for name in step_features(step.kind, step.facts)
    }


def step_features(kind: str, facts: Options) -> set[str]:
    found = {kind.removesuffix("_data")} & {"target", "error", "control_tool"}
    found |= {name for name in ("detach", "hint") if facts.get(name)}
    found |= {name for item in facts.get("depend", ()) for name in item} - {"in", "out", "inout"}
    found |= (
        {"taskgroup_in_untied_task"} if kind == "taskgroup" and facts.get("in_untied") else set()
    )
    found |= {facts["transform"]} if facts.get("transform") else set()
    return found | ({"masked_filter"} if facts.get("filter") else set())


def indented(lines: Lines) -> Iterator[str]:
    depth = 0
    for line in lines:
        depth -= line.startswith("}")
        yield "  " * depth + line
        depth += line.endswith("{")


def _pragma(*words: object) -> str:
    return " ".join(["#pragma omp", *(str(word) for word in words if word)])


def _fresh(c_type: str, name: str, count: int = 1) -> str:
    """Storage that outlives its block, since a task may."""
    return f"{c_type} *{name} = calloc({count}, sizeof *{name});"


@dataclass
class Writer:
    """`marks` adds the calls that the model reads; `checks` makes the program check its result."""

    marks: bool = True
    checks: bool = True

    def function(self, scenario: Scenario, head: str) -> str:
        counted = [s for s in scenario.steps.values() if self._is_counted(s)]
        verdicts = (
            f'expect({s.number}, "the work done by {s.kind}", due[{s.number}], ran[{s.number}]);'
            for s in counted
        )
        lines = [f"{head} {{", *self._step(scenario.root), *verdicts, "}"]
        return "\n".join(indented(lines)) + "\n"

    def _is_counted(self, step: Step) -> bool:
        counts = step.kind in (*TEAMS, "loop", "distribute", "sections", "single", "masked", "task")
        counts |= step.kind == "taskloop" and step["marked"]
        return self.checks and counts and not step["may_skip"] and not step["cancelled"]

    def _check(self, step: Step, what: str, expected: object, found: str) -> Lines:
        return [f'expect({step.number}, "{what}", {expected}, {found});'] if self.checks else []

    def _due(self, step: Step, amount: object, condition: str = "") -> Lines:
        guard = f"if ({condition}) " if condition else ""
        return [f"{guard}ADD(due[{step.number}], {amount});"] if self._is_counted(step) else []

    def _scope(self, step: Step, opening: str, closing: str, lines: Lines, untied: bool) -> Lines:
        if not self.marks:
            return list(lines)
        # An untied task also leaves its blocks, and runs their cleanups, each time it is suspended.
        if untied:
            return [opening, *lines, f"{closing}({step.number});"]
        return [f"{opening} {closing}_AT_EXIT({step.number});", *lines]

    def _step(self, step: Step) -> Lines:
        write: Callable[[Step], Lines] = getattr(self, f"_{step.kind}")
        within = f"b{step.parent.number}" if step.parent else "0"
        value = f"deps{within[1:]}" if step["depends"] else "0"
        opening = f"ENTER({step.number}, {within}, {value});"
        lines = self._scope(step, opening, "LEAVE", write(step), bool(step["in_untied"]))
        if step["only"] is not None:
            return [f"if (at{within[1:]} == {step['only']}) {{", *lines, "}"]
        return ["{", *lines, "}"] if self.marks else lines

    def _body(
        self, step: Step, value: str = "0", size: str = "0", first: Lines = (), last: Lines = ()
    ) -> Lines:
        number = step.number
        lines = [*first]
        if self._is_counted(step):
            lines.append(f"ADD(ran[{number}], {value} + 1);")
        in_order = self.checks and step.holds("ordered", "doacross")
        if in_order or any(inner["only"] is not None for inner in step.steps):
            lines.insert(0, f"long at{number} = {value};")
        if step.variables:
            lines.append(_fresh("long", f"deps{number}", len(step.variables) + len(step.steps)))
        lines += (line for inner in step.steps for line in self._step(inner))
        lines += last
        untied = step["untied"] if "untied" in step.facts else step["in_untied"]
        opening = f"BEGIN({number}, {value}, {size});"
        lines = list(
            self._scope(step, opening, "END", lines, bool(untied and step.kind not in TEAMS))
        )
        return ["{", *lines, "}"] if lines else ["{}"]

    def _team_state(self, team: Step, storage: str = "") -> tuple[list[str], list[str]]:
        """Declares what the team's worksharing steps share, and checks it when the team is done."""
        before: list[str] = []
        after: list[str] = []
        inner = [s for s in team.walk() if s is not team and s.parent and s.parent.team is team]
        for step in inner:
            if step["reduction"] and step.kind != "parallel":
                before.append(f"{storage}long sum{step.number} = 0;")
                after += self._check(step, "the reduction", step["count"], f"sum{step.number}")
            if self.checks and step.holds("ordered", "doacross"):
                before.append(f"{storage}long next{step.number} = 0;")
        return before, after

    def _scenario(self, step: Step) -> Lines:
        before, after = self._team_state(step, "static ")
        if step["shares_locks"]:
            for kind in ("lock", "nest_lock"):
                before += [
                    _fresh(f"omp_{kind}_t", f"shared_{kind}"),
                    f"omp_init_{kind}(shared_{kind});",
                ]
                after.append(f"omp_destroy_{kind}(shared_{kind});")
        body = list(self._body(step))
        return [*before, *(body if self.marks else body[1:-1]), *after]

    def _finish(self, step: Step) -> Lines:
        return [_pragma("barrier")]

    def _parallel(self, step: Step) -> Lines:
        number, size = step.number, "omp_get_num_threads()"
        before, after = self._team_state(step)
        first = list(self._due(step, f"{size} * ({size} + 1) / 2", _FIRST_THREAD))
        if step["reduction"]:
            before.append(f"long sum{number} = 0{f', size{number} = 0' if self.checks else ''};")
            first.append(f"sum{number} += 1;")
            first += [f"if ({_FIRST_THREAD}) size{number} = {size};"] if self.checks else []
            after += self._check(step, "the reduction", f"size{number}", f"sum{number}")
        clauses = f"num_threads({step['threads']})", not step["if"] and "if(0)", _reduction(step)
        body = self._body(step, _THREAD, size, first)
        return [*before, _pragma("parallel", *clauses), *body, *after]

    def _teams(self, step: Step) -> Lines:
        size = "omp_get_num_teams()"
        first = self._due(step, f"{size} * ({size} + 1) / 2", "omp_get_team_num() == 0")
        widest = max(inner["threads"] or 1 for inner in step.walk())
        return [
            _pragma(f"teams num_teams({step['teams']}) thread_limit({widest})"),
            *self._body(step, "omp_get_team_num()", size, first),
        ]

    def _for(self, step: Step, directive: str, condition: str) -> Lines:
        """A loop whose body runs once for each logical iteration of the directive."""
        number, count, factor = step.number, step["count"], step["factor"]
        index = step["index"] or ("long" if needs_wide_index(step) else "int")
        i, j, stride = f"i{number}", f"j{number}", step["stride"] or 1
        advance = f"{i}++" if stride == 1 else f"{i} += {stride}"
        # gcc refuses `i < 0` for an unsigned index, so a loop without iterations runs from 1 to 1.
        start, end = (0, step["iterations"] * stride) if count else (1, 1)
        loops = [f"for ({index} {i} = {start}; {i} < {end}; {advance})"]
        logical = i if stride == 1 else f"{i} / {stride}"
        if step["collapse"]:
            loops.append(f"for ({index} {j} = 0; {j} < {step['collapse']}; {j}++)")
            logical = f"({logical} * {step['collapse']} + {j})"
        elif step["transform"] == "reverse":
            loops.insert(0, _pragma("reverse"))
            logical = f"({count - 1} - {logical})"
        elif step["transform"] == "interchange":
            outer = f"for (int {j} = 0; {j} < {factor}; {j}++)"
            loops = [_pragma("interchange"), outer, *loops, f"if ({j} == 0)"]
        elif step["transform"]:
            clause = "tile sizes" if step["transform"] == "tile" else "unroll partial"
            loops = [_pragma(f"{clause}({factor})"), *loops, f"if ({logical} % {factor} == 0)"]
            logical = f"{logical} / {factor}"
        adds = [f"sum{number} += 1;"] if step["reduction"] else []
        if step["marked"]:
            due = self._due(step, count * (count + 1) // 2, condition)
            return [*due, directive, *loops, *self._body(step, logical, first=adds)]
        if step.kind == "taskloop":
            check = () if step["may_skip"] else self._check(step, "the final index", end, i)
            head = [f"{index} {i} = 0;", f"{directive} lastprivate({i})"]
            return [*head, loops[0].replace(f"({index} ", "("), "{}", *check]
        done = f"done{number}"
        total = [f"ADD(ran[{number}], {done});"] if self._is_counted(step) else []
        head = [f"long {done} = 0;", *self._due(step, count, condition), directive]
        return [*head, *loops, "{", f"{done}++;", *adds, "}", *total]

    def _loop(self, step: Step) -> Lines:
        modifier = "monotonic: " if step["monotonic"] else ""
        chunk = f", {step['chunk']}" if step["chunk"] else ""
        directive = _pragma(
            "for",
            step["schedule"] and f"schedule({modifier}{step['schedule']}{chunk})",
            step["collapse"] and "collapse(2)",
            step.holds("ordered") and "ordered",
            step.holds("doacross") and "ordered(1)",
            _reduction(step),
            step["nowait"] and "nowait",
        )
        return self._for(step, directive, _FIRST_THREAD)

    def _distribute(self, step: Step) -> Lines:
        directive = _pragma(
            "distribute", step["chunk"] and f"dist_schedule(static, {step['chunk']})"
        )
        return self._for(step, directive, "omp_get_team_num() == 0")

    def _taskloop(self, step: Step) -> Lines:
        sizes = (f"{name}({step[name]})" for name in ("grainsize", "num_tasks") if step[name])
        return self._for(step, _pragma("taskloop", *sizes, *_task_clauses(step)), "")

    def _sections(self, step: Step) -> Lines:
        adds = [f"sum{step.number} += 1;"] if step["reduction"] else []
        yield from self._due(step, step["count"] * (step["count"] + 1) // 2, _FIRST_THREAD)
        yield from (_pragma("sections", _reduction(step), step["nowait"] and "nowait"), "{")
        for index in range(step["count"]):
            yield _pragma("section")
            yield from self._body(step, str(index), first=adds)
        yield "}"

    def _single(self, step: Step) -> Lines:
        directive = _pragma("single", step["nowait"] and "nowait")
        return [*self._due(step, 1, _FIRST_THREAD), directive, *self._body(step)]

    def _masked(self, step: Step) -> Lines:
        # master is masked filter(0), and every compiler and runtime knows it.
        directive = _pragma(f"masked filter({step['filter']})" if step["filter"] else "master")
        return [*self._due(step, 1, f"{_THREAD} == {step['filter']}"), directive, *self._body(step)]

    def _barrier(self, step: Step) -> Lines:
        return [_pragma("barrier")]

    def _done_flag(self, task: Step) -> str:
        assert task.parent
        slot = len(task.parent.variables) + task.parent.steps.index(task)
        return f"deps{task.parent.number}[{slot}]"

    def _antecedents_done(self, step: Step) -> Iterator[str]:
        for earlier in () if step["may_skip"] else step.antecedents():
            flag = f"READ({self._done_flag(earlier)})"
            yield from self._check(step, "the completion of an antecedent task", 1, flag)

    def _task(self, step: Step) -> Lines:
        event = f"event{step.number}"
        last = [f"ADD({self._done_flag(step)}, 1);"] if step["depends"] and self.checks else []
        last += [f"omp_fulfill_event({event});"] if step["detach"] == "self" else []
        yield from self._due(step, 1)
        if step["detach"]:
            yield f"omp_event_handle_t {event};"
        yield _pragma("task", *_task_clauses(step), step["detach"] and f"detach({event})")
        yield from self._body(step, first=self._antecedents_done(step), last=last)
        if step["detach"] == "parent":
            yield f"omp_fulfill_event({event});"

    def _taskwait(self, step: Step) -> Lines:
        return [_pragma("taskwait", *_task_clauses(step)), *self._antecedents_done(step)]

    def _taskgroup(self, step: Step) -> Lines:
        return [_pragma("taskgroup"), *self._body(step)]

    def _taskyield(self, step: Step) -> Lines:
        return [_pragma("taskyield")]

    def _exclusive_body(self, step: Step, mutex: int) -> Lines:
        inside = f"occupied[{mutex}]"
        first = self._check(step, "the number of tasks already inside", 0, f"ADD({inside}, 1)")
        return self._body(step, first=first, last=[f"ADD({inside}, -1);"] if self.checks else [])

    def _lock(self, step: Step) -> Lines:
        kind, lock = _lock_of(step)
        if not step["shared"]:
            yield _fresh(f"omp_{kind}_t", lock)
            hinted = f"omp_init_{kind}_with_hint({lock}, omp_sync_hint_{step['hint']});"
            yield hinted if step["hint"] else f"omp_init_{kind}({lock});"
        request = f"omp_{'test' if step['test'] else 'set'}_{kind}({lock})"
        yield f"if ({request}) {{" if step["test"] else f"{request};"
        yield from [f"{request};"] * step["inner_depth"]
        body = self._exclusive_body(step, step["nest"] + 1) if step["shared"] else self._body(step)
        yield from (line for line in body if body != ["{}"])
        yield from [f"omp_unset_{kind}({lock});"] * step["depth"]
        if step["test"]:
            free = () if step["shared"] else self._check(step, "the test of a free lock", 1, "0")
            yield " else ".join(["}", *free])
        if not step["shared"]:
            yield f"omp_destroy_{kind}({lock});"

    def _failed_test(self, step: Step) -> Lines:
        kind, lock = _lock_of(step["lock"])
        wrong = self._check(step, "the test of a lock that another task owns", 0, "1")
        return [f"if (omp_test_{kind}({lock})) {{", *wrong, f"omp_unset_{kind}({lock});", "}"]

    def _critical(self, step: Step) -> Lines:
        if hint := step["hint"]:
            return [_pragma(f"critical({hint}) hint(omp_sync_hint_{hint})"), *self._body(step)]
        return [_pragma("critical"), *self._exclusive_body(step, 0)]

    def _in_order(self, step: Step) -> Lines:
        assert step.parent
        loop = step.parent.number
        check = self._check(step, "the iteration whose turn it is", f"at{loop}", f"next{loop}++")
        return self._body(step, first=check)

    def _ordered(self, step: Step) -> Lines:
        return [_pragma("ordered"), *self._in_order(step)]

    def _doacross(self, step: Step) -> Lines:
        assert step.parent
        sink = _pragma(f"ordered depend(sink: i{step.parent.number} - {step.parent['stride']})")
        return [sink, *self._in_order(step), _pragma("ordered depend(source)")]

    def _atomic(self, step: Step) -> Lines:
        return [f"static long count{step.number};", _pragma("atomic"), f"count{step.number}++;"]

    def _flush(self, step: Step) -> Lines:
        return [_pragma("flush")]

    def _cancel(self, step: Step) -> Lines:
        return [_pragma("cancel", _cancelled_construct(step))]

    def _cancellation_point(self, step: Step) -> Lines:
        passed = self._body(step) if self.marks else []
        return [_pragma("cancellation point", _cancelled_construct(step)), *passed]

    def _target(self, step: Step) -> Lines:
        data, count = f"data{step.number}", step["elements"]
        yield _fresh("int", data, count)
        yield _pragma(f"target map({step['map']}: {data}[0:{count}])", step["nowait"] and "nowait")
        yield f"for (int i = 0; i < {count}; i++) {data}[i] = 7;"
        if step["nowait"]:
            yield _pragma("taskwait")
        if "from" in step["map"]:
            yield from self._check(step, "the value from the device", 7, f"{data}[{count - 1}]")

    def _target_data(self, step: Step) -> Lines:
        data, section = f"data{step.number}", f"data{step.number}[0:{step['elements']}]"
        yield from (_fresh("int", data, step["elements"]), f"{data}[0] = 7;")
        yield _pragma(f"target enter data map(to: {section})")
        if step["update"]:
            yield _pragma(f"target update to({section})")
        yield _pragma(f"target exit data map(from: {section})")
        yield from self._check(step, "the value from the device", 7, f"{data}[0]")

    def _error(self, step: Step) -> Lines:
        # A backslash keeps "??" from starting a trigraph.
        message = json.dumps(step["message"]).replace("?", "\\?")
        return [_pragma(f"error at(execution) severity(warning) message({message})")]

    def _control_tool(self, step: Step) -> Lines:
        return [f"omp_control_tool({step['command']}, {step['modifier']}, 0);"]


def _reduction(step: Step) -> str:
    return f"reduction(+: sum{step.number})" if step["reduction"] else ""


def _task_clauses(step: Step) -> Iterator[str]:
    assert step.parent
    if step["if"] is False:
        yield "if(0)"
    yield from (clause for option, clause in _TASK_FLAGS.items() if step[option])
    for name, kind in step.dependences.items():
        yield f"depend({kind}: deps{step.parent.number}[{step.parent.variables.index(name)}])"


def _lock_of(step: Step) -> tuple[str, str]:
    kind = "nest_lock" if step["nest"] else "lock"
    return kind, f"shared_{kind}" if step["shared"] else f"lock{step.number}"


def _cancelled_construct(step: Step) -> str:
    return "for" if step["construct"] == "loop" else str(step["construct"])
