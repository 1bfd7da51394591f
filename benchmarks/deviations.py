"""Runs the known deviations on released runtimes, and rewrites the list in docs/deviations.md.

python benchmarks/deviations.py CORPUS_FOLDER
"""

import argparse
import textwrap
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from pathlib import Path

from ompt_lint.execute.bench import Bench, open_bench, scenario_environment
from ompt_lint.execute.known import KnownFailure, read_known_failures
from ompt_lint.execute.program import Writer
from ompt_lint.execute.toolchain import Compiler, Runtime, find_compiler, find_runtimes
from ompt_lint.model.scenario import Scenario, load_scenario
from ompt_lint.trace.requirements import Strictness, requirements

FOLDER = Path(__file__).parent.parent / "docs/deviations"
PAGE = FOLDER.with_suffix(".md")
MARKER = "<!-- benchmarks/deviations.py writes the rest. -->\n"
RELEASES = ("9", "10", "12", *map(str, range(14, 24)), "Intel")
COMPILERS = {"clang": "clang-19", "gcc": "gcc"}
RUNS, RUNS_OF_A_RACE, TIMEOUT = 5, 100, 2
# Some races show only while other OpenMP programs compete for the cores.
RIVALS = 3
SEEN, NOT_SEEN, NOT_JUDGED = "Seen on", "Not seen on", "Not judged on"


def outcome(bench: Bench, entry: KnownFailure, compiler: Compiler, runtime: Runtime) -> str:
    if not is_race(entry):
        return repeated(bench, entry, compiler, [runtime] * RUNS)
    arguments = bench, entry, compiler, [runtime] * RUNS_OF_A_RACE
    with ProcessPoolExecutor(RIVALS) as pool:
        rivals = [pool.submit(repeated, *arguments) for _ in range(RIVALS)]
    return min((rival.result() for rival in rivals), key=(SEEN, NOT_SEEN, NOT_JUDGED).index)


def repeated(bench: Bench, entry: KnownFailure, compiler: Compiler, runs: list[Runtime]) -> str:
    judged = False
    for result in bench.results([load_scenario(scenario_path(entry))], compiler, runs):
        if any(failure.requirement == entry.requirement for failure in result.failures):
            return SEEN
        # A run that dies of something else shows nothing.
        if result.verdict not in ("pass", "fail") or result.events[-1].get("status") != 0:
            break
        judged = True
    return NOT_SEEN if judged else NOT_JUDGED


def ranges(outcomes: dict[str, str], wanted: str) -> str:
    groups = groupby(outcomes, key=lambda release: (outcomes[release], release.isdigit()))
    runs = (list(releases) for (found, _), releases in groups if found == wanted)
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


def section(entry: KnownFailure, scenario: Scenario, outcomes: dict[str, str]) -> Iterator[str]:
    requirement = requirements()[entry.requirement]
    versions = (
        f"{o} {ranges(outcomes, o)}."
        for o in (SEEN, NOT_SEEN, NOT_JUDGED)
        if o in outcomes.values()
    )
    link = scenario_path(entry).relative_to(PAGE.parent)
    yield f"### {entry.reason}\n"
    yield textwrap.fill(scenario.document["summary"], 100) + "\n"
    yield f"- Breaks `{requirement.id}` ({requirement.reference}): {requirement.says}."
    yield f"- {' '.join(versions)} [{'A race' if is_race(entry) else 'Scenario'}]({link}).\n"
    main = Writer(marks=False, checks=False).function(scenario, "main").splitlines()
    settings = [f"{name}={value}" for name, value in scenario_environment(scenario).items()]
    settings += [f"-O{scenario.optimize}"] if scenario.optimize else []
    code = [f"// {' '.join(settings)}"] * bool(settings) + [line[2:] for line in main[1:-1]]
    yield "\n".join(["```c", *code, "```\n"])


def family(entry: KnownFailure) -> str:
    return entry.compiler.split()[0]


def scenario_path(entry: KnownFailure) -> Path:
    return FOLDER / family(entry) / f"{entry.scenario}.yaml"


def is_race(entry: KnownFailure) -> bool:
    return entry.scenario.startswith("race-")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    lines = [PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER]
    for name, entries in groupby(read_known_failures(FOLDER / "known.yaml"), key=family):
        compiler = find_compiler(COMPILERS[name])
        runtimes = find_runtimes([corpus / f"runtime-{r.lower()}" for r in RELEASES], compiler)
        lines.append(f"## With {compiler.name}\n")
        with open_bench([compiler], runtimes, Strictness(), TIMEOUT) as bench:
            for entry in entries:
                scenario = load_scenario(scenario_path(entry))
                outcomes = {
                    release: outcome(bench, entry, compiler, runtime)
                    for release, runtime in zip(RELEASES, runtimes, strict=True)
                }
                print(f"{name}/{entry.scenario}: {ranges(outcomes, SEEN) or 'none'}", flush=True)
                lines += section(entry, scenario, outcomes)
    PAGE.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
