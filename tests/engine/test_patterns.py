"""Users' structural patterns."""

from pathlib import Path

import pytest
import yaml

from ompt_lint import InputError, Settings, check_paths, fix_paths

TOOL = """\
#define TRACE(text) printf("%s", text)
static void helper(void) { printf("helper"); }
static void on_end(ompt_data_t *data) {
  if (verbose) printf("%d %d", count(1, 2), 3);
  TRACE("macro");
  pool.printf("member");
  helper();
  if (!data->ptr) return;
  free(data->ptr);
  free(other);
  state.items[0] = malloc(8);
  _Pragma("omp flush")
}
int setup(void) {
  printf("start"); /* printf("comment") */
  return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end);
}
"""


@pytest.fixture
def settings(tree):
    def write(message="{found}", check="code/pattern", **parameters):
        rule = {"version": 1, "id": "acme/shape", "severity": "warning", "check": check}
        rule |= {"summary": "s", "why": "w", "reference": "r", "message": message}
        rule |= {"with": parameters, "fails": [{"code": ""}], "passes": [{"code": ""}]}
        root = tree({"lint/rule.yaml": yaml.dump(rule), "tool.c": TOOL})
        return Settings(select="acme", rule_dirs=root / "lint")

    return write


@pytest.mark.parametrize(
    ("parameters", "lines"),
    [
        ({"pattern": "printf(...)"}, [2, 4, 5, 15]),
        ({"pattern": "printf($ONLY)"}, [2, 15]),
        ({"pattern": "printf($FORMAT, $A, $B)"}, [4]),
        ({"pattern": "printf(..., 3)"}, [4]),
        ({"pattern": "TRACE(...)"}, [5]),
        ({"pattern": "printf(...)", "inside": "callback"}, [2, 4, 5]),
        ({"pattern": "printf(...)", "inside": "ompt_callback_flush"}, []),
        ({"pattern": "printf(...)", "outside": "callback"}, [15]),
        ({"pattern": "printf(...)", "guarded_by": "verbose"}, [4]),
        ({"pattern": "free($P)", "not_guarded_by": "$P"}, [10]),
        ({"pattern": "return;", "guarded_by": "!$X"}, [8]),
        ({"pattern": "$TARGET = malloc(...);"}, [11]),
        ({"pattern": "if ($TEST) return;"}, [8]),
        ({"pattern": "$F(...)", "where": {"F": "free|malloc"}}, [9, 10, 11]),
        ({"pattern": ["helper()", "#pragma omp $WHAT"]}, [7, 12]),
        ({"pattern": "count($A, $A)"}, []),
        ({"pattern": "printf($...ALL)", "where": {"ALL": ".*count.*"}}, [4]),
        ({"pattern": "printf(...)", "unless": "count(...)"}, [2, 5, 15]),
        ({"pattern": "printf(...) ... helper"}, []),
        ({"pattern": "void $F(...) ... { ... free(...); ... }", "scope": "file"}, [3]),
        ({"pattern": "void $F(...) { ... free($P); ... }", "scope": "file", "at": "P"}, [9]),
        ({"pattern": "helper(...)", "scope": "file"}, [7]),
        ({"pattern": "printf(...)", "scope": "directives"}, [1]),
        ({"pattern": "$F($E, ...)", "in_interface": ["E"]}, [16]),
        ({"pattern": "printf(...)", "among": "emit"}, []),
        ({"pattern": "printf(...)", "paths": ["*.cpp"]}, []),
    ],
)
def test_a_pattern_finds_these_lines(settings, tmp_path, parameters, lines):
    result = check_paths(tmp_path / "tool.c", settings(**parameters))
    assert ([finding.line for finding in result.findings], result.unchecked) == (lines, [])


def test_placeholders_fill_the_message_and_the_fix(settings, tmp_path):
    chosen = settings("{p} in {function}", pattern="free($P)", replacement="release(pool, $P)")
    assert check_paths(tmp_path, chosen).findings[0].message == "data->ptr in on_end"
    assert fix_paths(tmp_path, chosen).fixed == 2
    assert (tmp_path / "tool.c").read_text() == TOOL.replace("free(", "release(pool, ")


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"pattern": "free($P"}, "is no pattern"),
        ({"pattern": "free($P)", "where": {"Q": "a"}}, r"has no \$Q"),
        ({"pattern": "free($P)", "inside": "callbacks"}, "does not match"),
        ({"pattern": "free($P)", "at": "Q"}, r"has no \$Q"),
        ({"pattern": "free($P)", "scope": "file", "inside": "callback"}, "need 'scope: bodies'"),
    ],
)
def test_a_bad_pattern_is_refused(settings, tmp_path, parameters, cause):
    with pytest.raises(InputError, match=cause):
        check_paths(tmp_path, settings(**parameters))


