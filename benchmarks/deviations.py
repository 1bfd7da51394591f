"""Runs the known deviations on released runtimes, and rewrites what is said of them.

python benchmarks/deviations.py CORPUS_FOLDER [--only ID...] [--newer COMPILER...]

The outcomes go into spec/deviations.yaml, and from there into docs/deviations.md and
docs/deviations/known.yaml. `--only` without an id measures nothing. With `--newer`, those
compilers are measured, on one runtime, in place of the releases.
"""

import argparse
import re
import textwrap
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from ompt_lint.execute.bench import Bench, open_bench, scenario_environment
from ompt_lint.execute.toolchain import Compiler, Runtime, find_compiler, find_runtime
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.scenario import Scenario, load_scenario
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.requirements import Strictness, requirements

ROOT = Path(__file__).parent.parent
DATA, FOLDER, PAGE = (
    ROOT / "spec/deviations.yaml",
    ROOT / "docs/deviations",
    ROOT / "docs/deviations.md",
)
MARKER = "<!-- benchmarks/deviations.py writes the rest. -->\n"
# For each family: its name, its command and its language.
COMPILERS = {
    "clang": ("clang 19", "clang-19", "c"),
    "gcc": ("gcc 12", "gcc", "c"),
    "flang": ("flang 19", "flang-new-19", "fortran"),
}
OWNERS = {"runtime": "The runtime's", "compiler": "The compiler's", "both": "Of both"}
RUNS, RUNS_OF_A_RACE, TIMEOUT = 5, 100, 2
# Some races show only while other OpenMP programs compete for the cores.
RIVALS = 3
SEEN, NOT_SEEN, NOT_JUDGED = "seen", "not_seen", "not_judged"
Entry = dict[str, Any]


def family(entry: Entry) -> str:
    return str(entry["id"].partition("/")[0])


def scenario_of(entry: Entry) -> Scenario:
    return load_scenario(FOLDER / f"{entry['id']}.yaml")


def is_race(entry: Entry) -> bool:
    return "/race-" in entry["id"]


def outcome(bench: Bench, entry: Entry, compiler: Compiler, runtime: Runtime) -> str:
    since = requirements()[entry["requirement"]].since
    bench.strictness = Strictness(None if since == VERSIONS[0] else since)
    if not is_race(entry):
        return repeated(bench, entry, compiler, [runtime] * RUNS)
    arguments = bench, entry, compiler, [runtime] * RUNS_OF_A_RACE
    with ProcessPoolExecutor(RIVALS) as pool:
        rivals = [pool.submit(repeated, *arguments) for _ in range(RIVALS)]
    return min((rival.result() for rival in rivals), key=(SEEN, NOT_SEEN, NOT_JUDGED).index)


def repeated(bench: Bench, entry: Entry, compiler: Compiler, runs: list[Runtime]) -> str:
    judged = False
    for result in bench.results([scenario_of(entry)], compiler, runs):
        if any(failure.requirement == entry["requirement"] for failure in result.failures):
            return SEEN
        # A run that dies of something else shows nothing.
        if result.verdict not in ("pass", "fail") or result.events[-1].get("status") != 0:
            break
        judged = True
    return NOT_SEEN if judged else NOT_JUDGED


def store(entry: Entry, outcomes: dict[Any, str], suffix: str = "") -> None:
    """Changes only the entry's own lines, so that the file keeps its layout."""
    print(entry["id"], outcomes, flush=True)
    head, start, rest = DATA.read_text(encoding="utf-8").partition(f"  - id: {entry['id']}\n")
    own, following, tail = rest.partition("  - id: ")
    own = re.sub(rf"    (not_)?seen{suffix}: .*\n", "", own)
    for key in (SEEN, NOT_SEEN):
        entry[key + suffix] = [name for name, found in outcomes.items() if found == key]
        if entry[key + suffix] or key + suffix == SEEN:
            own += f"    {key}{suffix}: [{', '.join(map(str, entry[key + suffix]))}]\n"
    DATA.write_text(head + start + own + following + tail, encoding="utf-8")


def measure(
    entries: Sequence[Entry], compiler: Compiler, runtimes: dict[Any, Runtime], newer: bool
) -> None:
    with open_bench([compiler], list(runtimes.values()), Strictness(), TIMEOUT) as bench:
        for entry in entries:
            if newer:
                last = max(release for release in entry[SEEN] if isinstance(release, int))
                found = outcome(bench, entry, compiler, runtimes[last])
                store(entry, {compiler.name: found}, "_with")
            else:
                store(entry, {k: outcome(bench, entry, compiler, r) for k, r in runtimes.items()})


