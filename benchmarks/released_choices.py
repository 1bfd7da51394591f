"""Rewrites spec/profiles/released-choices.yaml from runs of the suite on released runtimes.

python benchmarks/released_choices.py RUNTIME... [--runs 2]
"""

import argparse
from collections import defaultdict
from itertools import product

import yaml

from ompt_lint.execute.conform import run_suite
from ompt_lint.spec.data import SPEC_DIR
from ompt_lint.triage.choices import joined

HEADING = """\
# For each question of choices.yaml, the answers that released runtimes give. None is demanded, but
# tools were written against them. benchmarks/released_choices.py writes this file.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="+")
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_args()
    answers: dict[str, set[str]] = defaultdict(set)
    for compiler, _ in product(("clang-19", "gcc"), range(options.runs)):
        for result in run_suite(options.runtimes, compiler=compiler).results:
            for (question, _), values in result.observation.choices.items():
                if values and not result.observation.has_race:
                    answers[question] |= {*values, joined(values)}
    listed = {question: sorted(each) for question, each in sorted(answers.items())}
    text = yaml.safe_dump(
        {"version": 1, "answers": listed}, default_flow_style=None, sort_keys=False, width=400
    )
    (SPEC_DIR / "profiles/released-choices.yaml").write_text(HEADING + text)


if __name__ == "__main__":
    main()
