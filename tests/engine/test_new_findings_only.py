"""--baseline and --diff."""

import difflib
import json
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ompt_lint.engine.changes import changes_in_patch
from tests.samples import IGNORED_RESULT, RIGHT_KIND, WRONG_KIND

NEST_LOCK = WRONG_KIND.replace("test_lock", "test_nest_lock")


def reported(done):
    return [(finding["path"], finding["line"]) for finding in json.loads(done.stdout)["findings"]]


@pytest.fixture
def check(cli, tmp_path):
    return lambda *args, **options: cli(
        "check", *args, "--format", "json", **{"cwd": tmp_path} | options
    )


@pytest.fixture
def git(tmp_path):
    def run(*arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, text=True
        ).stdout

    run("init", "-q")
    return run


def test_a_baseline_survives_moved_lines_and_accepts_each_finding_once(tree, check):
    folder = tree({"src/a.cpp": WRONG_KIND})
    assert check("--write-baseline", "base.json").returncode == 0
    tree({"src/a.cpp": "\n" * 20 + WRONG_KIND.replace("        ", "\t").replace("\n", "\r\n")})
    assert check("--baseline", "base.json").returncode == 0
    assert check("a.cpp", "--baseline", "../base.json", cwd=folder / "src").returncode == 0
    tree({"src/a.cpp": WRONG_KIND + NEST_LOCK, "src/b.cpp": WRONG_KIND})
    assert reported(check("--baseline", "base.json")) == [("src/a.cpp", 9), ("src/b.cpp", 4)]


def test_a_json_report_serves_as_a_baseline_from_the_configuration(tree, check):
    tree({"a.cpp": WRONG_KIND})
    tree({"ci/report.json": check().stdout, "ompt-lint.toml": 'baseline = "ci/report.json"'})
    done = check()
    assert (done.returncode, done.stderr) == (0, "the baseline accepts 1 finding\n")


def test_a_version_1_baseline_opens(tree, check):
    entry = {"rule": "emit/wrong-kind", "path": "a.cpp", "line": 40, "message": "reworded since"}
    entry["source_line"] = "ompt_mutex_lock, id(lock), 0);"
    tree({"a.cpp": WRONG_KIND, "base.json": json.dumps({"version": 1, "findings": [entry]})})
    assert reported(check("--baseline", "base.json")) == []


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "make one with --write-baseline"),
        ({"base.json": "{\n<<<<<<<"}, "base.json:2: not valid JSON"),
        ({"base.json": '{"version": 2, "findings": []}'}, "not a baseline that this release reads"),
    ],
)
def test_a_bad_baseline_is_refused(tree, check, files, cause):
    tree({"a.cpp": WRONG_KIND, **files})
    done = check("--baseline", "base.json")
    assert done.returncode == 2
    assert cause in done.stderr


def test_diff_leaves_out_an_untracked_build_tree(tree, check, git):
    tree({"a.cpp": WRONG_KIND, "out/CMakeCache.txt": "", "out/src/copy.cpp": WRONG_KIND})
    assert reported(check("--diff", "HEAD")) == [("a.cpp", 4)]


def test_diff_reports_changed_lines_and_new_files(tree, check, git):
    odd = 'sub/é "b".cpp'
    folder = tree(
        {"a.cpp": WRONG_KIND, odd: RIGHT_KIND, "gone.c": "int a;\n", "old.c": IGNORED_RESULT}
    )
    git("add", ".")
    assert reported(check("--diff", "HEAD")) == [("a.cpp", 4), ("old.c", 3)]
    git("commit", "-qm", "Start")
    assert reported(check("--diff", "HEAD")) == []
    git("rm", "-q", "gone.c")
    git("mv", "old.c", "renamed.c")
    tree(
        {
            "a.cpp": NEST_LOCK.replace(", 0);", ", 1);") + WRONG_KIND,
            odd: WRONG_KIND,
            "new.c": IGNORED_RESULT,
        }
    )
    assert reported(check("--diff", "HEAD")) == [("a.cpp", 4), ("new.c", 3), (odd, 4)]
    assert reported(check("--diff", "HEAD", cwd=folder / "sub")) == [(odd[4:], 4)]
    for spelling in (["--diff", "-"], ["-"]):
        assert reported(check(*spelling, input=git("diff", "HEAD"))) == [("a.cpp", 4), (odd, 4)]


def test_a_patch_that_is_not_applied_is_not_judged(tree, check, git):
    tree({"a.cpp": RIGHT_KIND})
    git("add", ".")
    tree({"a.cpp": WRONG_KIND})
    patch = git("diff")
    assert reported(check("-", input=patch.replace("\n", "\r\n"))) == [("a.cpp", 4)]
    tree({"a.cpp": RIGHT_KIND})
    done = check("-", input=patch)
    assert done.returncode == 2
    assert "apply the patch first" in done.stdout


