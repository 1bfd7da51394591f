"""Status 0 means judged and clean; input past a limit is refused; outside formats are obeyed."""

import json
import os
from xml.etree import ElementTree

import pytest

from ompt_lint import InputError, Settings, check_paths, render
from ompt_lint.engine import time_limit
from ompt_lint.engine.compile_commands import CompileCommands
from ompt_lint.findings.finding import Finding, Outcome
from ompt_lint.source.workspace import Flags
from tests.engine.test_own_rules import RULE
from tests.samples import RIGHT_KIND, WRONG_KIND, places


def test_a_folder_with_nothing_to_judge_fails_but_an_unrelated_file_passes(cli, tree):
    root = tree({"main.c": "int main(void) { return 0; }\n"})
    done = cli("check", root)
    assert (done.returncode, "nothing to judge" in done.stderr) == (2, True)
    assert cli("check", root / "main.c").returncode == 0


@pytest.mark.parametrize("text", ["", "/* ompt_id_t */\n", "#pragma once\n"])
def test_an_empty_public_header_is_not_clean(tree, text):
    result = check_paths(tree({"omp-tools.h": text}) / "omp-tools.h")
    assert (result.exit_status(), "nothing to judge" in result.unchecked[0].cause) == (2, True)


def test_json_says_what_was_judged(tree):
    judged = json.loads(render(check_paths(tree({"a.cpp": RIGHT_KIND})), "json"))["judged"]
    assert (judged["files"], judged["callback_sites"], judged["registrations"]) == (1, 1, 0)


def chain(branches, body):
    return "#if 0\n" + "".join(f"#elif V == {n}\n{body}" for n in range(branches)) + "#endif\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (chain(400, WRONG_KIND), "over 64 configurations"),
        (chain(600, "int a;\n") + WRONG_KIND, "limit of 500 #if"),
        (WRONG_KIND + "int a[] = {" + "1," * 60_000 + "};", "limit of 100,000 characters"),
        (WRONG_KIND + "1,1,1,1,1,\n" * 101_000, "limit of 1,000,000 tokens"),
    ],
    ids=["configurations", "tests", "line", "tokens"],
)
def test_input_past_a_limit_is_refused(tree, text, cause):
    [entry] = check_paths(tree({"a.cpp": text})).unchecked
    assert cause in entry.cause


def test_a_long_chain_is_judged_when_few_branches_matter(tree):
    assert len(places(check_paths(tree({"a.cpp": chain(400, "int a;\n") + WRONG_KIND})))) == 1


def test_a_rule_that_backtracks_is_stopped_and_the_others_still_run(tree, monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", 0.1)
    rule = RULE.replace("forbidden-names", "forbidden-pattern")
    rule = rule.replace("names: [printf]", r"pattern: '(\w+\s*)+@'")
    root = tree({"lint/a.yaml": rule, "a.cpp": WRONG_KIND})
    result = check_paths(root, Settings(rule_dirs=root / "lint", cache=False))
    assert [finding.rule for finding in result.findings] == ["emit/wrong-kind"]
    assert "acme/no-printf went over its limit" in result.unchecked[0].cause


def test_an_empty_rule_file_and_a_closed_input_are_named(cli, tree):
    root = tree({"lint/a.yaml": "# Soon.\n"})
    assert "a.yaml: is empty" in cli("rules", "--rules", root / "lint").stderr
    assert "input is closed" in cli("check", "-", preexec_fn=lambda: os.close(0)).stderr


@pytest.mark.parametrize(
    ("line", "is_missing"),
    [
        ("// This test REQUIRES: ompt", False),
        ("// REQUIRES: {{omp[t]}}, linux", False),
        ("// REQUIRES: {{(linux|darwin)}} && ompt", False),
        ("// REQUIRES: {{ompt-.*}}", True),
        ("// END.\n// REQUIRES: ompt", True),
    ],
)
def test_requires_is_read_as_lit_reads_it(tree, line, is_missing):
    test = f'// RUN: %libomp-compile-and-run\n{line}\n#include "callback.h"\n'
    found = places(check_paths(tree({"a.c": test})))
    assert found == [("lit/missing-requires", 1)] * is_missing


def test_compile_commands_in_their_less_common_forms(tree):
    arguments = ["cc", "@flags", "--define-macro", "A=1", "--define-macro=B", "-DC", "-U", "C"]
    entry = {"directory": ".", "file": "a.c", "command": None, "arguments": arguments}
    files = {"flags": "@more '-DD=a b'", "more": "--include-directory=inc --std=c11"}
    root = tree({"compile_commands.json": json.dumps([entry]), **files})
    flags = CompileCommands(root).flags_for(root / "a.c")
    assert flags == Flags((root / "inc",), ("D=a b", "A=1", "B"), "c11")
    tree({"compile_commands.json": json.dumps([entry | {"arguments": None}])})
    with pytest.raises(InputError, match="neither a command nor arguments"):
        CompileCommands(root)


def test_junit_names_are_unique_and_sarif_braces_are_doubled():
    twins = [Finding("emit/wrong-kind", "error", "a.c", 1, 1, text) for text in ("{0}", "{1}")]
    outcome = Outcome(twins, files=["a.c", "b.c", "c.c"])
    cases = ElementTree.fromstring(render(outcome, "junit")).iter("testcase")
    assert len({case.get("name") for case in cases}) == 4
    assert json.loads(render(outcome, "sarif"))["runs"][0]["results"][0]["message"] == {
        "text": "{{0}}"
    }
