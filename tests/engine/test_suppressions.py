import pytest

from ompt_lint.engine.check import Settings, check_paths
from tests.samples import RIGHT_KIND, WRONG_KIND, places

IGNORE = "ompt-lint: ignore[emit/wrong-kind]"


def commented(source, line, comment, own_line):
    lines = source.splitlines()
    lines[line - 1] = (
        f"{comment}\n{lines[line - 1]}" if own_line else f"{lines[line - 1]} {comment}"
    )
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("line", "comment", "own_line", "expected"),
    [
        (4, f"// {IGNORE} the ABI is frozen", False, []),
        (4, f"/* {IGNORE} */", True, []),
        (3, f"// {IGNORE}", True, []),
        (5, "// ompt-lint: ignore-file[emit/wrong-kind]", False, []),
        (3, f"// {IGNORE}", False, [("suppression/unused", 3), ("emit/wrong-kind", 4)]),
        (1, f"// {IGNORE}", True, [("suppression/unused", 1), ("emit/wrong-kind", 5)]),
        (
            4,
            "// ompt-lint: ignore[emit/wrong-kind, emit/wrong-enum]",
            False,
            [("suppression/unused", 4)],
        ),
        (
            4,
            "// ompt-lint: ignore[emit]",
            False,
            [("emit/wrong-kind", 4), ("suppression/invalid", 4)],
        ),
    ],
)
def test_a_comment_covers_its_line_or_the_next_statement(tree, line, comment, own_line, expected):
    folder = tree({"a.cpp": commented(WRONG_KIND, line, comment, own_line)})
    assert places(check_paths([folder])) == expected


def test_a_comment_is_not_unused_when_its_rule_did_not_run(tree):
    folder = tree({"a.cpp": commented(RIGHT_KIND, 4, f"// {IGNORE}", False)})
    assert places(check_paths([folder], Settings(ignore=("emit",)))) == []
    assert places(check_paths([folder])) == [("suppression/unused", 4)]


def test_a_fortran_comment_is_read_too(tree):
    folder = tree({"a.f90": f"! {IGNORE}\nend\n"})
    assert places(check_paths([folder])) == [("suppression/unused", 1)]


@pytest.mark.parametrize(
    ("name", "comment", "nest"),
    [
        ("a.c", "//", "#pragma omp unroll full\nfor (int i = 0; i < n; i++) {\n  f(i);\n}\n"),
        ("a.f90", "!", "!$omp unroll full\ndo i = 1, n\n  call f(i)\nend do\n"),
    ],
)
def test_a_comment_before_a_directive_covers_its_loops_and_no_others(tree, name, comment, nest):
    remark = f"{comment} ompt-lint: ignore[loop/variable-trip-count]\n{comment} It is small.\n"
    head, tail = (
        ("void g(int n) {\n", "}\n") if name == "a.c" else ("program p; integer n\n", "end\n")
    )
    folder = tree({name: head + remark + nest + nest + tail})
    assert places(check_paths([folder])) == [("loop/variable-trip-count", 9)]
