"""Runs the whole suite many times on each runtime, and counts the verdicts and causes that vary.

python benchmarks/conform_stability.py RUNTIME... [--runs 20]
"""

import argparse
from collections import Counter, defaultdict

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.results import VERDICTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="+")
    parser.add_argument("--runs", type=int, default=20)
    options = parser.parse_args()
    seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    causes: dict[str, Counter[tuple[str, bool, bool]]] = defaultdict(Counter)
    for _ in range(options.runs):
        conformance = run_suite(options.runtimes)
        for library, found in conformance.causes.items():
            causes[library.name].update(
                (c.id, c.severity == "error", bool(c.deviation)) for c in found
            )
        for result in conformance.results:
            seen[result.runtime.name][result.scenario.name][result.verdict] += 1
    print(f"| Runtime | {' | '.join(VERDICTS)} | Errors | Notes | Unnamed | What varies |")
    print("|---" * 9 + "|")
    for runtime, scenarios in seen.items():
        usual = Counter(verdicts.most_common(1)[0][0] for verdicts in scenarios.values())
        varying = [f"{name} {dict(each)}" for name, each in scenarios.items() if len(each) > 1]
        counts = " | ".join(str(usual[verdict]) for verdict in VERDICTS)
        own = causes[runtime]
        varying += (f"{name} in {n}" for (name, *_), n in own.items() if n < options.runs)
        errors, unnamed = sum(is_error for _, is_error, _ in own), sum(not key[2] for key in own)
        kinds = f"{errors} | {len(own) - errors} | {unnamed}"
        print(f"| {runtime} | {counts} | {kinds} | {', '.join(varying) or 'nothing'} |")


if __name__ == "__main__":
    main()
