import pytest

from ompt_lint.checks.loop.describe import describe_nests
from ompt_lint.errors import InputError

EIGHT = "for (int i = 0; i < 8; ++i) f(i);"


@pytest.fixture
def describe(tree):
    def run(directive, loops):
        text = f"void f(int n) {{\n#pragma omp {directive}\n{loops}\n}}\n"
        return describe_nests(tree({"a.c": text}) / "a.c", None)

    return run


def test_the_command_takes_include_folders_and_macros(tree, cli):
    nest = "#pragma omp tile sizes(SIZE)\nfor (int i = 0; i < COUNT; ++i) f(i);"
    folder = tree({"a.c": f'#include "n.h"\nvoid g() {{\n{nest}\n}}', "far/n.h": "#define COUNT 7"})
    done = cli("model", "a.c", "-I", "far", "-DSIZE=3", cwd=folder)
    assert "7 iterations in 3 tiles" in done.stdout


def test_the_command_shows_partial_tiles(tree, cli):
    text = "!$omp tile sizes(2,2)\ndo i = 1, 3\ndo j = 1, 2\nx = 1\nend do\nend do\nend\n"
    done = cli("model", tree({"a.f90": text}) / "a.f90")
    assert done.returncode == 0
    assert "for 0 <= i.grid < 2" in done.stdout
    assert "tile 0,0: (1,1) (1,2) (2,1) (2,2)\n    tile 1,0 (partial): (3,1) (3,2)\n" in done.stdout
    assert "6 iterations in 2 tiles, 1 of them partial" in done.stdout


@pytest.mark.parametrize(
    ("directive", "loops", "order"),
    [
        ("stripe sizes(3)", EIGHT, "0 3 6 1 4 7 2 5"),
        ("split counts(2, omp_fill, 3) apply(split(2): reverse)", EIGHT, "0 1 4 3 2 5 6 7"),
        ("tile sizes(3) apply(intratile: reverse)", EIGHT, "2 1 0 5 4 3 7 6"),
        ("unroll partial(3) apply(reverse)", EIGHT, "6 7 3 4 5 0 1 2"),
        ("fuse", "{ for (int i = 0; i < 3; ++i); for (int i = 7; i < 9; ++i); }", "0 7 1 8 2"),
        (
            "interchange permutation(2, 3, 1)",
            "".join(f"for (int {v} = 0; {v} < 2; ++{v})" for v in "ijk") + ";",
            "(0,0,0) (1,0,0) (0,0,1) (1,0,1) (0,1,0) (1,1,0) (0,1,1) (1,1,1)",
        ),
    ],
)
def test_the_order_of_what_clang_19_lacks(describe, directive, loops, order):
    assert f"    {order}\n" in describe(directive, loops)


def test_an_unknown_bound_is_assumed_aloud(describe):
    text = describe("reverse", "for (int i = 0; i < n; i += 3);")
    assert "assuming n = 10:\n    9 6 3 0\n" in text


@pytest.mark.parametrize("inner", ["2000000000", "0"])
def test_output_is_bounded(describe, inner):
    loops = f"for (int i = 0; i < 2000000000; ++i) for (int j = 0; j < {inner}; ++j);"
    text = describe("tile sizes(1000)", loops)
    assert "stopped after" in text
    assert len(text) < 20_000


def test_an_invalid_nest_shows_its_finding_and_no_order(describe):
    text = describe("tile sizes(2, 2)", EIGHT)
    assert "needs 2 loops, but 1 is left" in text
    assert "order" not in text


def test_unroll_hints_are_explained(tree):
    hints = "".join(
        f"__attribute__((opencl_unroll_hint{n})) for (;;);\n" for n in ("", "(1)", "(8)")
    )
    text = describe_nests(tree({"a.cl": f"kernel void f() {{\n{hints}}}"}) / "a.cl", None)
    meanings = [line.strip() for line in text.splitlines() if line.startswith(" ")]
    assert meanings[0].startswith("the compiler chooses")
    assert meanings[1:] == ["the loop is not unrolled", "unrolled by 8"]


def test_a_file_without_nests_is_refused(tree):
    with pytest.raises(InputError, match="no loop directive"):
        describe_nests(tree({"a.c": "int n;\n"}) / "a.c", None)


def test_an_inclusive_bound_adds_one(describe):
    assert "i.reversed < n + 1 " in describe("reverse", "for (int i = 0; i <= n; ++i);")
