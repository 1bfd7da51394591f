import shutil
from pathlib import Path

import pytest

from ompt_lint.checks.registry import Subject
from ompt_lint.engine.judge import Selection, judge
from ompt_lint.findings.rules import builtin_rules
from ompt_lint.source.workspace import Flags, Workspace


@pytest.fixture(scope="session")
def lint():
    """The loop findings of a file, all of which must have been checked."""
    rules = [rule for rule in builtin_rules().values() if rule.family == "loop"]

    def run(path, version=None, **flags):
        workspace = Workspace()
        subject = Subject(workspace.read(Path(path)), workspace, Flags(**flags), version)
        verdict = judge(subject, Selection(rules, subject.version))
        assert verdict.unchecked == []
        return verdict.findings

    return run


@pytest.fixture(scope="session")
def clang():
    return shutil.which("clang-19") or pytest.skip("needs clang-19")
