"""How many damaged traces the checker rejects, and how many valid ones.

python benchmarks/fuzz_mutants.py [--first 1000] [--scenarios 500]
"""

import argparse

from ompt_lint.fuzz.mutants import MUTATIONS, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--scenarios", type=int, default=500)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.scenarios)
    result = score(seeds, mutants_each=5, orders_each=10)
    print("| Mutation | Forbidden | Rejected |\n|---|---|---|")
    for mutation in MUTATIONS:
        print(f"| {mutation} | {result.forbidden[mutation]} | {result.rejected[mutation]} |")
    totals = f"{result.forbidden.total()} | {result.rejected.total()} ({result.share_rejected:.2%})"
    print(f"| all | {totals} |\n")
    print(f"{result.allowed} more mutants may be valid, and are not counted.")
    print(f"{len(result.false_alarms)} of {result.valid_traces} valid orders were rejected.")
    for name in result.false_alarms:
        print(f"false alarm: {name}")
    for name, count in result.survivors.most_common():
        print(f"survived {count} times: {name}")


if __name__ == "__main__":
    main()
