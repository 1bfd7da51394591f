"""The ways in which people write nests. Each `<- rule` marks a line that must be reported."""

import re

import pytest

from ompt_lint.source.loops.grammar import grammar
from ompt_lint.spec.data import SPEC_DIR, read_validated

CASES = {
    "continued.c": r"""
void f(int n) {
  #  pragma omp tile /* both */ \
       sizes(4, 0) // <- non-positive-argument
  for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j);
}""",
    "operator.c": r"""
#define PRAGMA(text) _Pragma(#text)
#define TILE(...) PRAGMA(omp tile sizes(__VA_ARGS__))
#define SIZES 4, 4
#define EACH(i) for (int i = 0; i < n; i++)
void f(int n) {
  TILE(2 - 2) // <- non-positive-argument
  EACH(i);
  _Pragma("omp tile sizes(SIZES)")
  EACH(i) n; // <- too-few-loops
  TILE(SIZES)
  EACH(i) EACH(j);
}""",
    "attributes.cpp": """
void f(int n) {
  [[omp::sequence(directive(for), omp::directive(unroll))]] // <- too-few-loops
  for (int i = 0; i < n; ++i);
  [[using omp: directive(tile, sizes(2))]]
  for (int i = 0; i < n; ++i);
}""",
    "branches.c": """
#define SIZE 0
void f(int n) {
#ifdef TILED
#pragma omp tile sizes(-1) // <- non-positive-argument
#else
#pragma omp unroll full full // <- repeated-clause
#endif
  for (int i = 0; i < n; ++i);
#if SIZE > 0
#pragma omp tile sizes(SIZE)
#endif
  for (int i = 0; i < n; ++i);
#if 0
#pragma omp tile
#endif
}""",
    "correlated.c": """
#define RANK 3
void f(int n) {
#pragma omp for collapse(2) // <- undecided
  for (int i = 0; i < n; ++i)
#if RANK > 1
    for (int j = 0; j < n; ++j)
#endif
      n;
#if !(RANK > 1)
  for (;;);
#endif
}""",
    "unseen.c": """
#include <grid.h>
void f(int n) {
#pragma omp for // <- undecided
  FOR_EACH_CELL(i) { n; }
#pragma omp for // <- undecided
  for (int i = 0; IS_INSIDE(i); ++i);
#pragma omp for collapse(4) // <- undecided
#pragma omp tile sizes(SIZES)
  for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j);
#pragma omp unroll partial(FACTOR)
  for (int i = 0; i < n; ++i);
}""",
    "constants.cpp": """
enum { None, One, Four = One << 2 };
int n;
struct Grid : Base { void f() {
#pragma omp unroll partial(n)
  for (int i = 0; i < 4; ++i);
} };
template <int N> void guarded() { if constexpr (N > 0) {
#pragma omp unroll partial(N)
  for (int i = 0; i < 4; ++i);
} }
void f(int argc) {
  guarded<0>();
  const int fixed = Four / 2, given = argc;
#pragma omp unroll partial(None) // <- non-positive-argument
  for (int i = 0; i < 4; ++i);
#pragma omp unroll partial(given) // <- non-constant-argument
  for (int i = 0; i < 4; ++i);
#pragma omp tile sizes(1u - 2, Traits<1, 2>::size)
  for (int i = 0; i < 4; ++i) for (int j = 0; j < 4; ++j);
#pragma omp unroll full
  for (int i = 0; i < fixed * sizeof(argc); ++i);
}""",
    "canonical.cpp": """
struct S { int a; void f(int (*rows)[4], std::vector<int> v, int n) {
#pragma omp for
  for (this->a = 0; a < 2; ++(this)->a);
#pragma omp for
  for (int (*p)[4] = rows; p < rows + 8; ++p);
#pragma omp for collapse(2)
  for (auto it = v.begin(); it != v.end(); it++) for (int x : v) [&] { return x; }();
#pragma omp for
  for (int i = (n) - 1; 0 <= (i); i = i - 1) switch (i) { case 1: break; }
#pragma omp for
  for (int i = 0; i < n; ++i) { if (i) goto next; { int i = 0; i++; } next:; }
#pragma omp for
  for (double x = 0; x < 1; x += 1); // <- not-canonical
#pragma omp for
  for (int i = 0, j = 0; i < n; ++i); // <- not-canonical
#pragma omp for collapse(2)
  for (int i = 0; i < n; ++i) { int m = 2 * i;
    for (int j = 0; j < m; ++j); } // <- non-rectangular
} };""",
    "six.c": """
void f(int n) {
#pragma omp for
#pragma omp split counts(2, omp_fill) // <- too-few-loops
  for (int i = 0; i < n; ++i);
#pragma omp split counts(2, 3) // <- invalid-argument
  for (int i = 0; i < n; ++i);
#pragma omp fuse looprange(2, 2) // <- invalid-argument
  { for (int i = 0; i < n; ++i); for (int i = 0; i < n; ++i); }
#pragma omp for
#pragma omp fuse
  { for (int i = 0; i < n; ++i); for (int i = 0; i < n; ++i); }
#pragma omp tile sizes(4) apply(intratile: unroll partial(0)) // <- non-positive-argument
  for (int i = 0; i < n; ++i);
#pragma omp for collapse(for: 2)
#pragma omp stripe sizes(2)
  for (int i = 0; i < n; ++i);
}""",
    "hints.cl": """
#define UNROLL(n) __attribute__((opencl_unroll_hint(n)))
__constant int Twice = 2;
__kernel void f(__global int *a, uint n) {
  UNROLL(Twice) do {} while (n--);
  UNROLL(Twice - 2) while (n--); // <- unroll-hint-argument
  UNROLL(1.5) while (n--); // <- unroll-hint-argument
  UNROLL(4) { while (n--); } // <- unroll-hint-placement
}""",
    "hidden.cl": """
#include "loops.h"
__kernel void f(uint n) {
  __attribute__((opencl_unroll_hint)) FOR_EACH(i) { n; } // <- undecided
}""",
    "free.F90": """
#define EDGE 0
module sizes
  integer, parameter :: none = 2 - 2 ! it's zero
end module
Subroutine s(n, a)
  use sizes
  integer :: n, i, j, a(n)
  real :: x
  !$OMP Tile &
  !$omp & Sizes(EDGE) ! <- non-positive-argument
  Do i = 1, n; End Do
  !$omp unroll partial(NONE) ! <- non-positive-argument
  do i = 1, n; enddo
  !$omp paralleldo collapse(2)
  rows: do i = 1, &
      n
    block
      integer :: k
      do j = 1, i
        if (a(j) > 0) cycle rows ! <- early-exit
        if (a(j) < 0) cycle
      end do
    end block
  end do rows
  !$omp endparalleldo
  !$omp do
  do x = 1, 2; end do ! <- not-canonical
  !$omp loop
  do concurrent (i = 1:n); end do
  !$omp do
  !$omp tile sizes(2)
  do i = 1, n; end do
  !$omp end do
  !$omp end tile ! <- unmatched-end
#ifdef OTHER
  !$omp tile ! <- missing-clause
#endif
  do i = 1, n; end do
end""",
    "declared.F90": """
#define WIDTH 2**2 - 4
#define GREETING 'hi'
subroutine s(n, grid)
  real(kind(1d0)) x, y(n)
  double precision z
  integer*4 i, j, sizes(2), none
  parameter (one = 1, none = 0_4)
  if (GREETING // 'a' == 'b') then
  !$omp do
  do x = 1, 2; end do ! <- not-canonical
  end if
  !$omp do
  do z = 1, 2; end do ! <- not-canonical
  !$omp unroll partial(none) ! <- non-positive-argument
  do i = 1, n; end do
  !$omp unroll partial(WIDTH) ! <- non-positive-argument
  do i = 1, n; end do
  !$omp unroll partial(sizes(1)) ! <- non-constant-argument
  do i = 1, n; end do
  !$omp tile sizes(2, 2)
  do i = 1, n; do j = 1, grid%i; end do; end do
end""",
    "fixed.f": """
      SUBROUTINE S(N, A)
      INTEGER N, I, J, A(N), M
      PARAMETER (M = 2)
C$OMP PARALLEL DO
C$OMP+ COLLAPSE(M)
*$omp TI LE SIZES(M,
*$omp1 M)
      DO 10 I = 1, N
C     A comment between the loops
      DO 10 J = 1,
     &   N
   10 A(I) = J
!$OMP END TILE
C$OMP ENDPARALLELDO
c$omp tilesizes(2,2)
      DO20I=1,N
        DOJ = 1.5 ! <- too-few-loops
   20 CONTINUE
c$omp unroll full
      DO I = 1, N ! <- variable-trip-count
      ENDDO
      END""",
}
SAVED = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n",
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", CASES)
def test_marked_lines_and_no_others_are_reported(tree, lint, name, saved):
    text = CASES[name]
    marks = enumerate(text.split("\n"), 1)
    expected = [(n, f"loop/{rule}") for n, line in marks for rule in re.findall(r"<- (\S+)", line)]
    findings = lint(tree({name: SAVED[saved](text)}) / name)
    assert [(finding.line, finding.rule) for finding in findings] == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [(f"a.{suffix}", "#pragma omp for collapse(depth)\n") for suffix in ("h", "hh", "hpp", "inc")]
    + [("a.hh", "#pragma omp parallel for\n"), ("a.F90", "!$omp parallel do\n")],
)
def test_a_directive_that_ends_an_included_file_is_only_noted(tree, lint, name, text):
    assert [finding.rule for finding in lint(tree({name: text}) / name)] == ["loop/undecided"]