def test_fixes_keep_to_the_changed_lines(tree, check, git):
    folder = tree({"a.cpp": NEST_LOCK + RIGHT_KIND})
    git("add", ".")
    git("commit", "-qm", "Start")
    tree({"a.cpp": NEST_LOCK + WRONG_KIND})
    assert check("--diff", "HEAD", "--fix").returncode == 0
    assert (folder / "a.cpp").read_text() == NEST_LOCK + RIGHT_KIND


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--diff", "nonsense"], "nonsense"),
        (["--diff=--output=x"], "git says"),
        (["-"], "not a unified diff"),
    ],
)
def test_a_bad_revision_or_patch_is_refused(check, git, tmp_path, arguments, cause):
    done = check(*arguments, input="Dear reviewer,\n")
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert not (tmp_path / "x").exists()


FLUSH = "  ompt_callbacks.ompt_callback(ompt_callback_flush)(data, 0);\n"
GUARD = "  if (ompt_enabled.ompt_callback_flush)\n"


def test_diff_reports_what_a_deletion_causes_on_an_unchanged_line(tree, check, git):
    tree({"a.cpp": f"void old() {{\n{FLUSH}}}\nvoid f() {{\n{GUARD}{FLUSH}}}\n"})
    git("add", ".")
    git("commit", "-qm", "Start")
    tree({"a.cpp": f"\n\n\n\nvoid old() {{\n{FLUSH}}}\nvoid f() {{\n{FLUSH}}}\n"})
    assert reported(check("--diff", "HEAD", "a.cpp")) == [("a.cpp", 9)]
    assert reported(check("-", input=git("diff"))) == [("a.cpp", 9)]


def test_diff_reports_what_a_header_causes_in_a_file_that_the_hook_does_not_name(tree, check, git):
    source = f'#include "kmp.h"\nvoid f() {{\n  if (IS_ON)\n{FLUSH}}}\n'
    header = "#define IS_ON ompt_enabled.ompt_callback_flush\n"
    tree({"src/a.cpp": source, "src/old.cpp": WRONG_KIND, "include/kmp.h": header})
    git("add", ".")
    git("commit", "-qm", "Start")
    tree({"include/kmp.h": header.replace("ompt_callback_flush", "enabled")})
    assert reported(check("--diff", "HEAD", "include/kmp.h")) == [("src/a.cpp", 4)]


def test_a_merge_commit_is_compared_with_its_first_parent(tree, check, git):
    tree({"a.cpp": RIGHT_KIND})
    git("add", ".")
    git("commit", "-qm", "Start")
    git("checkout", "-qb", "side")
    tree({"a.cpp": WRONG_KIND})
    git("commit", "-qam", "Break")
    git("checkout", "-q", "-")
    git("merge", "-q", "--no-ff", "-m", "Merge", "side")
    assert reported(check("-", input=git("show"))) == [("a.cpp", 4)]
    done = check("-", input="diff --cc a.cpp\n--- a/a.cpp\n+++ b/a.cpp\n@@@ -1 -1 +1 @@@\n")
    assert (done.returncode, "--first-parent" in done.stderr) == (2, True)


LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n"]), max_size=12)


@given(LINES, LINES, st.integers(0, 3))
def test_undoing_a_patch_gives_the_old_text(tmp_path_factory, old, new, context):
    path = tmp_path_factory.mktemp("patch") / "a.c"
    path.write_text("".join(new))
    patch = "".join(difflib.unified_diff(old, new, "a/a.c", "b/a.c", n=context))
    changes = changes_in_patch(patch.encode(), path.parent)
    assert (changes.texts_before.get(path, "".join(new)), changes.mismatches) == ("".join(old), {})


def test_diff_reports_a_status_that_the_last_site_no_longer_backs(tree, check, git):
    status = "#define ompt_callback_flush_implemented ompt_set_always\n"
    tree({"status.h": status, "a.cpp": f"void f() {{\n{GUARD}{FLUSH}}}\n", "b.cpp": RIGHT_KIND})
    git("add", ".")
    git("commit", "-qm", "Start")
    git("rm", "-q", "a.cpp")
    assert reported(check("--diff", "HEAD")) == [("status.h", 1)]


def commit(git, *place):
    git(*place, "add", ".")
    git(*place, "commit", "-qm", "Work")


@pytest.mark.parametrize("attribute", ["-diff", "binary"])
def test_diff_sees_into_a_file_that_git_calls_binary(tree, check, git, attribute):
    tree({".gitattributes": f"* {attribute}\n", "a.cpp": NEST_LOCK + RIGHT_KIND, "logo": b"\0"})
    commit(git)
    tree({"a.cpp": "\n" + NEST_LOCK + WRONG_KIND, "new.cpp": WRONG_KIND, "logo": b"\0\1"})
    git("add", ".")
    expected = [("a.cpp", 10), ("new.cpp", 4)]
    assert reported(check("--diff", "HEAD")) == expected
    for options in ([], ["--binary"]):
        assert reported(check("-", input=git("diff", *options, "HEAD"))) == expected


