"""flatten, depth and the modifiers of sizes."""

import pytest

from ompt_lint.checks.loop.describe import describe_nests

I, J, K = (f"for (int {v} = 0; {v} < {n}; {v}++) " for v, n in ("i2", "j3", "k2"))  # noqa: E741
TRIANGLE = I + "for (int j = 0; j <= i; j++);"


@pytest.fixture
def nest(tree):
    def write(directives, loops):
        lines = "".join(f"#pragma omp {each}\n" for each in directives.split(" / "))
        return tree({"a.c": f"void f(int n) {{\n{lines}{loops}\n}}\n"}) / "a.c"

    return write


@pytest.mark.parametrize(
    ("directives", "loops", "rules"),
    [
        ("flatten", f"{I}{J};", []),
        ("flatten depth(1)", f"{I};", []),
        ("for / flatten depth(3)", f"{I}{J}{K};", []),
        ("for / unroll partial(4) / flatten", f"{I}{J};", []),
        ("for collapse(2) / flatten", f"{I}{J}{K};", []),
        ("tile sizes(2) / flatten", TRIANGLE, []),
        ("flatten apply(reverse)", f"{I}{J};", []),
        ("flatten", f"{I};", ["too-few-loops"]),
        ("interchange / flatten", f"{I}{J};", ["too-few-loops"]),
        ("flatten", f"{I}{{ n++; {J}; }}", ["imperfect-nest"]),
        ("flatten", I + "for (int j = 0; j < i * i; j++);", ["non-rectangular"]),
        ("flatten depth(n)", f"{I}{J};", ["non-constant-argument"]),
        ("flatten sizes(2)", f"{I}{J};", ["clause-not-allowed"]),
        ("for collapse(2) / fuse depth(2)", f"{{ {I}{J}; {K}{J}; }}", []),
        ("fuse depth(2) looprange(2, 2)", f"{{ {I}; {I}{J}; {K}{J}; }}", []),
        ("fuse depth(2)", f"{{ {I}{J}; {K}; }}", ["too-few-loops"]),
        ("for collapse(3) / fuse depth(2)", f"{{ {I}{J}{K}; {I}{J}{K}; }}", ["too-few-loops"]),
        ("fuse depth(2)", f"{{ {I}{J}; {TRIANGLE} }}", ["undecided"]),
        ("for collapse(4) / tile sizes(grid: 2, 2)", f"{I}{J};", []),
        ("tile sizes(grid: 2, 0)", f"{I}{J};", ["non-positive-argument"]),
        ("tile sizes(grid: 2, 2)", f"{I};", ["too-few-loops"]),
        ("stripe sizes(other(1), more: 2)", f"{I};", ["undecided"]),
        ("tile sizes(n ? 2 : 4)", f"{I};", []),
    ],
)
def test_without_a_version_these_are_judged(lint, nest, directives, loops, rules):
    assert [each.rule for each in lint(nest(directives, loops))] == [f"loop/{r}" for r in rules]


@pytest.mark.parametrize("directive", ["flatten", "fuse depth(2)", "tile sizes(grid: 2)"])
def test_they_are_newer_than_6_0(lint, nest, directive):
    [finding] = lint(nest(directive, f"{{ {I}{J}; }}"), "6.0")
    assert finding.message.endswith("needs OpenMP 6.1, not 6.0")


def test_fortran_has_them_too(lint, tree):
    loops = "do i = 1, 2\ndo j = 1, i\nend do\nend do\n"
    text = f"subroutine s\n!$omp do\n!$omp flatten depth(2)\n{loops}!$omp end flatten\nend\n"
    assert lint(tree({"a.f90": text}) / "a.f90") == []


@pytest.mark.parametrize(
    ("directives", "loops", "order"),
    [
        ("reverse / flatten", f"{I}{J};", "(1,2) (1,1) (1,0) (0,2) (0,1) (0,0)"),
        ("fuse depth(2)", f"{{ {I}{K}; {I}{J}; }}", "(0,0) (0,0) (0,1) (0,1) (0,2) (1,0)"),
        ("flatten", TRIANGLE, "cannot be computed"),
        ("tile sizes(grid: 2)", f"{J};", "cannot be computed"),
    ],
)
def test_the_order_is_given_where_it_is_known(nest, directives, loops, order):
    assert order in describe_nests(nest(directives, loops))
