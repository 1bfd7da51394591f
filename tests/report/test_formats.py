import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ompt_lint.findings.finding import Finding, Outcome, Unchecked
from ompt_lint.report.formats import render
from tests.samples import IGNORED_RESULT, WRONG_KIND

AWKWARD = st.lists(
    st.sampled_from([*"<>&\"'|`*_[]()\\%:,#!~@\n\r\x1b\x00é ", "]]>", "::error::", "<b>", "a"]),
    min_size=1,
).map("".join)


@pytest.fixture
def report(tree, cli):
    folder = tree({"a b.cpp": WRONG_KIND, "tool.c": IGNORED_RESULT, "clean.c": "", "blob.c": "\0"})

    def run(format_name):
        done = cli("check", "--format", format_name, cwd=folder)
        assert (done.returncode, done.stderr) == (2, "")
        return done.stdout

    return run


def with_text(text):
    finding = Finding("emit/wrong-kind", "error", f"a{text}a", 1, 1, f"a{text}a", source_line=text)
    return Outcome([finding], [Unchecked("b", text)])


def test_text_shows_source_caret_expectation_and_reference(report):
    lines = report("text").splitlines()
    assert lines[:7] == [
        "a b.cpp:4:9: error: omp_test_lock reports ompt_mutex_lock; "
        "it must report ompt_mutex_test_lock [emit/wrong-kind]",
        "  4 |         ompt_mutex_lock, id(lock), 0);",
        "    |         ^~~~~~~~~~~~~~~",
        "    = expected: ompt_mutex_test_lock",
        "    = found: ompt_mutex_lock",
        "    = fix: write ompt_mutex_test_lock",
        "    = see: OpenMP 5.1 §3.9.6",
    ]
    assert lines[-2].startswith("blob.c: not checked: holds NUL bytes")
    assert lines[-1] == (
        "1 error, 1 note in 4 files; 1 not fully checked; "
        "judged 1 of 1 registration, 1 callback site"
    )


def test_json_has_the_promised_keys(report):
    document = json.loads(report("json"))
    promised = {
        "rule": "emit/wrong-kind",
        "severity": "error",
        "path": "a b.cpp",
        "line": 4,
        "column": 9,
    }
    assert document["version"] == 1
    assert promised.items() <= document["findings"][0].items()
    assert [entry["path"] for entry in document["unchecked"]] == ["blob.c"]


def test_sarif_satisfies_its_schema(report, corpus):
    [path] = corpus("sarif-schema").glob("*.json")
    document = json.loads(report("sarif"))
    jsonschema.validate(
        document, json.loads(path.read_bytes()), format_checker=jsonschema.FormatChecker()
    )
    [run] = document["runs"]
    location = run["results"][0]["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == "a%20b.cpp"
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [
        r["ruleId"] for r in run["results"]
    ]
    assert run["invocations"][0]["executionSuccessful"] is False


def test_junit_counts_failures_errors_and_clean_files(report):
    suite = ElementTree.fromstring(report("junit"))[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "1"]


def test_github_annotates_each_finding(report):
    heads = [line.rpartition("::")[0] for line in report("github").splitlines()[:2]]
    assert heads == [
        "::error file=a b.cpp,line=4,col=9,title=emit/wrong-kind",
        "::notice file=tool.c,line=3,col=3,title=tool/ignored-set-result",
    ]


@given(AWKWARD)
def test_users_text_stays_text(text):
    outcome = with_text(text)
    assert len(ElementTree.fromstring(render(outcome, "junit"))[0]) == 2
    assert len(render(outcome, "github").splitlines()) == 3
    assert "\x1b" not in render(outcome, "text")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(render(outcome, "markdown"))
    assert {child.type for token in tokens for child in token.children or ()} == {"text"}
    assert [token.type for token in tokens].count("td_open") == 5


def test_the_rule_reference_is_up_to_date(cli):
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text() == cli("rules", "--format", "markdown").stdout


def test_explain_shows_both_examples_and_names_the_nearest_id(cli):
    page = cli("explain", "emit/wrong-kind").stdout
    assert all(
        part in page
        for part in ("Reference: OpenMP", "Reported (", "Not reported (", "--fix makes")
    )
    done = cli("explain", "emit/wrong-knid")
    assert (done.returncode, "did you mean 'emit/wrong-kind'" in done.stderr) == (2, True)
