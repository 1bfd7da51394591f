"""The ways a project takes ompt-lint in, each outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from tests.samples import RIGHT_KIND, WRONG_KIND

ROOT = Path(__file__).parents[2]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("ompt_lint", "spec", "rules"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(ROOT / name, folder)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Snapshot"], ["tag", "snapshot"]):
        run(*GIT, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_copy_runs_check_and_conform(repository, corpus, tree, source):
    runtime = corpus("runtime-19") / "lib" / "libomp.so"
    folder = tree({"project/lock.cpp": WRONG_KIND, "project/omp-tools.h": "typedef int ompt_id_t;"})
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, repository)
        [requirement] = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", requirement)
    command = folder / "venv/bin/ompt-lint"
    report = run(
        command,
        "check",
        "--format",
        "json",
        status=1,
        cwd=folder / "project",
        env={"HOME": str(folder)},
    )
    assert [f["rule"] for f in json.loads(report)["findings"]] == [
        "emit/wrong-kind",
        "header/wrong-type",
    ]
    options = "--runtime", runtime, "--select", "locks", "--format", "json", "-o", "out.json"
    subprocess.run([command, "conform", *options], cwd=folder)
    assert "pass" in {
        result["verdict"] for result in json.loads((folder / "out.json").read_text())["results"]
    }


def test_the_hooks_block_a_bad_commit_and_let_a_good_one_through(
    repository, tree, tmp_path_factory
):
    def configuration(hook):
        entry = {"repo": repository.as_uri(), "rev": "snapshot", "hooks": [{"id": hook}]}
        return {".pre-commit-config.yaml": yaml.safe_dump({"repos": [entry]})}

    def commit(files, status):
        tree(files)
        run(*GIT, "add", ".", **where)
        return run(*GIT, "commit", "-m", "Change", status=status, **where)

    folder = tree(configuration("ompt-lint"))
    where = {
        "cwd": folder,
        "env": os.environ | {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("hooks"))},
    }
    run(*GIT, "init", "-q", **where)
    run(sys.executable, "-m", "pre_commit", "install", **where)
    assert "lock.cpp:4:9: error" in commit({"lock.cpp": WRONG_KIND}, status=1)
    assert "Passed" in commit({"lock.cpp": RIGHT_KIND}, status=0)
    assert "emit/wrong-kind" in commit(
        {"lock.cpp": WRONG_KIND, **configuration("ompt-lint-diff")}, status=1
    )
    run(*GIT, "commit", "--no-verify", "-m", "Force it in", **where)
    assert "Passed" in commit({"lock.cpp": "int unrelated;\n" + WRONG_KIND}, status=0)


def test_the_actions_steps_annotate_and_fail(repository, tree):
    folder = tree({"project/a $(b)/lock.cpp": WRONG_KIND, "project/other.cpp": WRONG_KIND})
    expressions = {
        "${{ steps.python.outputs.python-path }}": sys.executable,
        "${{ inputs.paths }}": "a $(b)\n",
        "${{ inputs.sarif }}": "out.sarif",
    }
    runner = {
        "RUNNER_TEMP": str(folder),
        "GITHUB_ACTION_PATH": str(repository),
        "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
    }
    _, *steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    for step, status in zip(steps, (0, 1), strict=True):
        env = (
            os.environ
            | runner
            | {name: expressions.get(value, "") for name, value in step["env"].items()}
        )
        output = run(
            "bash",
            "-eo",
            "pipefail",
            "-c",
            step["run"],
            status=status,
            cwd=folder / "project",
            env=env,
        )
    assert output.startswith("::error file=a $(b)/lock.cpp,line=4")
    assert "1 error in 1 file" in (folder / "summary.md").read_text()
    assert len(json.loads((folder / "project/out.sarif").read_text())["runs"][0]["results"]) == 1


def test_the_lowest_allowed_dependencies_work(repository, tree):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = [requirement.partition(",")[0].replace(">=", "==") for requirement in listed]
    folder = tree({"project/é b.cpp": WRONG_KIND})
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", "--no-compile", repository, *lowest)
    command, project = folder / "venv/bin/ompt-lint", folder / "project"
    assert "--write-baseline" in run(command, "check", "--help")
    assert "Missing argument" in run(command, "explain", status=2)
    run(command, "rules", "--test", "--select", "loop", "header", "review")
    for step in (["init", "-q"], ["add", "."]):
        run(*GIT, *step, cwd=project)
    assert "emit/wrong-kind" in run(command, "check", "--diff", "HEAD", cwd=project, status=1)
