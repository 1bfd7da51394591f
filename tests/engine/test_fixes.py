import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ompt_lint.engine.check import check_paths, fix_paths
from ompt_lint.engine.fixes import rewrites
from ompt_lint.findings.edits import apply_fixes
from ompt_lint.findings.finding import Edit, Fix
from tests.samples import RIGHT_KIND, WRONG_KIND

SAVED_AS = {
    "plain": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "mixed ends": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "Latin-1": lambda text: text.replace("        ", "/* é© */").rstrip().encode("latin-1"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_fix_changes_only_the_fault_and_only_once(tree, save):
    path = tree({"a.cpp": save(WRONG_KIND)}) / "a.cpp"
    path.chmod(0o751)
    result = fix_paths([path])
    assert (result.fixed, result.findings) == (1, [])
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (save(RIGHT_KIND), 0o751)
    assert fix_paths([path]).fixed == 0
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_dry_run_changes_nothing_and_prints_a_patch_that_applies(tree, save):
    folder = tree({"a.cpp": save(WRONG_KIND)})
    [rewrite] = rewrites(check_paths([folder]).findings)
    assert (folder / "a.cpp").read_bytes() == save(WRONG_KIND)
    strip = f"-p{len(folder.parts)}"
    subprocess.run(["git", "apply", strip], input=rewrite.diff(), cwd=folder, check=True)
    assert (folder / "a.cpp").read_bytes() == save(RIGHT_KIND)


def test_the_command_shows_the_diff_first(tree, cli):
    folder = tree({"a.cpp": WRONG_KIND})
    done = cli("check", "--fix", "--dry-run", cwd=folder)
    assert (done.returncode, done.stdout.splitlines()[:2]) == (1, ["--- a/a.cpp", "+++ b/a.cpp"])
    assert (folder / "a.cpp").read_text() == WRONG_KIND


def test_an_inserted_line_ends_like_its_neighbours(tree):
    path = tree({"a.c": '// RUN: %t\r\n#include "callback.h"\r\n'}) / "a.c"
    fix_paths([path])
    assert path.read_bytes() == b'// RUN: %t\r\n// REQUIRES: ompt\r\n#include "callback.h"\r\n'


def test_a_link_stays_a_link(tree):
    folder = tree({"real/a.cpp": WRONG_KIND})
    (folder / "link.cpp").symlink_to("real/a.cpp")
    fix_paths([folder])
    assert (folder / "link.cpp").is_symlink()
    assert (folder / "real/a.cpp").read_text() == RIGHT_KIND


def test_a_failed_write_leaves_the_file_whole_and_is_reported(tree, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    folder = tree({"a.cpp": WRONG_KIND})
    monkeypatch.setattr(Path, "replace", full_disk)
    result = fix_paths([folder])
    assert [entry.cause for entry in result.unchecked] == [
        "cannot be fixed: No space left on device"
    ]
    assert [path.read_text() for path in folder.iterdir()] == [WRONG_KIND]


def test_a_file_edited_since_its_check_is_left_alone(tree):
    findings = check_paths([tree({"a.cpp": WRONG_KIND})]).findings
    tree({"a.cpp": "\n" + WRONG_KIND})
    assert list(rewrites(findings)) == []


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 3)), max_size=6))
def test_overlapping_fixes_never_both_apply(spans):
    fixes = [Fix("", (Edit(1, start, 1, start + size, "_" * size),)) for start, size in spans]
    text, count = apply_fixes("abcdefghijklm", fixes)
    taken = []
    for start, size in dict.fromkeys(spans):
        if not any(set(range(start, start + size)) & other for other in taken):
            taken.append(set(range(start, start + size)))
    assert count == len(taken)
    assert {column for column, c in enumerate(text, 1) if c == "_"} == set().union(*taken)