def test_a_binary_entry_whose_old_text_is_unknown_is_not_passed(tree, check):
    tree({"a.cpp": WRONG_KIND})
    line = "Binary files a/a.cpp and b/a.cpp differ\n"
    for patch in (line, f"diff --git a/a.cpp b/a.cpp\nindex 1234567..89abcde 100644\n{line}"):
        done = check("-", input=patch)
        assert (done.returncode, "make it with --text" in done.stdout) == (2, True)


@pytest.fixture
def submodule(tree, git):
    """`lib`, with an old finding on line 4."""
    folder = tree({"lib/a.cpp": NEST_LOCK + RIGHT_KIND, "main.c": "int a;\n"})
    git("-C", "lib", "init", "-q")
    commit(git, "-C", "lib")
    commit(git)
    return folder / "lib"


def test_diff_reports_work_in_a_submodule(tree, check, git, submodule):
    assert check("--diff", "HEAD").returncode == 0
    git("config", "diff.ignoreSubmodules", "all")
    tree({"lib/a.cpp": NEST_LOCK + WRONG_KIND, "lib/new.cpp": WRONG_KIND})
    expected = [("lib/a.cpp", 9), ("lib/new.cpp", 4)]
    assert reported(check("--diff", "HEAD")) == expected
    commit(git, "-C", "lib")
    assert reported(check("--diff", "HEAD")) == expected
    for style in ("short", "log"):
        patch = git("diff", "--ignore-submodules=none", f"--submodule={style}")
        assert reported(check("-", input=patch)) == expected


def test_a_changed_submodule_that_cannot_be_read_is_not_passed(tree, check, git, submodule):
    tree({"lib/a.cpp": NEST_LOCK + WRONG_KIND})
    commit(git, "-C", "lib")
    commit(git)
    git("-C", "lib", "checkout", "-q", "HEAD~")
    done = check("-", input=git("show"))
    assert (done.returncode, "not at the commit" in done.stdout) == (2, True)
    shutil.rmtree(submodule)
    submodule.mkdir()
    done = check("--diff", "HEAD~")
    assert (done.returncode, "is not checked out" in done.stdout) == (2, True)


def test_diff_takes_a_nested_repository_as_new(tree, check, git):
    tree({"main.c": "int a;\n"})
    commit(git)
    tree({"vendor/src/a.cpp": WRONG_KIND})
    git("-C", "vendor", "init", "-q")
    commit(git, "-C", "vendor")
    assert reported(check("--diff", "HEAD")) == [("vendor/src/a.cpp", 4)]
    git("add", "vendor")
    assert reported(check("--diff", "HEAD")) == [("vendor/src/a.cpp", 4)]


def test_names_may_look_like_gits_prefixes(tree, check, git):
    tree({"plan b/a.cpp": RIGHT_KIND, "plan b/old.cpp": NEST_LOCK})
    commit(git)
    tree({"plan b/a.cpp": WRONG_KIND})
    git("mv", "plan b/old.cpp", "plan b/x b.cpp")
    assert reported(check("--diff", "HEAD")) == [("plan b/a.cpp", 4)]
    for options in ([], ["--no-prefix"]):
        assert reported(check("-", input=git("diff", *options, "HEAD"))) == [("plan b/a.cpp", 4)]


def test_a_new_link_is_judged_by_what_it_leads_to(tree, check, git):
    folder = tree({"real/a.txt": WRONG_KIND})
    commit(git)
    (folder / "a.cpp").symlink_to("real/a.txt")
    git("add", ".")
    assert reported(check("--diff", "HEAD")) == [("a.cpp", 4)]


def test_diff_asks_the_repository_of_each_path(tree, cli, tmp_path):
    for name in ("one", "two"):
        tree({f"{name}/a.cpp": WRONG_KIND})
        subprocess.run(["git", "init", "-q", name], cwd=tmp_path, check=True)
    done = cli("check", "one", "two", "--diff", "HEAD", "--format", "json", cwd=tmp_path)
    assert reported(done) == [("one/a.cpp", 4), ("two/a.cpp", 4)]


def test_diff_leaves_out_the_style_that_an_edited_line_had(tree, check, git):
    old = f"void f() {{\n  int *P = NULL; // {'long ' * 20}line.\n\n  P = Q;\n}}\n"
    tree({".clang-format": "BasedOnStyle: LLVM", "a.cpp": old})
    commit(git)
    tree({"a.cpp": old.replace("  int *P", "  g();\n  const int *P").replace("P = Q", "P = NULL")})
    assert reported(check("--diff", "HEAD")) == [("a.cpp", 5)]
    assert reported(check("-", input=git("diff"))) == [("a.cpp", 5)]
