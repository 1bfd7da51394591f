"""The folder from-0.1.0 holds files that release 0.1.0 wrote or accepted. Never regenerate them."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from ompt_lint import Settings, check_paths

FOLDER = Path(__file__).parent / "from-0.1.0"


def test_its_configuration_rules_extension_and_profile_give_its_report(monkeypatch):
    monkeypatch.chdir(FOLDER)
    then = json.loads(Path("report.json").read_text())["findings"]
    now = [asdict(finding) for finding in check_paths(".", use_baseline=False).findings]
    assert len(then) == 5
    assert json.loads(json.dumps(now)) == then


@pytest.mark.parametrize("name", ["baseline.json", "report.json"])
def test_its_baseline_and_its_report_accept_every_finding(name):
    result = check_paths(FOLDER, Settings(baseline=FOLDER / name))
    assert (result.findings, len(result.accepted), result.exit_status("note")) == ([], 5, 0)


def test_its_rules_pass_their_examples(cli):
    assert cli("rules", "--test", "--select", "acme", cwd=FOLDER).returncode == 0
