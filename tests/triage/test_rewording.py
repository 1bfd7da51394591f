"""No gate, grouping or deviation depends on the words of a message."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

# Runs the command with every message, requirement and title in other words.
REWORDED = """\
import re
from ompt_lint.findings.rules import RULES_DIR
from ompt_lint.spec.data import SPEC_DIR, builtin, read_builtin

def reword(table, key):
    placeholders = re.findall(r"{\\w+}", table[key])
    table[key] = " ".join(["otherwise:", *placeholders[::-1], str(len(table[key]))])

for table in (builtin("wording.yaml")[part] for part in ("problems", "terms", "conditions")):
    for key in table:
        reword(table, key)
for path in (RULES_DIR / "trace").glob("*.yaml"):
    reword(read_builtin(path), "message")
for path in (SPEC_DIR / "sequences").glob("*.yaml"):
    for requirement in read_builtin(path)["requirements"]:
        reword(requirement, "says")
for deviation in builtin("deviations.yaml")["deviations"]:
    reword(deviation, "title")

from ompt_lint.cli.app import main
main()
"""
# Runtime 9 has many defects that no deviation names. These scenarios do not depend on timing.
SELECTED = ("locks/test-*", "parallel/team", "parallel/nested", "start/mandatory*", "tasks/untied")


def both_ways(cli, *arguments):
    plain = cli(*arguments, "--format", "json")
    command = [sys.executable, "-c", REWORDED, *map(str, arguments), "--format", "json"]
    reworded = subprocess.run(command, capture_output=True, text=True, check=False)
    assert plain.returncode == reworded.returncode, reworded.stderr
    return plain.returncode, json.loads(plain.stdout), json.loads(reworded.stdout)


@pytest.mark.parametrize("release", [9, 16])
def test_conform_finds_and_accepts_the_same_causes(cli, clang, corpus, tmp_path, release):
    run = "conform", "--runtime", corpus(f"runtime-{release}"), *(f"--select={s}" for s in SELECTED)
    assert cli(*run, "--write-known", tmp_path / "known").returncode == 0
    status, plain, reworded = both_ways(cli, *run, "--known", tmp_path / "known", "--fail-on-stale")
    titles = [[cause.pop("title") for cause in each["causes"]] for each in (plain, reworded)]
    assert (status, plain["causes"]) == (0, reworded["causes"])
    assert set(titles[0]).isdisjoint(titles[1])
    assert any(cause["deviation"] for cause in plain["causes"])


def test_trace_finds_and_accepts_the_same_causes(cli, build, tmp_path):
    program, environment = build(
        Path(__file__).with_name("stored").joinpath("traced.c").read_text()
    )
    cli("record", "--inquire", "-o", trace := tmp_path / "run.ompt", "--", program, env=environment)
    _, plain, reworded = both_ways(cli, "trace", trace)
    kept = [
        [(f["line"], f["requirement"], f["deviation"]) for f in each["findings"]]
        for each in (plain, reworded)
    ]
    assert sorted(kept[0], key=str) == sorted(kept[1], key=str) != []
    assert all("otherwise:" in each["message"] for each in reworded["findings"])
    cli("trace", trace, "--write-known", tmp_path / "known")
    assert (
        both_ways(cli, "trace", trace, "--known", tmp_path / "known", "--fail-on", "note")[0] == 0
    )