@pytest.mark.parametrize(
    ("check", "parameters", "line"),
    [
        ("tool/no-openmp-in-callbacks", {"routines": "malloc"}, "check:"),
        ("review/call-without-text", {"callees": ["insist"]}, "check:"),
        ("review/record-field", {"field": "A", "value": "B", "unless_empty": "C"}, "check:"),
        ("code/pattern", {"pattern": "free($P)", "shows_code": False}, "  shows_code:"),
    ],
)
def test_what_a_release_removed_is_refused_at_its_line(settings, tmp_path, check, parameters, line):
    with pytest.raises(InputError, match=r"CHANGELOG\.md") as caught:
        check_paths(tmp_path, settings(check=check, **parameters))
    assert caught.value.path == str(tmp_path / "lint/rule.yaml")
    lines = (tmp_path / "lint/rule.yaml").read_text().splitlines()
    assert lines[caught.value.line - 1].startswith(line)


CHANGELOG = (Path(__file__).parents[2] / "CHANGELOG.md").read_text()
OPENMP_IN_CALLBACKS, CALL_WITHOUT_TEXT, RECORD_FIELD = yaml.safe_load_all(
    CHANGELOG.partition("#### Former checks")[2].partition("```yaml")[2].partition("```")[0]
)


@pytest.mark.parametrize(
    ("parameters", "message", "expected"),
    [
        (OPENMP_IN_CALLBACKS, "{head}", ["malloc", "#pragma omp flush"]),
        (CALL_WITHOUT_TEXT, "{callee}", ["verify"]),
        (RECORD_FIELD, "{name}", ["Listed", "Plain"]),
    ],
)
def test_the_patterns_that_the_changelog_gives_for_removed_checks(
    settings, tree, parameters, message, expected
):
    calls = 'void f() { verify(a); insist(a && "why"); }'
    records = """\
def Bare : Attr { let Names = [A]; }
def Listed : Attr { let Docs = [None]; }
def Plain : Attr { let Docs = None; }
def Hidden : Attr { let Names = []; let Docs = [None]; }
"""
    files = {
        "llvm/a.cpp": calls,
        "llvm/test/a.cpp": calls,
        "other/a.cpp": calls,
        "llvm/a.td": records,
    }
    root = tree({**files, "llvm/.clang-format": "BasedOnStyle: LLVM"})
    result = check_paths(root, settings(message, **parameters))
    assert [finding.message for finding in result.findings] == expected


@pytest.mark.parametrize(
    "parameters",
    [
        {"pattern": "free($P)", "replacement": "checked(free($P))"},
        {"pattern": "free($P)", "replacement": "(" + "free($P), " * 200 + "0)"},
        {"pattern": "count($A, $B)", "replacement": "count($B, $A)"},
    ],
    ids=["nests", "multiplies", "cycles"],
)
def test_a_fix_that_does_not_converge_is_refused(settings, tmp_path, parameters):
    chosen = settings(**parameters)
    result = fix_paths(tmp_path, chosen)
    assert (tmp_path / "tool.c").read_text() == TOOL
    assert (result.fixed, result.exit_status()) == (0, 2)
    assert result.findings == check_paths(tmp_path, chosen).findings
    [refusal] = result.unchecked
    assert refusal.cause == "cannot be fixed: the fix of acme/shape keeps making new findings"


def test_a_fix_may_take_several_rounds_beside_a_file_that_is_refused(settings, tree):
    chosen = settings(pattern="wrap($A, $B)", replacement="$A($B, $B) + 1")
    endless = "void f() { wrap(wrap, g); wrap(wrap, wrap); }"
    root = tree({"a.c": "void f() { wrap(wrap, g); }", "b.c": endless})
    result = fix_paths(root, chosen)
    assert (root / "a.c").read_text() == "void f() { g(g, g) + 1 + 1; }"
    assert (root / "b.c").read_text() == endless
    assert (result.fixed, [entry.path for entry in result.unchecked]) == (2, [str(root / "b.c")])
