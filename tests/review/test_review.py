import json
import subprocess
from collections import Counter

import pytest

from ompt_lint.source.review.tablegen import argument_counts
from ompt_lint.spec.data import SPEC_DIR, read_validated

LLVM = {".clang-format": "BasedOnStyle: LLVM\n"}
UNTIDY = """\
// Clear both halves of the pair
#define CLEAR(P) P[0] = 0; \\
  P[1] = 0;
int *clear(int *Pair) {
  if (Pair == NULL)
    return 0;
  CLEAR(Pair);
  return Pair;
}
"""


@pytest.fixture
def review(cli):
    def run(path, *options):
        done = cli("check", path, "--select", "review", "--format", "json", *options)
        assert done.returncode in (0, 1), done.stdout + done.stderr
        findings = json.loads(done.stdout)["findings"]
        return [(each["line"], each["rule"].removeprefix("review/")) for each in findings]

    return run


def test_the_profile_fits_its_schema():
    assert read_validated(SPEC_DIR / "profiles" / "review.yaml", "review-profile")


def test_only_llvm_style_trees_are_reviewed_and_not_their_tests(tree, review):
    files = {"test/llvm/.clang-format": LLVM[".clang-format"], "other/.clang-format": "{}"}
    sources = ("test/llvm/a.cpp", "test/llvm/test/a.cpp", "other/a.cpp")
    root = tree(files | dict.fromkeys(sources, UNTIDY))
    assert [len(review(root / name)) for name in sources] == [4, 0, 0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fixes_leave_clean_code_that_compiles(tree, cli, review, line_end):
    path = tree(LLVM | {"a.cpp": UNTIDY.replace("\n", line_end)}) / "a.cpp"
    cli("check", path, "--select", "review", "--fix")
    assert review(path) == []
    assert path.read_bytes().count(line_end.encode()) == UNTIDY.count("\n")
    subprocess.run(["clang-19", "-fsyntax-only", "-Werror", path], check=True)


def test_a_macro_whose_use_has_no_semicolon_is_not_rewritten(tree, cli):
    text = "#define TWO a(); b();\nvoid f() { TWO }\n"
    path = tree(LLVM | {"a.cpp": text}) / "a.cpp"
    assert cli("check", path, "--select", "review", "--fix").returncode == 1
    assert path.read_text() == text


def test_a_patch_is_reviewed_on_its_changed_lines(tree, cli):
    root = tree(LLVM | {"a.cpp": UNTIDY})
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "start"]):
        subprocess.run([*git, *command], cwd=root, check=True)
    (root / "a.cpp").write_text(UNTIDY + "int *Added = NULL;\n")
    done = cli("check", "--diff", "HEAD", "--format", "json", cwd=root)
    findings = json.loads(done.stdout)["findings"]
    assert [(each["line"], each["rule"]) for each in findings] == [
        (10, "review/null-pointer-literal")
    ]


def test_conventions_are_inherited_and_overridden(tree, review):
    wide = "int first_name = 1 + 2 + 3, SecondName = 4 + 5 + 6;\n"
    tidy = "Checks: read*\nCheckOptions:\n- key: readability-identifier-naming.VariableCase\n"
    root = tree(
        {
            ".clang-format": "BasedOnStyle: LLVM\nColumnLimit: 40\n"
            "---\nLanguage: Java\nColumnLimit: 99\n",
            ".clang-tidy": f"{tidy}  value: lower_case\n",
            "lib/.clang-format": "BasedOnStyle: InheritParentConfig\n",
            "lib/a.cpp": f"{wide}// clang-format off\n{wide}",
        }
    )
    expected = [(1, "variable-name"), (1, "long-line"), (3, "variable-name")]
    assert review(root / "lib/a.cpp") == expected


@pytest.mark.parametrize("broken", ["Checks: [\n", "CheckOptions: [1]\nChecks: 3\n"])
def test_a_broken_convention_file_is_named(tree, cli, broken):
    root = tree(LLVM | {".clang-tidy": broken, "a.cpp": "int N;\n"})
    done = cli("check", root, "--select", "review")
    assert done.returncode == 2
    assert ".clang-tidy" in done.stdout + done.stderr


def test_a_covered_switch_sees_an_enum_in_a_header(tree, review):
    header = "typedef enum { On, Off } mode_t;\nstruct S {\n  mode_t Mode;\n  int Raw;\n};\n"
    switch = "void f%d(S *P) { switch (P->%s) { case On: case Off: break; default: break; } }\n"
    text = '#include "s.h"\n' + switch % (1, "Mode") + switch % (2, "Raw")
    root = tree(LLVM | {"s.h": header, "a.cpp": text})
    assert review(root / "a.cpp") == [(2, "covered-switch-default")]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("100%% sure", (0, 0)),
        ("%0 needs %1 loop%s1", (2, 2)),
        ("%select{none|%2}0 of %q1", (2, 3)),
        ("%diff{from $ to $|types}1,2", (3, 3)),
        ("%plural{1:loop|:loops}0", (1, 1)),
        ("%sub{kind}0,1", (0, 2)),
    ],
)
def test_arguments_are_counted_from_the_format(text, counts):
    assert argument_counts(text) == counts


def test_clangs_own_unroll_hint_sources(corpus, review):
    clang = corpus("llvm-19") / "clang"
    parser_test = review(clang / "test/Parser/opencl-unroll-hint.cl")
    assert Counter(rule for _, rule in parser_test) == {"semantic-test-in-parser": 3}
    assert review(clang / "test/SemaOpenCL/unroll-hint.cl") == []
    rules = {rule for _, rule in review(clang / "lib/Sema/SemaStmtAttr.cpp")}
    assert "diagnostic-arguments" not in rules
