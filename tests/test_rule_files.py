import shutil

import pytest

from ompt_lint.engine.examples import example_failures
from ompt_lint.findings.rules import builtin_rules
from ompt_lint.spec.data import read_validated


@pytest.mark.parametrize("rule", builtin_rules().values(), ids=list(builtin_rules()))
def test_rule_is_valid_and_its_examples_behave(rule):
    read_validated(rule.origin, "rule")
    assert rule.id == f"{rule.origin.parent.name}/{rule.origin.stem}"
    if rule.family == "exercise" and not shutil.which("clang-19"):
        pytest.skip("needs clang-19, its sanitizers and libomp-19-dev")
    assert list(example_failures(rule)) == []
