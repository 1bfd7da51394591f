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
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from ompt_lint.execute.environment import scenario_environment
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import Compiler, Runtime, find_compiler, find_runtime
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.scenario import SUITE_DIR, Scenario, build_scenario, load_scenario
from ompt_lint.trace.requirements import Strictness, requirements
from ompt_lint.triage.expectations import FORMAT_VERSION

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
OWNERS = {
    "runtime": "The runtime's",
    "compiler": "The compiler's",
    "both": "Of both",
    "offload": "The offloading library's",
    "installation": "The installation's",
}
TRAITS = {
    "legal": "The text allows it.",
    "race": "A race.",
    "without_tool": "It also happens without a tool.",
}
RUNS, TIMEOUT = 5, 2
SEEN, NOT_SEEN, NOT_JUDGED = "seen", "not_seen", "not_judged"
Entry = dict[str, Any]


def family(entry: Entry) -> str:
    return str(entry["id"].partition("/")[0])


def scenario_of(entry: Entry) -> Scenario:
    return load_scenario(SUITE_DIR / f"known/{entry['id']}.yaml")


def outcome(examiner: Examiner, entry: Entry, compiler: Compiler, runtime: Runtime) -> str:
    judged = False
    for result in examiner.results([scenario_of(entry)], compiler, [runtime] * RUNS):
        if any(each.deviation_id == entry["id"] for each in result.sightings):
            return SEEN
        # A run that dies of something else shows nothing, and an unnamed error may hide it.
        is_hidden = any(not s.deviation and s.symptom.severity == "error" for s in result.sightings)
        if not result.observation.is_judged or result.observation.is_cut_short or is_hidden:
            break
        judged = True
    return NOT_SEEN if judged else NOT_JUDGED


def check_without_tool(
    examiner: Examiner, entry: Entry, compiler: Compiler, runtime: Runtime
) -> None:
    document = {**scenario_of(entry).document, "start": {"omp_tool": "disabled"}, "callbacks": []}
    results = examiner.results([build_scenario(document, "alone")], compiler, [runtime] * RUNS)
    if (breaks := any(each.breaks_the_program for each in results)) != entry.get(
        "without_tool", False
    ):
        print(f"{entry['id']}: without_tool should be {breaks}")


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
    with open_runner([compiler], list(runtimes.values()), TIMEOUT) as runner:
        examiner = Examiner(runner, Strictness())
        for entry in entries:
            if newer:
                if not (
                    last := max((each for each in entry[SEEN] if isinstance(each, int)), default=0)
                ):
                    continue
                found = outcome(examiner, entry, compiler, runtimes[last])
                store(entry, {compiler.name: found}, "_with")
            else:
                store(
                    entry, {k: outcome(examiner, entry, compiler, r) for k, r in runtimes.items()}
                )
                if entry["requirement"].startswith("run.") and entry[SEEN]:
                    newest = [each for each in entry[SEEN] if isinstance(each, int)] or entry[SEEN]
                    check_without_tool(examiner, entry, compiler, runtimes[newest[-1]])


def versions(entry: Entry, releases: Sequence[int | str]) -> Iterator[str]:
    def found(release: int | str) -> tuple[str, bool]:
        keys = (key for key in (SEEN, NOT_SEEN) if release in entry.get(key, ()))
        return next(keys, NOT_JUDGED), isinstance(release, int)

    for wanted in (SEEN, NOT_SEEN, NOT_JUDGED):
        words = wanted.replace("_", " ").capitalize()
        runs = [list(run) for (key, _), run in groupby(releases, found) if key == wanted]
        if ranges := [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]:
            yield f"{words} on {', '.join(ranges)}."
        yield from (f"{words} with {name}." for name in entry.get(f"{wanted}_with", ()))


def section(entry: Entry, releases: Sequence[int | str]) -> Iterator[str]:
    requirement, scenario = requirements()[entry["requirement"]], scenario_of(entry)
    links = [f"[Scenario](../spec/scenarios/known/{entry['id']}.yaml)"]
    links += (f"[report #{url.rpartition('/')[2]}]({url})" for url in entry.get("reports", ()))
    yield f"### {entry['title']}\n"
    yield textwrap.fill(scenario.document["summary"], 100) + "\n"
    broken = f"`{requirement.id}` ({requirement.reference}): {requirement.says}"
    traits = (words for key, words in TRAITS.items() if entry.get(key))
    yield f"- `{entry['id']}`. {' '.join([OWNERS[entry['owner']] + '.', *traits])}"
    yield f"- {'Noted as' if entry.get('legal') else 'Breaks'} {broken}."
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
    lines += "| Compiler | " + " | ".join(OWNERS.values()) + " |", "|---" * (len(OWNERS) + 1) + "|"
    for name, (title, *_) in COMPILERS.items():
        owners = [entry["owner"] for entry in entries if family(entry) == name]
        lines.append(f"| {title} | " + " | ".join(str(owners.count(o)) for o in OWNERS) + " |")
    lines.append("")
    for name, group in groupby(entries, key=family):
        lines.append(f"## With {COMPILERS[name][0]}\n")
        lines += (line for entry in group for line in section(entry, releases))
    PAGE.write_text("\n".join(lines), encoding="utf-8")
    causes = [{"deviation": entry["id"], "reason": entry["title"]} for entry in entries]
    text = yaml.safe_dump({"version": FORMAT_VERSION, "causes": causes}, sort_keys=False, width=200)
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
