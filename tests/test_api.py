import subprocess
import sys
from pathlib import Path

import pytest

import ompt_lint
from tests.samples import WRONG_KIND, places


def test_importing_the_package_imports_nothing_else():
    code = "import sys, ompt_lint; print([m for m in sys.modules if m.startswith('ompt_lint.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_every_public_name_resolves_and_is_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs/api.md").read_text()
    for name in ompt_lint.__all__:
        assert getattr(ompt_lint, name).__name__ == name
        assert f"`{name}" in manual
    with pytest.raises(AttributeError):
        ompt_lint.check_path  # noqa: B018


def test_a_string_does_for_a_path_and_one_path_for_a_list(tree):
    path = tree({"a.cpp": WRONG_KIND, "base.json": '{"version": 1, "findings": []}'}) / "a.cpp"
    settings = ompt_lint.Settings(select="emit", baseline=str(path.with_name("base.json")))
    for given in (path, str(path), [str(path)], iter([path])):
        assert places(ompt_lint.check_paths(given, settings)) == [("emit/wrong-kind", 4)]


def test_so_it_does_for_traces(cli, tmp_path):
    trace = tmp_path / "team.jsonl"
    cli("model", "parallel/team", "-o", trace)
    outcome = ompt_lint.check_traces(str(trace))
    assert (outcome.files, outcome.exit_status()) == ([str(trace)], 0)
