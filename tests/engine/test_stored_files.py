"""The folder from-0.1.0 holds files that release 0.1.0 wrote or accepted. Never regenerate them."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from ompt_lint import Settings, check_paths

REMOVED_CHECK = """\
check: tool/no-openmp-in-callbacks
with: {routines: 'omp_get_w\\w+'}
message: "{what} is called for {event}"
"""
ITS_PATTERN = """\
check: code/pattern
with:
  pattern: [$ROUTINE(...), '#pragma omp $DIRECTIVE']
  where: {ROUTINE: 'omp_get_w\\w+'}
  not_defined_here: [ROUTINE]
  inside: callback
message: "{head} is called for {event}"
"""


@pytest.fixture
def folder(tmp_path):
    """A copy after the one upgrade step that the changelog asks for."""
    copy = Path(shutil.copytree(Path(__file__).parent / "from-0.1.0", tmp_path / "project"))
    rule = copy / "lint/no-clock.yaml"
    rule.write_text(rule.read_text().replace(REMOVED_CHECK, ITS_PATTERN))
    return copy


def test_its_configuration_rules_extension_and_profile_give_its_report(folder, monkeypatch):
    monkeypatch.chdir(folder)
    then = json.loads(Path("report.json").read_text())["findings"]
    [clock] = (finding for finding in then if finding["rule"] == "acme/no-clock")
    clock["found"] = "omp_get_wtime()"
    now = [asdict(finding) for finding in check_paths(".", use_baseline=False).findings]
    assert len(then) == 5
    assert json.loads(json.dumps(now)) == then


@pytest.mark.parametrize("name", ["baseline.json", "report.json"])
def test_its_baseline_and_its_report_accept_every_finding(folder, name):
    result = check_paths(folder, Settings(baseline=folder / name))
    assert (result.findings, len(result.accepted), result.exit_status("note")) == ([], 5, 0)


def test_its_rules_pass_their_examples(folder, cli):
    assert cli("rules", "--test", "--select", "acme", cwd=folder).returncode == 0
