"""Users' structural patterns."""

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
    def write(message="{found}", **parameters):
        rule = {"version": 1, "id": "acme/shape", "severity": "warning", "check": "code/pattern"}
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
    ],
)
def test_a_bad_pattern_is_refused(settings, tmp_path, parameters, cause):
    with pytest.raises(InputError, match=cause):
        check_paths(tmp_path, settings(**parameters))