def versions(entry: Entry, releases: Sequence[int | str]) -> Iterator[str]:
    def found(release: int | str) -> tuple[str, bool]:
        keys = (key for key in (SEEN, NOT_SEEN) if release in entry.get(key, ()))
        return next(keys, NOT_JUDGED), isinstance(release, int)

    for wanted in (SEEN, NOT_SEEN, NOT_JUDGED):
        words = wanted.replace("_", " ").capitalize()
        runs = [list(run) for (key, _), run in groupby(releases, found) if key == wanted]
        if ranges := [f"{run[0]}" + f" to {run[-1]}" * (len(run) > 1) for run in runs]:
            yield f"{words} on {', '.join(ranges)}."
        yield from (f"{words} with {name}." for name in entry.get(f"{wanted}_with", ()))


def section(entry: Entry, releases: Sequence[int | str]) -> Iterator[str]:
    requirement, scenario = requirements()[entry["requirement"]], scenario_of(entry)
    links = [f"[{'A race' if is_race(entry) else 'Scenario'}](deviations/{entry['id']}.yaml)"]
    links += (f"[report #{url.rpartition('/')[2]}]({url})" for url in entry.get("reports", ()))
    yield f"### {entry['title']}\n"
    yield textwrap.fill(scenario.document["summary"], 100) + "\n"
    broken = f"`{requirement.id}` ({requirement.reference}): {requirement.says}"
    yield f"- {OWNERS[entry['owner']]}. Breaks {broken}."
    yield f"- {' '.join(versions(entry, releases))} {', '.join(links)}.\n"
    if scenario.has("ask", "sample"):
        return
    language = COMPILERS[family(entry)][2]
    main = Writer(marks=False, checks=False, language=language).write(scenario, "main").lines
    body = [line[2:] for line in main[1:-1] if not line.strip().startswith(("use ", "implicit "))]
    settings = [f"{name}={value}" for name, value in scenario_environment(scenario).items()]
    settings += [f"-O{scenario.optimize}"] if scenario.optimize else []
    comment = [f"{'//' if language == 'c' else '!'} {' '.join(settings)}"] * bool(settings)
    yield "\n".join([f"```{language}", *comment, *body, "```\n"])


def write_documents(entries: Sequence[Entry], releases: Sequence[int | str]) -> None:
    lines = [PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER]
    lines += "| Compiler | " + " | ".join(OWNERS.values()) + " |", "|---|---|---|---|"
    for name, (title, *_) in COMPILERS.items():
        owners = [entry["owner"] for entry in entries if family(entry) == name]
        lines.append(f"| {title} | " + " | ".join(str(owners.count(o)) for o in OWNERS) + " |")
    lines.append("")
    for name, group in groupby(entries, key=family):
        lines.append(f"## With {COMPILERS[name][0]}\n")
        lines += (line for entry in group for line in section(entry, releases))
    PAGE.write_text("\n".join(lines), encoding="utf-8")
    failures = [
        {
            "scenario": entry["id"].partition("/")[2],
            "compiler": f"{family(entry)} *",
            "requirement": entry["requirement"],
            "reason": entry["title"],
        }
        for entry in entries
    ]
    text = yaml.safe_dump({"version": 1, "failures": failures}, sort_keys=False, width=100)
    (FOLDER / "known.yaml").write_text(f"# Written by benchmarks/deviations.py.\n{text}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="*")
    parser.add_argument("--newer", nargs="+")
    options = parser.parse_args()
    document = yaml.safe_load(DATA.read_text(encoding="utf-8"))
    entries, releases = document["deviations"], document["releases"]
    chosen = [entry for entry in entries if options.only is None or entry["id"] in options.only]
    builder = find_compiler(COMPILERS["clang"][1])
    runtimes = {r: find_runtime(options.corpus / f"runtime-{r}".lower(), builder) for r in releases}
    compilers = map(find_compiler, options.newer) if options.newer else None
    for compiler in compilers or (find_compiler(*each[1:]) for each in COMPILERS.values()):
        if own := [entry for entry in chosen if family(entry) == compiler.family]:
            measure(own, compiler, runtimes, bool(options.newer))
    write_documents(entries, releases)


if __name__ == "__main__":
    main()
