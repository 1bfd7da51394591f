"""Runs the whole suite many times on each runtime, and counts the verdicts that vary.

python benchmarks/conform_stability.py RUNTIME... [--runs 20]
"""

import argparse
from collections import Counter, defaultdict

from ompt_lint.execute.bench import VERDICTS
from ompt_lint.execute.conform import run_suite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="+")
    parser.add_argument("--runs", type=int, default=20)
    options = parser.parse_args()
    seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for _ in range(options.runs):
        for result in run_suite(options.runtimes).results:
            seen[result.runtime.name][result.scenario.name][result.verdict] += 1
    print(f"| Runtime | {' | '.join(VERDICTS)} | Verdicts that vary |\n{'|---' * 6}|")
    for runtime, scenarios in seen.items():
        usual = Counter(verdicts.most_common(1)[0][0] for verdicts in scenarios.values())
        varying = [f"{name} {dict(each)}" for name, each in scenarios.items() if len(each) > 1]
        counts = " | ".join(str(usual[verdict]) for verdict in VERDICTS)
        print(f"| {runtime} | {counts} | {', '.join(varying) or 'none'} |")


if __name__ == "__main__":
    main()
