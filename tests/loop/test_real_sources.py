import re

import pytest

from ompt_lint.languages import language_of

EXPECTATION = re.compile(r"expected-error(?:-re)?(?:@([+-]\d+))?\s*\{\{")


def error_lines(findings):
    return {finding.line for finding in findings if finding.severity == "error"}


def sources(folder):
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and language_of(path)]


def test_errors_are_on_exactly_the_lines_where_clangs_tests_expect_them(corpus, lint):
    expected, found = set(), set()
    for path in sources(corpus("llvm-19") / "clang" / "test"):
        for number, line in enumerate(path.read_text().split("\n"), 1):
            expected |= {(path, number + int(away or 0)) for away in EXPECTATION.findall(line)}
        found |= {(path, line) for line in error_lines(lint(path))}
    assert len(expected) == 76
    assert found == expected


def test_the_arbs_examples_have_only_the_errors_that_they_mark(corpus, lint):
    paths = sources(corpus("arb-examples") / "loop_transformations")
    assert len(paths) > 30
    for path in paths:
        is_deliberate = "@@expect:\tct-error" in path.read_text()
        assert len(error_lines(lint(path))) == (3 if is_deliberate else 0), path


@pytest.mark.parametrize("release", ["llvm-14", "llvm-16", "llvm-19"])
def test_the_runtimes_own_sources_are_clean(corpus, lint, release):
    paths = sources(corpus(release) / "openmp")
    assert len(paths) > 400
    assert [finding for path in paths for finding in lint(path)] == []
