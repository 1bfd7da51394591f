"""The results by runtime, by requirement, and by callback and entry point."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from ompt_lint.execute.bench import Result
from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.model.judge import RUN_RULES, Failure, first_of_each_requirement
from ompt_lint.report.conform.tables import tally, titles
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import ALWAYS, CALLBACK_PREFIX, PAIRED, SOMETIMES, callback_signatures
from ompt_lint.trace.requirements import Requirement

Status = Literal["reliable", "unreliable", "absent", "not exercised"]
_LOOKUPS = ("inquiry.lookup", "target.tracing-entry-points")


@dataclass
class Breach:
    """One requirement, with the first finding of each result that breaks it."""

    requirement: Requirement
    cases: list[tuple[Result, Failure]] = field(default_factory=list)

    @property
    def is_grave(self) -> bool:
        return any(failure.first.rule in RUN_RULES for _, failure in self.cases)

    @property
    def by_scenario(self) -> dict[str, list[tuple[Result, Failure]]]:
        found = defaultdict(list)
        for result, failure in self.cases:
            found[result.scenario.name].append((result, failure))
        return found

    @property
    def runtimes(self) -> list[Runtime]:
        return list(dict.fromkeys(result.runtime for result, _ in self.cases))

    @property
    def names(self) -> list[str]:
        """The callbacks and entry points that it concerns."""
        failures = (f for result, _ in self.cases for f in result.failures)
        names = {name for f in failures if f.requirement == self.requirement.id for name in f.names}
        return [name for name in interface_names() if name in names]


@dataclass(frozen=True)
class Use:
    """`because` are the requirements that make it unreliable; `answer` is ompt_set_callback's."""

    status: Status
    because: tuple[str, ...] = ()
    answer: str = ""


@dataclass(frozen=True)
class Standing:
    runtime: Runtime
    title: str
    broken: int
    grave: int
    interface: str
    tally: str


def breaches(conformance: Conformance, warnings: bool = False) -> list[Breach]:
    """Crashes, hangs and wrong results come first, then what shows in the most scenarios."""
    found: dict[str, Breach] = {}
    for result in conformance.results:
        findings = result.warnings if warnings else result.failures
        for failure in first_of_each_requirement(findings):
            breach = found.setdefault(failure.requirement, Breach(failure.first.requirement))
            breach.cases.append((result, failure))
    return sorted(
        found.values(), key=lambda b: (not b.is_grave, -len(b.by_scenario), b.requirement.id)
    )


def differences(conformance: Conformance) -> list[tuple[Requirement, list[str]]]:
    """The requirements on which the runtimes differ, with a word for each runtime."""
    judged = {
        (r.scenario.name, r.runtime) for r in conformance.results if r.verdict in ("pass", "fail")
    }

    def word(breach: Breach, runtime: Runtime) -> str:
        names = breach.by_scenario
        broken = sum(
            any(result.runtime == runtime for result, _ in cases) for cases in names.values()
        )
        if broken:
            return "broken" if broken == len(names) else f"broken in {broken} of {len(names)}"
        return "holds" if any((name, runtime) in judged for name in names) else "not judged"

    rows = [
        (b.requirement, [word(b, r) for r in conformance.runtimes]) for b in breaches(conformance)
    ]
    return [(requirement, words) for requirement, words in rows if len(set(words)) > 1]


def interface_names() -> list[str]:
    callbacks = (CALLBACK_PREFIX + name for name in callback_signatures())
    return [*callbacks, *load_interface(None).entry_points]


def interface(conformance: Conformance) -> dict[str, list[Use]]:
    """Every callback and entry point under its full name, with a cell for each runtime."""
    names = interface_names()
    columns = [
        dict(_uses(names, [result for result in conformance.results if result.runtime == runtime]))
        for runtime in conformance.runtimes
    ]
    return {name: [column[name] for column in columns] for name in names}


def _uses(names: Sequence[str], results: Sequence[Result]) -> Iterator[tuple[str, Use]]:
    answers, used, broken = dict[str, str](), set[str](), defaultdict(set)
    for result in results:
        answers |= dict(result.header.callbacks) if result.header else {}
        used |= result.used
        for failure in result.failures:
            for name in failure.names:
                broken[name].add(failure.requirement)
    for name in names:
        answer = str(answers.get(name.removeprefix(CALLBACK_PREFIX), ""))
        because = tuple(sorted(broken[name]))
        status: Status = "reliable" if name in used else "not exercised"
        if answer not in ("", ALWAYS, PAIRED, SOMETIMES) or set(because) & set(_LOOKUPS):
            status = "absent"
        elif because or answer in (PAIRED, SOMETIMES):
            status = "unreliable"
        yield name, Use(status, because, "" if answer == ALWAYS else answer)


def ranking(conformance: Conformance) -> list[Standing]:
    """Best first. A runtime gains nothing by lacking what it would get wrong: most scenarios
    passed decides, and then fewest requirements broken.
    """
    names, uses, found = titles(conformance), interface(conformance), breaches(conformance)
    standings = []
    for column, runtime in enumerate(conformance.runtimes):
        own = [breach for breach in found if runtime in breach.runtimes]
        statuses = [cells[column].status for cells in uses.values()]
        verdicts = [result.verdict for result in conformance.results if result.runtime == runtime]
        standing = Standing(
            runtime,
            names[runtime],
            broken=len(own),
            grave=sum(breach.is_grave for breach in own),
            interface=", ".join(f"{statuses.count(each)} {each}" for each in get_args(Status)[1:]),
            tally=tally(conformance, runtime),
        )
        standings.append((-verdicts.count("pass"), standing.broken, column, standing))
    return [standing for *_, standing in sorted(standings)]


def conditions(conformance: Conformance) -> dict[str, str]:
    """How the run was made."""
    version, scenarios = (
        conformance.strictness.version,
        {r.scenario.name for r in conformance.results},
    )
    options = [f"--{name} {value}" for name, value in conformance.options.items()]
    return {
        "Compiler": conformance.compiler.name,
        "Held to": f"OpenMP {version}"
        if version
        else "what every version from OpenMP 5.0 to 6.0 requires",
        "Scenarios": f"{len(scenarios)} of {conformance.suite_size or len(scenarios)}",
        "Options": " ".join([*options, *["--pedantic"] * conformance.strictness.pedantic])
        or "none",
        "Date": f"{conformance.date:%Y-%m-%d %H:%M} UTC",
    }