def test_sizes_come_from_headers_and_flags(tree, lint):
    loop = "#pragma omp tile sizes(%s)\nfor (int i = 0; i < 8; ++i);\n"
    text = f'#include "sizes.h"\nvoid f() {{\n{loop % "A"}{loop % "B"}}}\n'
    root = tree({"a.c": text, "deep/sizes.h": "#define A 0\n"})
    assert lint(root / "a.c") == []
    findings = lint(root / "a.c", include_dirs=(root / "deep",), defines=("B=-1",))
    assert [finding.line for finding in findings] == [3, 5]


@pytest.mark.parametrize("name", CASES)
def test_a_file_cut_off_at_any_line_is_judged_or_refused_by_name(tree, cli, name):
    lines = CASES[name].split("\n")
    cuts = {f"{n}/{name}": "\n".join(lines[:n]) + lines[n][:20] for n in range(len(lines))}
    done = cli("check", tree(cuts), "--select", "loop")
    assert "internal error" not in done.stdout + done.stderr
    assert f"in {len(cuts)} files" in done.stdout


@pytest.mark.parametrize(
    ("name", "schema"), [("directives", "directives"), ("profiles/clang-loops", "compiler-loops")]
)
def test_the_data_fits_its_schema(name, schema):
    assert read_validated(SPEC_DIR / f"{name}.yaml", schema)


def test_the_directives_name_only_clauses_that_they_take():
    known = grammar()
    assert set(known.clauses) <= known.clause_names
    for leaf in known.leaves.values():
        named = {leaf.needs.one_per_item_of, leaf.needs.only_with, leaf.generates_only_with}
        assert {*named, *leaf.required} - {None} <= set(leaf.clauses)


def test_a_nest_past_the_depth_limit_is_refused(tree, cli):
    loops = "for (int i = 0; i < 2; ++i)\n" * 3000
    done = cli("check", tree({"a.c": f"void f() {{\n#pragma omp for\n{loops};}}"}))
    assert done.returncode == 2
    assert "a.c:67: not checked: loops nest deeper than" in done.stdout + done.stderr
